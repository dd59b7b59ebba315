/* Lowering the four kinds of loop, to the layout that IrLoop describes. */
#ifndef T2GEN_SEMA_LOOP_H
#define T2GEN_SEMA_LOOP_H

#include "sema/sema.h"

void lower_loop(Sema *sema, const AstStmt *stmt);

/* `wait until (c);` is `loop { wait 1 tick; if (c) break; }`. */
void lower_wait_until(Sema *sema, const AstStmt *stmt);

/* `break` or `continue`. */
void lower_loop_exit(Sema *sema, const AstStmt *stmt);

#endif
