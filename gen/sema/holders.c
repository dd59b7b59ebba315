/* The graph has an arc from each state to those that it pushes, goes to, or has as branches. */
#include "sema/holders.h"

#include "base/components.h"
#include "sema/limits.h"

enum { MOST_NOTES = 8 };

typedef struct StateGraph {
    VEC(Arc) arcs;
    VEC(Span) spans; /* by arc */
    Adjacency leaving;
    uint32_t *components, component_count;
} StateGraph;

static void add_arc(Sema *sema, StateGraph *graph, const IrState *from, const IrState *to,
                    Span span) {
    VEC_PUSH(sema->scratch, graph->arcs, (Arc){from->index, to->index});
    VEC_PUSH(sema->scratch, graph->spans, span);
}

static void add_arcs(Sema *sema, StateGraph *graph, const IrState *state, const IrCode *code) {
    VEC_EACH (const IrInstr, instr, code->instrs) {
        for (uint32_t i = 0; ir_has_sequence(instr->op) && i < instr->sequence.count; i++) {
            add_arc(sema, graph, state, instr->sequence.items[i].state,
                    instr->sequence.items[i].span);
        }
        for (uint32_t i = 0; instr->op == IR_FORK && i < instr->fork->branches.count; i++) {
            add_arc(sema, graph, state, instr->fork->branches.items[i], (Span){0});
        }
    }
}

static Span word_of(const IrFork *fork) {
    return fork->parent->body.instrs.items[fork->at].span;
}

/* Shows a shortest way from the branch back to its holder. */
static void report_own_branch(Sema *sema, const StateGraph *graph, const IrState *branch) {
    const IrState *holder = ir_holder(branch);
    uint32_t *reached_by = ARENA_ARRAY(sema->scratch, uint32_t, sema->machine->states.count);
    Indices queue = {0};
    VEC_PUSH(sema->scratch, queue, branch->index);
    for (uint32_t next = 0; next < queue.count && !reached_by[holder->index]; next++) {
        uint32_t from = queue.items[next];
        for (uint32_t i = graph->leaving.first[from]; i < graph->leaving.first[from + 1]; i++) {
            uint32_t arc = graph->leaving.order[i];
            uint32_t to = graph->arcs.items[arc].to;
            if (!reached_by[to] && to != branch->index) {
                reached_by[to] = arc + 1;
                VEC_PUSH(sema->scratch, queue, to);
            }
        }
    }
    Indices way = {0};
    for (uint32_t at = holder->index; reached_by[at];
         at = graph->arcs.items[reached_by[at] - 1].from) {
        VEC_PUSH(sema->scratch, way, reached_by[at] - 1);
    }
    Diagnostic *error = sema_error(sema, word_of(branch->branch_of), "own-branch",
                                   "'%s' can stand within its own branches", holder->name.text);
    for (uint32_t i = way.count; i-- > 0 && way.count - i <= MOST_NOTES;) {
        Span span = graph->spans.items[way.items[i]];
        if (span.source) {
            diag_note(error, span, "this leads to '%s'",
                      sema->machine->states.items[graph->arcs.items[way.items[i]].to]->name.text);
        }
    }
    diag_help(error,
              "each branch has room of a fixed size: to begin '%s' again, 'goto' it from the "
              "branch's own text",
              holder->name.text);
}

/* The most that can lie within the branches of one state's frame, or of any that it leads to. */
typedef struct Extent {
    uint32_t nesting, branches;
} Extent;

static void widen(Extent *extent, Extent other) {
    extent->nesting = other.nesting > extent->nesting ? other.nesting : extent->nesting;
    extent->branches = other.branches > extent->branches ? other.branches : extent->branches;
}

/* Returns false after an error. */
static bool measure_fork(Sema *sema, const StateGraph *graph, Extent *extents, const IrFork *fork) {
    Extent whole = {0};
    for (uint32_t i = 0; i < fork->branches.count && whole.branches <= SEMA_MAX_BRANCHES; i++) {
        Extent inner = extents[graph->components[fork->branches.items[i]->index]];
        widen(&whole, (Extent){inner.nesting + 1, whole.branches + 1 + inner.branches});
    }
    widen(&extents[graph->components[fork->parent->index]], whole);
    if (whole.nesting > IR_MAX_FORK_NESTING) {
        sema_error(sema, word_of(fork), "too-deep",
                   "branches lie within one another here deeper than the limit of %d",
                   IR_MAX_FORK_NESTING);
    } else if (whole.branches > SEMA_MAX_BRANCHES) {
        diag_help(sema_error(sema, word_of(fork), "too-large",
                             "this statement can run more branches at once than the limit of %d",
                             SEMA_MAX_BRANCHES),
                  "those of the states that it pushes count too; give a crowd a machine each");
    }
    return sema->error_count == 0;
}

/* Every arc leads to an equal or lower component, so those are measured first. */
static void measure(Sema *sema, const StateGraph *graph) {
    uint32_t count = sema->machine->states.count;
    Arc *members = ARENA_ARRAY(sema->scratch, Arc, count);
    for (uint32_t i = 0; i < count; i++) {
        members[i] = (Arc){graph->components[i], i};
    }
    const uint32_t *order =
        adjacency_of(sema->scratch, graph->component_count, members, count).order;
    Extent *extents = ARENA_ARRAY(sema->scratch, Extent, graph->component_count);
    for (uint32_t next = 0; next < count; next++) {
        const IrState *state = sema->machine->states.items[order[next]];
        for (uint32_t i = graph->leaving.first[state->index];
             i < graph->leaving.first[state->index + 1]; i++) {
            uint32_t to = graph->arcs.items[graph->leaving.order[i]].to;
            widen(&extents[graph->components[state->index]], extents[graph->components[to]]);
        }
        for (uint32_t i = 0; i < state->forks.count; i++) {
            if (!measure_fork(sema, graph, extents, state->forks.items[i])) {
                return;
            }
        }
    }
}

void check_holders(Sema *sema) {
    const IrMachine *machine = sema->machine;
    uint32_t count = machine->states.count;
    if (count == machine->declared_state_count) {
        return;
    }
    StateGraph graph = {0};
    for (uint32_t i = 0; i < count; i++) {
        for (uint32_t j = 0; j < ir_code_count(machine->states.items[i]); j++) {
            add_arcs(sema, &graph, machine->states.items[i],
                     ir_state_code(machine->states.items[i], j));
        }
    }
    graph.leaving = adjacency_of(sema->scratch, count, graph.arcs.items, graph.arcs.count);
    graph.components = components_find(sema->scratch, count, graph.arcs.items, graph.arcs.count,
                                       &graph.component_count);
    bool *is_reported = ARENA_ARRAY(sema->scratch, bool, graph.component_count);
    for (uint32_t i = machine->declared_state_count; i < count && !diag_is_full(sema->diagnostics);
         i++) {
        const IrState *branch = machine->states.items[i];
        uint32_t component = graph.components[i];
        if (component == graph.components[ir_holder(branch)->index] && !is_reported[component]) {
            is_reported[component] = true;
            report_own_branch(sema, &graph, branch);
        }
    }
    if (sema->error_count == 0) {
        measure(sema, &graph);
    }
}
