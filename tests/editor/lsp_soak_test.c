/* The server's own readings of the language, held against sema and the simulator on the soak's
 * random specs. The variables SEED and COUNT choose other specs than the quick tier's. */
#include "editor/lsp/index.h"
#include "editor/lsp/standing.h"
#include "editor/lsp_client.h"
#include "sema/compile.h"
#include "sim/sim.h"
#include "soak/generate/generate.h"
#include "soak/random.h"
#include "support/files.h"
#include "support/suite.h"

#include <stdlib.h>
#include <string.h>

enum { QUICK_COUNT = 24, SEEDS_A_TEST = 8, CALLS = 200, MUTATIONS = 12 };

static uint32_t setting(const char *name, uint32_t usual) {
    const char *value = getenv(name);
    return value && *value ? (uint32_t)strtoul(value, NULL, 10) : usual;
}

/* The spec with its import pasted in. */
static const char *whole_spec(Arena *arena, uint32_t seed) {
    const char *spec = generate_spec(arena, seed);
    const char *import = strstr(spec, "import \"");
    return import
               ? arena_printf(arena, "%.*s%s", (int)(import - spec), spec, strchr(import, ';') + 1)
               : spec;
}

static FileContents read_given(void *text, Arena *arena, const char *path) {
    (void)arena;
    (void)path;
    return (FileContents){.bytes = text, .length = strlen(text)};
}

static const IrMachine *compiled(Arena *arena, const char *text, uint32_t seed) {
    Diagnostics messages = {.arena = arena};
    const IrMachine *machine = compile_bytes(arena, &messages, NULL, "a.fsm", text, strlen(text));
    if (!machine) {
        const Diagnostic *first = messages.items.items[0];
        ck_abort_msg("seed %u: %s, in: %s", (unsigned)seed, first->text,
                     span_text(arena, span_whole_line(first->span)));
    }
    return machine;
}

/* Gives each declaration a name of its own. A use that the index misses, or takes for another
 * name's, is then unknown to sema or out of its scope. */
static void judge_index(Arena *arena, const char *text, uint32_t seed) {
    const Index *index = index_spec(arena, &(FileReader){read_given, (void *)text}, "a.fsm");
    size_t length = strlen(text);
    const Declared **ending_at = ARENA_ARRAY(arena, const Declared *, length + 1);
    VEC_EACH (const Mention, mention, index->mentions) {
        ending_at[span_end(mention->span).offset] = mention->of;
    }
    Text renamed = {.arena = arena};
    for (size_t at = 0; at < length; at++) {
        if (ending_at[at]) {
            text_printf(&renamed, "_at%u", (unsigned)ending_at[at]->name->span.offset);
        }
        text_add_char(&renamed, text[at]);
    }
    ck_assert_uint_gt(renamed.length, length);
    compiled(arena, text_string(&renamed), seed);
}

/* ---- Standings ---- */

typedef struct Play {
    Random random;
    Sim *sim;
    uint32_t seed;
    Standing *standings; /* by state */
} Play;

static IrValue answer(void *play, const IrGameFunction *function, const IrValue *arguments) {
    (void)function;
    (void)arguments;
    return (IrValue){.i = (int32_t)random_below(&((Play *)play)->random, 3)};
}

static IrValue read_external(void *play, const IrVar *external) {
    (void)external;
    return answer(play, NULL, NULL);
}

static void write_field(void *play, const IrVar *field, IrValue value) {
    (void)play;
    (void)field;
    (void)value;
}

static void watch_handler(void *self, const SimNote *note) {
    Play *play = self;
    const SimStack *stack = &play->sim->state.stack;
    if (note->kind != SIM_NOTE_HANDLER || sim_running_stack(play->sim) != stack ||
        !ir_trigger_has(note->handler->trigger, IR_INTERRUPTS) ||
        !ir_code_has(&note->handler->code, IR_PUSH)) {
        return;
    }
    const IrState *top = VEC_LAST(stack->frames).state;
    VEC_EACH (const Interrupter, interrupter, play->standings[top->index].interrupters) {
        if (interrupter->handler == note->handler) {
            return;
        }
    }
    ck_abort_msg("seed %u: line %u interrupts %s", (unsigned)play->seed,
                 (unsigned)span_line(note->handler->span), top->name.text);
}

static void judge_levels(const Play *play, const SimStack *stack, uint32_t beneath) {
    for (uint32_t i = 0; i < stack->frames.count; i++) {
        const SimFrame *frame = &stack->frames.items[i];
        if (beneath + i + 1 > play->standings[frame->state->index].level) {
            ck_abort_msg("seed %u: %s stands at %u", (unsigned)play->seed, frame->state->name.text,
                         (unsigned)(beneath + i + 1));
        }
        for (uint32_t j = 0; j < frame->branch_count; j++) {
            judge_levels(play, stack->branches.items[frame->branches_at + j], beneath + i);
        }
    }
}

static void judge_standings(Arena *arena, const IrMachine *machine, uint32_t seed) {
    Play play = {{seed}, NULL, seed, ARENA_ARRAY(arena, Standing, machine->states.count)};
    VEC_EACH (const IrState *const, state, machine->states) {
        play.standings[(*state)->index] = find_standing(arena, machine, *state, IR_MAX_DEPTH);
        ck_assert(play.standings[(*state)->index].is_known);
    }
    play.sim = sim_new(arena, machine, (SimGame){&play, answer, read_external, write_field, NULL});
    play.sim->observer = (SimObserver){&play, watch_handler};
    play.sim->step_budget = 2000;
    const IrValue zeros[AST_MAX_PARAMETERS] = {{0}};
    for (uint32_t i = 0; i < CALLS; i++) {
        uint32_t pick = random_below(&play.random, machine->events.count * 2 + 1);
        SimCall call = {.kind = SIM_TICK, .dt = 0.25F, .arguments = zeros};
        if (play.sim->halt != SIM_NOT_HALTED || play.sim->state.stack.frames.count == 0) {
            call.kind = SIM_INIT;
        } else if (pick < machine->events.count) {
            call.kind = SIM_SEND;
            call.event = machine->events.items[pick];
        }
        sim_call(play.sim, &call);
        judge_levels(&play, &play.sim->state.stack, 0);
    }
}

/* ---- Broken text, with all of the language in it ---- */

static void ask_about_wreckage(TestClient *client, const char *text, uint32_t seed) {
    static const char *const methods[] = {"completion",     "signatureHelp", "hover",
                                          "documentSymbol", "references",    "codeAction"};
    Random random = {seed};
    for (uint32_t i = 0; i < MUTATIONS; i++) {
        uint32_t length = (uint32_t)strlen(text);
        uint32_t from = random_below(&random, length);
        uint32_t to = from + random_below(&random, length - from < 20 ? length - from : 20);
        while ((text[from] & 0x80) || (text[to] & 0x80)) {
            from -= from > 0;
            to += to < length;
        }
        Arena scratch = {0};
        client_open(client, "a.fsm", arena_printf(&scratch, "%.*s$%s", (int)from, text, text + to));
        for (size_t j = 0; j < COUNT_OF(methods); j++) {
            ck_assert_ptr_null(json_at(client_ask(client, methods[j], NULL), "code"));
        }
        json_array_clear(client->received);
        arena_free(&scratch);
    }
}

START_TEST(random_specs_are_read_rightly) {
    TestClient *client = client_new(FULL_CAPABILITIES);
    for (uint32_t i = 0; i < SEEDS_A_TEST; i++) {
        uint32_t seed = setting("SEED", 0) + (uint32_t)_i * SEEDS_A_TEST + i;
        Arena arena = {0};
        const char *text = whole_spec(&arena, seed);
        judge_standings(&arena, compiled(&arena, text, seed), seed);
        judge_index(&arena, text, seed);
        ask_about_wreckage(client, text, seed);
        arena_free(&arena);
    }
    client_free(client);
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("lsp soak");
    TCase *cases = suite_add_case(suite, "soak");
    uint32_t count = setting("COUNT", QUICK_COUNT);
    tcase_add_loop_test(cases, random_specs_are_read_rightly, 0,
                        (int)((count + SEEDS_A_TEST - 1) / SEEDS_A_TEST));
    return suite;
}
