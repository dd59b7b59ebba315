#include "check/goals/traps.h"

#include "check/goals/frozen.h"
#include "check/goals/suspects.h"

enum { MOST_VARIABLES = 32, MOST_HOOKS = 600 };

typedef struct TrapSearch {
    Diagnostics *diagnostics;
    Question question;
    Focus *focus;
    Suspects suspects;
} TrapSearch;

static bool is_warned_of(const Diagnostics *diagnostics, Span span) {
    VEC_EACH (Diagnostic *const, message, diagnostics->items) {
        if ((*message)->span.source == span.source && (*message)->span.offset == span.offset) {
            return true;
        }
    }
    return false;
}

/* Only the first states beyond those that begin are named, and not all that they lead to. */
static void warn_of_impossible_states(const TrapSearch *search, const StateGraph *graph) {
    VEC_EACH (const Entrance, entrance, search->suspects.entrances) {
        const IrState *state = entrance->to;
        if (graph->has_begun[ir_holder(entrance->from)->index] && !graph->has_begun[state->index] &&
            !is_warned_of(search->diagnostics, state->name.span)) {
            Diagnostic *message =
                diag_warning(search->diagnostics, state->name.span, WARNING_IMPOSSIBLE_STATE,
                             "state '%s' never begins, whatever the input", state->name.text);
            diag_note(message, entrance->span, "the variables never have values that lead here");
        }
    }
}

/* Drops the first entrances that have been used, and tells whether anything is left to ask. */
static bool has_suspects(Suspects *suspects, const StateGraph *graph, uint32_t *cleared) {
    while (*cleared < suspects->entrances.count &&
           graph->has_begun[suspects->entrances.items[*cleared].to->index]) {
        ++*cleared;
    }
    return suspects->has_interrupt || *cleared < suspects->entrances.count;
}

/* Returns false if it wants another graph. */
static bool search_graph(TrapSearch *search, StateGraph *graph, int64_t reserve) {
    Progress progress = PROGRESS_MORE;
    uint32_t cleared = 0;
    while (progress == PROGRESS_MORE && *graph->work > reserve &&
           has_suspects(&search->suspects, graph, &cleared)) {
        progress = graph_explore(graph);
    }
    if (progress == PROGRESS_OUTDATED || *graph->work < 0) {
        return *graph->work < 0;
    }
    bool is_complete = progress == PROGRESS_COMPLETE && !graph->has_unknown_edge;
    if (is_complete) {
        warn_of_impossible_states(search, graph);
    }
    return !search->suspects.has_interrupt ||
           warn_of_endless_interrupts(search->diagnostics, graph, is_complete);
}

static void search_graphs(TrapSearch *search, int64_t reserve) {
    for (bool is_done = false; !is_done && *search->question.work > reserve;) {
        Arena scratch = arena_scratch(search->focus->arena);
        is_done =
            search_graph(search, graph_new(&scratch, search->question, search->focus), reserve);
        arena_free(&scratch);
    }
}

/* Returns false if the graph would hardly fit in the budget. */
static bool follow_all(Focus *focus) {
    const Slice *slice = focus->slice;
    uint32_t count = 0;
    VEC_EACH (const IrVar *const, var, slice->real->variables) {
        if (slice->relevance->vars[(*var)->id] && (*var)->type != &ir_float) {
            focus_follow(focus, (*var)->id);
            count++;
        }
    }
    return count <= MOST_VARIABLES && slice->hooks.count <= MOST_HOOKS;
}

void warn_of_traps(Diagnostics *diagnostics, const IrMachine *machine, Proved proved) {
    Arena scratch = arena_scratch(diagnostics->arena);
    int64_t work = TRAPS_BUDGET;
    TrapSearch search = {.diagnostics = diagnostics,
                         .suspects = find_suspects(&scratch, machine, &work)};
    const Slice *slice = search.suspects.has_interrupt || search.suspects.entrances.count > 0
                             ? slice_machine(&scratch, machine, proved, &work)
                             : NULL;
    if (slice) {
        search.question = (Question){slice, NULL, &work};
        search.focus = focus_new(&scratch, slice);
        search.focus->is_frugal = true;
        /* An interrupt with no way out at all shows in a graph that is small for any spec. */
        if (search.suspects.has_interrupt) {
            search_graphs(&search, work / 2);
        }
        if (follow_all(search.focus)) {
            search_graphs(&search, work / 8);
        }
    }
    arena_free(&scratch);
}
