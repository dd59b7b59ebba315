/* Makes on the real machine the calls that the stepper has made on its slice, and writes them down
 * as a script. */
#ifndef T2GEN_CHECK_GOALS_PILOT_H
#define T2GEN_CHECK_GOALS_PILOT_H

#include "check/goals/step.h"

typedef VEC(const char *) ScriptLines;

typedef struct Pilot Pilot;

Pilot *pilot_new(Arena *arena, Question question);

/* Takes real values for the input of the stepper's last run. */
void pilot_plan(Pilot *pilot, Stepper *stepper);
/* Makes the planned call. Returns the machine, or NULL if it has met the goal, faulted or hung. */
const SimState *pilot_call(Pilot *pilot);
/* Whether the planned call is a tick that takes time. */
bool pilot_passes_time(const Pilot *pilot);
/* The last statement that changed the stack in the last call, or no place. */
Span pilot_last_transfer(const Pilot *pilot);

/* The last line is that of the last call. */
ScriptLines pilot_script(Pilot *pilot);
/* Plays the lines as `t2gen run` would, from the start. Returns what pilot_call does. */
const SimState *pilot_replay(Pilot *pilot, ScriptLines lines);

#endif
