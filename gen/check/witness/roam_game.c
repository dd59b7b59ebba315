#include "analysis/range.h"
#include "check/finding.h"
#include "check/witness/roamer.h"
#include "ir/operate.h"
#include "ir/walk.h"
#include "script/play.h"

#include <math.h>
#include <string.h>

enum { STEPS_OF_CALL = 20000, DEEPEST_STACK = 64 };

static void add_numbers(void *self, const IrExpr *expr) {
    Roamer *roamer = self;
    if (expr->op == IR_CONSTANT && (expr->type == &ir_int || expr->type == &ir_float)) {
        for (int step = -1; step <= 1; step++) {
            float number = expr->type == &ir_int ? (float)expr->value.i : expr->value.f;
            VEC_PUSH(roamer->arena, roamer->numbers, number + (float)step);
        }
    }
    for (uint32_t i = 0; i < ir_operand_count(expr->op); i++) {
        add_numbers(self, expr->operands[i]);
    }
}

static void add_tested_numbers(void *self, const IrInstr *instr) {
    if (finding_op_is_test(instr->op) || instr->op == IR_ASSERT) {
        add_numbers(self, instr->value);
    }
}

/* The value that an input gives to the event's value, the query or the field with this number. */
static IrValue value_for(const Roamer *roamer, const IrType *type, uint32_t number) {
    static const float odd_floats[] = {NAN, -INFINITY, INFINITY, 1e30F};
    /* Rounding swallows these: a little below 0, plus 360, is 360. */
    static const float tiny_floats[] = {-1e-9F, 1e-9F};
    RoamInput input = roamer->input;
    uint32_t hash = (input.seed * 31 + input.variant) * 0x9E3779B1U + number;
    hash = (hash ^ hash >> 15) * 0x85EBCA6BU;
    hash ^= hash >> 13;
    bool is_plain = input.variant < PLAIN_VARIANTS;
    float wanted =
        is_plain ? (float)input.variant : roamer->numbers.items[hash % roamer->numbers.count];
    if (type == &ir_float) {
        uint32_t from_end = VARIANTS - 1 - input.variant;
        size_t tiny = from_end - COUNT_OF(odd_floats);
        if (roamer->aim == ROAM_TO_ASSERTION && tiny < COUNT_OF(tiny_floats)) {
            return (IrValue){.f = tiny_floats[tiny]};
        }
        return (IrValue){.f = from_end < COUNT_OF(odd_floats) ? odd_floats[from_end] : wanted};
    }
    ValueRange all = range_of_type(type);
    if (type == &ir_bool || type->kind == IR_TYPE_ENUM) {
        return (IrValue){
            .i = (int32_t)((is_plain ? input.variant : hash) % ((uint32_t)all.high + 1))};
    }
    IrValue exact = {.f = wanted};
    return type == &ir_int ? ir_operate(IR_TO_INT, &ir_float, exact, exact) : (IrValue){0};
}

IrValue roamer_argument(const Roamer *roamer, uint32_t index) {
    return value_for(roamer, roamer->input.event->params.items[index].type, index);
}

IrValue roamer_answer(const Roamer *roamer, const IrGameFunction *query, uint32_t turn) {
    /* Many branches can ask one query, and it may take just one of them to go another way. */
    bool is_like_first =
        roamer->input.variant % 4 == 1 && turn != 1 + roamer->input.seed % (VARIED_ANSWERS - 2);
    return value_for(roamer, query->result,
                     2 * query->index + 1000 + (is_like_first ? 0 : turn << 20));
}

IrValue roamer_field(const Roamer *roamer, const IrVar *field) {
    IrValue value = value_for(roamer, field->type, 2 * field->slot + 1001);
    bool fits = !field->width || (value.i >= field->width->least && value.i <= field->width->most &&
                                  (field->width->is_signed || value.i >= 0));
    return fits && roamer->steering[field->id] ? value : (IrValue){0};
}

static IrValue call_game(void *self, const IrGameFunction *function, const IrValue *arguments) {
    (void)arguments;
    Roamer *roamer = self;
    if (!function->result) {
        return (IrValue){0};
    }
    uint32_t variant = roamer->input.variant;
    uint32_t most = variant > PLAIN_VARIANTS && variant % 2 == 1 ? VARIED_ANSWERS : 1;
    uint32_t *count = &roamer->answer_counts[function->index];
    *count += *count < most;
    roamer->has_listened = true;
    return roamer_answer(roamer, function, *count - 1);
}

static IrValue read_field(void *self, const IrVar *field) {
    Roamer *roamer = self;
    roamer->has_listened |= roamer->steering[field->id];
    return roamer->fields[field->slot];
}

static void write_field(void *self, const IrVar *field, IrValue value) {
    ((Roamer *)self)->fields[field->slot] = value;
}

static void write_key(void *self, Text *key) {
    const Roamer *roamer = self;
    sim_write_values_key(key, roamer->machine->externals, roamer->fields, roamer->steering);
    text_add_bytes(key, roamer->answer_counts,
                   roamer->machine->game_functions.count * sizeof *roamer->answer_counts);
}

float roam_dt(RoamInput input) {
    return input.variant == PLAIN_VARIANTS ? 60.0F : USUAL_DT;
}

void roamer_call(Roamer *roamer, RoamInput input) {
    roamer->input = input;
    memset(roamer->answer_counts, 0,
           roamer->machine->game_functions.count * sizeof *roamer->answer_counts);
    VEC_EACH (const IrVar *const, field, roamer->machine->externals) {
        roamer->fields[(*field)->slot] = roamer_field(roamer, *field);
    }
    Arena scratch = arena_scratch(roamer->arena);
    uint32_t count = input.event ? input.event->params.count : 0;
    IrValue *arguments = count > 0 ? ARENA_ARRAY(&scratch, IrValue, count) : NULL;
    for (uint32_t i = 0; i < count; i++) {
        arguments[i] = roamer_argument(roamer, i);
    }
    roamer->has_listened = count > 0;
    sim_call(roamer->sim, &(SimCall){input.kind, roam_dt(input), input.event, arguments});
    arena_free(&scratch);
}

void roamer_go_back_to(Roamer *roamer, uint32_t node) {
    if (node != NONE) {
        sim_state_copy(roamer->arena, &roamer->sim->state, roamer->nodes.items[node].state);
        roamer->sim->work += 4 + roamer->machine->variables.count / 8;
    }
}

void roamer_set_up(Roamer *roamer) {
    static const float numbers[] = {0, 1, -1, 0.5F, 100, -100};
    const IrMachine *machine = roamer->machine;
    roamer->fields = ARENA_ARRAY(roamer->arena, IrValue, machine->externals.count);
    roamer->answer_counts = ARENA_ARRAY(roamer->arena, uint32_t, machine->game_functions.count + 1);
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        VEC_PUSH(roamer->arena, roamer->numbers, numbers[i]);
    }
    ir_walk(machine, add_tested_numbers, roamer);
    roamer->sim = sim_new(roamer->arena, machine,
                          (SimGame){roamer, call_game, read_field, write_field, write_key});
    roamer->sim->steering = roamer->steering;
    roamer->sim->step_budget = STEPS_OF_CALL;
    roamer->sim->capacity = DEEPEST_STACK;
}
