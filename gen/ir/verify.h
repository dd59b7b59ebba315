/* What every reader of the intermediate form may assume:
 *
 *   - Each `index`, `slot`, `point` and `timer` is the thing's place in its list. Ids are unique.
 *   - Expressions are well typed, and their constants are values of their types.
 *   - Code names only the machine's variables, its own state's within their scope, and its own
 *     temporaries. A temporary is set before it is read, and no point lies between the two.
 *   - Nothing assigns a const field or a constant of C, and a read-only hook only temporaries.
 *   - IF and LOOP are properly nested, and each jump goes where ops.h says. Only its END_LOOP
 *     changes a loop's counter once the loop has begun.
 *   - A body ends in a POP. Its head holds no point and no loop, and arms each timer once.
 *   - A handler ends in an END and has no wait. It has one GUARD just if it has a condition.
 *   - A hook does not change the stack, and all its loops count, those of its functions too.
 *   - A FORK and its branches are laid out as IrFork says. A branch may name a variable of the code
 *     around it that is in scope at the FORK.
 *   - A function ends in a RETURN, has no wait and does not change the stack. It invokes only
 *     functions that are listed before it, and its `effects` cover all that it does. */
#ifndef T2GEN_IR_VERIFY_H
#define T2GEN_IR_VERIFY_H

#include "ir/ir.h"

/* NULL if all of that holds, or else the first thing that does not, with its place. */
const char *ir_verify(Arena *arena, const IrMachine *machine);

/* For the tests, the soak and the fuzzers: prints that, and aborts. */
void ir_assert_valid(Arena *arena, const IrMachine *machine);

#endif
