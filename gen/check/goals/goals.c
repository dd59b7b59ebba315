#include "check/goals/goals.h"

#include "check/goals/report.h"
#include "check/goals/strategy.h"

enum {
    MOST_ROUNDS = 400,
    /* After a dead end is found, in search of where it begins: */
    MOST_LATER_ROUNDS = 3,
    LATER_BUDGET = BUDGET(2000000) /* for each, beside twice the work so far */
};

typedef struct GoalSearch {
    Arena *arena; /* for what is found */
    Question question;
    Focus *focus;
    int64_t work; /* of the graph in hand */
    bool is_proved, is_refuted;
    uint32_t later_rounds;
    DeadEnd dead_end;
    Doubt doubt;
} GoalSearch;

static bool meets_goal(const void *self, const Edge *edge) {
    (void)self;
    return edge->ending == ENDING_GOAL;
}

static bool has_any(const Set *sets, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        if (sets[i] != SET_NONE) {
            return true;
        }
    }
    return false;
}

/* Returns whether it is worth looking for an earlier point of no return. */
static bool refute(GoalSearch *search, StateGraph *graph, const Set *lost, const LeadIn *lead_in) {
    search->is_refuted = true;
    search->dead_end = describe_dead_end(search->arena, graph, lost, lead_in);
    if (search->dead_end.is_from_start) {
        return false;
    }
    Strategy *strategy = find_strategy(graph, lost);
    search->dead_end.is_turning_point =
        search->work >= 0 && !lead_in->ends_in_leap &&
        strategy_wins(strategy, lead_in->node_before, lead_in->flags_before);
    return !search->dead_end.is_turning_point && search->later_rounds++ < MOST_LATER_ROUNDS &&
           focus_refine(search->focus, strategy_blame(strategy));
}

/* Returns whether the focus has changed, so that another graph may tell more. */
static bool judge_graph(GoalSearch *search, StateGraph *graph) {
    int64_t reserve = search->work / 2;
    Progress progress = PROGRESS_MORE;
    while (progress == PROGRESS_MORE && search->work > reserve) {
        progress = graph_explore(graph);
    }
    if (progress == PROGRESS_OUTDATED || search->work < 0) {
        return search->work >= 0;
    }
    const Set *lost = find_traps(graph, meets_goal, NULL);
    /* Until the graph is complete, a real pile may hold what fate cannot choose yet. */
    bool is_sure = progress == PROGRESS_COMPLETE || !search->focus->has_piles;
    if (search->work >= 0 && is_sure && has_any(lost, graph->nodes.count)) {
        LeadIn lead_in = find_lead_in(graph, lost);
        if (lead_in.state || lead_in.is_outdated) {
            return lead_in.is_outdated || refute(search, graph, lost, &lead_in);
        }
    }
    if (progress != PROGRESS_COMPLETE) {
        search->doubt.is_out_of_budget = true;
        return false;
    }
    Strategy *strategy = find_strategy(graph, lost);
    uint32_t weak = strategy_weak_node(strategy);
    if (search->work < 0) {
        return false;
    }
    search->is_proved = weak == GRAPH_NONE && !graph->has_unknown_edge;
    if (search->is_proved) {
        return false;
    }
    Blames blames = strategy_blame(strategy);
    search->doubt = describe_doubt(search->arena, graph, weak, blames);
    /* The weak node may be one that no real run reaches. */
    return focus_refine(search->focus, blames) || focus_refine(search->focus, graph->blames);
}

/* Returns the work that it took. */
static int64_t search_goal(GoalSearch *search, int64_t budget) {
    int64_t left = budget;
    bool goes_on = true;
    for (uint32_t round = 0; goes_on && round < MOST_ROUNDS && left > 0; round++) {
        Arena scratch = arena_scratch(search->arena);
        int64_t allowance = left < GOAL_GRAPH_BUDGET ? left : GOAL_GRAPH_BUDGET;
        if (search->is_refuted && allowance > 2 * (budget - left) + LATER_BUDGET) {
            allowance = 2 * (budget - left) + LATER_BUDGET;
        }
        search->work = allowance;
        goes_on = judge_graph(search, graph_new(&scratch, search->question, search->focus));
        left -= allowance - search->work;
        arena_free(&scratch);
    }
    search->doubt.is_out_of_budget |= goes_on || search->work < 0;
    return budget - left;
}

/* A blur mostly helps. Where it has hidden too much, it tries again without. */
static int64_t search_with_and_without_blur(GoalSearch *search, int64_t budget) {
    search->focus = focus_new(search->arena, search->question.slice);
    focus_allow_blur(search->focus);
    int64_t spent = search_goal(search, budget);
    if (search->is_proved || search->is_refuted ||
        !(search->focus->has_junctions || search->focus->has_piles ||
          search->focus->has_loose_frames)) {
        return spent;
    }
    search->focus = focus_new(search->arena, search->question.slice);
    return spent + search_goal(search, budget - spent);
}

GoalsResult check_goals(Arena *arena, Diagnostics *diagnostics, const IrMachine *machine,
                        Proved proved, bool reports_doubts) {
    GoalsResult result = {0};
    int64_t left = GOALS_BUDGET;
    VEC_EACH (const IrGoal, goal, machine->goals) {
        Arena scratch = arena_scratch(arena);
        bool *is_goal = ARENA_ARRAY(&scratch, bool, machine->states.count);
        VEC_EACH (const IrState *const, state, goal->states) {
            is_goal[(*state)->index] = true;
        }
        GoalSearch search = {.arena = &scratch, .work = left, .doubt.is_out_of_budget = true};
        const Slice *slice = slice_machine(&scratch, machine, proved, &search.work);
        left = search.work;
        if (slice) {
            search.doubt.is_out_of_budget = false;
            search.question = (Question){slice, is_goal, &search.work};
            left -= search_with_and_without_blur(&search, left < GOAL_BUDGET ? left : GOAL_BUDGET);
        }
        if (search.is_refuted) {
            report_dead_end(diagnostics, goal, &search.dead_end);
            result.witness =
                result.witness ? result.witness : dead_end_script(arena, &search.dead_end);
        } else if (!search.is_proved) {
            result.is_unproved = true;
            if (reports_doubts) {
                report_doubt(diagnostics, goal, &search.doubt);
            }
        }
        arena_free(&scratch);
    }
    return result;
}
