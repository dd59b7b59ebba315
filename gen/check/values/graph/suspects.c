#include "check/values/graph/suspects.h"

#include "check/values/graph/ranking.h"

/* Every configuration holds every followed global, so cycles are taken a group at a time. */
enum { GLOBALS_IN_GROUP = 64 };

/* Some cycles, and the variables that they test. */
typedef struct SuspectGroup {
    Suspects suspects;
    Focus focus;
    uint32_t global_count;
} SuspectGroup;

typedef struct Prover {
    const FlatProgram *program;
    Arena *arena; /* of the group in hand */
    uint64_t work_left;
} Prover;

static SuspectGroup new_group(Arena *arena, const FlatProgram *program) {
    return (SuspectGroup){.suspects.cutpoints = ARENA_ARRAY(arena, bool, program->ops.count),
                          .focus = {.follows = ARENA_ARRAY(arena, bool, program->vars.count),
                                    .grain = GRAIN_FORGETFUL}};
}

static void add_suspect(Suspects *suspects, size_t at) {
    suspects->count += !suspects->cutpoints[at];
    suspects->cutpoints[at] = true;
}

static void add_scc(SuspectGroup *group, ValueGraph *graph, Indices scc) {
    const FlatProgram *program = graph->program;
    Indices reads = {0};
    VEC_EACH (uint32_t, link, scc) {
        const FlatOp *op = graph_op(graph, graph->links.items[*link].from);
        if (op_is_uncounted_cutpoint(op)) {
            add_suspect(&group->suspects, (size_t)(op - program->ops.items));
        } else if (op && op->kind == OP_TEST) {
            op_add_reads(graph->arena, program, op, &reads);
        }
    }
    VEC_EACH (uint32_t, var, reads) {
        group->global_count +=
            !group->focus.follows[*var] && program->vars.items[*var].kind != VAR_LOCAL;
        group->focus.follows[*var] = true;
    }
}

/* Returns NULL if it needs more than one part in `share` of the work that is left. */
static ValueGraph *find_sccs(Prover *prover, Arena *arena, const SuspectGroup *group,
                             uint32_t share, Sccs *sccs) {
    uint64_t work = prover->work_left / share;
    if (group->suspects.count == 0 || work <= prover->program->ops.count) {
        return NULL;
    }
    Precision *precision = precision_new(arena, prover->program, group->focus);
    ValueGraph *graph = graph_of_instants(arena, precision, group->suspects.cutpoints, work);
    if (!graph->is_over_budget) {
        *sccs = ranking_find_sccs(graph, group->suspects.cutpoints, work);
    }
    uint64_t spent = graph->stepper.work;
    prover->work_left -= spent < prover->work_left ? spent : prover->work_left;
    return graph->is_over_budget ? NULL : graph;
}

static void shrink_group(Prover *prover, SuspectGroup *group, Grain grain, uint32_t share) {
    Arena scratch = arena_scratch(prover->arena);
    Sccs sccs = {0};
    group->focus.grain = grain;
    ValueGraph *graph = find_sccs(prover, &scratch, group, share, &sccs);
    if (graph) {
        *group = new_group(prover->arena, prover->program);
        VEC_EACH (Indices, scc, sccs) {
            add_scc(group, graph, *scc);
        }
    }
    arena_free(&scratch);
}

/* Adds to `suspects` what is left of the group after ever closer looks. */
static void settle_group(Prover *prover, SuspectGroup *group, Suspects *suspects) {
    const FlatProgram *program = prover->program;
    shrink_group(prover, group, GRAIN_FORGETFUL, 4);
    shrink_group(prover, group, GRAIN_SIGNS, 16);
    if (group->suspects.count == 0) {
        return;
    }
    /* The states that a cycle calls may test other variables. */
    Indices tested = program_tested_vars(prover->arena, program);
    VEC_EACH (uint32_t, var, tested) {
        group->focus.follows[*var] = !program->vars.items[*var].is_timer;
    }
    shrink_group(prover, group, GRAIN_SIGNS, 64);
    for (uint32_t at = 0; at < program->ops.count; at++) {
        if (group->suspects.cutpoints[at]) {
            add_suspect(suspects, at);
        }
    }
}

Suspects suspects_find(Arena *arena, const FlatProgram *program, uint64_t work) {
    Arena scratch = arena_scratch(arena);
    Arena of_group = arena_scratch(arena);
    Prover prover = {program, &of_group, work};
    SuspectGroup all = new_group(arena, program);
    for (uint32_t at = 0; at < program->ops.count; at++) {
        if (op_is_uncounted_cutpoint(&program->ops.items[at])) {
            add_suspect(&all.suspects, at);
        }
    }
    /* With no variable followed, this finds the cycles. */
    Sccs sccs = {0};
    ValueGraph *graph = find_sccs(&prover, &scratch, &all, 2, &sccs);
    Suspects suspects = graph ? new_group(arena, program).suspects : all.suspects;
    for (uint32_t next = 0; next < sccs.count; arena_free(&of_group)) {
        SuspectGroup group = new_group(&of_group, program);
        while (next < sccs.count && group.global_count < GLOBALS_IN_GROUP) {
            add_scc(&group, graph, sccs.items[next++]);
        }
        settle_group(&prover, &group, &suspects);
    }
    arena_free(&scratch);
    return suspects;
}
