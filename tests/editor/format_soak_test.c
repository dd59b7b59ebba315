/* The formatter on the soak's random specs, laid out at random and strewn with comments. The
 * variables SEED and COUNT choose other specs than the quick tier's. */
#include "editor/format/format.h"
#include "save/save.h"
#include "soak/generate/generate.h"
#include "soak/judges/loads.h"
#include "soak/random.h"
#include "support/files.h"
#include "support/suite.h"
#include "syntax/lexer.h"

#include <stdlib.h>
#include <string.h>

enum { QUICK_COUNT = 60, SEEDS_A_TEST = 20 };

static uint32_t setting(const char *name, uint32_t usual) {
    const char *value = getenv(name);
    return value && *value ? (uint32_t)strtoul(value, NULL, 10) : usual;
}

/* ---- Making a mess ---- */

typedef struct Mess {
    Text text;
    Random random;
    uint32_t comment_count; /* each comment holds its number */
} Mess;

static void add_comment(Mess *mess) {
    static const char *const forms[][2] = {{" // ", "\n"},
                                           {"\t//", " \"{ /* 日本語  \n"},
                                           {"\n// ", "\n"},
                                           {" /*", "*/"},
                                           {" /* ", "\n\n   // } \n*/"},
                                           {"\n  /* ", "\n   * more\n   */\n"},
                                           {" // t2gen: allow unused ", "\n"},
                                           {"\n// t2gen: allow unused ", "\n"},
                                           {"\n/**/ // t2gen: allow unused ", "\n"}};
    const char *const *form = RANDOM_PICK(&mess->random, forms);
    text_printf(&mess->text, "%s@%u@%s", form[0], (unsigned)mess->comment_count++, form[1]);
}

/* Some of the gaps are replaced, in a share that differs from spec to spec. */
static const char *messed_up(Arena *arena, const char *spec, uint32_t seed) {
    static const char *const blanks[] = {" ", " ", " ", "   ", "\t", "\n", "\n  ", " \n\n\t"};
    static const uint32_t shares[] = {2, 10, 40, 100};
    Mess mess = {.text = {.arena = arena}, .random = {seed}};
    uint32_t share = RANDOM_PICK(&mess.random, shares);
    Lexer lexer = {.source = source_new(arena, "soak.fsm", spec, strlen(spec))};
    for (uint32_t end = 0; spec[end] != '\0'; end = lexer.offset) {
        Token token = lexer_next(&lexer);
        if (token_is_word(token, "include")) { /* the lexer alone would split <stdint.h> */
            lexer.offset += (uint32_t)strcspn(spec + lexer.offset, ";");
        }
        if (!random_chance(&mess.random, share)) {
            text_add_bytes(&mess.text, spec + end, token.span.offset - end);
        } else if (random_chance(&mess.random, 70)) {
            bool may_touch = end > 0 && strchr("(){};,", spec[end - 1]);
            if (!may_touch || random_chance(&mess.random, 60)) {
                text_add(&mess.text, RANDOM_PICK(&mess.random, blanks));
            }
        } else {
            do {
                add_comment(&mess);
            } while (random_chance(&mess.random, 20));
        }
        text_add_bytes(&mess.text, spec + token.span.offset, lexer.offset - token.span.offset);
    }
    return text_string(&mess.text);
}

/* ---- What must not change ---- */

/* A line for each token: the comments before it without their blanks, its text, and whether an
 * `allow` comment covers it. */
static const char *essence(Arena *arena, const char *spec) {
    Diagnostics list = {.arena = arena};
    Lexer lexer = {.source = source_new(arena, "soak.fsm", spec, strlen(spec)),
                   .diagnostics = &list};
    VEC(Token) tokens = {0};
    do {
        VEC_PUSH(arena, tokens, lexer_next(&lexer));
    } while (VEC_LAST(tokens).kind != TOKEN_END);
    Text text = {.arena = arena};
    uint32_t at = 0;
    VEC_EACH (const Token, token, tokens) {
        for (; at < token->span.offset; at++) {
            text_add_bytes(&text, spec + at, strchr(" \t\n", spec[at]) ? 0 : 1);
        }
        at += token->span.length;
        uint32_t warnings = list.warning_count;
        diag_warning(&list, token->span, WARNING_UNUSED, "a probe");
        bool is_allowed = token->kind != TOKEN_END && list.warning_count == warnings;
        text_printf(&text, " %s%s\n", span_text(arena, token->span), is_allowed ? " allowed" : "");
    }
    return text_string(&text);
}

static const char *formatted(Arena *arena, const char *what, const char *text) {
    Diagnostics list = {.arena = arena};
    const char *result = format_spec(&list, "soak.fsm", text, strlen(text));
    ck_assert_msg(result != NULL, "%s: %s", what, list.items.items[0]->text);
    return result;
}

static const char *messed_up_and_formatted(Arena *arena, const char *file, uint32_t seed) {
    const char *what = arena_printf(arena, "seed %u", (unsigned)seed);
    const char *messy = messed_up(arena, file, seed);
    const char *tidy = formatted(arena, what, messy);
    assert_same_text(what, essence(arena, tidy), essence(arena, messy));
    assert_same_text(what, formatted(arena, what, tidy), tidy);
    return tidy;
}

static void add_lines(void *trace, const char *lines) {
    text_add(trace, lines);
}

static const char *simulated_trace(Arena *arena, const IrMachine *machine, const char *script) {
    Text trace = {.arena = arena};
    PlayOptions options = {
        .trace = TRACE_EXACT, .step_budget = SCRIPT_WORK / 10, .work_budget = SCRIPT_WORK};
    options.trace.self = &trace;
    options.trace.write = add_lines;
    play_text(arena, machine, script, options);
    return text_string(&trace);
}

static IrValue ignore_call(void *self, const IrGameFunction *function, const IrValue *arguments) {
    (void)self, (void)function, (void)arguments;
    return (IrValue){0};
}

static IrValue read_zero(void *self, const IrVar *external) {
    (void)self, (void)external;
    return (IrValue){0};
}

/* The traces agree, and a save from before loads as the very machine that `spec` would be by then.
 * Returns how many saves there were. */
static size_t assert_same_behaviour(Arena *arena, const Case *original, const char *spec) {
    const char *what = arena_printf(arena, "seed %u", (unsigned)original->seed);
    const IrMachine *before = compile_text(arena, original->spec, NULL);
    const IrMachine *after = compile_text(arena, spec, NULL);
    ck_assert_msg(before && after, "%s does not compile", what);
    const char *script = script_of(arena, original, before);
    assert_same_text(what, simulated_trace(arena, after, script),
                     simulated_trace(arena, before, script));
    Saves old_saves = saves_along(arena, before, script);
    Saves new_saves = saves_along(arena, after, script);
    ck_assert_uint_eq(new_saves.count, old_saves.count);
    const SaveTables *tables = save_tables_new(arena, after);
    for (uint32_t i = 0; i < old_saves.count; i += 1 + i / 8) {
        /* Unless a hook needs them, the game has no actions: a state that began again would be
         * likely to crash it. */
        SimGame game = {.call = tables->spec.has_loaded_hooks ? ignore_call : NULL,
                        .read = read_zero};
        Sim *sim = sim_new(arena, after, game);
        Text report = {.arena = arena};
        if (sim_load(tables, sim, old_saves.items[i].bytes, old_saves.items[i].length, &report) ==
            T2_ASSERTION) {
            continue; /* in an `on loaded` */
        }
        Text loaded = sim_save(arena, tables, sim);
        ck_assert_msg(sim_keys_match(&loaded, &new_saves.items[i]), "%s, save %u:\n%.2000s", what,
                      (unsigned)i, text_string(&report));
    }
    return old_saves.count;
}

START_TEST(formatting_is_stable_and_loses_nothing) {
    uint32_t first = setting("SEED", 0) + (uint32_t)_i * SEEDS_A_TEST;
    size_t save_count = 0;
    bool has_allowed = false;
    for (uint32_t seed = first; seed < first + SEEDS_A_TEST; seed++) {
        Arena arena = {0};
        Case original = {.seed = seed, .spec = generate_spec(&arena, seed)};
        const char *marker = strstr(original.spec, IMPORT_MARKER);
        size_t length = marker ? (size_t)(marker - original.spec) : strlen(original.spec);
        const char *spec =
            messed_up_and_formatted(&arena, arena_string(&arena, original.spec, length), seed);
        has_allowed |= strstr(essence(&arena, spec), " allowed\n") != NULL;
        if (marker) {
            const char *part = marker + strlen(IMPORT_MARKER);
            spec = arena_printf(&arena, "%s" IMPORT_MARKER "%s", spec,
                                messed_up_and_formatted(&arena, part, seed));
        }
        save_count += assert_same_behaviour(&arena, &original, spec);
        arena_free(&arena);
    }
    ck_assert(has_allowed);
    ck_assert_uint_ge(save_count, SEEDS_A_TEST);
}
END_TEST

/* These have forms that no random spec has. */
static const char *const written[] = {"specs/*/*.fsm", "tests/editor/*/*.fsm", "tests/*/whole.fsm"};

START_TEST(so_it_is_on_written_specs) {
    Paths paths = find_files(written[_i]);
    VEC_EACH (const char *const, path, paths) {
        const char *text = read_text(*path);
        for (uint32_t seed = 0; seed < SEEDS_A_TEST; seed++) {
            Arena arena = {0};
            messed_up_and_formatted(&arena, text, setting("SEED", 0) + seed);
            arena_free(&arena);
        }
    }
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("editor/format_soak");
    int test_count = (int)((setting("COUNT", QUICK_COUNT) + SEEDS_A_TEST - 1) / SEEDS_A_TEST);
    TCase *cases = suite_add_case(suite, "soak");
    tcase_add_loop_test(cases, formatting_is_stable_and_loses_nothing, 0, test_count);
    tcase_add_loop_test(cases, so_it_is_on_written_specs, 0, COUNT_OF(written));
    return suite;
}
