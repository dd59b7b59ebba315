/* The game that a script describes. */
#ifndef T2GEN_SCRIPT_GAME_H
#define T2GEN_SCRIPT_GAME_H

#include "script/player.h"

SimGame game_start(Player *player);

/* The commands of these names. */
void game_set(Player *player, const ScriptCommand *command);
void game_change(Player *player, const ScriptCommand *command);
void game_answer(Player *player, const ScriptCommand *command);
void game_during(Player *player, const ScriptCommand *command);

/* Under TraceOptions.shows_only_changes, traces the fields that have changed since it last did. */
void game_show_changes(Player *player);

#endif
