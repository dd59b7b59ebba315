#include "save/strings.h"

#include "save/names.h"

typedef struct StringUses {
    Arena *arena;
    VEC(t2_save_pair) roles; /* each use's role, and its index in `strings` */
    Indices strings;
} StringUses;

/* Recurses as deep as the expression, which the front end caps. */
static void add_value(StringUses *uses, uint64_t role, const IrExpr *value) {
    if (value->type != &ir_string) {
        return;
    }
    if (value->op == IR_CONSTANT) {
        VEC_PUSH(uses->arena, uses->roles, (t2_save_pair){(uint32_t)role, uses->strings.count});
        VEC_PUSH(uses->arena, uses->strings, (uint32_t)value->value.i);
    } else if (value->op == IR_SELECT) {
        add_value(uses, role, value->operands[1]);
        add_value(uses, role, value->operands[2]);
    }
}

static void add_arguments(StringUses *uses, uint64_t callee, IrVars parameters, IrExprs arguments) {
    for (uint32_t i = 0; i < arguments.count; i++) {
        add_value(uses, save_combine(callee, save_name_hash(&parameters.items[i]->name)),
                  arguments.items[i]);
    }
}

static void add_sequence(StringUses *uses, uint64_t home, IrSequence sequence) {
    VEC_EACH (const IrEntry, entry, sequence) {
        add_arguments(uses, save_combine(home, save_name_hash(&entry->state->name)),
                      entry->state->variables, entry->arguments);
    }
}

static void add_code(StringUses *uses, uint64_t home, const IrCode *code) {
    VEC_EACH (const IrInstr, instr, code->instrs) {
        if (instr->op == IR_ASSIGN) {
            add_value(uses, save_combine(home, save_name_hash(&instr->target->name)), instr->value);
        } else if (instr->op == IR_INVOKE) {
            const IrFunction *function = instr->invoke.function;
            add_arguments(uses, save_combine(home, save_name_hash(&function->name)),
                          function->code.temporaries, instr->invoke.arguments);
        } else if (instr->op == IR_RETURN && instr->value) {
            add_value(uses, home, instr->value);
        } else if (ir_has_sequence(instr->op)) {
            add_sequence(uses, home, instr->sequence);
        }
    }
}

static void add_machine(StringUses *uses, const IrMachine *machine) {
    for (uint32_t i = 0; i < machine->variables.count; i++) {
        const IrVar *var = machine->variables.items[i];
        IrExpr first = {.op = IR_CONSTANT, .type = var->type, .value = var->first};
        add_value(uses, save_name_hash(&var->name), &first);
    }
    for (uint32_t i = 0; i < machine->tables.count; i++) {
        const IrTable *table = machine->tables.items[i];
        VEC_EACH (const IrValue, value, table->items) {
            IrExpr item = {.op = IR_CONSTANT, .type = table->item_type, .value = *value};
            add_value(uses, save_name_hash(&table->name), &item);
        }
    }
    for (uint32_t i = 0; i < machine->functions.count; i++) {
        const IrFunction *function = machine->functions.items[i];
        add_code(uses, save_combine('(', save_name_hash(&function->name)), &function->code);
    }
    add_sequence(uses, 0, machine->start);
    for (uint32_t i = 0; i < machine->states.count; i++) {
        const IrState *state = machine->states.items[i];
        uint64_t home = save_name_hash(&state->name);
        add_code(uses, home, &state->body);
        for (uint32_t j = 0; j < state->handlers.count; j++) {
            const IrHandler *handler = state->handlers.items[j];
            uint64_t trigger = handler->event ? save_name_hash(&handler->event->name) : 0;
            add_code(uses, save_combine(home, trigger), &handler->code);
        }
    }
}

/* `role` holds the `size` uses of one role. */
static void leave_clues(t2_save_string *strings, const t2_save_pair *role, uint32_t size) {
    for (uint32_t rank = 0; rank < size; rank++) {
        uint32_t *clues = strings[role[rank].index].clues;
        if (clues[T2_SAVE_USES]++ == 0) {
            clues[T2_SAVE_ROLE] = role[rank].hash;
            clues[T2_SAVE_RANK] = rank;
            clues[T2_SAVE_ROLE_SIZE] = size <= T2_SAVE_MAX_SIFTED ? size : 0;
        }
    }
}

void save_list_strings(Arena *arena, const IrMachine *machine, t2_save_spec *spec) {
    t2_save_string *strings = ARENA_ARRAY(arena, t2_save_string, machine->strings.count);
    for (uint32_t i = 0; i < machine->strings.count; i++) {
        strings[i].text = machine->strings.items[i];
        strings[i].hash = save_text_hash(strings[i].text);
    }
    StringUses uses = {.arena = arena};
    add_machine(&uses, machine);
    save_sort_pairs(uses.roles.items, uses.roles.count);
    VEC_EACH (t2_save_pair, use, uses.roles) {
        use->index = uses.strings.items[use->index];
    }
    for (uint32_t first = 0, end = 0; first < uses.roles.count; first = end) {
        while (end < uses.roles.count &&
               uses.roles.items[end].hash == uses.roles.items[first].hash) {
            end++;
        }
        leave_clues(strings, &uses.roles.items[first], end - first);
    }
    spec->strings = strings;
    spec->string_count = machine->strings.count;
    spec->uses = uses.roles.items;
    spec->use_count = uses.roles.count;
}
