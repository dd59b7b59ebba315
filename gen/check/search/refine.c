#include "check/search/refine.h"

#include "base/unreachable.h"

#include <string.h>

/* After so many steps, variables are no longer taken on a few at a time. */
enum { MOST_SMALL_STEPS = 12 };

typedef enum Refinement {
    FOLLOW_ALL_EXACTLY,
    FOLLOW_GUARDS,
    FOLLOW_REFUSED,
    FOLLOW_ROUNDS,
    COUNT_EXACTLY,
    FOLLOW_BLURRED_FORKS,
    FOLLOW_REFUSED_TIMERS,
    ALLOW_REPEATS,
    FOLLOW_PARTED_FORKS,
    FOLLOW_ALL,
    FOLLOW_ALL_TIMERS,
    KEEP_MORE_VALUES,
    REFINEMENT_COUNT
} Refinement;

Refiner refiner_new(Arena *arena, const FlatProgram *program) {
    return (Refiner){.arena = arena,
                     .program = program,
                     .focus = {.follows = ARENA_ARRAY(arena, bool, program->vars.count),
                               .grain = GRAIN_CONSTANTS},
                     .focus_before.follows = ARENA_ARRAY(arena, bool, program->vars.count),
                     .repeats = 1};
}

static bool follow_vars(Refiner *refiner, const ValueGraph *graph, Indices vars, bool with_timers) {
    bool has_news = false;
    VEC_EACH (uint32_t, index, vars) {
        const FlatVar *var = &refiner->program->vars.items[*index];
        if (!precision_follows(graph->stepper.precision, *index) && !var->is_seconds &&
            (with_timers || !var->is_timer)) {
            refiner->focus.follows[*index] = has_news = true;
        }
    }
    return has_news;
}

static bool follow_tests(Refiner *refiner, const ValueGraph *graph, Indices tests,
                         bool with_timers) {
    Indices reads = {0};
    VEC_EACH (uint32_t, test, tests) {
        op_add_reads(graph->arena, refiner->program, &refiner->program->ops.items[*test], &reads);
    }
    return refiner->step_count < MOST_SMALL_STEPS &&
           follow_vars(refiner, graph, reads, with_timers);
}

static bool follow_all(Refiner *refiner, const ValueGraph *graph, bool with_timers) {
    return follow_vars(refiner, graph, program_tested_vars(graph->arena, refiner->program),
                       with_timers);
}

static bool refine_grain(Refiner *refiner, const ValueGraph *graph, Grain grain) {
    if (refiner->focus.grain >= grain || !graph->stepper.precision->has_rounded) {
        return false;
    }
    refiner->focus.grain = grain;
    return true;
}

/* A graph can be too large for knowing too little: a counter has far more ranges than values. */
static bool follow_all_exactly(Refiner *refiner, const ValueGraph *graph) {
    bool has_news = follow_all(refiner, graph, false) || refiner->focus.grain < GRAIN_COUNTERS;
    refiner->focus.grain =
        refiner->focus.grain < GRAIN_COUNTERS ? GRAIN_COUNTERS : refiner->focus.grain;
    return has_news;
}

static bool refine(Refiner *refiner, const Trial *trial, Refinement kind) {
    const ValueGraph *graph = trial->graph;
    switch (kind) {
    case FOLLOW_ALL_EXACTLY: return refiner->spent_kinds != 0 && follow_all_exactly(refiner, graph);
    case FOLLOW_GUARDS:
        return refiner->step_count < MOST_SMALL_STEPS &&
               follow_vars(refiner, graph, trial->guards, false);
    case FOLLOW_REFUSED: return follow_tests(refiner, graph, trial->refused, false);
    case FOLLOW_ROUNDS: return follow_tests(refiner, graph, trial->in_rounds, false);
    case COUNT_EXACTLY: return refine_grain(refiner, graph, GRAIN_COUNTERS);
    case FOLLOW_REFUSED_TIMERS: return follow_tests(refiner, graph, trial->refused, true);
    case ALLOW_REPEATS: return graph->is_truncated && refiner->repeats < 3 && ++refiner->repeats;
    case FOLLOW_BLURRED_FORKS: return follow_vars(refiner, graph, trial->blurred, false);
    case FOLLOW_PARTED_FORKS: return follow_vars(refiner, graph, trial->parted, false);
    case FOLLOW_ALL: return follow_all(refiner, graph, false);
    case FOLLOW_ALL_TIMERS: return follow_all(refiner, graph, true);
    case KEEP_MORE_VALUES: return refine_grain(refiner, graph, GRAIN_FINEST);
    case REFINEMENT_COUNT: break;
    }
    UNREACHABLE();
}

static void copy_focus(const Refiner *refiner, Focus *to, const Focus *from) {
    memcpy(to->follows, from->follows, refiner->program->vars.count * sizeof *to->follows);
    to->grain = from->grain;
}

bool refiner_advance(Refiner *refiner, const Trial *trial) {
    copy_focus(refiner, &refiner->focus_before, &refiner->focus);
    refiner->repeats_before = refiner->repeats;
    for (uint32_t kind = 0; kind < REFINEMENT_COUNT; kind++) {
        if (!(refiner->spent_kinds & 1U << kind) && refine(refiner, trial, (Refinement)kind)) {
            refiner->last_kind = kind;
            refiner->step_count++;
            return true;
        }
    }
    return false;
}

void refiner_retreat(Refiner *refiner) {
    copy_focus(refiner, &refiner->focus, &refiner->focus_before);
    refiner->repeats = refiner->repeats_before;
    refiner->spent_kinds |= 1U << refiner->last_kind;
}
