/* The outlines that format 1 saves hold, made of today's spec so that the two can be compared. What
 * goes into these hashes must never change. */
#include "base/text.h"
#include "base/unreachable.h"
#include "save/names.h"
#include "save/tables.h"

typedef struct Hashes {
    uint64_t shape, words, numbers;
} Hashes;

static void add(uint64_t *hash, uint64_t part) {
    *hash = save_combine(*hash, part);
}

/* Recurses as deep as the expression, which the front end caps. */
static void add_expr(Hashes *hashes, const IrMachine *machine, const IrExpr *expr) {
    if (expr->op == IR_READ && expr->var->role == IR_VAR_DECLARED) {
        add(&hashes->words, save_name_hash(&expr->var->name));
    } else if (expr->op == IR_CONSTANT && expr->type == &ir_string) {
        add(&hashes->words, save_text_hash(machine->strings.items[expr->value.i]));
    } else if (expr->op == IR_CONSTANT && expr->type->kind == IR_TYPE_ENUM) {
        add(&hashes->words, save_name_hash(&expr->type->members.items[expr->value.i]));
    } else if (expr->op == IR_CONSTANT) {
        add(&hashes->numbers, (uint32_t)expr->value.i);
    }
    for (uint32_t i = 0; i < ir_operand_count(expr->op); i++) {
        add_expr(hashes, machine, expr->operands[i]);
    }
}

static void add_exprs(Hashes *hashes, const IrMachine *machine, IrExprs exprs) {
    for (uint32_t i = 0; i < exprs.count; i++) {
        add_expr(hashes, machine, exprs.items[i]);
    }
}

/* The `when` of an `await`, with its queries. */
static void add_condition(Hashes *hashes, const IrMachine *machine, const IrHandler *handler) {
    VEC_EACH (const IrInstr, instr, handler->code.instrs) {
        if (instr->op == IR_CALL) {
            add(&hashes->words, save_name_hash(&instr->call.function->name));
            add_exprs(hashes, machine, instr->call.arguments);
        } else if (instr->op == IR_INVOKE) {
            add(&hashes->words, save_name_hash(&instr->invoke.function->name));
            add_exprs(hashes, machine, instr->invoke.arguments);
        } else if (instr->value) {
            add_expr(hashes, machine, instr->value);
        }
    }
}

/* 0 for an instruction that is no statement of the spec's. */
static char letter_of(const IrInstr *instr) {
    switch (instr->op) {
    case IR_ASSIGN: return instr->target->role == IR_VAR_DECLARED ? '=' : 0;
    case IR_POP: return instr->is_implicit ? 0 : 'p';
    case IR_CALL:
    case IR_INVOKE: return '(';
    case IR_IF: return '?';
    case IR_ELSE: return ':';
    case IR_END_IF: return ';';
    case IR_LOOP: return '{';
    case IR_END_LOOP: return '}';
    case IR_BREAK: return 'b';
    case IR_CONTINUE: return 'c';
    case IR_YIELD: return 'Y';
    case IR_WAIT_TICKS: return 'T';
    case IR_WAIT_SECONDS: return 'S';
    case IR_AWAIT: return 'A';
    case IR_STAY: return 'Z';
    case IR_PUSH: return 'P';
    case IR_GOTO: return 'g';
    case IR_THROW: return 't';
    case IR_FORK:
    case IR_LEFT: return '?'; /* each opens a block */
    case IR_LEAVE:
    case IR_ASSERT:
    case IR_ARM:
    case IR_WHILE:
    case IR_TURN:
    case IR_GUARD:
    case IR_PASS:
    case IR_END:
    case IR_RETURN: return 0;
    }
    UNREACHABLE();
}

static Hashes hash_statement(const IrMachine *machine, const IrInstr *instr) {
    Hashes hashes = {0};
    add(&hashes.shape, (unsigned char)letter_of(instr));
    if (instr->value && instr->op != IR_END_LOOP) {
        add_expr(&hashes, machine, instr->value);
    }
    if (instr->op == IR_ASSIGN) {
        add(&hashes.shape, save_name_hash(&instr->target->name));
    } else if (instr->op == IR_AWAIT) {
        add(&hashes.shape, save_name_hash(&instr->handler->event->name));
        add_condition(&hashes, machine, instr->handler);
    } else if (instr->op == IR_THROW) {
        add(&hashes.words, save_name_hash(&instr->signal->name));
    } else if (instr->op == IR_CALL) {
        add(&hashes.shape, save_name_hash(&instr->call.function->name));
        add_exprs(&hashes, machine, instr->call.arguments);
    } else if (instr->op == IR_INVOKE) {
        add(&hashes.shape, save_name_hash(&instr->invoke.function->name));
        add_exprs(&hashes, machine, instr->invoke.arguments);
    } else if (ir_has_sequence(instr->op)) {
        VEC_EACH (const IrEntry, entry, instr->sequence) {
            add(&hashes.words, save_name_hash(&entry->state->name));
            add_exprs(&hashes, machine, entry->arguments);
        }
    }
    return hashes;
}

/* A timer's words are all that its handler does. */
static Hashes hash_timer(const IrMachine *machine, const IrInstr *arm) {
    const IrHandler *timer = arm->handler;
    Hashes hashes = {0};
    add(&hashes.shape, timer->trigger == IR_AFTER_TICKS ? 'T' : 'S');
    add(&hashes.shape, timer->trait ? save_name_hash(timer->trait) : 0);
    add_expr(&hashes, machine, arm->value);
    VEC_EACH (const IrInstr, instr, timer->code.instrs) {
        if (letter_of(instr)) {
            Hashes statement = hash_statement(machine, instr);
            add(&hashes.words, statement.shape);
            add(&hashes.words, statement.words);
            add(&hashes.numbers, statement.numbers);
        }
    }
    return hashes;
}

static void append(Text *bytes, Hashes hashes) {
    save_append_item(bytes, (hashes.shape & 0xFFFF) | (hashes.words & 0xFFFFFFFF) << 16 |
                                hashes.numbers << 48);
}

/* No save of that format stands in a branch, but its statements may have moved into one. */
static void append_branches(const SaveTables *tables, const IrFork *fork, Text *body) {
    VEC_EACH (const IrState *const, branch, fork->branches) {
        t2_save_outline outline = tables->spec.states[(*branch)->index].body[0];
        text_add_bytes(body, outline.bytes, (size_t)outline.count * T2_SAVE_ITEM_SIZE);
    }
    append(body, hash_statement(tables->machine, &(IrInstr){.op = IR_END_IF}));
}

/* The head is left out of the body's, and so are the bodies in which no frame can stand. */
void save_outline_format_1(const SaveTables *tables, const IrState *state, SaveOutlines *outlines,
                           t2_save_point *points) {
    Text body = {.arena = tables->arena};
    Text timers = {.arena = tables->arena};
    for (uint32_t at = 0; at < state->body.instrs.count; at++) {
        const IrInstr *instr = &state->body.instrs.items[at];
        if (instr->op == IR_ARM) {
            append(&timers, hash_timer(tables->machine, instr));
        } else if (at >= state->head_length && state->points.count > 0 && letter_of(instr)) {
            if (ir_is_point(instr->op)) {
                points[instr->point].items[0] = (uint32_t)(body.length / T2_SAVE_ITEM_SIZE);
            }
            append(&body, hash_statement(tables->machine, instr));
            if (instr->op == IR_FORK) {
                append_branches(tables, instr->fork, &body);
            }
        }
    }
    outlines->body[0] = save_outline_of(&body, T2_SAVE_FORMAT_1_BODY);
    outlines->timers[0] = save_outline_of(&timers, T2_SAVE_FORMAT_1_TIMERS);
}
