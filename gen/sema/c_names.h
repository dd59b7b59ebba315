/* Makes sure that the names and types which reach C compile there, and in C++. */
#ifndef T2GEN_SEMA_C_NAMES_H
#define T2GEN_SEMA_C_NAMES_H

#include "sema/sema.h"

/* Also sets the machine's context type. Needs the settings. */
void check_c_names(Sema *sema);

#endif
