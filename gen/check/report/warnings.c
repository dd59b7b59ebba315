#include "check/report/warnings.h"

#include "check/report/dead_code.h"
#include "check/report/early_events.h"
#include "check/report/endless_branches.h"
#include "check/report/missed_events.h"

/* Follows a signal back from where it leaves the last state to each `throw` that it may come from.
 */
typedef struct Backtrack {
    const Flow *flow;
    Arena scratch;
    Adjacency arriving; /* edges, by the fact that they lead to */
    bool *is_seen;      /* by fact */
    Indices open;
} Backtrack;

static void visit(Backtrack *search, uint32_t fact) {
    if (!search->is_seen[fact]) {
        search->is_seen[fact] = true;
        VEC_PUSH(&search->scratch, search->open, fact);
    }
}

static void prepare(Backtrack *search) {
    const Flow *flow = search->flow;
    Arc *reversed = ARENA_ARRAY(&search->scratch, Arc, flow->edges.count);
    for (uint32_t i = 0; i < flow->edges.count; i++) {
        reversed[i].from = flow->edges.items[i].to;
    }
    search->arriving =
        adjacency_of(&search->scratch, flow->facts.count, reversed, flow->edges.count);
    search->is_seen = ARENA_ARRAY(&search->scratch, bool, flow->facts.count);
}

static void step_back(Diagnostics *diagnostics, Backtrack *search, uint32_t fact) {
    const Flow *flow = search->flow;
    const IrInstr *instr =
        flow->facts.items[fact].kind == FACT_PLACE ? flow_site(flow, fact).instr : NULL;
    if (instr && instr->op == IR_THROW) {
        const char *signal = instr->signal->name.text;
        diag_help(diag_warning(diagnostics, instr->span, WARNING_UNHANDLED_SIGNAL,
                               "signal '%s' may go unhandled, which empties the stack", signal),
                  "handle it with 'on %s' in a state beneath this one", signal);
        return;
    }
    for (uint32_t i = search->arriving.first[fact]; i < search->arriving.first[fact + 1]; i++) {
        const FlowEdge *edge = &flow->edges.items[search->arriving.order[i]];
        visit(search, edge->exit != FLOW_NONE ? edge->exit : edge->from);
    }
}

static void warn_of_unhandled_signals(Diagnostics *diagnostics, const Flow *flow) {
    Backtrack search = {.flow = flow, .scratch = arena_scratch(flow->arena)};
    VEC_EACH (const FlowExit, exit, flow->exits) {
        if (exit->summary == 0 && exit->kind == EXIT_SIGNAL) {
            if (!search.is_seen) {
                prepare(&search);
            }
            visit(&search, exit->fact);
        }
    }
    for (uint32_t next = 0; next < search.open.count; next++) {
        step_back(diagnostics, &search, search.open.items[next]);
    }
    arena_free(&search.scratch);
}

void warn_about_flow(Diagnostics *diagnostics, const Structure *structure) {
    const Flow *flow = structure->flow;
    Arena scratch = arena_scratch(flow->arena);
    /* Code that `if (DEBUG)` switches off is not dead. */
    const Flow *lenient = flow->used_named_constant
                              ? flow_explore(&scratch, flow->machine, NAMED_CONSTANTS_VARY)
                              : flow;
    if (lenient->budget >= 0) {
        warn_of_dead_code(diagnostics, structure->inlined.original, lenient);
        warn_of_endless_branches(diagnostics, lenient);
    }
    arena_free(&scratch);
    warn_of_unhandled_signals(diagnostics, flow);
    warn_of_missed_events(diagnostics, flow);
    warn_of_early_events(diagnostics, flow);
}
