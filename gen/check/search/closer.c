#include "check/search/closer.h"

#include "check/search/search.h"
#include "check/structure/heights.h"
#include "check/values/graph/ranking.h"
#include "check/values/paths/flags.h"
#include "check/values/paths/unroll.h"
#include "check/values/paths/windows.h"

enum { CLOSER_GRAPH_BUDGET = VALUES_GRAPH_BUDGET / 4 };

/* Where a graph begins. The further back, the more it knows of the values at a cycle, and the more
 * it costs. */
typedef enum Origin {
    FROM_CYCLE, /* with every value unknown at each cutpoint */
    FROM_WAITS, /* which sees a clamp just before a loop */
    FROM_START  /* and that an angle was in range in the tick before */
} Origin;

/* Some cycles, and the variables that they test. */
typedef struct CycleGroup {
    bool *cutpoints, *follows;
    bool is_empty;
} CycleGroup;

typedef struct CloserLook {
    Arena scratch;
    const FlatProgram *program;
    const bool *entrances, *is_finite;
    Grain grain; /* of a graph that begins before the cycle */
    uint64_t work;
} CloserLook;

/* ---- Cycles ---- */

static CycleGroup new_group(CloserLook *look) {
    look->work += look->program->ops.count / 8;
    return (CycleGroup){ARENA_ARRAY(&look->scratch, bool, look->program->ops.count),
                        ARENA_ARRAY(&look->scratch, bool, look->program->vars.count), true};
}

static void add_to_group(CycleGroup *group, const ValueGraph *graph, Indices part) {
    Indices reads = {0};
    VEC_EACH (uint32_t, link, part) {
        const FlatOp *op = graph_op(graph, graph->links.items[*link].from);
        if (op_is_uncounted_cutpoint(op)) {
            group->cutpoints[op - graph->program->ops.items] = true;
            group->is_empty = false;
        } else if (op && op->kind == OP_TEST) {
            op_add_reads(graph->arena, graph->program, op, &reads);
        }
    }
    VEC_EACH (uint32_t, var, reads) {
        group->follows[*var] = graph->program->vars.items[*var].kind != VAR_FACT;
    }
}

static bool uses_up_flag(const CloserLook *look, ValueGraph *graph, uint32_t link,
                         LinkMoves *moves) {
    graph_trace(graph, link, moves);
    VEC_EACH (const LinkMove, move, *moves) {
        if (move->kind == MOVE_OP && look->is_finite[move->what]) {
            return true;
        }
    }
    return false;
}

static Sccs find_sccs(const CloserLook *look, ValueGraph *graph, const bool *cutpoints) {
    Sccs sccs = ranking_find_sccs(graph, cutpoints, CLOSER_GRAPH_BUDGET);
    Indices links = {0};
    LinkMoves moves = {0};
    VEC_EACH (Indices, scc, sccs) {
        VEC_EACH (uint32_t, link, *scc) {
            if (!uses_up_flag(look, graph, *link, &moves)) {
                VEC_PUSH(graph->arena, links, *link);
            }
        }
    }
    return ranking_split(graph, links);
}

static ValueGraph *explore(const CloserLook *look, Arena *arena, const CycleGroup *group,
                           Origin origin) {
    Focus focus = {group->follows, origin == FROM_CYCLE ? GRAIN_FORGETFUL : look->grain, NULL,
                   true};
    Precision *precision = precision_new(arena, look->program, focus);
    return origin == FROM_START
               ? graph_of_runs(arena, precision, (GraphLimits){CLOSER_GRAPH_BUDGET, 1})
               : graph_of_instants(arena, precision,
                                   origin == FROM_CYCLE ? group->cutpoints : look->entrances,
                                   CLOSER_GRAPH_BUDGET);
}

static void shrink_group(CloserLook *look, CycleGroup *group, Origin origin) {
    if (group->is_empty || look->work > VALUES_BUDGET) {
        return;
    }
    Arena arena = arena_scratch(&look->scratch);
    ValueGraph *graph = explore(look, &arena, group, origin);
    if (!graph->is_over_budget && !graph->is_truncated) {
        Sccs sccs = find_sccs(look, graph, group->cutpoints);
        CycleGroup left = new_group(look);
        uint64_t enough = graph->stepper.work + CLOSER_GRAPH_BUDGET;
        VEC_EACH (Indices, scc, sccs) {
            if (graph->stepper.work >= enough ||
                !windows_prove_end(graph, *scc, enough - graph->stepper.work)) {
                add_to_group(&left, graph, *scc);
            }
        }
        group->cutpoints = left.cutpoints;
        group->is_empty = left.is_empty;
    }
    look->work += graph->stepper.work;
    arena_free(&arena);
}

/* The states that a cycle calls may test other variables, and so may the code that leads to it. */
static bool follow_more(CloserLook *look, CycleGroup *group) {
    bool is_news = false;
    Indices tested = program_tested_vars(&look->scratch, look->program);
    VEC_EACH (uint32_t, index, tested) {
        const FlatVar *var = &look->program->vars.items[*index];
        bool is_wanted = !var->is_timer && var->kind != VAR_FACT;
        is_news = is_news || (is_wanted && !group->follows[*index]);
        group->follows[*index] = group->follows[*index] || is_wanted;
    }
    return is_news;
}

static void settle_group(CloserLook *look, CycleGroup *group) {
    do {
        for (Origin origin = FROM_CYCLE; origin <= FROM_START; origin++) {
            shrink_group(look, group, origin);
        }
    } while (!group->is_empty && follow_more(look, group));
}

/* An endless call comes to stay in one part of the graph that follows nothing. */
static const bool *settle_all(CloserLook *look, CycleGroup all) {
    ValueGraph *graph = explore(look, &look->scratch, &all, FROM_CYCLE);
    if (graph->is_over_budget || graph->is_truncated) {
        return all.cutpoints;
    }
    Sccs sccs = find_sccs(look, graph, all.cutpoints);
    CycleGroup left = new_group(look);
    VEC_EACH (Indices, scc, sccs) {
        if (look->work > VALUES_BUDGET) {
            add_to_group(&left, graph, *scc);
            continue;
        }
        CycleGroup group = new_group(look);
        add_to_group(&group, graph, *scc);
        settle_group(look, &group);
        for (uint32_t at = 0; at < look->program->ops.count; at++) {
            left.cutpoints[at] = left.cutpoints[at] || group.cutpoints[at];
        }
    }
    return left.cutpoints;
}

/* The two programs differ only in some tests, so they have the same cutpoints in order. */
static uint32_t copy_cutpoints(const FlatProgram *from, const bool *marks, const FlatProgram *to,
                               bool *copies) {
    uint32_t count = 0;
    uint32_t other = 0;
    for (uint32_t at = 0; at < from->ops.count; at++) {
        if (from->ops.items[at].kind == OP_CUTPOINT) {
            while (to->ops.items[other].kind != OP_CUTPOINT) {
                other++;
            }
            copies[other++] = marks[at];
            count += marks[at];
        }
    }
    return count;
}

static Suspects look_closer(Arena *arena, const FlatProgram *program, Suspects suspects,
                            ProgramForm form, Grain grain) {
    CloserLook look = {.scratch = arena_scratch(arena), .grain = grain};
    look.program = program_in_form(&look.scratch, program->machine, form);
    look.entrances = program_entrances(&look.scratch, look.program);
    look.is_finite = flags_find_finite(&look.scratch, look.program, VALUES_GRAPH_BUDGET);
    CycleGroup all = new_group(&look);
    copy_cutpoints(program, suspects.cutpoints, look.program, all.cutpoints);
    Suspects left = {.cutpoints = ARENA_ARRAY(arena, bool, program->ops.count)};
    left.count = copy_cutpoints(look.program, settle_all(&look, all), program, left.cutpoints);
    arena_free(&look.scratch);
    return left;
}

static bool tests_bits(const FlatProgram *program) {
    VEC_EACH (const FlatExpr, expr, program->exprs) {
        if (expr->op == FLAT_BIT_AND) {
            return true;
        }
    }
    return false;
}

Suspects closer_suspects(Arena *arena, const FlatProgram *program, Suspects suspects) {
    Suspects left = look_closer(arena, program, suspects, FORM_CHOICES_AS_TESTS, GRAIN_SIGNS);
    /* A search for a free bit may end only as the sets that really occur all have one. */
    if (left.count > 0 && tests_bits(program)) {
        left = look_closer(arena, program, left, FORM_BITS_APART, GRAIN_FINEST);
    }
    /* All or none: such a loop is still passed for ever if a cycle around it is. */
    if (left.count > 0 && unroll_ends_all(arena, program, left.cutpoints, VALUES_GRAPH_BUDGET)) {
        left = (Suspects){.cutpoints = ARENA_ARRAY(arena, bool, program->ops.count)};
    }
    return left;
}

/* ---- The depth ---- */

/* States that share a trait's code share its instructions. */
typedef struct PushKey {
    uintptr_t state, instr;
} PushKey;

static uint32_t *quotas_by_call(Arena *arena, const FlatProgram *program, const Flow *flow,
                                const uint32_t *quota_of_op) {
    Map pushes = {0};
    Indices quotas = {0};
    for (uint32_t at = 0; at < program->ops.count; at++) {
        const FlatOp *op = &program->ops.items[at];
        PushKey key = {op->state, (uintptr_t)op->instr};
        uint32_t number =
            op->kind == OP_PUSH ? map_add(arena, &pushes, &key, sizeof key, NULL) : NONE;
        if (number == quotas.count) {
            VEC_PUSH(arena, quotas, quota_of_op[at]);
        } else if (number != NONE && quotas.items[number] != quota_of_op[at]) {
            quotas.items[number] = NONE;
        }
    }
    uint32_t *quota_of_call = indices_of_none(arena, flow->calls.count);
    for (uint32_t call = 0; call < flow->calls.count; call++) {
        if (flow->calls.items[call].kind == CALL_INTERRUPT) {
            FlowSite site = flow_site(flow, flow->calls.items[call].fact);
            PushKey key = {site.state->index, (uintptr_t)site.instr};
            uint32_t number = map_find(&pushes, &key, sizeof key);
            quota_of_call[call] = number < quotas.count ? quotas.items[number] : NONE;
        }
    }
    return quota_of_call;
}

uint32_t closer_depth(Arena *arena, const FlatProgram *program, const Structure *structure) {
    Arena scratch = arena_scratch(arena);
    FlagQuotas found = flags_find_quotas(&scratch, program, VALUES_BUDGET);
    uint32_t depth = DEPTH_UNBOUNDED;
    if (found.quotas.count > 0) {
        depth = heights_within_quotas(
            structure->flow, quotas_by_call(&scratch, program, structure->flow, found.quota_of),
            found.quotas);
    }
    arena_free(&scratch);
    return depth;
}
