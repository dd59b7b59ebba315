/* Values that come from the game or go to it: its answers, its constants and the context's members.
 */
#ifndef T2GEN_EMIT_C_FIELDS_H
#define T2GEN_EMIT_C_FIELDS_H

#include "emit/c/emitter.h"

/* What the machine makes of a value from the game: an enum in range, a float of 32 bits. */
const char *c_sanitized(Emitter *e, const IrType *type, const char *value);
/* The same for a member or a constant, whose C type may differ. */
const char *c_converted(Emitter *e, const IrType *type, const char *value);

/* The value of a field, and the statement that assigns it. */
const char *c_field(Emitter *e, const IrVar *var);
const char *c_field_assignment(Emitter *e, const IrVar *var, const char *value);

/* The one part of the source that sees all of the game's macros: the checks of the members, the
 * accessors that c_field may call, and $_read_constants. */
void emit_game_names(Emitter *e);

#endif
