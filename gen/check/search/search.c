#include "check/search/search.h"

#include "analysis/steering.h"
#include "check/search/closer.h"
#include "check/search/refine.h"
#include "check/values/graph/ranking.h"
#include "check/values/graph/suspects.h"
#include "check/witness/guards.h"
#include "check/witness/roam.h"
#include "script/play.h"

enum {
    SMALL_SPEC = 200,   /* instructions */
    MOST_CYCLES = 3,    /* that are tried in one graph */
    WORK_PER_INSTR = 16 /* at least, for a graph of the whole machine */
};

/* One exploration, with its own memory. */
typedef struct Exploration {
    Arena arena;
    Trial trial;
    uint64_t graph_work;
    Routes hangs; /* that no run has shown */
} Exploration;

typedef struct ValueSearch {
    Arena *arena;
    Arena scratch;
    const IrMachine *machine, *original; /* as in Inlined */
    const Structure *structure;
    const FlatProgram *program;
    const bool *steering;
    Suspects suspects;
    Refiner refiner;
    Exploration explorations[2];
    Exploration *best; /* the finest within the budget; else the first */
    uint64_t work;
    bool has_run_out;
    bool is_depth_final;

    Values known;
    Deepest deepest;
} ValueSearch;

static bool is_shown(Findings findings) {
    return findings.count > 0 && findings.items[0].witness;
}

static void set_finding(ValueSearch *search, Findings *findings, Finding finding) {
    *findings = (Findings){0};
    VEC_PUSH(search->arena, *findings, finding);
}

static bool is_complete(const ValueGraph *graph) {
    return !graph->is_over_budget && !graph->is_truncated;
}

/* ---- What one graph tells ---- */

static void look_for_hangs(ValueSearch *search, Exploration *exploration) {
    ValueGraph *graph = exploration->trial.graph;
    Sccs sccs = ranking_find_sccs(graph, search->suspects.cutpoints, VALUES_GRAPH_BUDGET);
    if (sccs.count == 0 && is_complete(graph)) {
        search->known.endless.count = 0;
    }
    for (uint32_t i = 0; i < MOST_CYCLES && i < sccs.count; i++) {
        /* Neighbours are often one loop with other values, so the tries are spread out. */
        Indices scc =
            sccs.items[sccs.count <= MOST_CYCLES ? i : i * (sccs.count - 1) / (MOST_CYCLES - 1)];
        Route route = route_to_cycle(graph, ranking_pick_cycle(graph, scc, VALUES_DEPTH_BUDGET));
        Finding finding = witness_hang(&exploration->trial, route, ONLY_REPEATS);
        if (finding.witness || (i == 0 && !graph->is_over_budget)) {
            set_finding(search, &search->known.endless, finding);
        }
        if (finding.witness) {
            return;
        }
        VEC_PUSH(&exploration->arena, exploration->hangs, route);
    }
}

static void look_for_growth(ValueSearch *search, Exploration *exploration, Routes routes) {
    VEC_EACH (const Route, route, routes) {
        Finding finding = witness_growth(&exploration->trial, *route);
        if (finding.witness ||
            (route == routes.items && !exploration->trial.graph->is_over_budget)) {
            set_finding(search, &search->known.growth, finding);
        }
        if (finding.witness) {
            return;
        }
    }
}

static void look_at_depth(ValueSearch *search, Exploration *exploration) {
    Values *known = &search->known;
    Ascent ascent = route_upward(exploration->trial.graph, MOST_CYCLES);
    if (is_complete(exploration->trial.graph) && ascent.depth < known->depth &&
        !search->is_depth_final) {
        known->depth = ascent.depth;
    }
    if (known->depth <= IR_MAX_DEPTH) {
        known->growth.count = 0;
    }
    if (ascent.depth > IR_MAX_DEPTH) {
        look_for_growth(search, exploration, ascent.routes);
    } else if (exploration->trial.graph->stepper.has_cut && known->depth > IR_MAX_DEPTH) {
        Finding finding = witness_climb(&exploration->trial, ascent.routes.items[0]);
        if (finding.witness) {
            set_finding(search, &known->growth, finding);
        }
    } else if (ascent.depth > search->deepest.depth) {
        Deepest deepest = witness_depth(&exploration->trial, ascent.routes.items[0]);
        search->deepest = deepest.depth > search->deepest.depth ? deepest : search->deepest;
    }
}

static bool knows_depth(const ValueSearch *search) {
    return is_shown(search->known.growth) || search->deepest.depth == search->known.depth;
}

/* ---- The search ---- */

static bool is_settled(const ValueSearch *search) {
    return is_shown(search->known.endless) ||
           (search->known.endless.count == 0 && knows_depth(search));
}

static bool has_passed(const ValueSearch *search) {
    return search->known.endless.count == 0 &&
           (search->known.depth <= IR_MAX_DEPTH || search->machine->depth_limit.value > 0);
}

static void begin_refining(ValueSearch *search) {
    search->refiner = refiner_new(&search->scratch, search->program);
    search->best = NULL;
    guards_of_findings(&search->scratch, search->program, search->known.growth,
                       search->refiner.focus);
}

/* Explores with the refiner's focus, and draws the conclusions. */
static void explore_once(ValueSearch *search, uint64_t work) {
    Exploration *exploration = &search->explorations[search->best == search->explorations];
    arena_free(&exploration->arena);
    *exploration = (Exploration){.arena = arena_scratch(search->arena)};
    Precision *precision =
        precision_new(&exploration->arena, search->program, search->refiner.focus);
    ValueGraph *graph =
        graph_of_runs(&exploration->arena, precision, (GraphLimits){work, search->refiner.repeats});
    exploration->trial = (Trial){.arena = search->arena,
                                 .graph = graph,
                                 .original = search->original,
                                 .steering = search->steering};
    exploration->graph_work = graph->stepper.work;
    if (search->known.endless.count > 0) {
        look_for_hangs(search, exploration);
    }
    if (search->known.endless.count == 0 && !knows_depth(search)) {
        look_at_depth(search, exploration);
    }
    search->work += graph->stepper.work;
    search->has_run_out = search->has_run_out || graph->is_over_budget;
    if (graph->is_over_budget && search->best) {
        refiner_retreat(&search->refiner);
    } else {
        search->best = exploration;
    }
}

/* Work is counted afresh once the spec has passed, against `budget_once_passed`. */
static void search_on(ValueSearch *search, uint64_t budget_once_passed) {
    for (bool had_passed = has_passed(search); !is_settled(search);) {
        if (has_passed(search) && !had_passed) {
            had_passed = true;
            search->work = 0;
        }
        uint64_t budget = had_passed ? budget_once_passed : VALUES_BUDGET;
        /* A finer graph is seldom smaller than the last. */
        if (search->work >= budget || (search->best && search->best->graph_work > budget / 2)) {
            search->has_run_out = true;
            return;
        }
        if (search->best && !refiner_advance(&search->refiner, &search->best->trial)) {
            return;
        }
        explore_once(search, budget < VALUES_GRAPH_BUDGET ? budget : VALUES_GRAPH_BUDGET);
    }
}

/* With fewer suspects, a search from the beginning may settle those that are left. */
static void look_closer_at_hangs(ValueSearch *search, uint64_t depth_budget) {
    if (search->known.endless.count == 0 || is_shown(search->known.endless)) {
        return;
    }
    Suspects left = closer_suspects(&search->scratch, search->program, search->suspects);
    if (left.count < search->suspects.count) {
        search->suspects = left;
        search->known.endless.count = left.count > 0 ? search->known.endless.count : 0;
        begin_refining(search);
        search->work = 0;
        search->has_run_out = false;
        search_on(search, depth_budget);
    }
}

static void look_closer_at_depth(ValueSearch *search) {
    Values *known = &search->known;
    if (known->endless.count == 0 && known->depth > IR_MAX_DEPTH && !is_shown(known->growth)) {
        uint32_t depth = closer_depth(&search->scratch, search->program, search->structure);
        known->depth = depth < known->depth ? depth : known->depth;
        known->growth.count = depth <= IR_MAX_DEPTH ? 0 : known->growth.count;
    }
}

static void try_long_runs(ValueSearch *search) {
    if (search->known.endless.count == 0 || is_shown(search->known.endless) || !search->best) {
        return;
    }
    VEC_EACH (const Route, route, search->best->hangs) {
        Finding finding = witness_hang(&search->best->trial, *route, ALSO_LONG_RUNS);
        if (finding.witness || finding.is_long_run) {
            set_finding(search, &search->known.endless, finding);
        }
        if (finding.witness) {
            return;
        }
    }
}

/* A fine graph's cycles can lead through values that no short walk comes to, such as a counter's
 * wrap-around. The coarsest graph has the plainest cycles, so a run of those may still fail. */
static void try_coarse_cycles(ValueSearch *search) {
    Values before = search->known;
    search->refiner = refiner_new(&search->scratch, search->program);
    search->best = NULL;
    explore_once(search, VALUES_DEPTH_BUDGET);
    try_long_runs(search);
    search->known.endless =
        is_shown(search->known.endless) ? search->known.endless : before.endless;
    search->known.growth = is_shown(search->known.growth) ? search->known.growth : before.growth;
    search->known.depth = before.depth;
}

static void try_roaming(ValueSearch *search) {
    bool may_hang = search->known.endless.count > 0;
    Findings *open = may_hang ? &search->known.endless : &search->known.growth;
    if (open->count == 0 || is_shown(*open)) {
        return;
    }
    Findings cycles = {0};
    VEC_PUSH(&search->scratch, cycles, open->items[0]);
    Findings others = may_hang ? search->structure->endless : search->structure->growth;
    VEC_EACH (const Finding, cycle, others) {
        VEC_PUSH(&search->scratch, cycles, *cycle);
    }
    Finding finding = (may_hang ? roam_to_hang : roam_to_growth)(search->arena, search->original,
                                                                 search->steering, cycles);
    if (finding.witness) {
        set_finding(search, open, finding);
    }
}

/* What may be spent on a lower depth: a small spec's is worth more than its size, and a large
 * spec's first graph would not fit. */
static uint64_t find_depth_budget(const IrMachine *machine) {
    uint64_t instrs = 0;
    VEC_EACH (const IrState *, state, machine->states) {
        for (uint32_t i = 0; i < ir_code_count(*state); i++) {
            instrs += ir_state_code(*state, i)->instrs.count;
        }
    }
    if (instrs <= SMALL_SPEC) {
        return VALUES_GRAPH_BUDGET / 2;
    }
    return instrs * WORK_PER_INSTR > VALUES_DEPTH_BUDGET ? 0 : VALUES_DEPTH_BUDGET;
}

static void mark_out_of_budget(Findings findings) {
    VEC_EACH (Finding, finding, findings) {
        finding->out_of_budget = !finding->witness;
    }
}

static void run_search(ValueSearch *search, uint64_t depth_budget, bool wants_deepest) {
    search->program = program_from_machine(&search->scratch, search->machine);
    search->steering = ir_find_steering(&search->scratch, search->original);
    begin_refining(search);
    if (search->known.endless.count > 0) {
        search->suspects = suspects_find(&search->scratch, search->program, VALUES_BUDGET);
        search->known.endless.count = search->suspects.count > 0 ? search->known.endless.count : 0;
    }
    search_on(search, depth_budget);
    look_closer_at_hangs(search, depth_budget);
    look_closer_at_depth(search);
    try_long_runs(search);
    if (!has_passed(search) && !is_settled(search)) {
        try_coarse_cycles(search);
        try_roaming(search);
    }
    if (wants_deepest && has_passed(search)) {
        search->is_depth_final = true;
        search->refiner.spent_kinds = 0;
        search->best =
            search->best && search->best->trial.graph->is_over_budget ? NULL : search->best;
        search_on(search, VALUES_BUDGET);
    }
}

/* The search leaves `limit depth` aside, so its best script is played once more with that. */
static void report_deepest(ValueSearch *search) {
    Values *known = &search->known;
    const char *input =
        is_shown(known->growth) ? known->growth.items[0].witness : search->deepest.input;
    if (input) {
        PlayOptions options = {.steering = search->steering};
        known->deepest_stack =
            play_text(search->arena, search->original, input, options).deepest_stack;
        known->deepest_input = input;
    }
}

Values values_check(Arena *arena, const Structure *structure, bool wants_deepest) {
    const IrMachine *machine = structure->inlined.machine;
    ValueSearch search = {
        .arena = arena,
        .scratch = arena_scratch(arena),
        .machine = machine,
        .structure = structure,
        .original = structure->inlined.original,
        .known = {structure->endless, structure->growth, structure->depth, NULL, NULL, false}};
    uint64_t depth_budget = find_depth_budget(machine);
    if (wants_deepest || !has_passed(&search) || depth_budget > 0) {
        run_search(&search, depth_budget, wants_deepest);
    }
    search.known.has_run_out = search.has_run_out || !search.program;
    if (search.has_run_out) {
        mark_out_of_budget(search.known.endless);
        mark_out_of_budget(search.known.growth);
    }
    if (wants_deepest && has_passed(&search)) {
        report_deepest(&search);
    }
    arena_free(&search.explorations[0].arena);
    arena_free(&search.explorations[1].arena);
    arena_free(&search.scratch);
    return search.known;
}
