/* The declarations that a machine has at most one of: machine, context, start and the limits. */
#ifndef T2GEN_SEMA_SETTINGS_H
#define T2GEN_SEMA_SETTINGS_H

#include "sema/imports.h"
#include "sema/sema.h"

/* Also gathers the includes and the goals. Needs the constants. */
void lower_settings(Sema *sema, const SpecFiles *files);

#endif
