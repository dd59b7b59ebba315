#include "sema/code.h"

#include "ir/operate.h"

#include <string.h>

static const IrExpr *new_expr(Sema *sema, IrExpr expr) {
    if (!expr.type) {
        return NULL;
    }
    sema_grow(sema, 1);
    return arena_copy(sema->arena, &expr, 1, sizeof expr);
}

const IrExpr *new_constant(Sema *sema, const IrType *type, IrValue value, const char *name) {
    return new_expr(
        sema, (IrExpr){.op = IR_CONSTANT, .type = type, .value = value, .constant_name = name});
}

const IrExpr *new_named_constant(Sema *sema, const IrExpr *value, const char *name) {
    return new_expr(sema, (IrExpr){.op = IR_CONSTANT,
                                   .type = value->type,
                                   .value = value->value,
                                   .constant_name = name,
                                   .spelling = name});
}

const IrExpr *new_read(Sema *sema, const IrVar *var) {
    return new_expr(sema, (IrExpr){.op = IR_READ, .type = var->type, .var = var});
}

const IrExpr *new_dt(Sema *sema) {
    return new_expr(sema, (IrExpr){.op = IR_DT, .type = &ir_float});
}

const IrExpr *new_operation(Sema *sema, IrExprOp op, const IrType *type, const IrExpr *first,
                            const IrExpr *second, const IrExpr *third) {
    IrExpr expr = {.op = op, .type = type, .operands = {first, second, third}};
    IrValue values[3] = {0};
    const char *constant_name = NULL;
    bool is_constant = true;
    for (uint32_t i = 0; i < ir_operand_count(op); i++) {
        const IrExpr *operand = expr.operands[i];
        if (!operand) {
            return NULL;
        }
        is_constant &= operand->op == IR_CONSTANT;
        values[i] = operand->value;
        if (is_constant && !constant_name) {
            constant_name = operand->constant_name;
        }
    }
    if (!is_constant || !first) {
        return new_expr(sema, expr);
    }
    IrValue value =
        op == IR_SELECT ? values[values[0].i ? 1 : 2] : ir_apply(&expr, values[0], values[1]);
    return new_constant(sema, type, value, constant_name);
}

const IrExpr *new_lookup(Sema *sema, const IrTable *table, const IrExpr *index) {
    IrExpr expr = {.op = IR_LOOKUP, .type = table->item_type, .lookup = {index, table}};
    if (index->op == IR_CONSTANT) {
        IrValue item = ir_apply(&expr, index->value, (IrValue){0});
        return new_constant(sema, expr.type, item, table->name.text);
    }
    return new_expr(sema, expr);
}

IrVar *new_variable(Sema *sema, IrName name, const IrType *type, IrStorage storage,
                    IrVarRole role) {
    IrVar *var = ARENA_NEW(sema->arena, IrVar);
    *var = (IrVar){.name = name, .type = type, .storage = storage, .role = role};
    var->id = sema->machine->variable_id_count++;
    if (storage == IR_IN_TEMPORARY) {
        var->slot = sema->here.code->temporaries.count;
        VEC_PUSH(sema->scratch, sema->here.code->temporaries, var);
        return var;
    }
    IrVars *list = storage == IR_IN_FRAME     ? &sema->owner.state->variables
                   : storage == IR_IN_CALL    ? &sema->machine->results
                   : storage == IR_IN_MACHINE ? &sema->machine->variables
                                              : &sema->machine->externals;
    var->state = storage == IR_IN_FRAME ? sema->owner.state : NULL;
    var->slot = list->count;
    VEC_PUSH(sema->arena, *list, var);
    return var;
}

IrVar *new_operand(Sema *sema, const char *hint, const IrType *type) {
    IrName name = {.text = hint, .span = sema->here.statement};
    return new_variable(sema, name, type, IR_IN_TEMPORARY, IR_VAR_OPERAND);
}

IrVar *as_operand(Sema *sema, const IrExpr *expr) {
    if (!expr || expr->op != IR_READ || expr->var->role != IR_VAR_OPERAND) {
        return NULL;
    }
    return sema->here.code->temporaries.items[expr->var->slot];
}

IrInstr *add_instr(Sema *sema, IrOp op, const IrExpr *value) {
    CodeBuilder *code = sema->here.code;
    sema_grow(sema, 1);
    VEC_PUSH(sema->scratch, code->instrs,
             (IrInstr){.op = op, .span = sema->here.statement, .value = value});
    return &VEC_LAST(code->instrs);
}

IrInstr *add_implicit(Sema *sema, IrOp op, Span construct) {
    IrInstr *instr = add_instr(sema, op, NULL);
    instr->is_implicit = true;
    instr->span = (Span){construct.source, construct.offset + construct.length - 1, 1};
    return instr;
}

void add_assignment(Sema *sema, const IrVar *target, const IrExpr *value) {
    CodeBuilder *code = sema->here.code;
    const IrVar *result = as_operand(sema, value);
    if (result && target->storage == IR_IN_TEMPORARY && result == VEC_LAST(code->temporaries) &&
        (VEC_LAST(code->instrs).op == IR_CALL || VEC_LAST(code->instrs).op == IR_INVOKE) &&
        VEC_LAST(code->instrs).target == result) {
        VEC_LAST(code->instrs).target = target;
        code->temporaries.count--;
    } else {
        add_instr(sema, IR_ASSIGN, value)->target = target;
    }
}

void move_last_instr(Sema *sema, uint32_t at) {
    CodeBuilder *code = sema->here.code;
    IrInstr last = VEC_LAST(code->instrs);
    IrInstr *place = &code->instrs.items[at];
    memmove(place + 1, place, (code->instrs.count - 1 - at) * sizeof *place);
    *place = last;
}

uint32_t instr_count(const Sema *sema) {
    return sema->here.code->instrs.count;
}

static void set_jumps(Sema *sema, IrInstr *instrs, uint32_t count) {
    Indices *open = &sema->open_branches;
    for (uint32_t at = 0; at < count; at++) {
        IrInstr *instr = &instrs[at];
        switch (instr->op) {
        case IR_IF:
        case IR_LEFT: VEC_PUSH(sema->scratch, *open, at); break;
        case IR_ELSE:
            instrs[VEC_LAST(*open)].jump = at + 1;
            VEC_LAST(*open) = at;
            break;
        case IR_END_IF: instrs[open->items[--open->count]].jump = at; break;
        case IR_WHILE:
        case IR_BREAK: instr->jump = instr->loop->end_at + 1; break;
        case IR_CONTINUE: instr->jump = instr->loop->end_at; break;
        case IR_END_LOOP: instr->jump = instr->loop->begin_at + 1; break;
        case IR_ASSIGN:
        case IR_CALL:
        case IR_ASSERT:
        case IR_INVOKE:
        case IR_RETURN:
        case IR_ARM:
        case IR_LOOP:
        case IR_TURN:
        case IR_YIELD:
        case IR_WAIT_TICKS:
        case IR_WAIT_SECONDS:
        case IR_AWAIT:
        case IR_FORK:
        case IR_LEAVE:
        case IR_STAY:
        case IR_PUSH:
        case IR_GOTO:
        case IR_POP:
        case IR_THROW:
        case IR_GUARD:
        case IR_PASS:
        case IR_END: break;
        }
    }
}

IrCode code_finish(Sema *sema) {
    CodeBuilder *builder = sema->here.code;
    IrCode code = {0};
    uint32_t count = builder->instrs.count;
    code.instrs.items = arena_copy(sema->arena, builder->instrs.items, count, sizeof(IrInstr));
    code.instrs.count = code.instrs.capacity = count;
    set_jumps(sema, code.instrs.items, count);
    VEC_RESERVE(sema->arena, code.temporaries, builder->temporaries.count);
    for (uint32_t i = 0; i < builder->temporaries.count; i++) {
        VEC_PUSH(sema->arena, code.temporaries, builder->temporaries.items[i]);
    }
    builder->instrs.count = builder->temporaries.count = 0;
    return code;
}
