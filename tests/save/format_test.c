/* The bytes of a save: that they hold everything, never change, and are not trusted. */
#include "save/playing.h"
#include "save/save.h"
#include "support/files.h"
#include "support/spec.h"
#include "support/suite.h"
#include "t2save.h"

#include <stdlib.h>
#include <string.h>

#define KEPT "tests/save/kept/"

static Text save_of(const Sim *sim) {
    return sim_save(test_arena(), save_tables_new(test_arena(), sim->machine), sim);
}

static Text copy_of(const void *bytes, size_t size) {
    Text text = {.arena = test_arena()};
    text_add_bytes(&text, bytes, size);
    return text;
}

static Text read_save(const char *path) {
    FileContents file = disk_reader.read(NULL, test_arena(), path);
    ck_assert_ptr_null(file.problem);
    return copy_of(file.bytes, file.length);
}

/* Of one moment in quest.fsm. */
static Text kept_save(int format) {
    return read_save(arena_printf(test_arena(), KEPT "version_%d.save", format));
}

static void assert_same_bytes(Text actual, Text expected) {
    ck_assert_uint_eq(actual.length, expected.length);
    ck_assert_mem_eq(actual.bytes, expected.bytes, expected.length);
}

/* ---- The same spec ---- */

static bool makes_call(const char *line) {
    return strncmp(line, "tick", 4) == 0 || strncmp(line, "send", 4) == 0 ||
           strncmp(line, "stop", 4) == 0;
}

/* The lines of the saves and loads are left out. */
static const char *trace_with_saves(CompiledSpec spec, const PlayTarget *target, const char *script,
                                    Text *last_save) {
    Text longer = {.arena = test_arena()};
    for (size_t length = 0; *script; script += length) {
        length = strcspn(script, "\n") + 1;
        text_add_bytes(&longer, script, length);
        text_add(&longer, makes_call(script) ? "save s\nload s\n" : "");
    }
    const char *trace = play_with_save(spec, target, text_string(&longer), last_save);
    static const char added[] = "> save s\n> load s\n=";
    Text rest = {.arena = test_arena()};
    for (const char *at = strstr(trace, added); at; at = strstr(trace, added)) {
        text_add_bytes(&rest, trace, (size_t)(at - trace));
        trace = strchr(at + strlen(added), '\n') + 1;
        ck_assert_msg(trace[-2] != ']', "a load was not T2_OK:\n%.500s", at);
    }
    text_add(&rest, trace);
    return text_string(&rest);
}

static const char *const scripted_specs[] = {"tests/behaviour/conformance/run/*.fsm",
                                             "tests/save/frames/*.fsm"};

START_TEST(a_save_between_any_two_calls_changes_no_trace) {
    Paths paths = find_files(scripted_specs[_i]);
    CompiledSpec *specs = ARENA_ARRAY(test_arena(), CompiledSpec, paths.count);
    for (uint32_t i = 0; i < paths.count; i++) {
        specs[i] = checked(spec_from_file(paths.items[i]));
    }
    CompiledUnit *unit = build_with_saves(
        specs, paths.count, (CompiledOptions){.flags = "-O0", .has_trace_hook = true});
    for (uint32_t i = 0; i < paths.count; i++) {
        const char *script = read_text(with_extension(paths.items[i], ".script"));
        const char *expected = read_text(with_extension(paths.items[i], ".trace"));
        Text simulated = {0};
        Text compiled = {0};
        assert_same_text(paths.items[i], trace_with_saves(specs[i], NULL, script, &simulated),
                         expected);
        assert_same_text(paths.items[i],
                         trace_with_saves(specs[i], compiled_target(unit, i), script, &compiled),
                         expected);
        assert_same_bytes(compiled, simulated);
    }
}
END_TEST

START_TEST(line_ends_and_a_byte_order_mark_are_no_edit) {
    Text save = {0};
    play_with_save(checked(spec_from_text("machine m;\nstart A;\nstate A { stay; }\n")), NULL,
                   "save s", &save);
    const IrMachine *same =
        spec_from_text("\xEF\xBB\xBFmachine m;\r\nstart A;\r\nstate A { stay; }");
    ck_assert_str_eq(play_with_save(checked(same), NULL, "load s", &save), "> load s\n= A\n");
}
END_TEST

START_TEST(with_no_files_a_script_keeps_its_saves_in_memory) {
    const IrMachine *machine =
        spec_from_text("machine m; start A; state A { yield; goto B; } state B { stay; }");
    PlayEnding ending = PLAY_FINE;
    const char *trace = trace_of(test_arena(), machine, NULL,
                                 "save a\nsave b\ntick\nsave b\nload a\nload b\nload c",
                                 (TraceOptions){0}, &ending);
    assert_contains(trace, "> load a\n= A\n> load b\n= B\n");
    ck_assert_int_eq(ending, PLAY_SCRIPT_ERROR);
}
END_TEST

START_TEST(every_nan_is_saved_alike) {
    CompiledSpec spec = checked(spec_from_text("machine m; float x; event go(float f); start A;"
                                               "state A { await go(f); x = f; wait f seconds; }"));
    Text saves[2];
    for (int i = 0; i < 2; i++) {
        Sim *sim = sim_new(test_arena(), spec.machine, (SimGame){0});
        IrValue nan = {.f = t2_float_from_bits(i == 0 ? 0x7FC00000 : 0xFFC01234)};
        sim_call(sim, &(SimCall){.kind = SIM_INIT});
        sim_call(sim, &(SimCall){SIM_SEND, 0, spec.machine->events.items[0], &nan});
        saves[i] = save_of(sim);
    }
    assert_same_bytes(saves[0], saves[1]);
}
END_TEST

START_TEST(a_machine_that_has_had_no_init_is_saved_as_stopped) {
    const IrMachine *machine = spec_from_text("machine m; int n = 5; start A; state A { stay; }");
    Sim *sim = sim_new(test_arena(), machine, (SimGame){0});
    Text save = save_of(sim);
    sim_call(sim, &(SimCall){.kind = SIM_INIT});
    ck_assert_int_eq(
        sim_load(save_tables_new(test_arena(), machine), sim, save.bytes, save.length, NULL),
        T2_OK);
    ck_assert_int_eq(sim->state.variables.items[0].i, 0);
    ck_assert_int_eq(sim_call(sim, &(SimCall){.kind = SIM_DRAW}), T2_DONE);
}
END_TEST

/* ---- Kept saves ---- */

static const char *const quests[] = {KEPT "quest.fsm", KEPT "quest_later.fsm"};

START_TEST(the_kept_saves_are_still_read_and_the_latest_written) {
    CompiledSpec specs[] = {checked(spec_from_file(quests[0])), checked(spec_from_file(quests[1]))};
    CompiledUnit *unit = build_with_saves(specs, COUNT_OF(specs), PLAIN_BUILD);
    Text save = {0};
    play_with_save(specs[0], compiled_target(unit, 0), read_text(KEPT "quest.script"), &save);
    assert_same_bytes(save, kept_save(T2_SAVE_FORMAT));
    for (int format = 1; format <= T2_SAVE_FORMAT; format++) {
        Text kept = kept_save(format);
        for (uint32_t i = 0; i < COUNT_OF(specs); i++) {
            static const char script[] = "load s\ntick 100 dt 0.25";
            const char *trace = play_with_save(specs[i], NULL, script, &kept);
            assert_matches_file(trace, with_extension(quests[i], ".trace"));
            assert_same_text("the C",
                             play_with_save(specs[i], compiled_target(unit, i), script, &kept),
                             without_report(trace));
        }
    }
}
END_TEST

static void assert_same_outline(t2_save_outline actual, t2_save_outline expected) {
    assert_same_bytes(copy_of(actual.bytes, (size_t)actual.count * T2_SAVE_ITEM_SIZE),
                      copy_of(expected.bytes, (size_t)expected.count * T2_SAVE_ITEM_SIZE));
}

START_TEST(every_statement_is_outlined_for_format_1_as_ever) {
    const t2_save_spec *spec =
        &save_tables_new(test_arena(), spec_from_file(KEPT "outlines.fsm"))->spec;
    Text save = read_save(KEPT "outlines.save");
    t2_save_head head;
    t2_save_record scene;
    ck_assert_int_eq(t2_save_open(spec, save.bytes, save.length, &head), T2_SAVE_SOUND);
    t2_save_get_record(&head.stack.frames, &scene);
    assert_same_outline(spec->states[0].body[0], scene.body);
    assert_same_outline(spec->states[0].timer_outline[0], scene.timer_outline);
}
END_TEST

/* ---- Bad saves ---- */

static IrValue do_nothing(void *self, const IrGameFunction *function, const IrValue *arguments) {
    (void)self;
    (void)function;
    (void)arguments;
    return (IrValue){0};
}

/* One spec on the simulator and in C. */
typedef struct Pair {
    Sim *sim;
    const SaveTables *tables;
    CompiledUnit *unit;
    const PlayTarget *target;
} Pair;

static Pair pair_of(const char *path) {
    CompiledSpec spec = checked(spec_from_file(path));
    Pair pair = {sim_new(test_arena(), spec.machine, (SimGame){.call = do_nothing}),
                 save_tables_new(test_arena(), spec.machine),
                 build_with_saves(&spec, 1, (CompiledOptions){0}), NULL};
    pair.sim->capacity = spec.depth;
    pair.target = compiled_target(pair.unit, 0);
    return pair;
}

/* From the end of a block, so that the sanitizer sees a read past it. */
static t2_status load_both(const Pair *pair, const char *bytes, size_t size) {
    char *block = malloc(size + 1);
    memcpy(block + 1, bytes, size);
    t2_status status = pair->target->load(pair->target->self, &pair->sim->game, block + 1, size);
    t2_status simulated = sim_load(pair->tables, pair->sim, block + 1, size, NULL);
    free(block);
    ck_assert(pair->sim->halt ? status == T2_OVERFLOW : simulated == status);
    return status;
}

static Text struct_of(const Pair *pair) {
    size_t size = 0;
    const void *bytes = compiled_bytes(pair->unit, 0, &size);
    return copy_of(bytes, size);
}

static void assert_damage_changes_nothing(Pair pair, Text save, t2_status status) {
    ck_assert_int_eq(load_both(&pair, save.bytes, save.length), status);
    Text before = struct_of(&pair);
    Text simulated = save_of(pair.sim);
    for (size_t at = 0; at < save.length; at++) {
        ck_assert_int_eq(load_both(&pair, save.bytes, at), T2_BAD_SAVE);
        Text changed = copy_of(save.bytes, save.length);
        changed.bytes[at] = (char)(changed.bytes[at] ^ 1 << at % 7);
        ck_assert_int_eq(load_both(&pair, changed.bytes, changed.length), T2_BAD_SAVE);

        Text resealed = copy_of(save.bytes, at);
        t2_save_seal(resealed.bytes, at);
        ck_assert_int_eq(load_both(&pair, text_string(&resealed), at), T2_BAD_SAVE);
    }
    assert_same_bytes(struct_of(&pair), before);
    assert_same_bytes(save_of(pair.sim), simulated);
}

static void assert_go_on_alike(const Pair *pair) {
    SimCall tick = {.kind = SIM_TICK, .dt = 2};
    for (int i = 0; i < 4 && !pair->sim->halt; i++) {
        assert_same_bytes(pair->target->save(pair->target->self, test_arena()), save_of(pair->sim));
        t2_status status = pair->target->call(pair->target->self, &pair->sim->game, &tick);
        t2_status simulated = sim_call(pair->sim, &tick);
        ck_assert(pair->sim->halt ? status == T2_OVERFLOW : simulated == status);
    }
}

static void assert_any_byte_may_be_forged(Pair pair, Text save) {
    static const unsigned char values[] = {0, 1, 2, 0x7F, 0xFF, 'P', 'Y', 'i', '-'};
    uint32_t accepted = 0;
    for (size_t at = 0; at < save.length - T2_SAVE_CHECKSUM_SIZE; at++) {
        for (size_t i = at % 2; i < COUNT_OF(values); i += 2) {
            Text forged = copy_of(save.bytes, save.length);
            forged.bytes[at] = (char)values[i];
            t2_save_seal(forged.bytes, forged.length);
            if (load_both(&pair, forged.bytes, forged.length) != T2_BAD_SAVE) {
                accepted++;
                assert_go_on_alike(&pair);
            }
        }
    }
    ck_assert_uint_gt(accepted, save.length);
}

START_TEST(bad_saves_do_no_harm) {
    Pair pair = pair_of(quests[_i % 2]);
    Text save = kept_save(1 + _i / 2);
    assert_damage_changes_nothing(pair, save, _i % 2 == 0 ? T2_OK : T2_MIGRATED);
    assert_any_byte_may_be_forged(pair, save);
}
END_TEST

START_TEST(a_forged_save_of_the_additions_does_no_harm) {
    assert_any_byte_may_be_forged(pair_of(KEPT "additions.fsm"), read_save(KEPT "additions.save"));
}
END_TEST

static const struct {
    size_t at;
    const char *why;
} flaws[] = {{0, "it is no save"},
             {4, "its format is not one that this t2gen knows"},
             {7, "it is the save of another machine"},
             {20, "it is damaged or cut short"}}; /* a fault, with a stack */

START_TEST(the_simulator_says_why_a_save_is_bad) {
    Text save = kept_save(T2_SAVE_FORMAT);
    save.bytes[flaws[_i].at]++;
    t2_save_seal(save.bytes, save.length);
    const char *trace = play_with_save(checked(spec_from_file(quests[0])), NULL, "load s", &save);
    assert_contains(trace,
                    arena_printf(test_arena(), "cannot load 's': %s [bad-save]", flaws[_i].why));
}
END_TEST

START_TEST(a_renamed_machine_opens_its_old_saves) {
    Text save = kept_save(T2_SAVE_FORMAT);
    const IrMachine *machine = spec_from_text("machine saga was quest; start A; state A { stay; }");
    assert_contains(play_with_save(checked(machine), NULL, "load s", &save), "= A [migrated]");
}
END_TEST

START_TEST(a_stack_that_the_check_never_saw_meets_the_budget) {
    Text save = {0};
    play_with_save(checked(spec_from_text("machine m; bool is_stuck = true; start A;"
                                          "state A { yield; }")),
                   NULL, "save s", &save);
    CompiledSpec spec = {spec_from_text("machine m; bool is_stuck; action left(); start A;"
                                        "state A { on exit left(); yield; while (is_stuck) { } }"),
                         1};
    const PlayTarget *target = compiled_target(build_with_saves(&spec, 1, PLAIN_BUILD), 0);
    ck_assert_str_eq(play_with_save(spec, target, "load s\ntick", &save),
                     "> load s\n= A [migrated]\n> tick\n  left()\n= [runaway]\n");
    assert_contains(play_with_save(spec, NULL, "load s\ntick", &save), "[hang]");
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("save/format");
    TCase *tests = suite_add_case(suite, "format");
    tcase_add_loop_test(tests, a_save_between_any_two_calls_changes_no_trace, 0,
                        COUNT_OF(scripted_specs));
    tcase_add_test(tests, line_ends_and_a_byte_order_mark_are_no_edit);
    tcase_add_test(tests, with_no_files_a_script_keeps_its_saves_in_memory);
    tcase_add_test(tests, every_nan_is_saved_alike);
    tcase_add_test(tests, a_machine_that_has_had_no_init_is_saved_as_stopped);
    tcase_add_test(tests, the_kept_saves_are_still_read_and_the_latest_written);
    tcase_add_test(tests, every_statement_is_outlined_for_format_1_as_ever);
    tcase_add_loop_test(tests, bad_saves_do_no_harm, 0, 2 * T2_SAVE_FORMAT);
    tcase_add_test(tests, a_forged_save_of_the_additions_does_no_harm);
    tcase_add_loop_test(tests, the_simulator_says_why_a_save_is_bad, 0, COUNT_OF(flaws));
    tcase_add_test(tests, a_renamed_machine_opens_its_old_saves);
    tcase_add_test(tests, a_stack_that_the_check_never_saw_meets_the_budget);
    return suite;
}
