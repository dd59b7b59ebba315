/* The statements that end a run of code: waits, and changes to the stack. */
#include "emit/c/transfer.h"

#include "emit/c/expr.h"
#include "emit/c/names.h"

#include <string.h>

/* ---- Waits ---- */

/* The machine's mode while the state waits on top, but for the wait's unit. */
static const char *waiting_mode(const CFunction *function) {
    Emitter *e = function->e;
    if (e->layout.states[function->state->index].is_ticked) {
        return "T2_TICKED";
    }
    bool is_alone = !e->uses->ticked_parents || function->level == 1 || function->state->is_modal ||
                    function->state->branch_of;
    return is_alone ? "0" : spell(e->out, "$_tick_work(%s)", e->view);
}

static const char *mode_at_wait(const CFunction *function, const IrInstr *instr) {
    Emitter *e = function->e;
    const char *mode = waiting_mode(function);
    VEC_EACH (const Lap, lap, e->layout.states[function->state->index].laps) {
        if (lap->wait == instr) {
            return strcmp(mode, "0") == 0 ? "T2_LAPS" : spell(e->out, "%s | T2_LAPS", mode);
        }
    }
    return mode;
}

void emit_wait(const CFunction *function, const IrInstr *instr, const char *helper) {
    Emitter *e = function->e;
    put(e->out, "return $_%s(m, call, %s, %s, %s%s%s);", helper, c_level(function, 0),
        c_place(e, function->state, PLACE_POINTS + instr->point), mode_at_wait(function, instr),
        instr->value ? ", " : "", instr->value ? c_expr(e, instr->value) : "");
}

void emit_fork(const CFunction *function, const IrInstr *instr) {
    Emitter *e = function->e;
    put(e->out, "return $_fork(m, ctx, call, %s, %s, %s, %u, %u);", c_level(function, 0),
        c_place(e, function->state, PLACE_POINTS + instr->point), waiting_mode(function),
        e->layout.states[instr->fork->branches.items[0]->index].branch_row,
        instr->fork->branches.count);
}

/* ---- Sequences ---- */

/* A `push` or a `goto`. */
typedef struct CTransferCall {
    const CFunction *function;
    IrSequence sequence;
    uint32_t line;
    bool is_goto, is_interrupt;
    const char **arguments; /* by entry, each after a comma */
} CTransferCall;

/* Saves the arguments that the change to the stack might change. Returns true if it opened a block
 * for them. */
static bool evaluate_arguments(CTransferCall *transfer) {
    Emitter *e = transfer->function->e;
    uint32_t count = 0;
    transfer->arguments = ARENA_ARRAY(e->arena, const char *, transfer->sequence.count);
    for (uint32_t i = 0; i < transfer->sequence.count; i++) {
        IrExprs arguments = transfer->sequence.items[i].arguments;
        Text list = {.arena = e->arena};
        for (uint32_t j = 0; j < arguments.count; j++) {
            const IrExpr *argument = arguments.items[j];
            const char *value = c_expr(e, argument);
            if (argument->op != IR_CONSTANT && (transfer->is_goto || transfer->is_interrupt)) {
                put_if(e->out, count++ == 0, "{");
                put(e->out, "%s const t2_argument_%u = %s;", c_type(e, argument->type), count,
                    value);
                value = spell(e->out, "t2_argument_%u", count);
            }
            text_add(&list, ", ");
            text_add(&list, value);
        }
        transfer->arguments[i] = text_string(&list);
    }
    return count > 0;
}

/* The level of the frame `height` above those that stay. */
static const char *level_above(const CTransferCall *transfer, uint32_t height) {
    const CFunction *function = transfer->function;
    if (transfer->is_interrupt) {
        return spell(function->e->out, "^ + %u", height);
    }
    return c_level(function, (int32_t)height - transfer->is_goto);
}

/* Returns false if the sequence never fits. */
static bool emit_capacity_test(const CTransferCall *transfer) {
    const CFunction *function = transfer->function;
    Emitter *e = function->e;
    uint32_t count = transfer->sequence.count;
    uint32_t growth = count - transfer->is_goto;
    bool is_known = function->level != LEVEL_VARIES && !transfer->is_interrupt;
    if (is_known ? function->level + growth <= e->layout.depth : growth == 0) {
        return true;
    }
    const char *fault =
        spell(e->out, "return $_fault(m, ctx, call, T2_MODE_OVERFLOW, %u);", transfer->line);
    if (is_known || growth >= e->layout.depth) {
        put(e->out, "%s", fault);
        return false;
    }
    put(e->out, "if (T2_UNLIKELY(%s > %s)) %s", level_above(transfer, count),
        spell(e->out, e->uses->branches ? "call->stack->last" : "@_MAX_DEPTH"), fault);
    return true;
}

/* Pushes the entry, with `verb` unless its state has a function of its own for that. */
static const char *c_push(const CTransferCall *transfer, uint32_t index, const char *verb) {
    Emitter *e = transfer->function->e;
    const IrEntry *entry = &transfer->sequence.items[index];
    const char *level =
        level_above(transfer, transfer->is_interrupt ? 1 : transfer->sequence.count - index);
    uint32_t line = trace_line(e, entry->span);
    if (e->layout.states[entry->state->index].has_own_push) {
        return spell(e->out, "$_push_%s(m, ctx, call, %s, %u%s)", entry->state->name.text, level,
                     line, transfer->arguments[index]);
    }
    return spell(e->out, "$_%s(m, ctx, call, %s, %u, %s)", verb, level, line,
                 c_place(e, entry->state, PLACE_PENDING));
}

/* Whether the body has a loop that might never be left. If it then called itself, a C compiler
 * could find no other way out, and would warn of endless recursion. */
static bool may_spin(const IrState *state) {
    const IrLoop *open = NULL;
    VEC_EACH (const IrInstr, instr, state->body.instrs) {
        if (ir_is_point(instr->op)) {
            open = NULL;
        } else if (instr->op == IR_LOOP && !open && !instr->loop->counter) {
            open = instr->loop;
        } else if (instr->op == IR_END_LOOP && instr->loop == open) {
            return true;
        }
    }
    return false;
}

/* The first state runs at once, without a round of the run loop, if the C stack stays shallow. */
static void emit_first_push(const CTransferCall *transfer, const char *verb) {
    const CFunction *function = transfer->function;
    Emitter *e = function->e;
    const IrState *first = transfer->sequence.items[0].state;
    const char *push = c_push(transfer, 0, verb);
    bool may_have_faulted =
        e->uses->faulting_hooks && (transfer->is_goto || transfer->is_interrupt);
    if (!e->is_small || may_have_faulted ||
        (!function->handler && first == function->state && may_spin(first)) ||
        !(function->handler || e->layout.states[first->index].rests_first)) {
        put(e->out, "return %s;", push);
        return;
    }
    put(e->out, "%s;\nreturn $_run_%s(m, ctx, call, %s, %s);", push, first->name.text,
        transfer->is_interrupt ? e->out->top : level_above(transfer, transfer->sequence.count),
        c_place(e, first, PLACE_PENDING));
}

static void emit_change(const CTransferCall *transfer) {
    const CFunction *function = transfer->function;
    Emitter *e = function->e;
    const IrEntry *first = &transfer->sequence.items[0];
    bool is_plain_goto = transfer->is_goto && transfer->sequence.count == 1 &&
                         !e->layout.states[first->state->index].has_own_push;
    if (transfer->is_goto && !is_plain_goto) {
        put(e->out, "$_remove_above(m, ctx, call, %s, %u);", c_level(function, -1), transfer->line);
    } else if (transfer->is_interrupt) {
        put(e->out, "$_freeze(m, ctx, call, %s);", c_level(function, 0));
    }
    for (uint32_t i = transfer->sequence.count - 1; i > 0; i--) {
        put(e->out, "%s;", c_push(transfer, i, "push"));
    }
    emit_first_push(transfer, is_plain_goto ? "goto" : "push");
}

static void emit_sequence(CTransferCall transfer) {
    bool has_block = evaluate_arguments(&transfer);
    if (emit_capacity_test(&transfer)) {
        emit_change(&transfer);
    }
    put_if(transfer.function->e->out, has_block, "}");
}

void emit_start(Emitter *e) {
    CFunction nowhere = {.e = e, .level = 0};
    emit_sequence((CTransferCall){.function = &nowhere,
                                  .sequence = e->machine->start,
                                  .line = trace_line(e, e->machine->start_span)});
}

void emit_push(const CFunction *function, const IrInstr *instr) {
    Emitter *e = function->e;
    const IrHandler *handler = function->handler;
    if (!handler) {
        put(e->out, "m->places[%s] = %s;", c_level(function, -1),
            c_place(e, function->state, PLACE_POINTS + instr->point));
    }
    emit_sequence((CTransferCall){.function = function,
                                  .sequence = instr->sequence,
                                  .line = trace_line(e, instr->span),
                                  .is_interrupt =
                                      handler && ir_trigger_has(handler->trigger, IR_INTERRUPTS)});
}

void emit_goto(const CFunction *function, const IrInstr *instr) {
    emit_sequence((CTransferCall){.function = function,
                                  .sequence = instr->sequence,
                                  .line = trace_line(function->e, instr->span),
                                  .is_goto = true});
}

/* ---- Leaving ---- */

static bool has_exit_hook(const IrState *state) {
    VEC_EACH (const IrHandler *, handler, state->handlers) {
        if ((*handler)->trigger == IR_ON_EXIT) {
            return true;
        }
    }
    return false;
}

void emit_pop(const CFunction *function, const IrInstr *instr) {
    Emitter *e = function->e;
    bool is_plain = e->uses->branches && !function->handler && !function->state->branch_of &&
                    !has_exit_hook(function->state);
    put(e->out, "return $_pop%s(m, ctx, call, %s, %u);", is_plain ? "_top" : "",
        c_level(function, 0), trace_line(e, instr->span));
}

void emit_throw(const CFunction *function, const IrInstr *instr) {
    Emitter *e = function->e;
    put(e->out, "return $_throw(m, ctx, call, %s, %u, $_signal_%s);", c_level(function, 0),
        trace_line(e, instr->span), instr->signal->name.text);
}
