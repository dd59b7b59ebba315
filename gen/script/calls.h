/* A script's outer calls, and its budget of work. */
#ifndef T2GEN_SCRIPT_CALLS_H
#define T2GEN_SCRIPT_CALLS_H

#include "script/player.h"

/* Counts one command or call, and tells whether the run goes on. */
bool player_may_go_on(Player *player);
/* Runs the implied init, if there has been no call. */
void player_start(Player *player);
void player_run_call(Player *player, const ScriptCommand *command);
/* Sets the ending from what the outer call did, and traces its lines. */
void player_end_call(Player *player);

#endif
