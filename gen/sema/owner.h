/* What the parts of one state, trait or function share: its labels and its points. */
#ifndef T2GEN_SEMA_OWNER_H
#define T2GEN_SEMA_OWNER_H

#include "sema/sema.h"

/* `state` is NULL for a function. */
void begin_owner(Sema *sema, Symbol *symbol, IrState *state);
void end_owner(Sema *sema);

/* Notes the label, which may be NULL, as one of the owner's. */
IrName lower_label(Sema *sema, const AstDeclaredName *label);
/* A wait or a push. It is a point only in a state's body. */
IrInstr *add_point(Sema *sema, const AstDeclaredName *label, IrOp op, const IrExpr *value);

/* A hidden bool of the state's frame, which is false as the state begins. */
const IrVar *new_frame_flag(Sema *sema, const char *hint, IrVarRole role);

#endif
