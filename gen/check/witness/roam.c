#include "check/witness/roam.h"

#include "base/budget.h"
#include "check/witness/odd_floats.h"
#include "check/witness/roamer.h"
#include "check/witness/witness.h"
#include "script/play.h"

#include <math.h>

enum {
    ROAM_BUDGET = BUDGET(8000000), /* in the units of Sim.work, or 8 bytes kept */
    LONGEST_WAIT = 4000,           /* in ticks */
    LONGEST_ROUND = 8,             /* in inputs */
    SMALL_VALUE = 8                /* past it, only powers of two are novel */
};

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

static uint32_t depth_at(const Roamer *roamer, uint32_t node) {
    return sim_stack_depth(&roamer->nodes.items[node].state->stack);
}

/* Whether the round, whose last input comes first, raises the stack each time until it is full. */
static bool fills_stack(Roamer *roamer, const RoamInput *round, uint32_t size) {
    Sim *sim = roamer->sim;
    for (uint32_t depth = 0; can_go_on(sim) && sim_stack_depth(&sim->state.stack) > depth;) {
        depth = sim_stack_depth(&sim->state.stack);
        for (uint32_t i = size; i-- > 0;) {
            for (uint32_t turn = 0; turn < round[i].count && can_go_on(sim); turn++) {
                roamer_call(roamer, round[i]);
            }
        }
    }
    return sim->halt == SIM_HALT_CAPACITY;
}

/* If the last node's input has raised the stack, tries the few before it as a round. */
static void look_for_round(Roamer *roamer) {
    const uint32_t last = roamer->nodes.count - 1;
    RoamInput round[LONGEST_ROUND];
    uint32_t size = 0;
    for (const RoamNode *node = &roamer->nodes.items[last];
         size < LONGEST_ROUND && node->parent != NONE && !roamer->has_found;
         node = &roamer->nodes.items[node->parent]) {
        round[size++] = node->input;
        if (depth_at(roamer, node->parent) < depth_at(roamer, last)) {
            roamer_go_back_to(roamer, last);
            roamer->has_found = fills_stack(roamer, round, size);
            roamer->round_size = size;
        } else if (size == 1) {
            return;
        }
    }
}

/* Keeps what the last call has come to. */
static void add_node(Roamer *roamer, uint32_t parent, RoamInput input) {
    Sim *sim = roamer->sim;
    roamer->has_found = (roamer->aim == ROAM_TO_HANG && sim->halt == SIM_HALT_REPEAT) ||
                        (roamer->aim == ROAM_TO_ASSERTION && sim->limit == SIM_LIMIT_ASSERTION);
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
    if (is_new && roamer->aim == ROAM_TO_GROWTH) {
        bool has_listened = roamer->has_listened;
        look_for_round(roamer);
        roamer->has_listened = has_listened;
    }
}

static bool goes_on(const Roamer *roamer) {
    return !roamer->has_found && roamer->sim->work < ROAM_BUDGET;
}

/* Other variants are tried only if the call has looked at what they change. */
static void try_input(Roamer *roamer, uint32_t from, SimCallKind kind, const IrEvent *event) {
    for (RoamInput input = {kind, event, 0, from, 1}; input.variant < VARIANTS && goes_on(roamer);
         input.variant++) {
        roamer_go_back_to(roamer, from);
        roamer_call(roamer, input);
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
    roamer_go_back_to(roamer, from);
    const SimStack *stack = &roamer->sim->state.stack;
    uint32_t place = place_of(stack);
    bool counts = stack->timers.count > 0 || stack->branch_count > 0 ||
                  VEC_LAST(stack->frames).wait.ticks > 0;
    RoamInput input = {SIM_TICK, NULL, 0, from, 0};
    while (counts && input.count < LONGEST_WAIT && place_of(stack) == place &&
           (input.count == 0 || can_go_on(roamer->sim))) {
        roamer_call(roamer, input);
        input.count++;
    }
    if (counts) {
        add_node(roamer, from, input);
    }
}

static void try_inputs(Roamer *roamer, uint32_t node) {
    VEC_EACH (const IrEvent *const, event, roamer->machine->events) {
        try_input(roamer, node, SIM_SEND, *event);
    }
    try_input(roamer, node, SIM_TICK, NULL);
}

/* Growth may begin only on top of a pile, so the search first goes straight up. */
static void climb(Roamer *roamer) {
    for (uint32_t seen = 0; seen < roamer->nodes.count && goes_on(roamer);) {
        uint32_t highest = seen;
        for (; seen < roamer->nodes.count; seen++) {
            highest = depth_at(roamer, seen) > depth_at(roamer, highest) ? seen : highest;
        }
        uint32_t parent = roamer->nodes.items[highest].parent;
        if (parent != NONE && depth_at(roamer, highest) < depth_at(roamer, parent)) {
            return;
        }
        try_inputs(roamer, highest);
        if (roamer->sim->work > ROAM_BUDGET / 4) {
            return;
        }
    }
}

static void search(Roamer *roamer) {
    try_input(roamer, NONE, SIM_INIT, NULL);
    if (roamer->aim == ROAM_TO_GROWTH) {
        climb(roamer);
    }
    while (goes_on(roamer)) {
        bool is_any_novel = roamer->novel.next < roamer->novel.nodes.count;
        RoamQueue *queue = is_any_novel ? &roamer->novel : &roamer->others;
        if (queue->next == queue->nodes.count) {
            return;
        }
        uint32_t node = queue->nodes.items[queue->next++];
        try_inputs(roamer, node);
        if (is_any_novel && goes_on(roamer)) {
            try_waiting(roamer, node);
        }
    }
}

/* ---- Findings ---- */

/* Its text is NULL if nothing is found. `last`, if given, gets the floats as they then are. */
static WitnessScript roam(Arena *arena, const IrMachine *machine, const bool *steering, RoamAim aim,
                          HaltedFloats *last) {
    Arena scratch = arena_scratch(arena);
    Roamer roamer = {.arena = &scratch,
                     .machine = machine,
                     .steering = steering,
                     .aim = aim,
                     .key = {.arena = &scratch}};
    roamer_set_up(&roamer);
    search(&roamer);
    WitnessScript script =
        roamer.has_found ? roamer_write_script(&roamer, arena) : (WitnessScript){0};
    if (last && roamer.has_found) {
        *last = odd_floats_capture(arena, roamer.sim, roamer.fields);
    }
    arena_free(&scratch);
    return script;
}

static Finding with_witness(Finding finding, WitnessScript script) {
    finding.witness = script.text;
    finding.lead_in.items = script.lead_in.items;
    finding.lead_in.count = script.lead_in.count;
    finding.round.items = script.round.items;
    finding.round.count = script.round.count;
    return finding;
}

Finding roam_to_hang(Arena *arena, const IrMachine *machine, const bool *steering,
                     Findings cycles) {
    HaltedFloats halted = {0};
    WitnessScript script = roam(arena, machine, steering, ROAM_TO_HANG, &halted);
    if (!script.text) {
        return (Finding){0};
    }
    PlayResult played = play_text(arena, machine, script.text, (PlayOptions){.steering = steering});
    VEC_EACH (const Finding, cycle, cycles) {
        if (played.ending == PLAY_HANG_REPEAT && cycle->kind == FINDING_ENDLESS_LOOP &&
            witness_went_round(cycle->cycle, played.cycle)) {
            OddFloats odd = odd_floats_of_halt(arena, cycle->cycle, halted);
            return with_witness(
                (Finding){.kind = cycle->kind, .cycle = cycle->cycle, .odd_floats = odd}, script);
        }
    }
    return (Finding){0};
}

Finding roam_to_growth(Arena *arena, const IrMachine *machine, const bool *steering,
                       Findings cycles) {
    IrMachine unlimited = *machine; /* see begin_attempt */
    unlimited.depth_limit.value = 0;
    WitnessScript script = roam(arena, &unlimited, steering, ROAM_TO_GROWTH, NULL);
    if (!script.text) {
        return (Finding){0};
    }
    PlayResult played =
        play_text(arena, &unlimited, script.text, (PlayOptions){.steering = steering});
    if (played.ending != PLAY_OUTGROWN) {
        return (Finding){0};
    }
    Finding finding = {.kind = FINDING_GROWTH, .was_roamed = true};
    VEC_EACH (const Finding, cycle, cycles) {
        if (finding.cycle.count == 0 && witness_took_every_transfer(cycle->cycle, played.cycle)) {
            finding.cycle = cycle->cycle;
        }
    }
    VEC_EACH (const char *, stack, played.round_stacks) {
        VEC_PUSH(arena, finding.stacks, *stack);
    }
    return with_witness(finding, script);
}

Finding roam_to_assertion(Arena *arena, const IrMachine *machine, const bool *steering) {
    WitnessScript script = roam(arena, machine, steering, ROAM_TO_ASSERTION, NULL);
    if (!script.text) {
        return (Finding){0};
    }
    PlayResult played = play_text(arena, machine, script.text, (PlayOptions){.steering = steering});
    return played.ending == PLAY_FINE && played.has_broken_assertion
               ? with_witness((Finding){.kind = FINDING_ASSERTION, .assertion = played.assertion},
                              script)
               : (Finding){0};
}
