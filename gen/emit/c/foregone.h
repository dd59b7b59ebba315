/* A spec may compare a value with itself, or test what can only come out one way. t2gen judges
 * that, and a C compiler need not warn of it again, so one operand is kept from its sight. */
#ifndef T2GEN_EMIT_C_FOREGONE_H
#define T2GEN_EMIT_C_FOREGONE_H

#include "ir/ir.h"

/* Whether a C compiler might warn of the operation, for what it can see of that operand. */
bool gives_away(const IrExpr *operation, uint32_t index);

#endif
