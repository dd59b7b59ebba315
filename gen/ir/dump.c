#include "ir/dump.h"

#include "base/unreachable.h"
#include "ir/value_text.h"

#include <ctype.h>

/* Code that is nested deeper is indented no further: an `else if` is a level. */
enum { MOST_INDENT = 20 };

typedef struct Dump {
    Text *out;
    const IrMachine *machine;
} Dump;

static const char *storage_name(IrStorage storage) {
    switch (storage) {
    case IR_IN_MACHINE: return "variable";
    case IR_IN_FRAME: return "frame";
    case IR_IN_TEMPORARY: return "temporary";
    case IR_IN_CALL: return "per call";
    case IR_IN_FIELD: return "field";
    case IR_IN_CONST_FIELD: return "const field";
    case IR_IN_C_CONSTANT: return "constant of C";
    }
    UNREACHABLE();
}

static const char *role_note(IrVarRole role) {
    switch (role) {
    case IR_VAR_DECLARED: return "";
    case IR_VAR_OPERAND: return ", hidden: an operand";
    case IR_VAR_RESULT: return ", hidden: a state's result";
    case IR_VAR_CARRIED: return ", hidden: an argument that leaves a branch";
    case IR_VAR_LOADING: return ", set by a load";
    case IR_VAR_SIGNALLED: return ", hidden: a signal has ended the push";
    case IR_VAR_KEPT: return ", hidden: the await has its event";
    case IR_VAR_REPEAT_LEFT: return ", hidden: the turns left";
    case IR_VAR_FOR_END: return ", hidden: the end of a range";
    case IR_VAR_LIMITED_TURNS: return ", hidden: the turns under a limit";
    }
    UNREACHABLE();
}

static void dump_name(Dump d, const IrVar *var) {
    bool is_temporary = var->storage == IR_IN_TEMPORARY;
    text_printf(d.out, "%s%s", is_temporary ? "%" : "", var->name.text);
    if (var->state && var->state->branch_of) {
        text_printf(d.out, "#%u", (unsigned)var->state->index);
    }
    if (is_temporary || var->storage == IR_IN_FRAME || var->role == IR_VAR_CARRIED) {
        text_printf(d.out, ".%u", (unsigned)var->slot);
    }
}

static void dump_variables(Dump d, IrVars variables, const char *indent) {
    for (uint32_t i = 0; i < variables.count; i++) {
        const IrVar *var = variables.items[i];
        text_printf(d.out, "%s%s %s ", indent, storage_name(var->storage),
                    var->width ? var->width->name : var->type->name.text);
        dump_name(d, var);
        if (var->storage == IR_IN_MACHINE) {
            text_add(d.out, " = ");
            value_write_exact(d.out, d.machine, var->type, var->first);
        } else if (var->storage == IR_IN_FRAME) {
            text_printf(d.out, ", scope %u..%u", (unsigned)var->scope.from,
                        (unsigned)var->scope.to);
        }
        if (var->use) {
            text_printf(d.out, ", from %s", var->use->trait.text);
        }
        text_printf(d.out, "%s\n", role_note(var->role));
    }
}

/* Recurses as deep as the expression, which the front end caps. */
static void dump_expr(Dump d, const IrExpr *expr, bool is_operand) {
    const char *name = ir_expr_ops[expr->op].name;
    uint32_t count = ir_operand_count(expr->op);
    if (expr->op == IR_CONSTANT) {
        value_write_exact(d.out, d.machine, expr->type, expr->value);
    } else if (expr->op == IR_READ) {
        dump_name(d, expr->var);
    } else if (expr->op == IR_LOOKUP) {
        text_printf(d.out, "%s[", expr->lookup.table->name.text);
        dump_expr(d, expr->lookup.index, false);
        text_add_char(d.out, ']');
    } else if (count == 2 && !isalpha((unsigned char)name[0])) {
        text_add(d.out, is_operand ? "(" : "");
        dump_expr(d, expr->operands[0], true);
        text_printf(d.out, " %s ", name);
        dump_expr(d, expr->operands[1], true);
        text_add(d.out, is_operand ? ")" : "");
    } else {
        text_add(d.out, name);
        for (uint32_t i = 0; i < count; i++) {
            text_add(d.out, i == 0 ? "(" : ", ");
            dump_expr(d, expr->operands[i], false);
        }
        text_add(d.out, count > 0 ? ")" : "");
    }
}

static void dump_call(Dump d, const char *name, IrExprs arguments) {
    text_printf(d.out, " %s(", name);
    for (uint32_t i = 0; i < arguments.count; i++) {
        text_add(d.out, i > 0 ? ", " : "");
        dump_expr(d, arguments.items[i], false);
    }
    text_add_char(d.out, ')');
}

static void dump_sequence(Dump d, IrSequence sequence) {
    for (uint32_t i = 0; i < sequence.count; i++) {
        text_add(d.out, i > 0 ? "," : "");
        dump_call(d, sequence.items[i].state->name.text, sequence.items[i].arguments);
    }
}

static void dump_label(Dump d, const IrName *label) {
    if (label->text) {
        text_printf(d.out, " label %s", label->text);
    }
}

/* What the instruction has beside its target, its value and its jump. */
static void dump_details(Dump d, const IrInstr *instr) {
    switch (instr->op) {
    case IR_CALL: dump_call(d, instr->call.function->name.text, instr->call.arguments); break;
    case IR_INVOKE: dump_call(d, instr->invoke.function->name.text, instr->invoke.arguments); break;
    case IR_ARM: text_printf(d.out, " timer %u =", (unsigned)instr->handler->timer); break;
    case IR_LOOP: dump_label(d, &instr->loop->label); break;
    case IR_TURN:
        text_add_char(d.out, ' ');
        dump_name(d, instr->loop->limited_turns);
        text_printf(d.out, " of %d", (int)instr->loop->limit);
        break;
    case IR_AWAIT: text_printf(d.out, " %s", instr->handler->event->name.text); break;
    case IR_PUSH:
    case IR_GOTO: dump_sequence(d, instr->sequence); break;
    case IR_FORK:
        text_add(d.out, instr->fork->kind == IR_RACE ? " race" : " together");
        for (uint32_t i = 0; i < instr->fork->branches.count; i++) {
            text_printf(d.out, " #%u", (unsigned)instr->fork->branches.items[i]->index);
        }
        break;
    case IR_LEFT:
    case IR_LEAVE: text_printf(d.out, " %u", (unsigned)instr->exit); break;
    case IR_THROW: text_printf(d.out, " %s", instr->signal->name.text); break;
    case IR_ASSIGN:
    case IR_IF:
    case IR_ELSE:
    case IR_END_IF:
    case IR_WHILE:
    case IR_END_LOOP:
    case IR_BREAK:
    case IR_CONTINUE:
    case IR_YIELD:
    case IR_WAIT_TICKS:
    case IR_WAIT_SECONDS:
    case IR_STAY:
    case IR_POP:
    case IR_GUARD:
    case IR_PASS:
    case IR_ASSERT:
    case IR_RETURN:
    case IR_END: break;
    }
}

static void dump_instr(Dump d, const IrInstr *instr) {
    text_add(d.out, ir_ops[instr->op].name);
    if (instr->target) {
        text_add_char(d.out, ' ');
        dump_name(d, instr->target);
        text_add(d.out, " =");
    }
    dump_details(d, instr);
    if (instr->value) {
        text_add_char(d.out, ' ');
        dump_expr(d, instr->value, false);
    }
    if (ir_op_has(instr->op, IR_JUMPS)) {
        text_printf(d.out, " -> %u", (unsigned)instr->jump);
    }
}

/* `state` is given for its body. */
static void dump_code(Dump d, const IrCode *code, const IrState *state) {
    dump_variables(d, code->temporaries, "    ");
    int depth = 0;
    for (uint32_t at = 0; at < code->instrs.count; at++) {
        const IrInstr *instr = &code->instrs.items[at];
        depth -= instr->op == IR_ELSE || instr->op == IR_END_IF || instr->op == IR_END_LOOP;
        text_printf(d.out, "  %4u  %*s", (unsigned)at,
                    2 * (depth < MOST_INDENT ? depth : MOST_INDENT), "");
        depth += instr->op == IR_IF || instr->op == IR_LEFT || instr->op == IR_ELSE ||
                 instr->op == IR_LOOP;
        dump_instr(d, instr);
        text_printf(d.out, "  ; line %u", (unsigned)span_line(instr->span));
        if (state && ir_is_point(instr->op)) {
            text_printf(d.out, ", point %u", (unsigned)instr->point);
            dump_label(d, &state->points.items[instr->point].label);
        }
        text_add_char(d.out, '\n');
    }
}

static void dump_handler(Dump d, const IrHandler *handler) {
    text_printf(d.out, "  %s", ir_triggers[handler->trigger].name);
    if (handler->event) {
        text_printf(d.out, " %s", handler->event->name.text);
    }
    for (uint32_t i = 0; i < handler->bindings.count; i++) {
        text_add(d.out, i == 0 ? "(" : ", ");
        if (handler->bindings.items[i]) {
            dump_name(d, handler->bindings.items[i]);
        } else {
            text_add_char(d.out, '_');
        }
    }
    text_add(d.out, handler->bindings.count > 0 ? ")" : "");
    if (ir_trigger_has(handler->trigger, IR_IS_TIMER)) {
        text_printf(d.out, ", timer %u", (unsigned)handler->timer);
        dump_label(d, &handler->label);
    }
    if (handler->trait) {
        text_printf(d.out, ", from %s", handler->trait->text);
    }
    text_add_char(d.out, '\n');
    dump_code(d, &handler->code, NULL);
}

static void dump_state(Dump d, const IrState *state) {
    text_add_char(d.out, '\n');
    if (state->branch_of) {
        text_printf(d.out, "branch #%u in ", (unsigned)state->index);
    }
    text_printf(d.out, "%sstate %s%s%s\n", state->is_modal ? "modal " : "", state->name.text,
                state->result ? ", gives " : "", state->result ? state->result->name.text : "");
    dump_variables(d, state->variables, "  ");
    text_printf(d.out, "  body, parameters %u, head 0..%u\n", (unsigned)state->param_count,
                (unsigned)state->head_length);
    dump_code(d, &state->body, state);
    for (uint32_t i = 0; i < state->points.count; i++) {
        if (ir_point_instr(state, i)->op == IR_AWAIT) {
            dump_handler(d, ir_point_instr(state, i)->handler);
        }
    }
    for (uint32_t i = 0; i < state->handlers.count; i++) {
        dump_handler(d, state->handlers.items[i]);
    }
}

static void dump_table(Dump d, const IrTable *table) {
    text_printf(d.out, "  table %s %s[%s] =", table->item_type->name.text, table->name.text,
                table->index_type->name.text);
    for (uint32_t i = 0; i < table->items.count; i++) {
        text_add(d.out, i > 0 ? ", " : " ");
        value_write_exact(d.out, d.machine, table->item_type, table->items.items[i]);
    }
    text_add_char(d.out, '\n');
}

static void dump_function(Dump d, const IrFunction *function) {
    text_printf(d.out, "\nfunction %s, gives %s, parameters %u\n", function->name.text,
                function->result ? function->result->name.text : "nothing",
                (unsigned)function->param_count);
    dump_code(d, &function->code, NULL);
}

void ir_dump(Text *out, const IrMachine *machine) {
    Dump d = {out, machine};
    text_printf(out, "machine %s\n", machine->name.text);
    dump_variables(d, machine->variables, "  ");
    dump_variables(d, machine->externals, "  ");
    dump_variables(d, machine->results, "  ");
    for (uint32_t i = 0; i < machine->tables.count; i++) {
        dump_table(d, machine->tables.items[i]);
    }
    text_add(out, "  start");
    dump_sequence(d, machine->start);
    text_add_char(out, '\n');
    VEC_EACH (const IrGoal, goal, machine->goals) {
        for (uint32_t i = 0; i < goal->states.count; i++) {
            text_printf(out, i == 0 ? "  goal %s" : ", %s", goal->states.items[i]->name.text);
        }
        text_add_char(out, '\n');
    }
    for (uint32_t i = 0; i < machine->functions.count; i++) {
        dump_function(d, machine->functions.items[i]);
    }
    for (uint32_t i = 0; i < machine->states.count; i++) {
        dump_state(d, machine->states.items[i]);
    }
}
