/* Lowering what follows `on` or `await`: an event, names for its values, and a condition. */
#ifndef T2GEN_SEMA_PATTERN_H
#define T2GEN_SEMA_PATTERN_H

#include "sema/sema.h"

/* The event or signal of an `on`, and its bindings. */
void lower_pattern(Sema *sema, const AstHandler *tree, IrHandler *handler);
/* The GUARD, if the pattern has a condition. */
void lower_guard(Sema *sema, const AstPattern *pattern, IrHandler *handler);

/* The part of an `await` that works like a handler. It declares the bindings in the scope in hand.
 */
const IrHandler *lower_awaited(Sema *sema, const AstStmt *stmt);

#endif
