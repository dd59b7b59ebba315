#include "check/goals/relevance.h"

#include "ir/walk.h"

CodeRelevance *relevance_of(const Relevance *relevance, const IrCode *code) {
    return &relevance->codes.items[map_find(&relevance->numbers, &code, sizeof code)];
}

static void add_code(Relevance *relevance, const IrCode *code, const IrState *state,
                     const IrHandler *handler) {
    bool is_new = false;
    map_add(relevance->arena, &relevance->numbers, &code, sizeof code, &is_new);
    if (!is_new) {
        return;
    }
    bool *matters = ARENA_ARRAY(relevance->arena, bool, code->instrs.count);
    bool is_needed = state && (!handler || handler->event);
    VEC_PUSH(relevance->arena, relevance->codes,
             (CodeRelevance){code, state, handler, matters, is_needed, false});
    VEC_EACH (const IrInstr, instr, code->instrs) {
        if (instr->op == IR_AWAIT) {
            add_code(relevance, &instr->handler->code, state, instr->handler);
        }
    }
}

bool code_calls_game(const IrCode *code, uint32_t from, uint32_t to) {
    for (uint32_t at = from; at < to; at++) {
        const IrInstr *instr = &code->instrs.items[at];
        if (instr->op == IR_CALL ||
            (instr->op == IR_INVOKE && (instr->invoke.function->effects & IR_CALLS_GAME))) {
            return true;
        }
    }
    return false;
}

/* ---- Marking ---- */

static void raise_flag(Relevance *relevance, bool *flag) {
    relevance->has_grown |= !*flag;
    *flag = true;
}

static void mark_reads(Relevance *relevance, const CodeRelevance *code, const IrExpr *expr) {
    --*relevance->work;
    for (uint32_t i = 0; i < ir_operand_count(expr->op); i++) {
        mark_reads(relevance, code, expr->operands[i]);
    }
    if (expr->op == IR_READ) {
        const IrVar *var = expr->var;
        relevance->has_grown |= !relevance->vars[var->id];
        relevance->vars[var->id] = var;
        relevance->has_fields |= var->storage == IR_IN_FIELD;
        relevance->is_shared[var->id] |=
            var->state != code->state || (code->handler && code->handler->trigger != IR_ON_AWAITED);
    }
}

static void mark_arguments(Relevance *relevance, const CodeRelevance *code, IrExprs arguments,
                           IrVars parameters) {
    for (uint32_t i = 0; i < arguments.count; i++) {
        if (relevance->vars[parameters.items[i]->id]) {
            mark_reads(relevance, code, arguments.items[i]);
        }
    }
}

static void mark_operands(Relevance *relevance, const CodeRelevance *code, const IrInstr *instr) {
    if (instr->op == IR_INVOKE) {
        const IrCode *invoked = &instr->invoke.function->code;
        mark_arguments(relevance, code, instr->invoke.arguments, invoked->temporaries);
        raise_flag(relevance, &relevance_of(relevance, invoked)->is_needed);
        if (instr->target && relevance->vars[instr->target->id]) {
            raise_flag(relevance, &relevance_of(relevance, invoked)->gives_result);
        }
    } else if (ir_has_sequence(instr->op)) {
        VEC_EACH (const IrEntry, entry, instr->sequence) {
            mark_arguments(relevance, code, entry->arguments, entry->state->variables);
        }
    } else if (instr->value && (instr->op != IR_RETURN || code->gives_result)) {
        mark_reads(relevance, code, instr->value);
    }
}

/* Whether it does something that matters outside its code. `has_effect` is by function. */
static bool has_an_effect(const Relevance *relevance, const bool *has_effect,
                          const IrInstr *instr) {
    const bool *holds = relevance->proved.assertions;
    if (instr->op == IR_ASSERT && holds && holds[instr->assertion.index]) {
        return false;
    }
    if (instr->op == IR_ASSERT || instr->op == IR_TURN) {
        return !relevance->proved.has_no_fault;
    }
    if (instr->op == IR_INVOKE) {
        return has_effect[instr->invoke.function->index];
    }
    if (instr->op == IR_ARM) {
        return relevance_of(relevance, &instr->handler->code)->is_needed;
    }
    return ir_is_wait(instr->op) || ir_transfers(instr->op) || instr->op == IR_PASS ||
           (instr->target && instr->target->storage != IR_IN_TEMPORARY &&
            relevance->vars[instr->target->id]);
}

static bool must_be_kept(const Relevance *relevance, const CodeRelevance *code,
                         const IrInstr *instr) {
    if (instr->op == IR_TURN) {
        return false;
    }
    if (ir_op_has(instr->op, IR_OF_LOOP)) {
        return code->matters[instr->loop->begin_at];
    }
    if (instr->target) {
        return relevance->vars[instr->target->id] ||
               (instr->target->role == IR_VAR_LIMITED_TURNS && !relevance->proved.has_no_fault);
    }
    return ir_op_has(instr->op, IR_HANDLER_ONLY | IR_FUNCTION_ONLY);
}

/* `open` has room for the compound statements around an instruction, which matter if it does. */
static void mark_code(Relevance *relevance, const bool *has_effect, CodeRelevance *code,
                      Indices *open) {
    open->count = 0;
    for (uint32_t at = 0; at < code->code->instrs.count; at++) {
        const IrInstr *instr = &code->code->instrs.items[at];
        if (must_be_kept(relevance, code, instr) || has_an_effect(relevance, has_effect, instr)) {
            raise_flag(relevance, &code->matters[at]);
        }
        if (code->matters[at]) {
            mark_operands(relevance, code, instr);
            for (uint32_t i = open->count; i-- > 0 && !code->matters[open->items[i]];) {
                raise_flag(relevance, &code->matters[open->items[i]]);
            }
        }
        if (instr->op == IR_IF || instr->op == IR_LEFT || instr->op == IR_LOOP) {
            VEC_PUSH(relevance->arena, *open, at);
        } else if (instr->op == IR_END_IF || instr->op == IR_END_LOOP) {
            open->count--;
        }
    }
}

static void scan_code(Relevance *relevance, bool *has_effect, uint32_t number, Indices *open) {
    CodeRelevance *code = &relevance->codes.items[number];
    const IrHandler *handler = code->handler;
    *relevance->work -= code->code->instrs.count;
    if (handler && ir_trigger_has(handler->trigger, IR_IS_READ_ONLY)) {
        return;
    }
    /* A timer that is left out would not give the game its turn to change a field. */
    bool is_of_use = handler && ir_trigger_has(handler->trigger, IR_IS_TIMER) &&
                     relevance->has_fields &&
                     code_calls_game(code->code, 0, code->code->instrs.count);
    VEC_EACH (const IrInstr, instr, code->code->instrs) {
        is_of_use = is_of_use || has_an_effect(relevance, has_effect, instr);
    }
    if (is_of_use) {
        raise_flag(relevance, code->state ? &code->is_needed : &has_effect[number]);
    }
    if (code->is_needed) {
        mark_code(relevance, has_effect, code, open);
    }
}

Relevance *find_relevance(Arena *arena, const IrMachine *machine, Proved proved, int64_t *work) {
    Relevance *relevance = ARENA_NEW(arena, Relevance);
    *relevance = (Relevance){.arena = arena,
                             .machine = machine,
                             .proved = proved,
                             .work = work,
                             .vars = ARENA_ARRAY(arena, const IrVar *, machine->variable_id_count),
                             .is_shared = ARENA_ARRAY(arena, bool, machine->variable_id_count)};
    /* The functions come first, so that their indices are their numbers. */
    VEC_EACH (const IrFunction *const, function, machine->functions) {
        add_code(relevance, &(*function)->code, NULL, NULL);
    }
    VEC_EACH (const IrState *const, state, machine->states) {
        add_code(relevance, &(*state)->body, *state, NULL);
        VEC_EACH (const IrHandler *const, handler, (*state)->handlers) {
            add_code(relevance, &(*handler)->code, *state, *handler);
        }
    }
    bool *has_effect = ARENA_ARRAY(arena, bool, machine->functions.count);
    Indices open = {0};
    do {
        relevance->has_grown = false;
        for (uint32_t i = 0; i < relevance->codes.count; i++) {
            scan_code(relevance, has_effect, i, &open);
        }
    } while (relevance->has_grown && *work >= 0);
    return relevance;
}

/* ---- Live variables ---- */

typedef struct Mention {
    const IrVar *var;
    bool is_read;
} Mention;

static void look_for_read(void *self, const IrExpr *expr) {
    Mention *mention = self;
    mention->is_read |= expr->op == IR_READ && expr->var == mention->var;
    for (uint32_t i = 0; i < ir_operand_count(expr->op); i++) {
        look_for_read(self, expr->operands[i]);
    }
}

/* Whether the instruction gives the variable a new value, unless it reads the old one first. */
static bool overwrites(const IrInstr *instr, Mention *mention) {
    if (instr->op != IR_AWAIT) {
        ir_visit_operands(instr, look_for_read, mention);
        return instr->target == mention->var;
    }
    VEC_EACH (const IrVar *const, binding, instr->handler->bindings) {
        if (*binding == mention->var) {
            return !instr->handler->event->is_kept;
        }
    }
    VEC_EACH (const IrInstr, inner, instr->handler->code.instrs) {
        ir_visit_operands(inner, look_for_read, mention);
    }
    return false;
}

static bool is_read_from(Relevance *relevance, const CodeRelevance *code, uint32_t at,
                         const IrVar *var) {
    Arena scratch = arena_scratch(relevance->arena);
    bool *is_seen = ARENA_ARRAY(&scratch, bool, code->code->instrs.count);
    bool is_field = var->storage == IR_IN_FIELD || var->storage == IR_IN_CONST_FIELD;
    Mention mention = {var, false};
    Indices open = {0};
    VEC_PUSH(&scratch, open, at);
    while (open.count > 0 && !mention.is_read) {
        uint32_t here = open.items[--open.count];
        const IrInstr *instr = &code->code->instrs.items[here];
        --*relevance->work;
        if (is_seen[here] || (code->matters[here] && overwrites(instr, &mention)) ||
            (is_field && (ir_is_wait(instr->op) || ir_transfers(instr->op)))) {
            continue;
        }
        is_seen[here] = true;
        uint32_t next[2];
        for (uint32_t i = ir_successors(code->code, here, code->handler != NULL, next); i-- > 0;) {
            VEC_PUSH(&scratch, open, next[i]);
        }
    }
    arena_free(&scratch);
    return mention.is_read;
}

bool relevance_may_read(Relevance *relevance, const CodeRelevance *code, uint32_t at,
                        const IrVar *var) {
    uint32_t question[] = {(uint32_t)(code - relevance->codes.items), at, var->id};
    bool is_new = false;
    uint32_t number =
        map_add(relevance->arena, &relevance->live_questions, question, sizeof question, &is_new);
    if (is_new) {
        VEC_PUSH(relevance->arena, relevance->live_answers, is_read_from(relevance, code, at, var));
    }
    return relevance->live_answers.items[number];
}

bool relevance_is_live(Relevance *relevance, const IrVar *var, uint32_t at, bool has_begun) {
    if (!relevance->vars[var->id] || relevance->is_shared[var->id]) {
        return relevance->is_shared[var->id];
    }
    const CodeRelevance *body = relevance_of(relevance, &var->state->body);
    IrOp op = body->code->instrs.items[at].op;
    if (!has_begun || op == IR_AWAIT) {
        return relevance_may_read(relevance, body, has_begun ? at : 0, var);
    }
    /* The operands of the point at which it stands have been evaluated. */
    return ir_op_has(op, IR_FALLS_THROUGH) && relevance_may_read(relevance, body, at + 1, var);
}
