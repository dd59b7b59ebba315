/* Random changes to the stack. Going to a later state needs no care. A way back needs a wait or a
 * guard, and so does an interrupt. */
#include "base/unreachable.h"
#include "soak/generate/generator.h"

/* Mostly `first`, which may be state_count. */
static uint32_t state_from(Generator *g, uint32_t first) {
    if (first == g->state_count || chance(g, 40)) {
        return first;
    }
    return random_between(&g->random, first, g->state_count - 1);
}

/* The first state of that layer or a later one, or state_count. */
static uint32_t layer_start(const Generator *g, uint32_t layer) {
    uint32_t state = 0;
    while (state < g->state_count && g->states[state].layer < layer) {
        state++;
    }
    return state;
}

uint32_t later_state(Generator *g) {
    return state_from(g, layer_start(g, g->states[g->state].layer + 1));
}

/* Perhaps the current state itself. */
static uint32_t neighbour(Generator *g) {
    uint32_t layer = g->states[g->state].layer;
    return random_between(&g->random, layer_start(g, layer), layer_start(g, layer + 1) - 1);
}

static const char *plain_entry_test(Generator *g, uint32_t state) {
    const char *name = g->states[state].guard_variable;
    switch (g->states[state].guard) {
    case GUARD_FLAG: return arena_printf(g->arena, "(!%s)", name);
    case GUARD_MODE: return arena_printf(g->arena, "(%s == Mode.A)", name);
    case GUARD_COUNTER: return arena_printf(g->arena, "(%s < %u)", name, count_bound(g));
    case GUARD_FUEL: return arena_printf(g->arena, "(%s > 0)", name);
    case GUARD_COUNTDOWN:
        return g->countdown ? arena_printf(g->arena, "(%s > 0)", g->countdown) : NULL;
    case GUARD_NONE:
    case GUARD_MODAL:
    case GUARD_SWALLOWS: break;
    }
    return NULL;
}

const char *entry_test(Generator *g, uint32_t state) {
    const StatePlan *plan = &g->states[state];
    if (!plan->guards_by_function) {
        return plain_entry_test(g, state);
    }
    return plan->guard == GUARD_FUEL ? call_that_spends(g, plan->guard_variable)
                                     : call_that_tests(g, plain_entry_test(g, state));
}

typedef struct Sequence {
    Text text;
    Kind result; /* of its last state */
} Sequence;

static void add_entry(Generator *g, Sequence *entries, uint32_t state) {
    StatePlan *plan = &g->states[state];
    Text *sequence = &entries->text;
    entries->result = plan->result;
    plan->is_entered = true;
    text_printf(sequence, "%sS%u", sequence->length > 0 ? ", " : "", state);
    if (plan->guard == GUARD_COUNTDOWN && g->countdown && !slips(g)) {
        text_printf(sequence, "((%s - 1))", g->countdown);
    } else if (plan->guard == GUARD_COUNTDOWN && chance(g, 60)) {
        text_printf(sequence, "(%u)", count_bound(g));
    } else {
        text_add(sequence, arguments(g, &plan->params, false));
    }
}

static void add_companion(Generator *g, const char *verb, Sequence *sequence) {
    uint32_t state = slips(g) ? below(g, g->state_count) : later_state(g);
    state = within_zones(g, verb, state);
    if (state < g->state_count && g->uses[FEATURE_SEQUENCE]) {
        add_entry(g, sequence, state);
    }
}

void write_entry(Generator *g, const char *verb, uint32_t state) {
    state = within_zones(g, verb, state);
    if (state == g->state_count) {
        write_wait(g);
        return;
    }
    if (g->states[state].guard == GUARD_FUEL && !g->states[state].guards_by_function && !slips(g)) {
        line(g, "%s--;", g->states[state].guard_variable);
    }
    bool is_plain = g->place == PLACE_BODY || verb[0] == 'g' || slips(g);
    Sequence sequence = {.text = {.arena = g->arena}};
    if (chance(g, is_plain ? 15 : 3)) {
        add_companion(g, verb, &sequence);
    }
    add_entry(g, &sequence, state);
    while (chance(g, is_plain ? 20 : 6)) {
        add_companion(g, verb, &sequence);
    }
    bool is_point = g->place == PLACE_BODY && verb[0] == 'p';
    g->has_point |= is_point;
    g->has_left |= verb[0] == 'g';
    if (verb[0] == 'g' && g->result != NO_RESULT && sequence.result != g->result) {
        text_printf(&sequence.text, ", %s", giver_entry(g));
    }
    if (is_point && sequence.result != NO_RESULT && adds(g, ADD_RESULT, 85)) {
        write_taking_push(g, text_string(&sequence.text), sequence.result);
    } else {
        line(g, "%s%s %s;", is_point ? label(g) : "", verb, text_string(&sequence.text));
    }
}

/* Returns false, having written nothing, if the state that it tried has no guard. */
static bool write_guarded_way_back(Generator *g, const char *verb) {
    uint32_t state = chance(g, 50) ? g->state : below(g, g->state + 1);
    const char *test = within_zones(g, verb, state) == state ? entry_test(g, state) : NULL;
    if (test) {
        uint32_t scope_count = g->scope.count;
        bool had_waited = g->has_waited;
        line(g, "if (%s) {", test);
        write_entry(g, verb, state);
        line(g, "}");
        g->has_waited = had_waited;
        g->scope.count = scope_count;
    }
    return test != NULL;
}

void write_push(Generator *g) {
    if (chance(g, 45) && write_guarded_way_back(g, "push")) {
        return;
    }
    uint32_t state = slips(g) && chance(g, 50) ? below(g, g->state_count) : later_state(g);
    state = within_zones(g, "push", state);
    if (state < g->state_count) {
        write_entry(g, "push", state);
    } else {
        write_action(g);
    }
}

void write_way_on(Generator *g) {
    uint32_t next = g->state + 1;
    if (next == g->state_count || g->states[next].is_entered) {
        return;
    }
    if (g->uses[FEATURE_PUSH] && g->states[next].layer > g->states[g->state].layer) {
        write_entry(g, "push", next);
        return;
    }
    if (!slips(g)) {
        write_wait(g);
    }
    line(g, "if (get_bool()) {");
    write_entry(g, "goto", next);
    line(g, "}");
}

static void write_goto(Generator *g) {
    if (chance(g, 25) && write_guarded_way_back(g, "goto")) {
        return;
    }
    bool follows_input = g->place == PLACE_EVENT || g->place == PLACE_TIMED ||
                         (g->place == PLACE_BODY && g->has_waited);
    uint32_t state = state_from(g, g->state + 1);
    if (slips(g)) {
        state = below(g, g->state_count);
    } else if (follows_input && (state == g->state_count || chance(g, 60))) {
        /* An earlier layer would push this one again, above what it left. */
        state = neighbour(g);
    }
    if (state < g->state_count) {
        write_entry(g, "goto", state);
    } else {
        write_pop(g);
    }
}

void write_exit(Generator *g) {
    if (g->function) {
        write_return(g);
        return;
    }
    bool can_pass = g->place == PLACE_EVENT || g->place == PLACE_SIGNAL;
    switch ((WayOut)random_weighted(&g->random, g->exit_weights, can_pass ? OUT_COUNT : OUT_PASS)) {
    case OUT_GOTO: write_goto(g); break;
    case OUT_POP: write_pop(g); break;
    case OUT_THROW: line(g, "throw s%u;", below(g, g->signal_count)); break;
    case OUT_PASS: line(g, "pass;"); break;
    case OUT_COUNT: UNREACHABLE();
    }
}
