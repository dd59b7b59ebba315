#include "save/hashes.h"

#include "ir/walk.h"
#include "save/names.h"

static SaveHash hash_word(uint64_t word) {
    return (SaveHash){word, word};
}

SaveHash save_hash_name(const IrName *name) {
    return hash_word(save_name_hash(name));
}

SaveHash save_hash_both(SaveHash first, SaveHash second) {
    return (SaveHash){save_combine(first.form, second.form),
                      save_combine(first.exact, second.exact)};
}

static SaveHash hash_constant(const IrMachine *machine, const IrExpr *expr) {
    if (expr->type->kind == IR_TYPE_ENUM) {
        return save_hash_name(&expr->type->members.items[expr->value.i]);
    }
    if (expr->type == &ir_string) {
        return (SaveHash){'"', save_text_hash(machine->strings.items[expr->value.i])};
    }
    uint32_t bits = (uint32_t)expr->value.i;
    return expr->type == &ir_bool ? hash_word(bits) : (SaveHash){'0', bits};
}

static bool reads(const IrExpr *expr, IrVarRole role) {
    return expr->op == IR_READ && expr->var->role == role;
}

/* Recurses as deep as the expression, which the front end caps. */
SaveHash save_hash_expr(const HashedCode *code, const IrExpr *expr) {
    if (expr->op == IR_CONSTANT) {
        return hash_constant(code->machine, expr);
    }
    if (reads(expr, IR_VAR_OPERAND)) {
        return code->operands[expr->var->slot];
    }
    if (expr->op == IR_READ) {
        return reads(expr, IR_VAR_DECLARED) ? save_hash_name(&expr->var->name) : hash_word('P');
    }
    if (expr->op == IR_TO_FLOAT) { /* it comes unwritten when a 1 becomes 1.5 */
        return save_hash_expr(code, expr->operands[0]);
    }
    if (expr->op == IR_SELECT && reads(expr->operands[0], IR_VAR_SIGNALLED)) {
        return save_hash_expr(code, expr->operands[2]);
    }
    SaveHash hash = expr->op == IR_LOOKUP ? save_hash_name(&expr->lookup.table->name)
                                          : hash_word(save_text_hash(ir_expr_ops[expr->op].name));
    for (uint32_t i = 0; i < ir_operand_count(expr->op); i++) {
        hash = save_hash_both(hash, save_hash_expr(code, expr->operands[i]));
    }
    return hash;
}

SaveHash save_hash_exprs(const HashedCode *code, IrExprs exprs) {
    SaveHash hash = {0};
    for (uint32_t i = 0; i < exprs.count; i++) {
        hash = save_hash_both(hash, save_hash_expr(code, exprs.items[i]));
    }
    return hash;
}

/* ---- Operands ---- */

/* Recurses as deep as the expression. */
static void note_reads(void *is_read, const IrExpr *expr) {
    if (reads(expr, IR_VAR_OPERAND)) {
        ((bool *)is_read)[expr->var->slot] = true;
    }
    for (uint32_t i = 0; i < ir_operand_count(expr->op); i++) {
        note_reads(is_read, expr->operands[i]);
    }
}

static SaveHash hash_written(const HashedCode *code, const IrInstr *instr) {
    if (instr->op == IR_ASSIGN) {
        return save_hash_expr(code, instr->value);
    }
    return instr->op == IR_CALL ? save_hash_both(save_hash_name(&instr->call.function->name),
                                                 save_hash_exprs(code, instr->call.arguments))
                                : save_hash_both(save_hash_name(&instr->invoke.function->name),
                                                 save_hash_exprs(code, instr->invoke.arguments));
}

/* An IF whose END_IF has not come yet. */
typedef struct OpenIf {
    uint32_t at, else_at;
    SaveHash condition;
} OpenIf;

/* An IF that ends in an operand is part of `&&`, `||` or `?:`, and that operand is its value. */
HashedCode save_hash_code(Arena *arena, const IrMachine *machine, const IrCode *code) {
    HashedCode hashed = {machine, code, ARENA_ARRAY(arena, SaveHash, code->temporaries.count),
                         ARENA_ARRAY(arena, bool, code->instrs.count)};
    bool *is_read = ARENA_ARRAY(arena, bool, code->temporaries.count);
    VEC_EACH (const IrInstr, instr, code->instrs) {
        ir_visit_operands(instr, note_reads, is_read);
    }
    VEC(OpenIf) open = {0};
    uint32_t slot = 0;
    for (uint32_t at = 0; at < code->instrs.count; at++) {
        const IrInstr *instr = &code->instrs.items[at];
        if (instr->target && instr->target->role == IR_VAR_OPERAND &&
            is_read[instr->target->slot]) {
            slot = instr->target->slot;
            SaveHash earlier = hashed.operands[slot];
            SaveHash value = hash_written(&hashed, instr);
            hashed.operands[slot] = earlier.exact ? save_hash_both(earlier, value) : value;
            hashed.is_operand[at] = true;
        } else if (instr->op == IR_IF) {
            VEC_PUSH(arena, open, (OpenIf){at, at, save_hash_expr(&hashed, instr->value)});
        } else if (instr->op == IR_LEFT) {
            VEC_PUSH(arena, open, (OpenIf){at, at, {0}});
        } else if (instr->op == IR_ELSE) {
            VEC_LAST(open).else_at = at;
        } else if (instr->op == IR_END_IF) {
            OpenIf closed = open.items[--open.count];
            if (hashed.is_operand[at - 1]) {
                hashed.operands[slot] = save_hash_both(hashed.operands[slot], closed.condition);
                hashed.is_operand[closed.at] = hashed.is_operand[closed.else_at] = true;
                hashed.is_operand[at] = true;
            }
        }
    }
    return hashed;
}

/* ---- What functions and tables do inside ---- */

typedef struct Workings {
    const HashedCode *code;
    uint64_t hash;
} Workings;

/* Recurses as deep as the expression. */
static void add_tables(void *self, const IrExpr *expr) {
    Workings *workings = self;
    for (uint32_t i = 0; expr->op == IR_LOOKUP && i < expr->lookup.table->items.count; i++) {
        const IrTable *table = expr->lookup.table;
        IrExpr item = {.op = IR_CONSTANT, .type = table->item_type, .value = table->items.items[i]};
        workings->hash = save_combine(workings->hash, save_hash_expr(workings->code, &item).exact);
    }
    for (uint32_t i = 0; i < ir_operand_count(expr->op); i++) {
        add_tables(self, expr->operands[i]);
    }
}

static void add_operand(void *self, const IrExpr *expr) {
    Workings *workings = self;
    workings->hash = save_combine(workings->hash, save_hash_expr(workings->code, expr).exact);
}

/* Recurses as deep as functions call each other, which the front end caps. */
static uint64_t hash_function(Arena *arena, const IrMachine *machine, const IrFunction *function,
                              uint64_t *function_hashes) {
    if (function_hashes[function->index] == 0) {
        HashedCode code = save_hash_code(arena, machine, &function->code);
        IrRange all = {0, function->code.instrs.count};
        Workings workings = {&code, save_hash_workings(arena, &code, all, function_hashes)};
        VEC_EACH (const IrInstr, instr, function->code.instrs) {
            workings.hash = save_combine(workings.hash, save_text_hash(ir_ops[instr->op].name));
            ir_visit_operands(instr, add_operand, &workings);
        }
        function_hashes[function->index] = workings.hash | 1;
    }
    return function_hashes[function->index];
}

uint64_t save_hash_workings(Arena *arena, const HashedCode *code, IrRange instrs,
                            uint64_t *function_hashes) {
    Workings workings = {code, 0};
    for (uint32_t at = instrs.from; at < instrs.to; at++) {
        const IrInstr *instr = &code->code->instrs.items[at];
        ir_visit_operands(instr, add_tables, &workings);
        if (instr->op == IR_INVOKE) {
            workings.hash =
                save_combine(workings.hash, hash_function(arena, code->machine,
                                                          instr->invoke.function, function_hashes));
        }
    }
    return workings.hash;
}
