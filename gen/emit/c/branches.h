/* The C for `together` and `race`. Only a machine that has one gets any of it.
 *
 * All stacks share the machine's arrays of frames, so a level is unique in the machine, and a
 * state's code is the same on any stack. A $_stack says which levels are its own; call->stack is
 * the one *in hand*. Behind its own levels, a stack has room for the branches of its frames, which
 * it hands out as statements start and takes back as they end.
 *
 * To its stack, a statement is a wait in ticks: it lasts until a tick has work in a branch. So a
 * tick that only counts costs one countdown, however many branches wait. They learn of those ticks,
 * their *lag*, in the next *round*, in which each branch that runs is taken in hand in turn. */
#ifndef T2GEN_EMIT_C_BRANCHES_H
#define T2GEN_EMIT_C_BRANCHES_H

#include "emit/c/emitter.h"

/* The table of branches, and the functions that give them their stacks. */
void emit_branch_stacks(Emitter *e);
/* $_stop_branches, which $_remove_above calls. */
void emit_branch_stopping(Emitter *e);
/* What all rounds share, $_fork and $_leave. */
void emit_forking(Emitter *e);

/* The statements of a function that does `task` in each branch of the top frame until the statement
 * is over, and returns what its own stack is to do next. */
void emit_round(Emitter *e, const char *task);
/* The same in two halves. Between them, a shortcut may deal with `branch`, its `lag` and `soonest`,
 * and then `continue`. A hot round is unrolled where its length is known. */
void open_round(Emitter *e, bool is_hot); /* needs the locals `stack` and `first` */
void close_round(Emitter *e, const char *task);

/* Does `task` in each branch of the frame at `level`, if it has any. The task changes no stack, but
 * by a fault. It needs the local `stack`, which is the one in hand. */
void emit_each_branch(Emitter *e, const char *level, bool is_backwards, const char *task);
/* Defines $_NAME(m, ctx, call), which calls the dispatcher on each frame of the stack in hand and
 * of its branches, in the order of drawing. */
void emit_frame_walk(Emitter *e, const char *name, const char *dispatcher);

#endif
