#include "check/goals/frozen.h"

#include "check/goals/node.h"
#include "check/goals/report.h"
#include "ir/walk.h"

/* ---- A wait on a variable that a frozen state changes ---- */

typedef struct FrozenWait {
    const IrState *waiter, *writer;
    IrRange within; /* the part of the waiter's body that goes round */
    const IrInstr *test, *write;
} FrozenWait;

typedef struct WriteSearch {
    const IrExpr *test;
    const IrInstr *found;
    int64_t *work;
} WriteSearch;

static bool reads(const IrExpr *expr, const IrVar *var) {
    for (uint32_t i = 0; i < ir_operand_count(expr->op); i++) {
        if (reads(expr->operands[i], var)) {
            return true;
        }
    }
    return expr->op == IR_READ && expr->var == var;
}

/* Recurses at most IR_MAX_INVOCATIONS deep. It keeps the last, which mostly undoes the first. */
static void look_for_write(void *self, const IrInstr *instr) {
    WriteSearch *search = self;
    if (--*search->work < 0) {
        return;
    }
    if (instr->op == IR_INVOKE) {
        VEC_EACH (const IrInstr, inner, instr->invoke.function->code.instrs) {
            look_for_write(self, inner);
        }
    } else if (instr->target && instr->target->storage == IR_IN_MACHINE &&
               reads(search->test, instr->target)) {
        search->found = instr;
    }
}

/* Among the frames up to `highest`, and their branches. */
static void find_writer(const StateGraph *graph, const SimStack *stack, uint32_t highest,
                        FrozenWait *wait) {
    const IrMachine *machine = graph->stepper->question.slice->real;
    for (uint32_t level = highest; level > 0 && !wait->write; level--) {
        const SimFrame *frame = sim_frame(stack, level);
        WriteSearch search = {wait->test->value, NULL, graph->work};
        wait->writer = machine->states.items[frame->state->index];
        if (frame->has_begun) {
            ir_walk_state(wait->writer, look_for_write, &search);
        }
        wait->write = search.found;
        for (uint32_t i = 0; i < frame->branch_count; i++) {
            const SimStack *branch = sim_branch(stack, level, i);
            find_writer(graph, branch, branch->frames.count, wait);
        }
    }
}

static void try_tests(const StateGraph *graph, const SimStack *stack, uint32_t level,
                      const IrCode *code, IrRange range, FrozenWait *wait) {
    for (uint32_t at = range.from; at < range.to && !wait->write; at++) {
        const IrInstr *instr = &code->instrs.items[at];
        if (instr->op == IR_IF || instr->op == IR_WHILE || instr->op == IR_GUARD) {
            wait->test = instr;
            find_writer(graph, stack, level - 1, wait);
        }
    }
}

/* The top waits in a loop, or for a `when`, within an interrupt at `level`. It has no `write` if
 * the test reads nothing that a state beneath the interrupt assigns. */
static FrozenWait find_wait(const StateGraph *graph, uint32_t node, uint32_t level) {
    const SimStack *stack = &node_shape(graph->stepper, node)->state.stack;
    if (stack->frames.count < level || !sim_frame(stack, level - 1)->frozen_by) {
        return (FrozenWait){0};
    }
    const SimFrame *top = &VEC_LAST(stack->frames);
    const IrState *state = graph->stepper->question.slice->real->states.items[top->state->index];
    FrozenWait wait = {.waiter = state, .within = {top->at, top->at + 1}};
    for (uint32_t at = top->at; at-- > 0 && wait.within.from == top->at;) {
        const IrInstr *instr = &state->body.instrs.items[at];
        if (instr->op == IR_LOOP && instr->loop->end_at > top->at) {
            wait.within = (IrRange){at, instr->loop->end_at};
        }
    }
    try_tests(graph, stack, level, &state->body, wait.within, &wait);
    const IrInstr *point = &state->body.instrs.items[top->at];
    for (uint32_t i = 0; i <= state->handlers.count; i++) {
        const IrHandler *handler = i < state->handlers.count ? state->handlers.items[i]
                                   : point->op == IR_AWAIT   ? point->handler
                                                             : NULL;
        if (handler && (handler->trigger == IR_WHEN || handler->trigger == IR_ON_AWAITED)) {
            try_tests(graph, stack, level, &handler->code, (IrRange){0, handler->code.instrs.count},
                      &wait);
        }
    }
    return wait;
}

static bool waits_for_ever(StateGraph *graph, const LeadIn *lead_in, const FrozenWait *wait) {
    const Set *future = graph_future(graph, lead_in->node, lead_in->flags);
    uint32_t level = lead_in->state->stack.frames.count;
    for (uint32_t node = NODE_BEFORE_INIT + 1; node < graph->nodes.count; node++) {
        const SimStack *stack = &node_shape(graph->stepper, node)->state.stack;
        const SimFrame *frame = stack->frames.count >= level ? sim_frame(stack, level) : NULL;
        if (future[node] != SET_NONE &&
            (!frame || frame->state->index != wait->waiter->index ||
             frame->at < wait->within.from || frame->at >= wait->within.to)) {
            return false;
        }
    }
    return *graph->work >= 0;
}

static void report_wait(Diagnostics *diagnostics, const FrozenWait *wait, const LeadIn *lead_in) {
    const char *name = wait->write->target->name.text;
    Diagnostic *message =
        diag_warning(diagnostics, wait->test->span, WARNING_FROZEN_WAIT,
                     "this wait on '%s' can last for ever, since it holds up '%s'", name,
                     wait->writer->name.text);
    diag_note(message, wait->write->span,
              "'%s' would change '%s' here, but not during an interrupt", wait->writer->name.text,
              name);
    report_input(message, "after this input, no input ends the wait", lead_in->lines);
    diag_help(message, "wait for '%s' before the interrupt begins, as in its handler's 'when'",
              name);
}

typedef enum WaitsFound { WAITS_NONE, WAITS_REPORTED, WAITS_OUTDATED } WaitsFound;

/* Of one interrupt's level, each wait that is found in `traps`. */
static WaitsFound warn_of_waits(Diagnostics *diagnostics, StateGraph *graph, const Set *traps,
                                uint32_t level) {
    uint32_t count = graph->nodes.count;
    FrozenWait *waits = ARENA_ARRAY(graph->arena, FrozenWait, count);
    Set *targets = ARENA_ARRAY(graph->arena, Set, count);
    WaitsFound found = WAITS_NONE;
    for (uint32_t node = 0; node < count; node++) {
        waits[node] = traps[node] == SET_NONE ? waits[node] : find_wait(graph, node, level);
    }
    for (uint32_t first = 0; first < count && *graph->work >= 0; first++) {
        const IrInstr *test = waits[first].test;
        if (!waits[first].write || targets[first] != SET_NONE) {
            continue;
        }
        Set *own = ARENA_ARRAY(graph->arena, Set, count);
        for (uint32_t node = first; node < count; node++) {
            if (waits[node].write && waits[node].test == test) {
                own[node] = targets[node] = traps[node];
            }
        }
        LeadIn lead_in = find_lead_in(graph, own);
        if (lead_in.is_outdated) {
            return WAITS_OUTDATED;
        }
        if (lead_in.state && waits_for_ever(graph, &lead_in, &waits[lead_in.node])) {
            report_wait(diagnostics, &waits[lead_in.node], &lead_in);
            found = WAITS_REPORTED;
        }
    }
    return found;
}

/* ---- An interrupt that nothing can end ---- */

static bool empties_level(const void *self, const Edge *edge) {
    return edge->lowest_emptied <= *(const uint32_t *)self;
}

typedef struct Site {
    Span span;
    bool may_end;
} Site;

typedef struct Sites {
    Map numbers;
    VEC(Site) all;
} Sites;

/* A trait's handler is one site, whichever states have it. */
static Site *site_of(Arena *arena, Sites *sites, Span span) {
    uintptr_t key[] = {(uintptr_t)span.source, span.offset};
    bool is_new = false;
    uint32_t number = map_add(arena, &sites->numbers, key, sizeof key, &is_new);
    if (is_new) {
        VEC_PUSH(arena, sites->all, (Site){span, false});
    }
    return &sites->all.items[number];
}

static bool leads_into(StateGraph *graph, const Edge *edge, const Set *traps) {
    if (edge->ending != ENDING_NODE) {
        return edge->ending == ENDING_IMPOSSIBLE;
    }
    Set taken = set_and(&graph->sets, graph->reached.items[edge->from], edge->guard);
    return set_minus(&graph->sets, set_after(&graph->sets, taken, edge->writes), traps[edge->to]) ==
           SET_NONE;
}

/* An ending is meant to last. */
static bool is_at_goal(const StateGraph *graph, const Edge *edge) {
    const SimStack *stack =
        edge->ending == ENDING_NODE ? &node_shape(graph->stepper, edge->to)->state.stack : NULL;
    VEC_EACH (const IrGoal, goal, graph->stepper->question.slice->real->goals) {
        VEC_EACH (const IrState *const, state, goal->states) {
            for (uint32_t level = 1; stack && level <= stack->frames.count; level++) {
                if (sim_frame(stack, level)->state->index == (*state)->index) {
                    return true;
                }
            }
        }
    }
    return false;
}

bool warn_of_endless_interrupts(Diagnostics *diagnostics, StateGraph *graph, bool is_complete) {
    Sites sites = {0};
    uint32_t highest = 0;
    VEC_EACH (const EdgeInterrupt, each, graph->interrupts) {
        site_of(graph->arena, &sites, each->interrupt.span)->may_end |= each->interrupt.level == 0;
        highest = each->interrupt.level > highest ? each->interrupt.level : highest;
    }
    for (uint32_t level = 2; level <= highest && *graph->work >= 0; level++) {
        const Set *traps = find_traps(graph, empties_level, &level);
        WaitsFound found =
            *graph->work >= 0 ? warn_of_waits(diagnostics, graph, traps, level) : WAITS_NONE;
        if (found == WAITS_OUTDATED) {
            return false;
        }
        VEC_EACH (const EdgeInterrupt, each, graph->interrupts) {
            const Edge *edge = &graph->edges.items[each->edge];
            if (each->interrupt.level == level &&
                (found == WAITS_REPORTED || !leads_into(graph, edge, traps) ||
                 is_at_goal(graph, edge))) {
                site_of(graph->arena, &sites, each->interrupt.span)->may_end = true;
            }
        }
    }
    VEC_EACH (const Site, site, sites.all) {
        if (!site->may_end && is_complete && *graph->work >= 0) {
            Diagnostic *message = diag_warning(diagnostics, site->span, WARNING_ENDLESS_INTERRUPT,
                                               "no input can end this interrupt");
            diag_help(message, "give what it pushes a way to 'pop'; if nothing is to go on "
                               "afterwards, write 'goto'");
        }
    }
    return true;
}
