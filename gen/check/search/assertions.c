#include "check/search/assertions.h"

#include "analysis/steering.h"
#include "check/search/refine.h"
#include "check/search/search.h"
#include "check/values/paths/approach.h"
#include "check/values/paths/invariants.h"
#include "check/witness/roam.h"

#include <string.h>

enum { MOST_ROUTES = 4 }; /* that are tried in one graph */

typedef struct AssertionSearch {
    Arena *arena;
    Arena scratch;
    const IrMachine *original;
    const FlatProgram *program;
    const bool *steering;
    uint32_t count;
    uint64_t work;
    bool has_run_out;
    Assertions known;
} AssertionSearch;

static uint32_t assertion_of(const FlatOp *op) {
    return op && op->kind == OP_FAIL ? op->instr->assertion.index : NONE;
}

static void follow_conditions(AssertionSearch *search, const bool *watched, bool *follows) {
    const FlatOp *ops = search->program->ops.items;
    Indices reads = {0};
    for (uint32_t at = 0; at < search->program->ops.count; at++) {
        if (ops[at].kind != OP_FAIL || !watched[assertion_of(&ops[at])]) {
            continue;
        }
        for (uint32_t test = at - 1; ops[test].kind == OP_TEST; test--) {
            op_add_reads(&search->scratch, search->program, &ops[test], &reads);
        }
    }
    VEC_EACH (uint32_t, var, reads) {
        follows[*var] = true;
    }
}

/* Proves those that a whole graph never breaks, and stops watching them. Returns whether any is
 * left. */
static bool conclude(AssertionSearch *search, const ValueGraph *graph, bool *watched) {
    bool *may_fail = ARENA_ARRAY(graph->arena, bool, search->count);
    for (uint32_t node = 0; node < graph->nodes.count; node++) {
        uint32_t assertion = assertion_of(graph_op(graph, node));
        if (assertion != NONE) {
            may_fail[assertion] = true;
        }
    }
    bool is_any_left = false;
    for (uint32_t i = 0; i < search->count; i++) {
        if (watched[i] && !may_fail[i] && !graph->is_over_budget && !graph->is_truncated) {
            search->known.proved[i] = true;
            watched[i] = false;
        }
        is_any_left = is_any_left || watched[i];
    }
    return is_any_left;
}

/* ---- With every value unknown ---- */

static bool is_never_reached(void *self, Path *path) {
    (void)self, (void)path;
    return false;
}

static void prove_on_paths(AssertionSearch *search, bool *watched) {
    Approaches approaches = approaches_new(&search->scratch, search->program, VALUES_GRAPH_BUDGET);
    memset(watched, false, search->count);
    for (uint32_t at = 0; at < search->program->ops.count; at++) {
        uint32_t assertion = assertion_of(&search->program->ops.items[at]);
        if (assertion != NONE && !watched[assertion]) {
            watched[assertion] =
                !approach_proves(&approaches, at, APPROACH_SHORT, is_never_reached, NULL);
        }
    }
    for (uint32_t i = 0; i < search->count; i++) {
        search->known.proved[i] = !watched[i];
    }
}

static bool prove_anywhere(AssertionSearch *search, bool *watched) {
    prove_on_paths(search, watched);
    Arena scratch = arena_scratch(search->arena);
    Focus focus = {ARENA_ARRAY(&scratch, bool, search->program->vars.count), GRAIN_CONSTANTS,
                   watched, false};
    follow_conditions(search, watched, focus.follows);
    ValueGraph *graph =
        graph_of_instants(&scratch, precision_new(&scratch, search->program, focus),
                          program_entrances(&scratch, search->program), VALUES_GRAPH_BUDGET / 4);
    bool is_any_left = conclude(search, graph, watched);
    arena_free(&scratch);
    return is_any_left;
}

/* ---- From the start ---- */

/* Nodes are in the order of finding, so the first ways to each assertion are the shortest. Those
 * from later nodes are tried at ever wider gaps. */
static void try_routes(AssertionSearch *search, Trial *trial, const bool *watched) {
    const ValueGraph *graph = trial->graph;
    uint32_t *seen = ARENA_ARRAY(graph->arena, uint32_t, search->count);
    uint64_t enough = graph->stepper.work + VALUES_GRAPH_BUDGET;
    for (uint32_t link = 0; link < graph->links.count && graph->stepper.work < enough; link++) {
        uint32_t assertion = assertion_of(graph_op(graph, graph->links.items[link].to));
        if (assertion == NONE || !watched[assertion]) {
            continue;
        }
        uint32_t number = ++seen[assertion];
        if ((number & (number - 1)) != 0 || number >= 1U << MOST_ROUTES) {
            continue;
        }
        Finding finding = witness_assertion(trial, route_to_link(graph, link));
        if (finding.witness) {
            search->known.broken = finding;
            return;
        }
    }
}

static void search_from_start(AssertionSearch *search, bool *watched, uint64_t budget) {
    Refiner refiner = refiner_new(&search->scratch, search->program);
    refiner.focus.watched = watched;
    follow_conditions(search, watched, refiner.focus.follows);
    /* The finest graph within the budget, and the one after it. */
    Arena arenas[2] = {arena_scratch(search->arena), arena_scratch(search->arena)};
    Trial trials[2] = {0};
    uint32_t next = 0;
    uint64_t enough = search->work + budget;
    GraphLimits limits = {budget < VALUES_GRAPH_BUDGET ? budget : VALUES_GRAPH_BUDGET, 1};
    for (bool goes_on = true; goes_on;) {
        Arena *arena = &arenas[next];
        arena_free(arena);
        limits.repeats = refiner.repeats;
        ValueGraph *graph =
            graph_of_runs(arena, precision_new(arena, search->program, refiner.focus), limits);
        trials[next] = (Trial){.arena = search->arena,
                               .graph = graph,
                               .original = search->original,
                               .steering = search->steering};
        bool is_any_left = conclude(search, graph, watched);
        try_routes(search, &trials[next], watched);
        search->work += graph->stepper.work;
        search->has_run_out = search->has_run_out || graph->is_over_budget || search->work > enough;
        if (graph->is_over_budget && trials[!next].graph) {
            refiner_retreat(&refiner);
        } else {
            next = !next;
        }
        goes_on = is_any_left && !search->known.broken.witness && search->work <= enough &&
                  refiner_advance(&refiner, &trials[!next]);
    }
    arena_free(&arenas[0]);
    arena_free(&arenas[1]);
}

/* Together they may follow too many variables, which multiply each other. */
static void search_one_by_one(AssertionSearch *search, bool *watched) {
    uint32_t left = 0;
    for (uint32_t i = 0; i < search->count; i++) {
        left += watched[i];
    }
    if (!search->has_run_out || search->count == 1) {
        return;
    }
    bool *alone = ARENA_ARRAY(&search->scratch, bool, search->count);
    uint64_t enough = search->work + 2 * (uint64_t)VALUES_BUDGET;
    for (uint32_t i = 0;
         i < search->count && search->work < enough && !search->known.broken.witness; i++) {
        if (watched[i]) {
            alone[i] = true;
            search_from_start(search, alone, (enough - search->work) / (left-- + 1));
            alone[i] = false;
        }
    }
}

/* ---- By induction ---- */

static void prove_by_induction(AssertionSearch *search, bool *watched) {
    uint64_t left = VALUES_BUDGET;
    for (uint32_t i = 0; i < search->count && left > 0 && !search->known.broken.witness; i++) {
        uint64_t share = left < VALUES_GRAPH_BUDGET / 2 ? left : VALUES_GRAPH_BUDGET / 2;
        left -= share;
        if (watched[i] && invariants_prove(&search->scratch, search->program, i, &share)) {
            search->known.proved[i] = true;
            watched[i] = false;
        }
        left += share;
    }
}

/* ---- The whole ---- */

/* `needs_run` holds those that were not proved with every value unknown. */
static void doubt_exit_hooks(AssertionSearch *search, const bool *needs_run, bool may_fault) {
    Assertions *known = &search->known;
    for (uint32_t i = 0; i < search->count; i++) {
        may_fault = may_fault || !known->proved[i];
        known->doubts[i] = search->has_run_out ? "the check ran out of its budget"
                                               : "the check has found no run that breaks it either";
    }
    VEC_EACH (const FlatOp, op, search->program->ops) {
        uint32_t i = assertion_of(op);
        if (may_fault && i != NONE && sweep_of_handler(op->handler) == SWEEP_STOP && needs_run[i] &&
            known->proved[i]) {
            known->proved[i] = false;
            known->doubts[i] = "it holds until a fault, but exit hooks run after one too";
        }
    }
}

Assertions assertions_check(Arena *arena, const Inlined *inlined, bool may_reach_limit) {
    uint32_t count = inlined->machine->assertions.count;
    AssertionSearch search = {.arena = arena,
                              .scratch = arena_scratch(arena),
                              .original = inlined->original,
                              .count = count,
                              .known = {.proved = ARENA_ARRAY(arena, bool, count),
                                        .doubts = ARENA_ARRAY(arena, const char *, count)}};
    search.program = program_from_machine(&search.scratch, inlined->machine);
    search.steering = ir_find_steering(&search.scratch, search.original);
    bool *watched = ARENA_ARRAY(&search.scratch, bool, count);
    if (prove_anywhere(&search, watched)) {
        const bool *needs_run = arena_copy(&search.scratch, watched, count, sizeof *watched);
        search_from_start(&search, watched, VALUES_BUDGET / 2);
        prove_by_induction(&search, watched);
        if (!search.known.broken.witness && memchr(watched, true, count)) {
            search.known.broken = roam_to_assertion(arena, search.original, search.steering);
        }
        search_one_by_one(&search, watched);
        doubt_exit_hooks(&search, needs_run, may_reach_limit);
    }
    arena_free(&search.scratch);
    return search.known;
}
