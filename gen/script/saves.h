/* A script's `save` and `load`. */
#ifndef T2GEN_SCRIPT_SAVES_H
#define T2GEN_SCRIPT_SAVES_H

#include "script/player.h"

void player_save(Player *player, const ScriptCommand *command);
void player_load(Player *player, const ScriptCommand *command);

#endif
