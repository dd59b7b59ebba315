#include "diff/words.h"

#include "base/map.h"
#include "ir/walk.h"

/* What is put into a variable, or returned by a function. */
typedef struct Inflow {
    Words constants;
    Indices sources;
    bool is_open;   /* any member can come: from the game, or from a number */
    uint32_t visit; /* the last search that came by */
} Inflow;

struct WordFlows {
    Arena *arena;
    const IrMachine *machine;
    Inflow *inflows;            /* by IrVar.id, and then by IrFunction.index */
    const IrFunction *function; /* that is being walked */
    uint32_t visit;
};

bool holds_words(const IrType *type) {
    return type->kind == IR_TYPE_STRING || type->kind == IR_TYPE_ENUM;
}

static uint32_t result_of(const WordFlows *flows, const IrFunction *function) {
    return flows->machine->variable_id_count + function->index;
}

static void add_constant(WordFlows *flows, uint32_t to, IrValue value, Span span) {
    VEC_PUSH(flows->arena, flows->inflows[to].constants, (Word){(uint32_t)value.i, span});
}

/* Recurses as deep as the expression, which the front end caps. */
static void add_expr(WordFlows *flows, uint32_t to, const IrExpr *expr, Span span) {
    if (!holds_words(expr->type)) {
        return;
    }
    if (expr->op == IR_CONSTANT) {
        add_constant(flows, to, expr->value, span);
    } else if (expr->op == IR_READ) {
        VEC_PUSH(flows->arena, flows->inflows[to].sources, expr->var->id);
    } else if (expr->op == IR_SELECT) {
        add_expr(flows, to, expr->operands[1], span);
        add_expr(flows, to, expr->operands[2], span);
    } else if (expr->op == IR_LOOKUP) {
        VEC_EACH (const IrValue, item, expr->lookup.table->items) {
            add_constant(flows, to, *item, expr->lookup.table->name.span);
        }
    } else {
        flows->inflows[to].is_open = true;
    }
}

static void add_arguments(WordFlows *flows, IrVars parameters, IrExprs arguments, Span span) {
    for (uint32_t i = 0; i < arguments.count; i++) {
        add_expr(flows, parameters.items[i]->id, arguments.items[i], span);
    }
}

static void add_sequence(WordFlows *flows, IrSequence sequence) {
    VEC_EACH (const IrEntry, entry, sequence) {
        add_arguments(flows, entry->state->variables, entry->arguments, entry->span);
    }
}

static void open_all(WordFlows *flows, IrVars variables) {
    for (uint32_t i = 0; i < variables.count; i++) {
        if (variables.items[i]) {
            flows->inflows[variables.items[i]->id].is_open = true;
        }
    }
}

static void add_instr(void *self, const IrInstr *instr) {
    WordFlows *flows = self;
    if (instr->op == IR_ASSIGN) {
        add_expr(flows, instr->target->id, instr->value, instr->span);
    } else if (instr->op == IR_CALL && instr->target) {
        flows->inflows[instr->target->id].is_open = true;
    } else if (instr->op == IR_INVOKE) {
        const IrFunction *function = instr->invoke.function;
        add_arguments(flows, function->code.temporaries, instr->invoke.arguments, instr->span);
        if (instr->target) {
            VEC_PUSH(flows->arena, flows->inflows[instr->target->id].sources,
                     result_of(flows, function));
        }
    } else if (instr->op == IR_RETURN && instr->value) {
        add_expr(flows, result_of(flows, flows->function), instr->value, instr->span);
    } else if (instr->op == IR_AWAIT) {
        open_all(flows, instr->handler->bindings);
    } else if (ir_has_sequence(instr->op)) {
        add_sequence(flows, instr->sequence);
    }
}

static void add_state(WordFlows *flows, const IrState *state) {
    ir_walk_state(state, add_instr, flows);
    for (uint32_t i = 0; i < state->handlers.count; i++) {
        open_all(flows, state->handlers.items[i]->bindings);
    }
    for (uint32_t i = state->param_count; i < state->variables.count; i++) {
        const IrVar *var = state->variables.items[i];
        if (holds_words(var->type) && var->initializer.from == var->initializer.to) {
            add_constant(flows, var->id, (IrValue){0}, var->name.span);
        }
    }
}

WordFlows *word_flows_new(Arena *arena, const IrMachine *machine) {
    WordFlows *flows = ARENA_NEW(arena, WordFlows);
    flows->arena = arena;
    flows->machine = machine;
    flows->inflows =
        ARENA_ARRAY(arena, Inflow, machine->variable_id_count + machine->functions.count);
    for (uint32_t i = 0; i < machine->variables.count; i++) {
        const IrVar *var = machine->variables.items[i];
        add_constant(flows, var->id, var->first, var->name.span);
    }
    open_all(flows, machine->externals);
    add_sequence(flows, machine->start);
    for (uint32_t i = 0; i < machine->states.count; i++) {
        add_state(flows, machine->states.items[i]);
    }
    for (uint32_t i = 0; i < machine->functions.count; i++) {
        flows->function = machine->functions.items[i];
        VEC_EACH (const IrInstr, instr, flows->function->code.instrs) {
            add_instr(flows, instr);
        }
    }
    return flows;
}

static void add_word(Arena *arena, Words *words, Map *seen, const IrType *type, Word word) {
    bool is_new = false;
    map_add(arena, seen, &word.value, sizeof word.value, &is_new);
    if (is_new) {
        word.span = type->kind == IR_TYPE_ENUM ? type->members.items[word.value].span : word.span;
        VEC_PUSH(arena, *words, word);
    }
}

Words words_of(Arena *arena, WordFlows *flows, const IrVar *var) {
    Words words = {0};
    Map seen = {0};
    Indices queue = {0};
    VEC_PUSH(arena, queue, var->id);
    flows->inflows[var->id].visit = ++flows->visit;
    for (uint32_t next = 0; next < queue.count; next++) {
        const Inflow *inflow = &flows->inflows[queue.items[next]];
        VEC_EACH (const Word, word, inflow->constants) {
            add_word(arena, &words, &seen, var->type, *word);
        }
        for (uint32_t i = 0; inflow->is_open && i < var->type->members.count; i++) {
            add_word(arena, &words, &seen, var->type, (Word){.value = i});
        }
        VEC_EACH (const uint32_t, source, inflow->sources) {
            if (flows->inflows[*source].visit != flows->visit) {
                flows->inflows[*source].visit = flows->visit;
                VEC_PUSH(arena, queue, *source);
            }
        }
    }
    return words;
}
