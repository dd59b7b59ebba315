/* A copy of a machine with each function written out at each of its calls, for a reader that
 * follows one piece of code at a time. With `bool below(int a, int b) { return a < b; }`:
 *
 *     loop                                loop
 *       invoke %t = below(i, 9)             invoke -> end_if
 *       while %t                              return -> end_if
 *                                           end_if
 *                                           while i < 9
 *
 * An argument stands in for its parameter, and a result for its temporary, wherever that gives the
 * same value. A constant that gets there so counts as a named one.
 *
 * The copy is not valid by ir/verify.h, and cannot be run. It differs in these ways:
 *
 *   - An INVOKE does nothing. Its function follows it, up to the END_IF at its `jump`.
 *   - A RETURN has no value, and jumps to that END_IF.
 *   - An await's condition that invokes is also listed last among its state's handlers, as an
 *     ON_AWAITED with no event.
 *   - Only jumps, loops, forks and points have their indices brought up to date.
 *   - IrVar.state is a state of the original. */
#ifndef T2GEN_ANALYSIS_INLINING_H
#define T2GEN_ANALYSIS_INLINING_H

#include "base/map.h"
#include "ir/ir.h"

typedef struct Inlined {
    const IrMachine *machine; /* the original itself, if that has no functions */
    const IrMachine *original;
    Map copies; /* numbers `originals`, by address */
    VEC(const void *) originals;
} Inlined;

Inlined inline_functions(Arena *arena, const IrMachine *machine);

/* What a state, a handler or an instruction of the copy was copied from. NULL for the code of a
 * function. */
const void *inlined_original(const Inlined *inlined, const void *copy);

#endif
