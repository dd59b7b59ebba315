#include "soak/trap.h"

#include "ir/value_text.h"
#include "soak/edit.h"
#include "soak/generate/generate.h"
#include "soak/judges/simulated.h"

#include <math.h>
#include <string.h>

enum { TRIES = 4, MOST_TESTS = 3, CAPACITY = 300 };

typedef VEC(SimState) SimStates;

/* Each once, so that a rare one is as likely to be picked as a common one. */
static SimStates states_along(Arena *arena, const IrMachine *machine, const char *script) {
    Simulated *simulated = simulated_new(arena, machine, CAPACITY, SCRIPT_WORK);
    Player *player = player_new(arena, machine, (PlayOptions){.target = &simulated->target});
    Diagnostics unread = {.arena = arena};
    Text key = {.arena = arena};
    Map seen = {0};
    SimStates states = {0};
    Texts lines = split_lines(arena, script);
    VEC_EACH (const char *, line, lines) {
        player_play(player, &unread, source_new(arena, "soak.script", *line, strlen(*line)));
        const SimState *state = &simulated->sim->state;
        bool is_new = false;
        if (!simulated->has_halted && state->stack.frames.count > 0) {
            text_truncate(&key, 0);
            sim_state_write_key(&key, machine, state, NULL);
            map_add(arena, &seen, key.bytes, key.length, &is_new);
        }
        if (is_new) {
            VEC_PUSH(arena, states, (SimState){0});
            sim_state_copy(arena, &VEC_LAST(states), state);
        }
    }
    return states;
}

static void add_tests(Texts *tests, Arena *arena, const IrMachine *machine, IrVars variables,
                      const IrValue *values) {
    for (uint32_t i = 0; i < variables.count; i++) {
        const IrVar *var = variables.items[i];
        if (var->role != IR_VAR_DECLARED || var->type->kind == IR_TYPE_FOREIGN) {
            continue;
        }
        Text test = {.arena = arena};
        if (var->type == &ir_float && isnan(values[i].f)) {
            text_printf(&test, "(%s != %s)", var->name.text, var->name.text);
        } else if (var->type == &ir_float && isinf(values[i].f)) {
            text_printf(&test, "(%s == (%d / 0.0))", var->name.text, values[i].f > 0 ? 1 : -1);
        } else {
            text_printf(&test, "(%s == ", var->name.text);
            value_write_exact(&test, machine, var->type, values[i]);
            text_add(&test, ")");
        }
        VEC_PUSH(arena, *tests, text_string(&test));
    }
}

static const char *condition_of(Arena *arena, Random *random, const IrMachine *machine,
                                const SimState *state, const SimStack *stack,
                                const SimFrame *frame) {
    Texts tests = {0};
    add_tests(&tests, arena, machine, machine->variables, state->variables.items);
    add_tests(&tests, arena, machine, frame->state->variables,
              &stack->values.items[frame->values_at]);
    if (frame->state->branch_of) {
        const SimFrame *parent = sim_frame(stack->outer, stack->parent_level);
        add_tests(&tests, arena, machine, parent->state->variables,
                  &stack->outer->values.items[parent->values_at]);
    }
    const char *condition = "true";
    uint32_t count = tests.count > 0 ? random_between(random, 1, MOST_TESTS) : 0;
    for (uint32_t i = 0; i < count; i++) {
        const char *test = tests.items[random_below(random, tests.count)];
        condition = i == 0 ? test : arena_printf(arena, "(%s && %s)", condition, test);
    }
    return condition;
}

/* The start of the line of the frame's wait or push, or of the next line. */
static int place_of_trap(Random *random, const char *spec, const IrMachine *machine,
                         const SimFrame *frame) {
    Span wait = frame->state->body.instrs.items[frame->at].span;
    const char *file =
        wait.source == machine->sources.items[0] ? spec : strstr(spec, IMPORT_MARKER);
    const char *place = file + wait.offset;
    for (int step = random_chance(random, 50) ? 1 : -1; place[-1] != '\n';) {
        place += step;
    }
    return (int)(place - spec);
}

/* The machine's own, or that of a branch that has not ended. */
static const SimStack *pick_stack(Random *random, const SimStack *stack) {
    while (stack->branch_count > 0 && random_chance(random, 70)) {
        const SimStack *branch = stack->branches.items[random_below(random, stack->branch_count)];
        if (branch->frames.count == 0) {
            break;
        }
        stack = branch;
    }
    return stack;
}

Case with_trap(Arena *arena, const Case *test) {
    Random random = {test->seed};
    const IrMachine *machine = compile_text(arena, test->spec, NULL);
    Case trapped = {.seed = test->seed, .script = script_of(arena, test, machine)};
    SimStates states = states_along(arena, machine, trapped.script);
    for (int tries = 0; tries < TRIES && states.count > 0 && !trapped.spec; tries++) {
        const SimState *state = &states.items[random_below(&random, states.count)];
        const SimStack *stack = pick_stack(&random, &state->stack);
        const SimFrame *frame = &stack->frames.items[random_below(&random, stack->frames.count)];
        frame = frame->has_begun ? frame : &VEC_LAST(stack->frames);
        int place = place_of_trap(&random, test->spec, machine, frame);
        const char *spec = arena_printf(arena, "%.*sif (%s) loop { }\n%s", place, test->spec,
                                        condition_of(arena, &random, machine, state, stack, frame),
                                        test->spec + place);
        /* A variable may be out of scope there, or have had another value. */
        const IrMachine *changed = compile_text(arena, spec, NULL);
        PlayOptions options = {.work_budget = SCRIPT_WORK};
        if (changed &&
            play_text(arena, changed, trapped.script, options).ending == PLAY_HANG_REPEAT) {
            trapped.spec = spec;
        }
    }
    return trapped;
}
