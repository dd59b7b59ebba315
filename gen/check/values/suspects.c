#include "check/values/suspects.h"

#include "check/values/ranking.h"

static void note_tangle(Graph *graph, Indices tangle, Suspects *suspects, bool *tested) {
    Indices reads = {0};
    VEC_EACH (uint32_t, link, tangle) {
        const Op *op = graph_op(graph, graph->links.items[*link].from);
        if (op && op->kind == OP_ANCHOR && !suspects->anchors[op - graph->program->ops.items]) {
            suspects->anchors[op - graph->program->ops.items] = true;
            suspects->count++;
        } else if (op && op->kind == OP_TEST) {
            op_add_reads(graph->arena, graph->program, op, &reads);
        }
    }
    VEC_EACH (uint32_t, var, reads) {
        tested[*var] = true;
    }
}

/* Clears what it can, and has the focus follow the variables that the rest test. */
static void clear_suspects(Arena *arena, const Program *program, Focus focus, uint64_t work,
                           Suspects *suspects) {
    Arena scratch = arena_scratch(arena);
    Graph *graph = graph_of_instants(&scratch, precision_new(&scratch, program, focus),
                                     suspects->anchors, work);
    if (!graph->is_over_budget) {
        Tangles tangles = ranking_find_tangles(graph, suspects->anchors, work);
        *suspects = (Suspects){ARENA_ARRAY(arena, bool, program->ops.count), 0};
        VEC_EACH (Indices, tangle, tangles) {
            note_tangle(graph, *tangle, suspects, focus.follows);
        }
    }
    arena_free(&scratch);
}

/* That takes in what is tested by the states that a cycle calls. */
static void follow_all_tested(Arena *arena, const Program *program, Focus focus) {
    Indices reads = {0};
    VEC_EACH (const Op, op, program->ops) {
        if (op->kind == OP_TEST) {
            op_add_reads(arena, program, op, &reads);
        }
    }
    VEC_EACH (uint32_t, var, reads) {
        focus.follows[*var] = focus.follows[*var] || !program->vars.items[*var].is_timer;
    }
}

Suspects suspects_find(Arena *arena, const Program *program, uint64_t work) {
    Suspects suspects = {ARENA_ARRAY(arena, bool, program->ops.count), 0};
    for (uint32_t at = 0; at < program->ops.count; at++) {
        suspects.anchors[at] = program->ops.items[at].kind == OP_ANCHOR;
        suspects.count += suspects.anchors[at];
    }
    /* First with no variable, to find the cycles; then with those that they test; then with all. */
    Focus focus = {ARENA_ARRAY(arena, bool, program->vars.count), GRAIN_SIGNS};
    for (int round = 0; round < 3 && suspects.count > 0; round++) {
        if (round == 2) {
            follow_all_tested(arena, program, focus);
        }
        clear_suspects(arena, program, focus, round == 2 ? work / 8 : work, &suspects);
    }
    return suspects;
}
