/* Runs a script's commands, and makes its calls. */
#include "analysis/steering.h"
#include "script/player.h"

#include <string.h>

/* What a call costs beyond the machine's own work. Its lines in a trace are charged also where
 * there is no trace, so that a script ends alike either way. */
enum { WORK_OF_CALLING = 2, WORK_OF_TRACING = 24 };

/* ---- The stack ---- */

/* Only the frames that have changed are copied, so a stack that grows costs linear time. */
static void keep_deepest(Player *player) {
    const SimState *state = &player->sim->state;
    player->greatest_depth = state->frames.count;
    player->deepest.count = player->deepest_kept;
    while (player->deepest.count < state->frames.count) {
        const SimFrame *frame = &state->frames.items[player->deepest.count];
        VEC_PUSH(player->arena, player->deepest, (ShownFrame){frame->state, frame->has_begun});
    }
    player->deepest_kept = state->frames.count;
}

static void observe(void *self, const SimNote *note) {
    Player *player = self;
    uint32_t depth = player->sim->state.frames.count;
    bool changes_top = note->kind == SIM_NOTE_PUSH || note->kind == SIM_NOTE_BEGIN;
    if (note->kind == SIM_NOTE_BEGIN && player->is_deepest_fresh) {
        VEC_LAST(player->deepest).has_begun = true;
    } else if (changes_top && player->deepest_kept >= depth) {
        player->deepest_kept = depth - 1;
    }
    player->is_deepest_fresh = note->kind == SIM_NOTE_PUSH && depth > player->greatest_depth;
    if (player->is_deepest_fresh) {
        keep_deepest(player);
    }
    trace_note(&player->trace, player->sim, note);
}

const char *player_stack(Player *player) {
    const PlayTarget *target = player->options.target;
    if (target) {
        return target->stack(target->self);
    }
    Text *text = &player->stack_text;
    text_truncate(text, 0);
    VEC_EACH (const SimFrame, frame, player->sim->state.frames) {
        trace_write_frame(text, frame->state, frame->has_begun);
    }
    return text_string(text);
}

/* ---- Calls ---- */

t2_status player_call(Player *player, const SimCall *call) {
    const PlayTarget *target = player->options.target;
    return target ? target->call(target->self, &player->sim->game, call)
                  : sim_call(player->sim, call);
}

static PlayEnding ending_of_halt(const Player *player) {
    switch (player->sim->halt) {
    case SIM_NOT_HALTED: return PLAY_FINE;
    case SIM_HALT_REPEAT: return PLAY_HANG_REPEAT;
    case SIM_HALT_BUDGET: return PLAY_HANG_BUDGET;
    case SIM_HALT_ENDLESS_PUSH: return PLAY_OUTGROWN_IN_CALL;
    case SIM_HALT_CAPACITY:
        return player->depth_before < IR_MAX_DEPTH / 2 ? PLAY_OUTGROWN_IN_CALL : PLAY_OUTGROWN;
    default: return PLAY_TOO_LONG;
    }
}

/* Counts one command or call, and tells whether the run goes on. */
static bool may_go_on(Player *player) {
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
    t2_status status = T2_OK;
    player->has_called = true;
    for (uint32_t made = 0; made < count && may_go_on(player); made++) {
        player->sim->work += WORK_OF_CALLING;
        player->repetition = made + 1;
        player->depth_before = player->sim->state.frames.count;
        status = player_call(player, call);
        player_end_call(player);
    }
    if (player->ending == PLAY_FINE && trace_is_on(&player->trace)) {
        trace_stack(&player->trace, player_stack(player), status);
    }
}

void player_start(Player *player) {
    if (!player->has_called && player->ending == PLAY_FINE) {
        trace_command(&player->trace, "init", strlen("init"));
        make_calls(player, &(SimCall){.kind = SIM_INIT}, 1);
    }
}

static void run_call(Player *player, const ScriptCommand *command) {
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

/* ---- Commands ---- */

void player_run(Player *player, const Script *script, uint32_t first, uint32_t end) {
    Indices *turns_left = &player->turns_left;
    for (uint32_t at = first; at < end && may_go_on(player); at++) {
        const ScriptCommand *command = &script->items[at];
        player->running = command->span;
        switch (command->op) {
        case SCRIPT_CALL: run_call(player, command); break;
        case SCRIPT_SAVE: player_save(player, command); break;
        case SCRIPT_LOAD: player_load(player, command); break;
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
        case SCRIPT_FOREVER: player_run_forever(player, script, at); return;
        default: game_obey(player, command); break;
        }
    }
}

Player *player_new(Arena *arena, const IrMachine *machine, PlayOptions options) {
    if (options.work_budget == 0) {
        options.work_budget = PLAY_WORK_BUDGET;
    }
    Player *player = ARENA_NEW(arena, Player);
    *player = (Player){.arena = arena,
                       .options = options,
                       .names = {.arena = arena, .machine = machine},
                       .trace = {.options = options.trace, .machine = machine, .held.arena = arena},
                       .stack_text.arena = arena};
    player->sim = sim_new(arena, machine, game_start(player));
    player->sim->step_budget = options.step_budget ? options.step_budget : SIM_STEP_BUDGET;
    player->sim->observer = (SimObserver){player, observe};
    player->sim->steering = options.steering ? options.steering : ir_find_steering(arena, machine);
    return player;
}

static void play_part(Player *player, Diagnostics *diagnostics, const Source *part) {
    Script script = {0};
    player->diagnostics = diagnostics;
    player->forever = NULL;
    player->running = (Span){part, 0, 0};
    player->turns_left.count = 0;
    player->ending = PLAY_FINE;
    if (script_parse(&player->names, diagnostics, part, &script)) {
        player_run(player, &script, 0, script.count);
    } else {
        player->ending = PLAY_SCRIPT_ERROR;
    }
}

PlayEnding player_play(Player *player, Diagnostics *diagnostics, const Source *part) {
    play_part(player, diagnostics, part);
    player_report_ending(player);
    return player->ending;
}

/* ---- Whole scripts ---- */

static PlayResult result_of(Arena *arena, const Player *player) {
    PlayResult result = {.ending = player->ending,
                         .greatest_depth = player->greatest_depth,
                         .work = player->sim->work};
    Text deepest = {.arena = arena};
    VEC_EACH (const ShownFrame, frame, player->deepest) {
        trace_write_frame(&deepest, frame->state, frame->has_begun);
    }
    result.deepest_stack = text_string(&deepest);
    for (uint32_t i = 0; i < player->round_stacks.count; i++) {
        const char *stack = player->round_stacks.items[i];
        VEC_PUSH(arena, result.round_stacks, arena_string(arena, stack, strlen(stack)));
    }
    if (player->sim->halt || player->ending == PLAY_OUTGROWN) {
        result.cycle = sim_cycle(arena, player->sim);
    }
    return result;
}

PlayResult play_script(Arena *arena, Diagnostics *diagnostics, const IrMachine *machine,
                       const Source *script, PlayOptions options) {
    Arena scratch = arena_scratch(arena);
    Diagnostics unread = {.arena = &scratch};
    Player *player = player_new(&scratch, machine, options);
    play_part(player, diagnostics ? diagnostics : &unread, script);
    player_start(player);
    if (diagnostics) {
        player_report_ending(player);
    }
    PlayResult result = result_of(arena, player);
    arena_free(&scratch);
    return result;
}

PlayResult play_text(Arena *arena, const IrMachine *machine, const char *script,
                     PlayOptions options) {
    Arena scratch = arena_scratch(arena);
    const Source *source = source_new(&scratch, "script", script, strlen(script));
    PlayResult result = play_script(arena, NULL, machine, source, options);
    arena_free(&scratch);
    return result;
}
