/* The spec's names in a script. */
#ifndef T2GEN_SCRIPT_NAMES_H
#define T2GEN_SCRIPT_NAMES_H

#include "script/reader.h"

/* Each is NULL after an error. */
const IrEvent *reader_event(ScriptReader *reader);
const IrGameFunction *reader_function(ScriptReader *reader);
const IrVar *reader_external(ScriptReader *reader);
const IrState *reader_state(ScriptReader *reader);
/* A machine variable or an external. */
const IrVar *reader_variable(ScriptReader *reader);
/* Whether an action or a query is named next. */
bool reader_is_at_function(ScriptReader *reader);
/* `Side.Left`, as the member's index. */
int32_t reader_member(ScriptReader *reader, const IrType *type);

#endif
