/* Habits from other languages that parse, and are mistakes only if the spec does not declare the
 * name: `on enter` is fine with `event enter;`. Whoever finds a name unknown asks here first. Each
 * function reports the habit and returns true, or does nothing and returns false. */
#ifndef T2GEN_SYNTAX_HABITS_H
#define T2GEN_SYNTAX_HABITS_H

#include "diag/diagnostics.h"
#include "syntax/ast.h"

/* The advice for whoever wants to pass a state, or keep one in a variable. */
extern const char state_is_no_value[];

/* `on enter`, `on update`, `on leave`... */
bool explain_unknown_trigger(Diagnostics *diagnostics, const AstHandler *handler);

/* `double`, `uint8_t`, `var`, and the `return` of `return x;`... */
bool explain_unknown_type(Diagnostics *diagnostics, AstName type);

#endif
