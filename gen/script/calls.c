#include "script/calls.h"

#include "script/game.h"
#include "script/judge.h"

#include <string.h>

/* What a call costs beyond the machine's own work. Its lines in a trace are charged also where
 * there is no trace, so that a script ends alike either way. */
enum { WORK_OF_CALLING = 2, WORK_OF_TRACING = 24 };

static PlayEnding ending_of_halt(const Player *player) {
    switch (player->sim->halt) {
    case SIM_NOT_HALTED: return PLAY_FINE;
    case SIM_HALT_REPEAT: return PLAY_HANG_REPEAT;
    case SIM_HALT_BUDGET: return PLAY_HANG_BUDGET;
    case SIM_HALT_ENDLESS_PUSH: return PLAY_OUTGROWN_IN_CALL;
    case SIM_HALT_CAPACITY:
        return player->depth_before < IR_MAX_DEPTH / 2 ? PLAY_OUTGROWN_IN_CALL : PLAY_OUTGROWN;
    case SIM_HALT_ABANDONED:
    case SIM_HALT_MEMORY: break;
    }
    return PLAY_TOO_LONG;
}

bool player_may_go_on(Player *player) {
    if (player->ending != PLAY_FINE) {
        return false;
    }
    if (++player->sim->work > player->options.work_budget) {
        player->ending = PLAY_TOO_LONG;
    } else if (player->forever && player->sim->work > player->forever_work_limit) {
        player->ending = PLAY_FOREVER_SPENT;
    }
    return player->ending == PLAY_FINE;
}

void player_end_call(Player *player) {
    game_show_changes(player);
    player->ending = ending_of_halt(player);
    trace_end_call(&player->trace, player->ending != PLAY_FINE);
}

static void make_calls(Player *player, const SimCall *call, uint32_t count) {
    judge_forget_calls(player);
    player->has_called = true;
    for (uint32_t made = 0; made < count && player_may_go_on(player); made++) {
        player->sim->work += WORK_OF_CALLING;
        player->repetition = made + 1;
        player->depth_before = sim_stack_depth(&player->sim->state.stack);
        player->status = player_call(player, call);
        player_end_call(player);
    }
    if (player->ending == PLAY_FINE && trace_is_on(&player->trace)) {
        trace_stack(&player->trace, player_stack(player), player->status);
    }
}

void player_start(Player *player) {
    if (!player->has_called && player->ending == PLAY_FINE) {
        trace_command(&player->trace, "init", strlen("init"));
        make_calls(player, &(SimCall){.kind = SIM_INIT}, 1);
    }
}

void player_run_call(Player *player, const ScriptCommand *command) {
    if (command->call.kind != SIM_INIT) {
        player_start(player);
    }
    if (player->ending == PLAY_FINE) {
        Span typed = command->span;
        player->command = command;
        player->sim->work += player->trace.is_muted ? 0 : WORK_OF_TRACING;
        trace_command(&player->trace, typed.source->text + typed.offset, typed.length);
        make_calls(player, &command->call, command->count);
    }
}
