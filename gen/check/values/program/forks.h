/* Translates a `together` or a `race`. Whenever its branches have something to do, the holder runs
 * the same few operations:
 *
 *     0  FORK                  the point
 *     1  ASSIGN   mirror = x   for each variable of this state that a branch names
 *     2  BRANCHES
 *     3  ASSIGN   x = mirror
 *     4  JOIN
 *     5  JUMP                  past the arms, once the statement is over
 *     6  JUMP                  to each arm
 *
 * A mirror is a global, so a branch needs no frame but its own. One is enough, as no holder stands
 * within its own branches. */
#ifndef T2GEN_CHECK_VALUES_PROGRAM_FORKS_H
#define T2GEN_CHECK_VALUES_PROGRAM_FORKS_H

#include "check/values/program/builder.h"

/* Lists the forks and adds the mirrors, before any state is translated. */
void forks_prepare(FlatBuilder *builder);
/* `labels` has one for each instruction of the body. */
void forks_translate(FlatBuilder *builder, const IrInstr *instr, FlatLabel *labels);

#endif
