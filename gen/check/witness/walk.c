#include "check/witness/walk.h"

#include "base/budget.h"
#include "check/values/graph/guide.h"
#include "check/witness/hurry.h"

enum {
    WALK_BUDGET = BUDGET(1000000),
    PATIENCE = 3 /* refusals of one link in a row, with its test no nearer to holding */
};

typedef struct WalkFrame WalkFrame;
typedef VEC(WalkFrame) WalkStack;

/* A place on the stack. Every value is a term, or NONE for zero. */
struct WalkFrame {
    const FlatState *state; /* NULL for a sequence */
    uint32_t *locals;
    const uint32_t *arguments; /* of the sequence that it belongs to */
    uint32_t *frames;          /* the place that each frame of a configuration stands for */
    const IrFork *fork;        /* that it has last begun */
    WalkStack *branches;
};

/* A stack whose branch is running. */
typedef struct WalkHolder {
    WalkStack places;
    WalkStack *branch;
} WalkHolder;

/* A link that the real values would not take. */
typedef struct Refusal {
    uint32_t test; /* NONE once the link has been taken after all */
    uint32_t strikes;
    double least_gap;
} Refusal;

/* One start of a blurred fork. */
typedef struct Passage {
    bool has_waited;
    LinkMove over; /* its fork and, once it is over after a wait, how */
} Passage;

typedef VEC(Passage) Passages;

typedef struct Walker {
    Arena *arena;
    ValueGraph *graph;
    Walk *walk;
    Solver *solver;
    uint64_t work_limit;
    LinkMoves moves;
    WalkStack places;
    VEC(WalkHolder) holders;
    uint32_t greatest_height;
    bool is_lost;
    Passages passages;
    Passages plan;    /* those of an earlier walk: this one hurries through them */
    Stepper hurrier;  /* if there is a plan */
    uint32_t hurried; /* the fork that the real run is past, though the route is not; or NONE */
    uint32_t hurried_nesting; /* the branches within it that the route is in */
    uint32_t hurried_height;  /* the places that the route has put on top of its holder */
    uint32_t *globals;        /* by variable */
    uint32_t *used_at;        /* by variable: how many interactions there were at its last use */
    uint32_t call_at;         /* the running call's interaction */
    uint32_t *arguments;      /* the last to be evaluated */
    Map refused_links;        /* numbers `refusals` */
    VEC(Refusal) refusals;
} Walker;

/* ---- Values ---- */

static uint32_t *storage_of(Walker *walker, uint32_t frame, uint32_t index) {
    const FlatVar *var = &walker->walk->program->vars.items[index];
    if (var->kind != VAR_LOCAL) {
        return &walker->globals[index];
    }
    const WalkFrame *place = &walker->places.items[VEC_LAST(walker->places).frames[frame]];
    return &place->locals[index - walker->walk->program->states.items[var->state].first_var];
}

/* If the game has had a chance to change the variable since its last use, it takes that chance.
 * Before the call is the plainer of the two moments, so it is preferred. */
static void let_game_supply(Walker *walker, uint32_t index) {
    Walk *walk = walker->walk;
    const FlatVar *var = &walk->program->vars.items[index];
    uint32_t used_at = walker->used_at[index];
    bool is_first_use = used_at <= walker->call_at;
    if (is_first_use || (var->kind == VAR_FIELD && used_at < walk->interactions.count)) {
        Interaction *moment = is_first_use ? &walk->interactions.items[walker->call_at]
                                           : &VEC_LAST(walk->interactions);
        uint32_t old = walker->globals[index];
        walker->globals[index] = solver_unknown_field(walker->solver, var->declared,
                                                      walker->solver->terms.items[old].value);
        VEC_PUSH(walker->arena, walk->supplies,
                 (Supply){index, walker->globals[index], old, moment->first_supply});
        moment->first_supply = walk->supplies.count - 1;
    }
    walker->used_at[index] = walk->interactions.count;
}

static uint32_t read(Walker *walker, uint32_t frame, uint32_t index) {
    const FlatVar *var = &walker->walk->program->vars.items[index];
    uint32_t *term = storage_of(walker, frame, index);
    if (*term == NONE) {
        IrValue first = var->kind == VAR_MACHINE ? var->declared->first : (IrValue){0};
        *term = solver_constant(walker->solver, var->type, first);
    }
    if (var->kind == VAR_FIELD || var->kind == VAR_CONST_FIELD) {
        let_game_supply(walker, index);
    }
    return *term;
}

/* Recurses as deep as the expression, which the front end caps. */
static uint32_t evaluate(Walker *walker, uint32_t frame, uint32_t index) {
    const FlatExpr *expr = &walker->walk->program->exprs.items[index];
    if (expr->op == FLAT_CONSTANT) {
        return solver_constant(walker->solver, expr->type, expr->value);
    }
    if (expr->op == FLAT_READ) {
        return read(walker, frame, expr->var);
    }
    uint32_t operands[3] = {NONE, NONE, NONE};
    for (uint32_t i = 0; i < expr_operand_count(expr); i++) {
        operands[i] = evaluate(walker, frame, expr->operands[i]);
    }
    return solver_apply(walker->solver, walker->walk->program, expr, operands);
}

static void evaluate_arguments(Walker *walker, uint32_t frame, uint32_t sequence) {
    Indices arguments = walker->walk->program->sequences.items[sequence].arguments;
    walker->arguments = ARENA_ARRAY(walker->arena, uint32_t, arguments.count);
    for (uint32_t i = 0; i < arguments.count; i++) {
        walker->arguments[i] = evaluate(walker, frame, arguments.items[i]);
    }
}

/* ---- Moves ---- */

static void add_interaction(Walker *walker, InteractionKind kind, uint32_t index, uint32_t term) {
    if (kind != INTERACTION_FUNCTION) {
        walker->call_at = walker->walk->interactions.count;
        walker->walk->writes.count = 0;
        walker->globals[THE_OVERSHOOT] = NONE;
        walker->globals[THE_DT] = kind == INTERACTION_TICK ? term : NONE;
    }
    VEC_PUSH(walker->arena, walker->walk->interactions,
             (Interaction){kind, index, term, NONE, false});
}

static void give_input(Walker *walker, uint32_t event) {
    if (event == NONE) {
        add_interaction(walker, INTERACTION_TICK, 0, solver_unknown_dt(walker->solver));
        return;
    }
    if (is_sweep(event)) {
        add_interaction(walker, INTERACTION_SWEEP, event, NONE);
        return;
    }
    const FlatProgram *program = walker->walk->program;
    IrParams params = program->machine->events.items[event]->params;
    add_interaction(walker, INTERACTION_SEND, event, walker->solver->terms.count);
    for (uint32_t i = 0; i < params.count; i++) {
        walker->globals[program->first_value_of_event[event] + i] =
            solver_unknown(walker->solver, params.items[i].type, (IrValue){0});
    }
}

static bool is_newest(const Walker *walker, uint32_t frame) {
    uint32_t own = VEC_LAST(walker->places).frames[frame];
    uint32_t above = own + 1;
    while (above < walker->places.count &&
           walker->places.items[above].state != walker->places.items[own].state) {
        above++;
    }
    walker->solver->work += (above - own) / 8;
    return above == walker->places.count;
}

static void call_game(Walker *walker, uint32_t frame, const FlatOp *op) {
    const IrGameFunction *function = op->instr->call.function;
    uint32_t answer = NONE;
    if (function->result) {
        answer = solver_unknown(walker->solver, function->result, (IrValue){0});
    }
    add_interaction(walker, INTERACTION_FUNCTION, (uint32_t)(op - walker->walk->program->ops.items),
                    answer);
    VEC_LAST(walker->walk->interactions).is_of_newest = is_newest(walker, frame);
    if (op->var != NONE) {
        *storage_of(walker, frame, op->var) = answer;
    }
}

static void assign(Walker *walker, uint32_t frame, const FlatOp *op) {
    uint32_t value = evaluate(walker, frame, op->left);
    const FlatProgram *program = walker->walk->program;
    uint32_t *storage = storage_of(walker, frame, op->var);
    if (program->vars.items[op->var].type == &ir_float) {
        VEC_PUSH(walker->arena, walker->walk->writes,
                 (WalkWrite){(uint32_t)(op - program->ops.items), *storage});
    }
    *storage = value;
    if (program->vars.items[op->var].kind == VAR_FIELD) {
        walker->used_at[op->var] = walker->walk->interactions.count;
    }
}

static void run_op(Walker *walker, uint32_t frame, const FlatOp *op) {
    walker->solver->work++;
    switch (op->kind) {
    case OP_ASSIGN:
    case OP_TURN:
        if (op->left != NONE) {
            assign(walker, frame, op);
        }
        break;
    case OP_CALL: call_game(walker, frame, op); break;
    case OP_PUSH:
    case OP_GOTO: evaluate_arguments(walker, frame, op->sequence); break;
    case OP_NOTE:
    case OP_CUTPOINT:
    case OP_REGION:
    case OP_JUMP:
    case OP_TEST:
    case OP_FAIL:
    case OP_WAIT:
    case OP_KEEP_WAITING:
    case OP_TAKE:
    case OP_FORK:
    case OP_BRANCHES:
    case OP_JOIN:
    case OP_LEAVE:
    case OP_POP:
    case OP_THROW:
    case OP_DECLINE:
    case OP_PASS:
    case OP_END: break;
    }
}

static bool has_work_left(const Walker *walker) {
    return walker->graph->stepper.work + walker->solver->work <= walker->work_limit;
}

/* The graph has no wish here, so each test goes the way it goes. */
static void run_region(Walker *walker, uint32_t frame, uint32_t at) {
    const FlatOp *ops = walker->walk->program->ops.items;
    if (ops[at].var != NONE) {
        assign(walker, frame, &ops[at]); /* which leaves the value open for a later test */
        return;
    }
    for (uint32_t end = ops[at].jump; at != end && has_work_left(walker);) {
        const FlatOp *op = &ops[at];
        bool goes_on = op->kind != OP_JUMP;
        run_op(walker, frame, op);
        if (op->kind == OP_TEST) {
            uint32_t left = evaluate(walker, frame, op->left);
            uint32_t right = evaluate(walker, frame, op->right);
            goes_on = solver_compare(walker->solver, left, right) & op->orders;
            solver_demand(walker->solver, left, goes_on ? op->orders : ORDER_ANY & ~op->orders,
                          right);
        }
        at = goes_on ? at + 1 : op->jump;
    }
}

static void begin_state(Walker *walker, const LinkMove *move) {
    const FlatProgram *program = walker->walk->program;
    FlatEntry entry = program->sequences.items[move->what].entries.items[move->where];
    const FlatState *state = &program->states.items[entry.state];
    WalkFrame *top = &VEC_LAST(walker->places);
    top->state = state;
    top->locals = indices_of_none(walker->arena, state->var_count);
    walker->solver->work += state->var_count / 4;
    for (uint32_t i = 0; i < state->declared->param_count; i++) {
        top->locals[i] = top->arguments[entry.first_argument + i];
    }
}

/* `entry` begins the new place's context. Where the graph is truncated, that has fewer
 * listeners than the run. They stand for the highest places that fit, as the top of a pile does the
 * acting.
 */
static void add_place(Walker *walker, const LinkMove *enter, Config entry) {
    WalkFrame caller = walker->places.count > 0 ? VEC_LAST(walker->places) : (WalkFrame){0};
    WalkFrame place = {.arguments = caller.arguments,
                       .frames = ARENA_ARRAY(walker->arena, uint32_t, entry.frames.count)};
    uint32_t unmatched = config_top(&entry);
    place.frames[unmatched] = walker->places.count;
    for (uint32_t frame = enter->what; caller.frames && frame-- > enter->where && unmatched > 0;) {
        if (walker->places.items[caller.frames[frame]].state ==
            config_state(&entry, walker->walk->program, unmatched - 1)) {
            place.frames[--unmatched] = caller.frames[frame];
        }
    }
    VEC_PUSH(walker->arena, walker->places, place);
    walker->solver->work += entry.frames.count;
}

static void enter_branch(Walker *walker, const LinkMove *move) {
    const FlatState *state = &walker->walk->program->states.items[move->what];
    const IrState *branch = state->declared;
    WalkFrame *holder = &walker->places.items[VEC_LAST(walker->places).frames[move->where]];
    if (move->orders == ORDER_START && branch->branch_index == 0) {
        holder->fork = branch->branch_of;
        holder->branches = ARENA_ARRAY(walker->arena, WalkStack, branch->branch_of->branches.count);
    }
    WalkStack *stack =
        holder->fork == branch->branch_of ? &holder->branches[branch->branch_index] : NULL;
    /* Where the graph is truncated, a listener may stand for a place that has other branches. */
    if (!stack || (move->orders != ORDER_START && stack->count == 0)) {
        walker->is_lost = true;
        return;
    }
    VEC_PUSH(walker->arena, walker->holders, (WalkHolder){walker->places, stack});
    walker->places = *stack;
    if (move->orders == ORDER_START) {
        VEC_PUSH(walker->arena, walker->places,
                 (WalkFrame){.state = state,
                             .locals = indices_of_none(walker->arena, state->var_count),
                             .frames = ARENA_ARRAY(walker->arena, uint32_t, 1)});
        walker->solver->work += 1 + state->var_count / 4;
    } else if (move->orders == ORDER_TICK) {
        walker->globals[THE_OVERSHOOT] = NONE;
    }
}

static void leave_branch(Walker *walker) {
    WalkHolder holder = walker->holders.items[--walker->holders.count];
    *holder.branch = walker->places;
    walker->places = holder.places;
}

static void make_move(Walker *walker, const LinkMove *move, const Config *reached) {
    const FlatOp *ops = walker->walk->program->ops.items;
    switch (move->kind) {
    case MOVE_INPUT: give_input(walker, move->what); break;
    case MOVE_OP: run_op(walker, move->where, &ops[move->what]); break;
    case MOVE_SKIP: run_region(walker, move->where, move->what); break;
    case MOVE_SEQUENCE:
        VEC_LAST(walker->places).state = NULL;
        VEC_LAST(walker->places).arguments = walker->arguments;
        break;
    case MOVE_BEGIN: begin_state(walker, move); break;
    case MOVE_ENTER: add_place(walker, move, *reached); break;
    case MOVE_RETURN: walker->places.count--; break;
    case MOVE_INTO_BRANCH: enter_branch(walker, move); break;
    case MOVE_OUT_OF_BRANCH: leave_branch(walker); break;
    case MOVE_PART:
    case MOVE_BLUR:
    case MOVE_OVER:
    case MOVE_SIZE_CHANGE: break;
    }
}

static Passage *last_passage(const Walker *walker, uint32_t fork) {
    for (uint32_t i = walker->passages.count; i-- > 0; walker->solver->work++) {
        if (walker->passages.items[i].over.what == fork) {
            return &walker->passages.items[i];
        }
    }
    return NULL;
}

static void note_fork_move(Walker *walker, const LinkMove *move) {
    if (move->kind == MOVE_PART) {
        VEC_PUSH(walker->arena, walker->walk->parted, move->what);
    } else if (move->kind == MOVE_BLUR) {
        VEC_PUSH(walker->arena, walker->walk->blurred, move->what);
    } else if (move->kind == MOVE_OVER &&
               !precision_follows(walker->graph->stepper.precision, move->what)) {
        Passage *passage = last_passage(walker, move->what);
        if (passage && passage->has_waited) {
            *passage = (Passage){false, *move};
        }
        /* An interrupt may have come to the same statement, higher up. */
        if (walker->hurried == move->what &&
            walker->hurried_nesting + walker->hurried_height == 0) {
            walker->hurried = NONE;
        }
    }
}

/* If the route leaves a hurried fork's holder, the walk can no longer tell where it is. */
static void skip_hurried_move(Walker *walker, const LinkMove *move) {
    if (move->kind == MOVE_INTO_BRANCH) {
        walker->hurried_nesting++;
    } else if (move->kind == MOVE_OUT_OF_BRANCH) {
        walker->is_lost |= walker->hurried_nesting == 0;
        walker->hurried_nesting -= walker->hurried_nesting > 0;
    } else if (walker->hurried_nesting > 0) {
        return;
    } else if (move->kind == MOVE_ENTER) {
        walker->hurried_height++;
    } else if (move->kind == MOVE_RETURN || move->kind == MOVE_SEQUENCE) {
        walker->is_lost |= walker->hurried_height == 0;
        walker->hurried_height -= walker->hurried_height > 0 && move->kind == MOVE_RETURN;
    }
}

static void make_moves(Walker *walker, uint32_t link) {
    ValueGraph *graph = walker->graph;
    Config reached = graph_config(graph, link == NONE ? 0 : graph->links.items[link].to);
    graph_trace(graph, link, &walker->moves);
    VEC_EACH (const LinkMove, move, walker->moves) {
        note_fork_move(walker, move);
        if (walker->hurried != NONE) {
            skip_hurried_move(walker, move);
        } else if (!walker->is_lost) {
            make_move(walker, move, &reached);
        }
    }
}

/* ---- Blurred forks ---- */

static void make_hurried_moves(void *self, LinkMoves moves, const Config *reached) {
    Walker *walker = self;
    for (uint32_t i = 0; i < moves.count && !walker->is_lost; i++) {
        make_move(walker, &moves.items[i], reached);
    }
}

static Orders pass_hurried_test(void *self, const Config *config, Orders wanted) {
    Walker *walker = self;
    if (walker->is_lost) {
        return ORDER_ANY;
    }
    const FlatOp *test = &walker->walk->program->ops.items[config->control.at];
    uint32_t left = evaluate(walker, config_running_frame(config), test->left);
    uint32_t right = evaluate(walker, config_running_frame(config), test->right);
    if (wanted && has_work_left(walker) && solver_demand(walker->solver, left, wanted, right)) {
        return wanted;
    }
    bool holds = solver_compare(walker->solver, left, right) & test->orders;
    Orders outcome = holds ? test->orders : ORDER_ANY & ~test->orders;
    solver_demand(walker->solver, left, outcome, right);
    return outcome;
}

/* At a choice of a blurred fork. False if the real run cannot do as planned. */
static bool pass_fork(Walker *walker, uint32_t node) {
    Config config = graph_config(walker->graph, node);
    uint32_t fork = graph_op(walker->graph, node)->var;
    if (config.round.order != ORDER_START) {
        Passage *passage = last_passage(walker, fork);
        passage->has_waited = true;
        return true;
    }
    if (config.round.done > 0) {
        return true;
    }
    uint32_t number = walker->passages.count;
    VEC_PUSH(walker->arena, walker->passages, (Passage){.over.what = fork});
    LinkMove over = number < walker->plan.count ? walker->plan.items[number].over : (LinkMove){0};
    if (over.kind != MOVE_OVER || over.what != fork || walker->hurried != NONE) {
        return true;
    }
    walker->hurried = fork;
    bool has_passed = hurry_through(&walker->hurrier, &config, over,
                                    (HurryVisitor){walker, make_hurried_moves, pass_hurried_test});
    walker->solver->work += walker->hurrier.work;
    walker->hurrier.work = 0;
    return has_passed && !walker->is_lost;
}

/* ---- Choices ---- */

/* Returns false if asking again is hopeless. A loop or a wait that has yet to run out is not. */
static bool note_refusal(Walker *walker, uint32_t link, uint32_t test, double gap) {
    uint32_t number = map_add(walker->arena, &walker->refused_links, &link, sizeof link, NULL);
    if (number == walker->refusals.count) {
        VEC_PUSH(walker->arena, walker->refusals, (Refusal){.test = NONE});
    }
    Refusal *refusal = &walker->refusals.items[number];
    if (refusal->test == NONE || gap < refusal->least_gap) {
        *refusal = (Refusal){test, 0, gap};
    }
    return ++refusal->strikes <= PATIENCE;
}

static uint32_t link_for_order(const ValueGraph *graph, uint32_t node, Orders order) {
    uint32_t link = graph->nodes.items[node].first_out;
    while (link != NONE && !(graph->links.items[link].choice & order)) {
        link = graph->links.items[link].next_out;
    }
    return link;
}

static uint32_t pass_test(Walker *walker, uint32_t link, const FlatOp *test) {
    const GraphLink *links = walker->graph->links.items;
    Config config = graph_config(walker->graph, links[link].from);
    uint32_t frame = config_running_frame(&config);
    uint32_t left = evaluate(walker, frame, test->left);
    uint32_t right = evaluate(walker, frame, test->right);
    Orders order = solver_compare(walker->solver, left, right);
    if (walker->walk->round_starts.count > 0) {
        VEC_PUSH(walker->arena, walker->walk->in_rounds, config.control.at);
    }
    if (solver_demand(walker->solver, left, links[link].choice, right)) {
        uint32_t refusal = map_find(&walker->refused_links, &link, sizeof link);
        if (refusal != MAP_ABSENT) {
            walker->refusals.items[refusal].test = NONE;
        }
        walker->walk->had_to_guess = walker->walk->had_to_guess || !(order & links[link].choice);
        return link;
    }
    uint32_t other = link_for_order(walker->graph, links[link].from, order);
    if (!note_refusal(walker, link, config.control.at, solver_gap(walker->solver, left, right)) ||
        other == NONE) {
        return NONE;
    }
    solver_demand(walker->solver, left, links[other].choice, right);
    return other;
}

static void note_height(Walker *walker) {
    Walk *walk = walker->walk;
    uint32_t height = walker->places.count;
    VEC_EACH (const WalkHolder, holder, walker->holders) {
        height += holder->places.count;
    }
    VEC_PUSH(walker->arena, walk->stacks,
             walker->holders.count > 0 ? VEC_LAST(walker->holders).branch : NULL);
    if (height > walker->greatest_height) {
        walker->greatest_height = height;
        Peak peak = {.interactions = walk->interactions.count, .links = walk->stacks.count};
        VEC_EACH (const WalkHolder, holder, walker->holders) {
            VEC_PUSH(walker->arena, peak.stacks, holder->branch);
        }
        VEC_PUSH(walker->arena, walk->peaks, peak);
    }
}

static uint32_t take(void *self, uint32_t link) {
    Walker *walker = self;
    const FlatOp *op = graph_op(walker->graph, walker->graph->links.items[link].from);
    if (op && op->kind == OP_TEST && walker->hurried == NONE) {
        link = pass_test(walker, link, op);
    } else if (op && op->kind == OP_BRANCHES &&
               !pass_fork(walker, walker->graph->links.items[link].from)) {
        return NONE;
    }
    if (link != NONE) {
        make_moves(walker, link);
        VEC_PUSH(walker->arena, walker->walk->last_round, link);
        if (walker->graph->stepper.has_cut) {
            note_height(walker);
        }
    }
    return has_work_left(walker) && !walker->is_lost ? link : NONE;
}

static Snapshot take_snapshot(Walker *walker, uint32_t node) {
    const Walk *walk = walker->walk;
    const FlatProgram *program = walk->program;
    const FlatOp *op = graph_op(walker->graph, node);
    if (!op) {
        return (Snapshot){.at = NONE};
    }
    Config config = graph_config(walker->graph, node);
    Snapshot snapshot = {config.control.at,
                         ARENA_ARRAY(walker->arena, IrValue, program->vars.count),
                         ARENA_ARRAY(walker->arena, IrValue, program->ops.count)};
    const SolverTerm *terms = walk->solver.terms.items;
    for (uint32_t index = 0; index < program->vars.count; index++) {
        const FlatVar *var = &program->vars.items[index];
        uint32_t term = var->kind != VAR_LOCAL || var->state == op->state
                            ? *storage_of(walker, config_running_frame(&config), index)
                            : NONE;
        if (term != NONE || var->kind == VAR_MACHINE) {
            snapshot.values[index] = term != NONE ? terms[term].value : var->declared->first;
        }
    }
    VEC_EACH (const Interaction, interaction, walk->interactions) {
        if (interaction->kind == INTERACTION_FUNCTION && interaction->term != NONE) {
            snapshot.answers[interaction->index] = terms[interaction->term].value;
        }
    }
    return snapshot;
}

static bool is_within_call(const ValueGraph *graph, Indices round) {
    VEC_EACH (uint32_t, link, round) {
        if (!graph->links.items[*link].is_instant || graph->links.items[*link].kind == LINK_CALL) {
            return false;
        }
    }
    return round.count > 0;
}

/* Replaces the plan with this walk's own passages. */
static Walk *walk_once(Arena *arena, ValueGraph *graph, Route route, bool prefers_extremes,
                       Passages *plan) {
    const FlatProgram *program = graph->program;
    Walk *walk = ARENA_NEW(arena, Walk);
    *walk = (Walk){.program = program, .solver = {arena, prefers_extremes, {0}, 0}};
    Walker walker = {.arena = arena,
                     .graph = graph,
                     .walk = walk,
                     .solver = &walk->solver,
                     .work_limit = graph->stepper.work + WALK_BUDGET,
                     .plan = *plan,
                     .hurried = NONE,
                     .globals = indices_of_none(arena, program->vars.count),
                     .used_at = ARENA_ARRAY(arena, uint32_t, program->vars.count)};
    add_interaction(&walker, INTERACTION_INIT, 0, NONE);
    if (plan->count > 0) {
        walker.hurrier = hurry_new_stepper(arena, program);
    }
    add_place(&walker, &(LinkMove){0}, graph_config(graph, 0));
    evaluate_arguments(&walker, 0, START_SEQUENCE);
    make_moves(&walker, NONE);

    Guide guide = {.graph = graph, .node = 0, .visitor = &walker, .take = take};
    walk->is_whole = guide_take_all(&guide, route.stem);
    for (uint32_t round = 0; round <= WALK_ROUNDS && walk->is_whole && route.round.count > 0;
         round++) {
        VEC_PUSH(arena, walk->round_starts, walk->interactions.count);
        walk->last_round.count = round == WALK_ROUNDS ? walk->last_round.count : 0;
        walk->is_whole = round == WALK_ROUNDS || guide_take_all(&guide, route.round);
    }
    walk->is_whole &= walker.hurried == NONE;
    walk->ending = walk->is_whole && is_within_call(graph, route.round)
                       ? take_snapshot(&walker, guide.node)
                       : (Snapshot){.at = NONE};
    VEC_EACH (const Refusal, refusal, walker.refusals) {
        if (refusal->test != NONE) {
            VEC_PUSH(arena, walk->refused, refusal->test);
        }
    }
    graph->stepper.work += walk->solver.work;
    *plan = walker.passages;
    return walk;
}

/* The first walk tells which blurred forks the route goes past, and the second really does so. */
Walk *walk_route(Arena *arena, ValueGraph *graph, Route route, bool prefers_extremes) {
    Passages plan = {0};
    Walk *first = walk_once(arena, graph, route, prefers_extremes, &plan);
    VEC_EACH (const Passage, passage, plan) {
        if (passage->over.kind == MOVE_OVER) {
            Walk *second = walk_once(arena, graph, route, prefers_extremes, &plan);
            return second->is_whole ? second : first;
        }
    }
    return first;
}

static const Peak *last_peaks(const Walk *walk) {
    return &walk->peaks.items[walk->peaks.count - (WALK_ROUNDS + 1)];
}

bool walk_find_rounds(Arena *arena, Walk *walk) {
    for (uint32_t i = 0; walk->peaks.count > WALK_ROUNDS && i <= WALK_ROUNDS; i++) {
        VEC_PUSH(arena, walk->round_starts, last_peaks(walk)[i].interactions);
    }
    return walk->round_starts.count > 0;
}

Indices walk_links_of_rounds(Arena *arena, const Walk *walk, uint32_t first, uint32_t count) {
    const Peak *end = &last_peaks(walk)[first + count];
    Indices links = {0};
    for (uint32_t i = last_peaks(walk)[first].links; i < end->links; i++) {
        bool is_on_way = !walk->stacks.items[i];
        for (uint32_t j = 0; j < end->stacks.count; j++) {
            is_on_way |= end->stacks.items[j] == walk->stacks.items[i];
        }
        if (is_on_way) {
            VEC_PUSH(arena, links, walk->last_round.items[i]);
        }
    }
    return links;
}
