#include "check/witness/witness.h"

#include "base/budget.h"
#include "check/witness/guards.h"
#include "check/witness/narrate.h"
#include "check/witness/odd_floats.h"
#include "check/witness/script.h"
#include "script/play.h"

#include <string.h>

enum {
    REPLAY_BUDGET = BUDGET(20000000),
    COSTLY_REPLAY = REPLAY_BUDGET / 20, /* after one that has failed, a walk gets no other */
    STEPS_TO_REPEAT = SIM_STEP_BUDGET / 100,
    SIM_WORK_PER_WORK = 4 /* the simulator's steps are that much cheaper than the graph's */
};

/* The first rounds of a walk may differ from the later ones, and these may alternate. */
static const Period periods[] = {{0, 1, BY_QUERY}, {1, 1, BY_QUERY},
                                 {1, 1, BY_PLACE}, {2, 1, BY_PLACE_AND_AGE},
                                 {1, 2, BY_QUERY}, {WALK_ROUNDS - 2, 1, BY_QUERY},
                                 {2, 3, BY_QUERY}, {1, 1, BY_PLACE_IN_TURN}};

typedef struct Attempt {
    Trial *trial;
    Arena scratch;
    IrMachine machine; /* what the simulator plays */
    Map played;
    Patience patience;
    const Walk *walk;   /* that the scripts in hand are written from */
    uint64_t last_work; /* of a replay */
    Finding finding;
} Attempt;

static PlayResult play(Attempt *attempt, const char *script) {
    Trial *trial = attempt->trial;
    PlayOptions options = {.steering = trial->steering, .work_budget = REPLAY_BUDGET};
    options.step_budget = attempt->patience == ONLY_REPEATS ? STEPS_TO_REPEAT : SIM_STEP_BUDGET;
    PlayResult result = play_text(trial->arena, &attempt->machine, script, options);
    trial->graph->stepper.work += result.work / SIM_WORK_PER_WORK;
    attempt->last_work = result.work;
    return result;
}

static void keep_hints(Trial *trial, const Walk *walk) {
    VEC_EACH (uint32_t, test, walk->refused) {
        VEC_PUSH(trial->graph->arena, trial->refused, *test);
    }
    VEC_EACH (uint32_t, fork, walk->blurred) {
        VEC_PUSH(trial->graph->arena, trial->blurred, *fork);
    }
    VEC_EACH (uint32_t, fork, walk->parted) {
        VEC_PUSH(trial->graph->arena, trial->parted, *fork);
    }
    VEC_EACH (uint32_t, test, walk->in_rounds) {
        VEC_PUSH(trial->graph->arena, trial->in_rounds, *test);
    }
}

/* The step may be a copy, with functions written out. */
static bool is_jump(const CycleStep *step, const SimJump *jump) {
    return step->kind == STEP_INSTR && step->state->index == jump->state->index &&
           step->instr->op == jump->instr->op &&
           step->instr->span.source == jump->instr->span.source &&
           step->instr->span.offset == jump->instr->span.offset;
}

bool witness_went_round(CycleSteps cycle, SimJumps jumps) {
    VEC_EACH (const SimJump, jump, jumps) {
        VEC_EACH (const CycleStep, step, cycle) {
            if (is_jump(step, jump)) {
                return true;
            }
        }
    }
    return false;
}

bool witness_took_every_transfer(CycleSteps cycle, SimJumps jumps) {
    VEC_EACH (CycleStep, step, cycle) {
        bool is_transfer =
            step->kind == STEP_INSTR && (step->instr->op == IR_PUSH || step->instr->op == IR_GOTO);
        if (is_transfer && !witness_went_round((CycleSteps){.items = step, .count = 1}, jumps)) {
            return false;
        }
    }
    return true;
}

static bool shows_finding(const Attempt *attempt, const PlayResult *result) {
    bool has_outgrown = result->ending == PLAY_OUTGROWN || result->ending == PLAY_OUTGROWN_IN_CALL;
    if (attempt->finding.kind == FINDING_GROWTH) {
        return has_outgrown;
    }
    if (attempt->finding.kind == FINDING_ASSERTION) {
        return result->ending == PLAY_FINE && result->has_broken_assertion;
    }
    bool has_hung = result->ending == PLAY_HANG_REPEAT || result->ending == PLAY_OUTGROWN_IN_CALL ||
                    (result->ending == PLAY_HANG_BUDGET && attempt->patience == ALSO_LONG_RUNS);
    return has_hung && witness_went_round(attempt->finding.cycle, result->cycle);
}

static const char *keep(Arena *arena, const char *text) {
    return arena_string(arena, text, strlen(text));
}

static bool try_script(Attempt *attempt, WitnessScript script) {
    Arena *arena = attempt->trial->arena;
    Finding *finding = &attempt->finding;
    bool is_new = false;
    map_add(&attempt->scratch, &attempt->played, script.text, strlen(script.text), &is_new);
    if (!is_new || (finding->kind != FINDING_GROWTH && script.round.count > 0)) {
        return false;
    }
    PlayResult result = play(attempt, script.text);
    if (!shows_finding(attempt, &result)) {
        return false;
    }
    ValueGraph *graph = attempt->trial->graph;
    if (result.ending == PLAY_HANG_BUDGET) {
        finding->is_long_run = true;
        if (!endless_is_certain(&attempt->scratch, graph->program, attempt->walk->ending)) {
            return false;
        }
    }
    if (result.ending == PLAY_HANG_BUDGET || result.ending == PLAY_HANG_REPEAT) {
        finding->odd_floats = odd_floats_of_walk(arena, graph, attempt->walk);
    }
    finding->witness = keep(arena, script.text);
    finding->assertion = result.assertion;
    VEC_EACH (const char *, command, script.lead_in) {
        VEC_PUSH(arena, finding->lead_in, keep(arena, *command));
    }
    VEC_EACH (const char *, command, script.round) {
        VEC_PUSH(arena, finding->round, keep(arena, *command));
    }
    VEC_EACH (const char *, stack, result.round_stacks) {
        VEC_PUSH(arena, finding->stacks, *stack);
    }
    return true;
}

static bool try_walk(Attempt *attempt, const Walk *walk) {
    attempt->walk = walk;
    if (walk->is_whole && walk->round_starts.count == 0) {
        return try_script(attempt, script_of_walk(&attempt->scratch, walk, (Period){0}));
    }
    attempt->last_work = 0;
    for (size_t i = 0;
         i < COUNT_OF(periods) && walk->is_whole && attempt->last_work < COSTLY_REPLAY; i++) {
        if (try_script(attempt, script_of_walk(&attempt->scratch, walk, periods[i]))) {
            attempt->finding.cycle =
                narrate_round(attempt->trial->arena, attempt->trial->graph, walk->last_round);
            return true;
        }
    }
    return false;
}

static Attempt begin_attempt(Trial *trial, FindingKind kind, Patience patience) {
    Attempt attempt = {.trial = trial,
                       .scratch = arena_scratch(trial->arena),
                       .machine = *trial->original,
                       .patience = patience,
                       .finding.kind = kind};
    /* How high the stack can get decides whether that limit is in reach, so it must not step in. */
    if (kind == FINDING_GROWTH) {
        attempt.machine.depth_limit.value = 0;
    }
    return attempt;
}

static Finding try_route(Trial *trial, Route route, FindingKind kind, Patience patience) {
    Attempt attempt = begin_attempt(trial, kind, patience);
    attempt.finding.cycle = narrate_route(trial->arena, trial->graph, route);
    const Walk *modest = walk_route(&attempt.scratch, trial->graph, route, false);
    if (!try_walk(&attempt, modest) &&
        !(modest->had_to_guess && patience == ALSO_LONG_RUNS &&
          try_walk(&attempt, walk_route(&attempt.scratch, trial->graph, route, true)))) {
        keep_hints(trial, modest);
        guards_of_route(trial->graph, route, &trial->guards);
    }
    arena_free(&attempt.scratch);
    return attempt.finding;
}

Finding witness_hang(Trial *trial, Route route, Patience patience) {
    FindingKind kind = FINDING_ENDLESS_LOOP;
    VEC_EACH (uint32_t, link, route.round) {
        kind = trial->graph->links.items[*link].kind == LINK_CALL ? FINDING_ENDLESS_PUSH : kind;
    }
    return try_route(trial, route, kind, patience);
}

Finding witness_growth(Trial *trial, Route route) {
    return try_route(trial, route, FINDING_GROWTH, ALSO_LONG_RUNS);
}

Finding witness_climb(Trial *trial, Route route) {
    Attempt attempt = begin_attempt(trial, FINDING_GROWTH, ALSO_LONG_RUNS);
    Arena *scratch = &attempt.scratch;
    Walk *walk = walk_route(scratch, trial->graph, route, false);
    bool has_rounds = walk->is_whole && walk_find_rounds(scratch, walk);
    keep_hints(trial, walk);
    for (size_t i = 0; i < COUNT_OF(periods) && has_rounds && attempt.last_work < COSTLY_REPLAY;
         i++) {
        if (try_script(&attempt, script_of_walk(scratch, walk, periods[i]))) {
            Indices links = walk_links_of_rounds(scratch, walk, periods[i].first, periods[i].count);
            attempt.finding.cycle = narrate_round(trial->arena, trial->graph, links);
            break;
        }
    }
    arena_free(scratch);
    return attempt.finding;
}

Finding witness_assertion(Trial *trial, Route route) {
    Attempt attempt = begin_attempt(trial, FINDING_ASSERTION, ALSO_LONG_RUNS);
    const Walk *walk = walk_route(&attempt.scratch, trial->graph, route, false);
    if (!try_walk(&attempt, walk)) {
        keep_hints(trial, walk);
        bool may_help = walk->had_to_guess;
        walk = may_help ? walk_route(&attempt.scratch, trial->graph, route, true) : walk;
        try_walk(&attempt, walk);
    }
    if (attempt.finding.witness) {
        const GraphLink *last = &trial->graph->links.items[VEC_LAST(route.stem)];
        if (graph_op(trial->graph, last->to)->instr->assertion.index == attempt.finding.assertion) {
            attempt.finding.cycle = narrate_last_call(trial->arena, trial->graph, walk->last_round);
        }
    }
    arena_free(&attempt.scratch);
    return attempt.finding;
}

Deepest witness_depth(Trial *trial, Route route) {
    Attempt attempt = begin_attempt(trial, FINDING_GROWTH, ALSO_LONG_RUNS);
    const Walk *walk = walk_route(&attempt.scratch, trial->graph, route, false);
    Deepest deepest = {0};
    keep_hints(trial, walk);
    if (walk->is_whole) {
        deepest.input =
            keep(trial->arena, script_of_walk(&attempt.scratch, walk, (Period){0}).text);
        PlayResult result = play(&attempt, deepest.input);
        deepest.depth = result.ending == PLAY_FINE ? result.greatest_depth : 0;
    }
    arena_free(&attempt.scratch);
    return deepest;
}
