#include "check/values/paths/laps.h"

#include "check/values/graph/ranking.h"

/* Past these, a state that is called and leaves at once is only known to change what it can. */
enum { MOST_WAYS = 32, LONGEST_WAY = 200, DEEPEST_CALL = 3 };

#define CHANGED_IN_CALL (~(1U << VAR_CONST_FIELD | 1U << VAR_DT))
#define CHANGED_BY_CALLEE (CHANGED_IN_CALL & ~(1U << VAR_LOCAL))

static const GraphLink *link_at(const Laps *laps, uint32_t link) {
    return &laps->graph->links.items[link];
}

/* ---- Heads ---- */

/* The first cutpoint in the text: for loops within loops, that of the outermost. */
static uint32_t pick_head(const Laps *laps, Indices part) {
    uint32_t head = link_at(laps, part.items[0])->from;
    const FlatOp *first = NULL;
    VEC_EACH (uint32_t, link, part) {
        const FlatOp *op = graph_op(laps->graph, link_at(laps, *link)->from);
        if (op && op->kind == OP_CUTPOINT && (!first || op < first)) {
            first = op;
            head = link_at(laps, *link)->from;
        }
    }
    return head;
}

static void find_heads(Laps *laps, Arena *arena, Indices whole) {
    Sccs parts = {0};
    VEC_PUSH(arena, parts, whole);
    for (uint32_t i = 0; i < parts.count; i++) {
        Indices part = parts.items[i];
        uint32_t picked = pick_head(laps, part);
        const FlatOp *op = graph_op(laps->graph, picked);
        Indices rest = {0};
        VEC_EACH (uint32_t, link, part) {
            uint32_t from = link_at(laps, *link)->from;
            if (from != picked && (!op || graph_op(laps->graph, from) != op)) {
                VEC_PUSH(arena, rest, *link);
            } else if (!laps->is_head[from]) {
                laps->is_head[from] = true;
                VEC_PUSH(arena, laps->heads, from);
            }
        }
        Sccs inner = ranking_split(laps->graph, rest);
        VEC_EACH (Indices, scc, inner) {
            VEC_PUSH(arena, parts, *scc);
        }
    }
}

Laps laps_new(Arena *arena, ValueGraph *graph, Indices part) {
    Laps laps = {.graph = graph,
                 .path = path_new(arena, graph->program),
                 .is_in_part = ARENA_ARRAY(arena, bool, graph->links.count),
                 .is_head = ARENA_ARRAY(arena, bool, graph->nodes.count),
                 .ways_to = ARENA_ARRAY(arena, uint32_t, graph->nodes.count),
                 .of_path = arena_scratch(arena)};
    laps.path.symbols.work += graph->links.count / 16;
    VEC_EACH (uint32_t, link, part) {
        laps.is_in_part[*link] = true;
    }
    find_heads(&laps, arena, part);
    return laps;
}

/* ---- Links ---- */

static bool follows(const Laps *laps, uint32_t var) {
    return precision_follows(laps->graph->stepper.precision, var);
}

static bool reads_only_followed(const Laps *laps, uint32_t index) {
    const FlatExpr *expr = &laps->graph->program->exprs.items[index];
    bool does = expr->op != FLAT_READ || follows(laps, expr->var);
    for (uint32_t i = 0; i < expr_operand_count(expr) && does; i++) {
        does = reads_only_followed(laps, expr->operands[i]);
    }
    return does;
}

static void evaluate_arguments(Laps *laps, uint32_t index) {
    const FlatSequence *sequence = &laps->graph->program->sequences.items[index];
    laps->evaluated = (LapArguments){.sequence = index};
    for (uint32_t i = 0; i < sequence->params.count; i++) {
        uint32_t symbol = follows(laps, sequence->params.items[i])
                              ? path_evaluate(&laps->path, sequence->arguments.items[i])
                              : NONE;
        VEC_PUSH(&laps->of_path, laps->evaluated.symbols, symbol);
    }
}

/* A region that the graph skips changes nothing that it follows, and no other variable is read. */
static void run_op(Laps *laps, uint32_t at) {
    const FlatOp *op = &laps->graph->program->ops.items[at];
    if (op->kind == OP_PUSH || op->kind == OP_GOTO) {
        evaluate_arguments(laps, op->sequence);
    } else if (op->kind == OP_CALL ||
               ((op->kind == OP_ASSIGN || op->kind == OP_TURN) && follows(laps, op->var))) {
        path_run(&laps->path, at);
    }
}

static void begin_state(Laps *laps, const LinkMove *begin) {
    const FlatProgram *program = laps->graph->program;
    FlatEntry entry = program->sequences.items[begin->what].entries.items[begin->where];
    const FlatState *state = &program->states.items[entry.state];
    path_forget(&laps->path, 1U << VAR_LOCAL);
    for (uint32_t i = 0; i < state->declared->param_count && laps->pending.sequence == begin->what;
         i++) {
        path_write(&laps->path, state->first_var + i,
                   laps->pending.symbols.items[entry.first_argument + i]);
    }
}

/* Within a call, a cycle runs the code of the top frame alone, so a local needs no frame's number.
 */
static void make_moves(Laps *laps, uint32_t link) {
    uint64_t before = laps->graph->stepper.work;
    graph_trace(laps->graph, link, &laps->moves);
    laps->path.symbols.work += 2 + laps->graph->stepper.work - before;
    laps->graph->stepper.work = before;
    VEC_EACH (const LinkMove, move, laps->moves) {
        switch (move->kind) {
        case MOVE_OP: run_op(laps, move->what); break;
        case MOVE_SEQUENCE: laps->pending = laps->evaluated; break;
        case MOVE_BEGIN: begin_state(laps, move); break;
        case MOVE_INTO_BRANCH: path_forget(&laps->path, CHANGED_IN_CALL); break;
        case MOVE_OUT_OF_BRANCH:
        case MOVE_BLUR: path_forget(&laps->path, CHANGED_BY_CALLEE); break;
        case MOVE_PART:
        case MOVE_OVER:
        case MOVE_INPUT:
        case MOVE_SKIP:
        case MOVE_ENTER:
        case MOVE_RETURN:
        case MOVE_SIZE_CHANGE: break;
        }
    }
}

/* How many ways lead to a node from its context's entry: past MOST_WAYS if one is long or has a
 * cycle. */
static uint32_t count_ways(Laps *laps, uint32_t node, uint32_t length) {
    const ValueGraph *graph = laps->graph;
    if (laps->ways_to[node] != 0) {
        return laps->ways_to[node];
    }
    laps->ways_to[node] = MOST_WAYS + 1;
    uint32_t ways = graph->contexts.items[graph->nodes.items[node].context].entry == node;
    for (uint32_t link = graph->nodes.items[node].first_in; link != NONE && ways <= MOST_WAYS;
         link = link_at(laps, link)->next_in) {
        if (link_at(laps, link)->kind != LINK_CALL) {
            ways += length == LONGEST_WAY ? MOST_WAYS + 1
                                          : count_ways(laps, link_at(laps, link)->from, length + 1);
        }
    }
    laps->ways_to[node] = ways;
    return ways;
}

static void take_link(Laps *laps, uint32_t index, uint32_t depth);

/* Picks a way back from the node to its context's entry, and then runs it. */
static void run_to(Laps *laps, uint32_t node, uint32_t depth) {
    const ValueGraph *graph = laps->graph;
    Indices links = {0};
    for (uint32_t link = graph->nodes.items[node].first_in; link != NONE;
         link = link_at(laps, link)->next_in) {
        if (link_at(laps, link)->kind != LINK_CALL) {
            VEC_PUSH(&laps->of_path, links, link);
        }
    }
    if (links.count > 0) {
        uint32_t link = links.items[path_choose(&laps->path, links.count)];
        run_to(laps, link_at(laps, link)->from, depth);
        take_link(laps, link, depth);
    }
}

/* A state that leaves without waiting has run no handler of its caller. Within a call, only a
 * branch or a state in one can wait, and paths are not followed through those. */
static void run_call(Laps *laps, const GraphLink *link, uint32_t depth) {
    Path *path = &laps->path;
    LapArguments pending = laps->pending;
    PathValues before = path->values;
    before.items = arena_copy(&laps->of_path, before.items, before.count, sizeof *before.items);
    bool has_waited = graph_config(laps->graph, link->exit).control.change.kind == CHANGE_WAIT;
    bool is_branch = graph_config(laps->graph, link->from).round.order != ORDER_NONE;
    if (has_waited || is_branch || depth == DEEPEST_CALL ||
        count_ways(laps, link->exit, 0) > MOST_WAYS) {
        path_forget(path, is_branch || !has_waited ? CHANGED_BY_CALLEE : CHANGED_IN_CALL);
        laps->evaluated.sequence = NONE;
        return;
    }
    make_moves(laps, laps->graph->nodes.items[link->from].call);
    run_to(laps, link->exit, depth + 1);
    path_forget(path, 1U << VAR_LOCAL);
    VEC_EACH (const PathValue, value, before) {
        if (path->program->vars.items[value->var].kind == VAR_LOCAL) {
            path_write(path, value->var, value->symbol);
        }
    }
    laps->pending = pending;
}

static void take_link(Laps *laps, uint32_t index, uint32_t depth) {
    const GraphLink *link = link_at(laps, index);
    const FlatOp *op = graph_op(laps->graph, link->from);
    Path *path = &laps->path;
    VEC_PUSH(path->symbols.arena, path->outcomes, index);
    if (path->symbols.is_impossible) {
        return;
    }
    ConfigStage stage = (ConfigStage)graph_config(laps->graph, link->from).control.stage;
    if (stage != STAGE_RUN && stage != STAGE_CALL) {
        path_forget(path, UINT32_MAX);
    }
    if (link->kind == LINK_RETURN) {
        run_call(laps, link, depth);
    } else if (op && op->kind == OP_TEST && reads_only_followed(laps, op->left) &&
               reads_only_followed(laps, op->right)) {
        uint32_t left = path_evaluate(path, op->left);
        path_assume(path, left, link->choice, path_evaluate(path, op->right));
    }
    if (!path->symbols.is_impossible) {
        make_moves(laps, index);
    }
}

/* ---- Laps ---- */

static void take_range(Laps *laps, uint32_t var, ValueRange range) {
    const FlatVar *described = &laps->graph->program->vars.items[var];
    ValueRange all = var_range(described);
    laps->path.symbols.work++;
    if (described->kind != VAR_FACT && (!range_holds(range, all) || range.has_nan != all.has_nan)) {
        symbols_narrow(&laps->path.symbols, path_read(&laps->path, var), known_of_range(range));
    }
}

static void take_ranges(Laps *laps, uint32_t head) {
    const Precision *precision = laps->graph->stepper.precision;
    const FlatOp *op = graph_op(laps->graph, head);
    Config config = graph_config(laps->graph, head);
    VEC_EACH (const FollowedGlobal, global, precision->globals) {
        take_range(laps, global->var, *config_value(&config, precision, 0, global->var));
    }
    for (uint32_t i = 0; op && i < precision->locals[op->state].count; i++) {
        uint32_t var = precision->locals[op->state].items[i];
        if (precision->program->vars.items[var].declared) {
            take_range(laps, var,
                       *config_value(&config, precision, config_running_frame(&config), var));
        }
    }
}

void laps_begin(Laps *laps, uint32_t head) {
    path_begin(&laps->path);
    arena_free(&laps->of_path);
    laps->evaluated = laps->pending = (LapArguments){.sequence = NONE};
    take_ranges(laps, head);
}

uint32_t laps_run(Laps *laps, uint32_t *head) {
    Path *path = &laps->path;
    uint32_t node = *head;
    path->outcomes.count = 0;
    do {
        Indices links = {0};
        for (uint32_t link = laps->graph->nodes.items[node].first_out; link != NONE;
             link = link_at(laps, link)->next_out) {
            if (laps->is_in_part[link]) {
                VEC_PUSH(&laps->of_path, links, link);
            }
        }
        uint32_t link = links.items[path_choose(path, links.count)];
        take_link(laps, link, 0);
        node = link_at(laps, link)->to;
    } while (!laps->is_head[node] && !path->symbols.is_impossible);
    if (!path->symbols.is_impossible) {
        take_ranges(laps, node);
    }
    *head = node;
    return path->symbols.is_impossible
               ? NONE
               : map_add(path->symbols.arena, &laps->names, path->outcomes.items,
                         path->outcomes.count * sizeof *path->outcomes.items, NULL);
}
