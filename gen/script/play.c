#include "script/play.h"

#include "analysis/steering.h"
#include "script/calls.h"
#include "script/commands.h"
#include "script/ending.h"
#include "script/forever.h"
#include "script/game.h"
#include "script/judge.h"
#include "script/parse.h"

#include <string.h>

/* ---- The deepest stack ---- */

/* Adds the frames on the way up to `level` that `deepest` lacks. Only those that have changed are
 * copied, so a stack that grows costs linear time. */
static void keep_way_up(Player *player, const SimStack *stack, uint32_t level) {
    if (player->deepest.count < stack->base_depth) {
        keep_way_up(player, stack->outer, stack->parent_level);
    }
    for (uint32_t at = level - (sim_depth_at(stack, level) - player->deepest.count) + 1;
         at <= level; at++) {
        const SimFrame *frame = sim_frame(stack, at);
        VEC_PUSH(player->arena, player->deepest,
                 (ShownFrame){frame->state, frame->has_begun, stack->outer && at == 2});
    }
}

static WayUp way_up_to(const SimStack *top) {
    WayUp way = {0};
    for (const SimStack *stack = top; stack; stack = stack->outer) {
        way.count++;
    }
    uint32_t end = sim_depth_at(top, top->frames.count);
    for (uint32_t i = way.count; i-- > 0; end = top->base_depth, top = top->outer) {
        way.stacks[i] = top;
        way.ends[i] = end;
    }
    return way;
}

static bool is_on_way(const WayUp *way, const SimStack *stack, uint32_t depth) {
    for (uint32_t i = 0; i < way->count; i++) {
        if (way->stacks[i] == stack && depth <= way->ends[i]) {
            return true;
        }
    }
    return false;
}

/* The depth up to which two ways run through the same stacks. */
static uint32_t shared_depth(const WayUp *a, const WayUp *b) {
    uint32_t depth = 0;
    for (uint32_t i = 0; i < a->count && i < b->count && a->stacks[i] == b->stacks[i]; i++) {
        depth = a->ends[i] < b->ends[i] ? a->ends[i] : b->ends[i];
        if (a->ends[i] != b->ends[i]) {
            break;
        }
    }
    return depth;
}

static void observe(void *self, const SimNote *note) {
    Player *player = self;
    const SimStack *stack = sim_running_stack(player->sim);
    uint32_t depth = sim_depth_at(stack, stack->frames.count);
    bool changes_top = note->kind == SIM_NOTE_PUSH || note->kind == SIM_NOTE_BEGIN;
    if (note->kind == SIM_NOTE_BEGIN && player->is_deepest_fresh) {
        VEC_LAST(player->deepest).has_begun = true;
    } else if (changes_top && player->deepest_kept >= depth &&
               is_on_way(&player->deepest_way, stack, depth)) {
        player->deepest_kept = depth - 1;
    }
    if (note->kind == SIM_NOTE_FAULT && player->sim->limit == SIM_LIMIT_ASSERTION &&
        !player->has_broken_assertion) {
        player->has_broken_assertion = true;
        player->assertion = player->sim->assertion;
    }
    player->is_deepest_fresh = note->kind == SIM_NOTE_PUSH && depth > player->greatest_depth;
    if (player->is_deepest_fresh) {
        WayUp way = way_up_to(stack);
        uint32_t shared = shared_depth(&way, &player->deepest_way);
        player->deepest.count = shared < player->deepest_kept ? shared : player->deepest_kept;
        keep_way_up(player, stack, stack->frames.count);
        player->deepest_way = way;
        player->greatest_depth = player->deepest_kept = depth;
    }
    if (player->options.reach) {
        reach_note(player->options.reach, note);
    }
    if (note->kind == SIM_NOTE_FAULT && player->sim->limit == SIM_LIMIT_ASSERTION) {
        judge_note_assertion(player, note->span);
    }
    trace_note(&player->trace, player->sim, note);
}

/* ---- Parts of a script ---- */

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

/* They speak of the machine as the rounds have left it, even if those gave up. */
static void run_last_expectations(Player *player, const Script *script) {
    PlayEnding ending = player->ending;
    if (ending != PLAY_FINE && ending != PLAY_FOREVER_SPENT) {
        return;
    }
    player->ending = PLAY_FINE;
    player->forever_work_limit = UINT64_MAX;
    player->turns_left.count = 0;
    player_run(player, script, player->forever->index + 1, script->count);
    player->ending = player->ending == PLAY_FINE ? ending : player->ending;
}

static void play_part(Player *player, Diagnostics *diagnostics, const Source *part) {
    Script script = {0};
    player->diagnostics = diagnostics;
    player->forever = NULL;
    player->running = (Span){part, 0, 0};
    player->turns_left.count = 0;
    player->ending = PLAY_FINE;
    if (!script_parse(&player->names, diagnostics, part, &script)) {
        player->ending = PLAY_SCRIPT_ERROR;
        return;
    }
    const ScriptCommand *forever = player_run(player, &script, 0, script.count);
    if (forever) {
        player_run_forever(player, &script, forever);
        run_last_expectations(player, &script);
    }
}

PlayEnding player_play(Player *player, Diagnostics *diagnostics, const Source *part) {
    player->names.has_expected_calls = true; /* a later part may */
    play_part(player, diagnostics, part);
    player_report_ending(player);
    return player->ending;
}

/* ---- Whole scripts ---- */

static PlayResult result_of(Arena *arena, const Player *player) {
    PlayResult result = {.ending = player->ending,
                         .failure_count = player->failure_count,
                         .greatest_depth = player->greatest_depth,
                         .has_broken_assertion = player->has_broken_assertion,
                         .assertion = player->assertion,
                         .work = player->sim->work};
    Text deepest = {.arena = arena};
    uint32_t open = 0;
    VEC_EACH (const ShownFrame, frame, player->deepest) {
        text_add(&deepest, frame->opens_branch ? " {" : "");
        open += frame->opens_branch;
        trace_write_frame(&deepest, frame->state, frame->has_begun);
    }
    for (; open > 0; open--) {
        text_add_char(&deepest, '}');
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
    judge_assertion(player);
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
