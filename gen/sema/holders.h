/* What must hold of branches across the whole machine. Each branch's stack lies within its holder's
 * frame, so no holder may stand within its own branches, and there may be only so many. */
#ifndef T2GEN_SEMA_HOLDERS_H
#define T2GEN_SEMA_HOLDERS_H

#include "sema/sema.h"

/* For a machine that is otherwise free of errors. */
void check_holders(Sema *sema);

#endif
