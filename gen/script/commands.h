/* Runs a script's commands in their order. */
#ifndef T2GEN_SCRIPT_COMMANDS_H
#define T2GEN_SCRIPT_COMMANDS_H

#include "script/player.h"

/* Runs those from `first` up to `end`, which are whole blocks, while all is fine. If it comes to a
 * `forever`, it stops there and returns that; else NULL. */
const ScriptCommand *player_run(Player *player, const Script *script, uint32_t first, uint32_t end);

#endif
