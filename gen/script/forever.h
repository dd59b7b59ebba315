/* The rounds of a `forever`. */
#ifndef T2GEN_SCRIPT_FOREVER_H
#define T2GEN_SCRIPT_FOREVER_H

#include "script/player.h"

void player_run_forever(Player *player, const Script *script, const ScriptCommand *forever);

#endif
