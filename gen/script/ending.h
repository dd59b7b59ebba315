/* The message for what ended a run: what happened, the cycle, and where the script stood. */
#ifndef T2GEN_SCRIPT_ENDING_H
#define T2GEN_SCRIPT_ENDING_H

#include "script/player.h"

void player_report_ending(const Player *player);

#endif
