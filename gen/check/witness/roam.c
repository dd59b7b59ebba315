#include "check/witness/roam.h"

#include "analysis/range.h"
#include "base/budget.h"
#include "base/map.h"
#include "check/witness/odd_floats.h"
#include "check/witness/script.h"
#include "check/witness/witness.h"
#include "ir/operate.h"
#include "ir/value_text.h"
#include "ir/walk.h"
#include "script/play.h"

#include <math.h>

enum {
    ROAM_BUDGET = BUDGET(8000000), /* in the units of Sim.work, or 8 bytes kept */
    STEPS_OF_CALL = 20000,
    DEEPEST_STACK = 64,
    PLAIN_VARIANTS = 10, /* of an input: all its values are 0, then 1, and so on */
    VARIANTS = 21,       /* the others draw theirs from `numbers`; the last have odd floats */
    LONGEST_WAIT = 4000, /* in ticks */
    SMALL_VALUE = 8      /* past it, only powers of two are novel */
};

/* The same call, made `count` times. */
typedef struct RoamInput {
    SimCallKind kind;
    const IrEvent *event;
    uint32_t variant, seed, count;
} RoamInput;

typedef struct RoamNode {
    SimState *state;
    uint32_t parent; /* NONE after `init` */
    RoamInput input;
} RoamNode;

typedef struct RoamQueue {
    Indices nodes;
    uint32_t next;
} RoamQueue;

typedef struct Roamer {
    Arena *arena;
    const IrMachine *machine;
    const bool *steering;
    bool wants_hang;
    Sim *sim;
    VEC(float) numbers;
    /* Of the call in hand. */
    RoamInput input;
    IrValue *fields;
    bool *was_asked;   /* by query */
    bool has_listened; /* to a query or a field */

    VEC(RoamNode) nodes;
    RoamQueue novel, others;
    Map states, features;
    Text key;
    bool has_found;
} Roamer;

/* ---- The game ---- */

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
    RoamInput input = roamer->input;
    uint32_t hash = (input.seed * 31 + input.variant) * 0x9E3779B1U + number;
    hash = (hash ^ hash >> 15) * 0x85EBCA6BU;
    hash ^= hash >> 13;
    bool is_plain = input.variant < PLAIN_VARIANTS;
    float wanted =
        is_plain ? (float)input.variant : roamer->numbers.items[hash % roamer->numbers.count];
    if (type == &ir_float) {
        uint32_t from_end = VARIANTS - 1 - input.variant;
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

static IrValue answer_of(const Roamer *roamer, const IrGameFunction *query) {
    return value_for(roamer, query->result, 2 * query->index + 1000);
}

static IrValue field_of(const Roamer *roamer, const IrVar *field) {
    IrValue value = value_for(roamer, field->type, 2 * field->slot + 1001);
    bool fits = !field->width || (value.i >= field->width->least && value.i <= field->width->most &&
                                  (field->width->is_signed || value.i >= 0));
    return fits && roamer->steering[field->id] ? value : (IrValue){0};
}

static IrValue call_game(void *self, const IrGameFunction *function, const IrValue *arguments) {
    (void)arguments;
    Roamer *roamer = self;
    roamer->was_asked[function->index] = function->result != NULL;
    roamer->has_listened |= function->result != NULL;
    return function->result ? answer_of(roamer, function) : (IrValue){0};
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
}

static float dt_of(RoamInput input) {
    return input.variant == PLAIN_VARIANTS ? 60.0F : USUAL_DT;
}

static void make_call(Roamer *roamer, RoamInput input) {
    roamer->input = input;
    VEC_EACH (const IrVar *const, field, roamer->machine->externals) {
        roamer->fields[(*field)->slot] = field_of(roamer, *field);
    }
    Arena scratch = arena_scratch(roamer->arena);
    uint32_t count = input.event ? input.event->params.count : 0;
    IrValue *arguments = count > 0 ? ARENA_ARRAY(&scratch, IrValue, count) : NULL;
    for (uint32_t i = 0; i < count; i++) {
        arguments[i] = value_for(roamer, input.event->params.items[i].type, i);
    }
    roamer->has_listened = count > 0;
    sim_call(roamer->sim, &(SimCall){input.kind, dt_of(input), input.event, arguments});
    arena_free(&scratch);
}

/* ---- The search ---- */

static uint32_t place_of(const SimStack *stack) {
    uint32_t place = 0;
    VEC_EACH (const SimFrame, frame, stack->frames) {
        place = (place * 0x01000193U + frame->state->index) * 0x9E3779B1U + frame->at;
    }
    for (uint32_t i = 0; i < stack->branch_count; i++) {
        place = place * 0x01000193U + place_of(stack->branches.items[i]);
    }
    return place;
}

static bool add_feature(Roamer *roamer, uint32_t place, const IrVar *var, IrValue value) {
    int exponent = 0;
    float number = !var ? 0 : var->type == &ir_float ? value.f : (float)value.i;
    (void)frexpf(isfinite(number) ? number : 1e30F, &exponent);
    int32_t level = fabsf(number) <= SMALL_VALUE ? (int32_t)number
                    : number < 0                 ? -SMALL_VALUE - exponent
                                                 : SMALL_VALUE + exponent;
    uint32_t key[] = {place, var ? var->id : NONE, (uint32_t)level};
    bool is_new = false;
    map_add(roamer->arena, &roamer->features, key, sizeof key, &is_new);
    roamer->sim->work += 2;
    return is_new;
}

static bool add_features(Roamer *roamer, uint32_t place, IrVars vars, const IrValue *values) {
    bool is_new = false;
    for (uint32_t i = 0; i < vars.count; i++) {
        is_new |= roamer->steering[vars.items[i]->id] &&
                  add_feature(roamer, place, vars.items[i], values[i]);
    }
    return is_new;
}

static bool is_novel(Roamer *roamer) {
    const SimState *state = &roamer->sim->state;
    uint32_t place = place_of(&state->stack);
    bool is_new = add_feature(roamer, place, NULL, (IrValue){0});
    is_new |= add_features(roamer, place, roamer->machine->variables, state->variables.items);
    VEC_EACH (const SimFrame, frame, state->stack.frames) {
        is_new |= frame->state->variables.count > 0 &&
                  add_features(roamer, place, frame->state->variables,
                               &state->stack.values.items[frame->values_at]);
    }
    return is_new;
}

static bool can_go_on(const Sim *sim) {
    return !sim->halt && sim->state.fault == T2_OK && sim->state.stack.frames.count > 0;
}

/* Keeps what the last call has come to. */
static void add_node(Roamer *roamer, uint32_t parent, RoamInput input) {
    Sim *sim = roamer->sim;
    roamer->has_found =
        roamer->wants_hang ? sim->halt == SIM_HALT_REPEAT : sim->limit == SIM_LIMIT_ASSERTION;
    bool is_new = false;
    if (can_go_on(sim)) {
        text_truncate(&roamer->key, 0);
        sim_state_write_key(&roamer->key, roamer->machine, &sim->state, roamer->steering);
        map_add(roamer->arena, &roamer->states, roamer->key.bytes, roamer->key.length, &is_new);
        sim->work += 8 + roamer->key.length / 8 + 2 * (uint64_t)sim->state.stack.frames.count;
    }
    RoamNode node = {NULL, parent, input};
    if (is_new) {
        node.state = ARENA_NEW(roamer->arena, SimState);
        sim_state_copy(roamer->arena, node.state, &sim->state);
        RoamQueue *queue = is_novel(roamer) ? &roamer->novel : &roamer->others;
        VEC_PUSH(roamer->arena, queue->nodes, roamer->nodes.count);
        sim->work += 100 + 16 * (uint64_t)sim->state.stack.frames.count;
    }
    if (is_new || roamer->has_found) {
        VEC_PUSH(roamer->arena, roamer->nodes, node);
    }
}

static bool goes_on(const Roamer *roamer) {
    return !roamer->has_found && roamer->sim->work < ROAM_BUDGET;
}

static void go_back_to(Roamer *roamer, uint32_t node) {
    if (node != NONE) {
        sim_state_copy(roamer->arena, &roamer->sim->state, roamer->nodes.items[node].state);
        roamer->sim->work += 4 + roamer->machine->variables.count / 8;
    }
}

/* Other variants are tried only if the call has looked at what they change. */
static void try_input(Roamer *roamer, uint32_t from, SimCallKind kind, const IrEvent *event) {
    for (RoamInput input = {kind, event, 0, from, 1}; input.variant < VARIANTS && goes_on(roamer);
         input.variant++) {
        go_back_to(roamer, from);
        make_call(roamer, input);
        add_node(roamer, from, input);
        if (input.variant == 0 && !roamer->has_listened) {
            input.variant = kind == SIM_TICK ? PLAIN_VARIANTS - 1 : VARIANTS;
        } else if (input.variant == PLAIN_VARIANTS && !roamer->has_listened) {
            return;
        }
    }
}

/* Ticks until the machine stands somewhere else. */
static void try_waiting(Roamer *roamer, uint32_t from) {
    go_back_to(roamer, from);
    const SimStack *stack = &roamer->sim->state.stack;
    uint32_t place = place_of(stack);
    bool counts = stack->timers.count > 0 || stack->branch_count > 0 ||
                  VEC_LAST(stack->frames).wait.ticks > 0;
    RoamInput input = {SIM_TICK, NULL, 0, from, 0};
    while (counts && input.count < LONGEST_WAIT && place_of(stack) == place &&
           (input.count == 0 || can_go_on(roamer->sim))) {
        make_call(roamer, input);
        input.count++;
    }
    if (counts) {
        add_node(roamer, from, input);
    }
}

static void search(Roamer *roamer) {
    try_input(roamer, NONE, SIM_INIT, NULL);
    while (goes_on(roamer)) {
        bool is_any_novel = roamer->novel.next < roamer->novel.nodes.count;
        RoamQueue *queue = is_any_novel ? &roamer->novel : &roamer->others;
        if (queue->next == queue->nodes.count) {
            return;
        }
        uint32_t node = queue->nodes.items[queue->next++];
        VEC_EACH (const IrEvent *const, event, roamer->machine->events) {
            try_input(roamer, node, SIM_SEND, *event);
        }
        try_input(roamer, node, SIM_TICK, NULL);
        if (is_any_novel && goes_on(roamer)) {
            try_waiting(roamer, node);
        }
    }
}

/* ---- The script ---- */

typedef struct RoamScript {
    Arena *arena;
    WitnessLines lines;
    IrValue *fields, *answers; /* as the lines so far leave them */
} RoamScript;

static void write_setting(const Roamer *roamer, RoamScript *script, const char *verb, IrName name,
                          const IrType *type, IrValue value) {
    Text line = {.arena = script->arena};
    text_printf(&line, "%s %s = ", verb, name.text);
    value_write_exact(&line, roamer->machine, type, value);
    VEC_PUSH(script->arena, script->lines, text_string(&line));
}

static const char *spell_input(const Roamer *roamer, Arena *arena, RoamInput input) {
    Text line = {.arena = arena};
    text_add(&line, input.kind == SIM_INIT ? "init" : input.event ? "send " : "tick");
    if (input.count > 1) {
        text_printf(&line, " %u", (unsigned)input.count);
    }
    if (input.kind == SIM_TICK && dt_of(input) != USUAL_DT) {
        text_printf(&line, " dt %g", (double)dt_of(input));
    }
    text_add(&line, input.event ? input.event->name.text : "");
    for (uint32_t i = 0; input.event && i < input.event->params.count; i++) {
        const IrType *type = input.event->params.items[i].type;
        text_add(&line, i == 0 ? "(" : ", ");
        value_write_exact(&line, roamer->machine, type, value_for(roamer, type, i));
        text_add(&line, i + 1 == input.event->params.count ? ")" : "");
    }
    return text_string(&line);
}

/* Makes the node's calls again, to see which queries they ask. */
static void write_input(Roamer *roamer, RoamScript *script, const RoamNode *node) {
    go_back_to(roamer, node->parent);
    VEC_EACH (const IrGameFunction *const, function, roamer->machine->game_functions) {
        roamer->was_asked[(*function)->index] = false;
    }
    for (uint32_t i = 0; i < node->input.count; i++) {
        make_call(roamer, node->input);
    }
    VEC_EACH (const IrVar *const, field, roamer->machine->externals) {
        IrValue value = field_of(roamer, *field);
        if (roamer->steering[(*field)->id] && value.i != script->fields[(*field)->slot].i) {
            write_setting(roamer, script, "set", (*field)->name, (*field)->type, value);
        }
        script->fields[(*field)->slot] = roamer->fields[(*field)->slot];
    }
    VEC_EACH (const IrGameFunction *const, query, roamer->machine->game_functions) {
        IrValue *standing = &script->answers[(*query)->index];
        if (roamer->was_asked[(*query)->index] && answer_of(roamer, *query).i != standing->i) {
            *standing = answer_of(roamer, *query);
            write_setting(roamer, script, "answer", (*query)->name, (*query)->result, *standing);
        }
    }
    VEC_PUSH(script->arena, script->lines, spell_input(roamer, script->arena, node->input));
}

static WitnessScript write_script(Roamer *roamer, Arena *arena) {
    Indices way = {0};
    for (uint32_t node = roamer->nodes.count - 1; node != NONE;
         node = roamer->nodes.items[node].parent) {
        VEC_PUSH(roamer->arena, way, node);
    }
    RoamScript script = {
        .arena = arena,
        .fields = ARENA_ARRAY(roamer->arena, IrValue, roamer->machine->externals.count),
        .answers = ARENA_ARRAY(roamer->arena, IrValue, roamer->machine->game_functions.count)};
    for (uint32_t i = way.count; i-- > 0;) {
        write_input(roamer, &script, &roamer->nodes.items[way.items[i]]);
    }
    return script_of_commands(arena, script.lines, roamer->wants_hang);
}

/* Its text is NULL if nothing is found. With `halted` it looks for a hang, and leaves there the
 * machine that hangs. */
static WitnessScript roam(Arena *arena, const IrMachine *machine, const bool *steering,
                          SimState *halted) {
    static const float numbers[] = {0, 1, -1, 0.5F, 100, -100};
    Arena scratch = arena_scratch(arena);
    Roamer roamer = {.arena = &scratch,
                     .machine = machine,
                     .steering = steering,
                     .wants_hang = halted != NULL,
                     .fields = ARENA_ARRAY(&scratch, IrValue, machine->externals.count),
                     .was_asked = ARENA_ARRAY(&scratch, bool, machine->game_functions.count),
                     .key = {.arena = &scratch}};
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        VEC_PUSH(&scratch, roamer.numbers, numbers[i]);
    }
    ir_walk(machine, add_tested_numbers, &roamer);
    roamer.sim = sim_new(&scratch, machine,
                         (SimGame){&roamer, call_game, read_field, write_field, write_key});
    roamer.sim->steering = steering;
    roamer.sim->step_budget = STEPS_OF_CALL;
    roamer.sim->capacity = DEEPEST_STACK;
    search(&roamer);
    WitnessScript script = roamer.has_found ? write_script(&roamer, arena) : (WitnessScript){0};
    if (halted && roamer.has_found) {
        sim_state_copy(arena, halted, &roamer.sim->state);
    }
    arena_free(&scratch);
    return script;
}

static Finding with_witness(Finding finding, WitnessScript script) {
    finding.witness = script.text;
    finding.lead_in.items = script.lead_in.items;
    finding.lead_in.count = script.lead_in.count;
    return finding;
}

Finding roam_to_hang(Arena *arena, const IrMachine *machine, const bool *steering,
                     Findings cycles) {
    SimState halted = {0};
    WitnessScript script = roam(arena, machine, steering, &halted);
    if (!script.text) {
        return (Finding){0};
    }
    PlayResult played = play_text(arena, machine, script.text, (PlayOptions){.steering = steering});
    VEC_EACH (const Finding, cycle, cycles) {
        if (played.ending == PLAY_HANG_REPEAT && cycle->kind == FINDING_ENDLESS_LOOP &&
            witness_went_round(cycle->cycle, played.cycle)) {
            OddFloat odd = odd_float_of_state(cycle->cycle, machine, &halted);
            return with_witness(
                (Finding){.kind = cycle->kind, .cycle = cycle->cycle, .odd_float = odd}, script);
        }
    }
    return (Finding){0};
}

Finding roam_to_assertion(Arena *arena, const IrMachine *machine, const bool *steering) {
    WitnessScript script = roam(arena, machine, steering, NULL);
    if (!script.text) {
        return (Finding){0};
    }
    PlayResult played = play_text(arena, machine, script.text, (PlayOptions){.steering = steering});
    return played.ending == PLAY_FINE && played.has_broken_assertion
               ? with_witness((Finding){.kind = FINDING_ASSERTION, .assertion = played.assertion},
                              script)
               : (Finding){0};
}
