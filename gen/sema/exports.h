/* Lists the declarations that reach C, for cnames/ to judge. */
#ifndef T2GEN_SEMA_EXPORTS_H
#define T2GEN_SEMA_EXPORTS_H

#include "sema/sema.h"

/* Also sets the machine's context type. Needs the settings. */
void check_exports(Sema *sema);

#endif
