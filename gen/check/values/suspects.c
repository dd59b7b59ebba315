#include "check/values/suspects.h"

#include "check/values/ranking.h"

#include <string.h>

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
    if (suspects->count == 0) {
        return;
    }
    Arena scratch = arena_scratch(arena);
    Graph *graph = graph_of_instants(&scratch, precision_new(&scratch, program, focus),
                                     suspects->anchors, work);
    if (!graph->is_over_budget) {
        Tangles tangles = ranking_find_tangles(graph, suspects->anchors, work);
        *suspects = (Suspects){ARENA_ARRAY(arena, bool, program->ops.count), 0};
        memset(focus.follows, 0, program->vars.count * sizeof *focus.follows);
        VEC_EACH (Indices, tangle, tangles) {
            note_tangle(graph, *tangle, suspects, focus.follows);
        }
    }
    arena_free(&scratch);
}

Suspects suspects_find(Arena *arena, const Program *program, uint64_t work) {
    Suspects suspects = {ARENA_ARRAY(arena, bool, program->ops.count), 0};
    for (uint32_t at = 0; at < program->ops.count; at++) {
        suspects.anchors[at] = program->ops.items[at].kind == OP_ANCHOR;
        suspects.count += suspects.anchors[at];
    }
    /* With no variable, which finds the cycles and what they test. */
    Focus focus = {ARENA_ARRAY(arena, bool, program->vars.count), GRAIN_FORGETFUL};
    clear_suspects(arena, program, focus, work, &suspects);
    /* With those, which is enough for most counters and costs little however many there are. */
    clear_suspects(arena, program, focus, work, &suspects);
    focus.grain = GRAIN_SIGNS;
    clear_suspects(arena, program, focus, work / 4, &suspects);
    /* With what the states that they call test too. */
    Indices tested = program_tested_vars(arena, program);
    VEC_EACH (uint32_t, var, tested) {
        focus.follows[*var] = !program->vars.items[*var].is_timer;
    }
    clear_suspects(arena, program, focus, work / 16, &suspects);
    return suspects;
}
