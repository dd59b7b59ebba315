/* Where each variable of a state's frame has a value: see IrVar.scope. */
#ifndef T2GEN_SEMA_FRAME_H
#define T2GEN_SEMA_FRAME_H

#include "sema/sema.h"

/* Each takes a variable of any storage, and leaves one that is not in the frame alone. */

/* Its scope begins at the instruction `from`, and ends that of an earlier one of its name. */
void begin_frame_scope(Sema *sema, IrVar *var, uint32_t from);
/* The instructions since `first` have given it its value, and its scope begins after them. */
void initialize_in_frame(Sema *sema, IrVar *var, uint32_t first);
/* Its scope is the whole body, wherever the body is now. */
void begin_state_scope(Sema *sema, IrVar *var);

/* Ends, here, the scopes of all but the first `count` of Sema.open_scopes. */
void end_frame_scopes(Sema *sema, uint32_t count);
/* Ends all that are left of the state or the branch in hand. */
void end_state_scopes(Sema *sema);

#endif
