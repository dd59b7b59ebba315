#include "script/commands.h"

#include "script/calls.h"
#include "script/game.h"
#include "script/judge.h"
#include "script/saves.h"

const ScriptCommand *player_run(Player *player, const Script *script, uint32_t first,
                                uint32_t end) {
    Indices *turns_left = &player->turns_left;
    for (uint32_t at = first; at < end && player_may_go_on(player); at++) {
        const ScriptCommand *command = &script->items[at];
        player->running = command->span;
        switch (command->op) {
        case SCRIPT_CALL: player_run_call(player, command); break;
        case SCRIPT_SAVE: player_save(player, command); break;
        case SCRIPT_LOAD: player_load(player, command); break;
        case SCRIPT_EXPECT:
            player_start(player);
            if (player->ending == PLAY_FINE) {
                judge_expectation(player, command);
            }
            break;
        case SCRIPT_REPEAT:
            if (command->count > 0) {
                VEC_PUSH(player->arena, *turns_left, command->count);
            } else {
                at = command->index;
            }
            break;
        case SCRIPT_END:
            if (--VEC_LAST(*turns_left) > 0) {
                at = command->index;
            } else {
                turns_left->count--;
            }
            break;
        case SCRIPT_FOREVER: return command;
        case SCRIPT_SET: game_set(player, command); break;
        case SCRIPT_CHANGE: game_change(player, command); break;
        case SCRIPT_ANSWER: game_answer(player, command); break;
        case SCRIPT_DURING: game_during(player, command); break;
        }
    }
    return NULL;
}
