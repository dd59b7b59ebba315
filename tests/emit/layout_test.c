/* What a machine pays for, and that a large one, which is written differently, behaves alike. */
#include "emit/c/chapters.h"
#include "emit/c/layout.h"
#include "support/compiled.h"
#include "support/spec.h"
#include "support/suite.h"

#include <string.h>

static const struct {
    uint32_t depth;
    size_t size;
    const char *spec;
} sizes[] = {
    {1, 3, "machine m; event e; start A; state A { await e; }"},
    {1, 8, "machine m; action a(); start A; state A { loop { a(); yield; } }"},
    {3, 16,
     "machine m; query int time(); action step(); event hit; start Alive;"
     "state Alive { on hit push Stunned; loop { push Walk; wait time() ticks; } }"
     "state Walk { on tick step(); wait time() ticks; }"
     "state Stunned { on hit { } wait time() ticks; }"},
    {3, 20,
     "machine m; query int time(); action step(); event hit; start Alive;"
     "state Alive { on hit push Stunned(time()); loop { push Walk(time()); wait time() ticks; } }"
     "state Walk(int steps) { repeat (steps) { step(); yield; } }"
     "state Stunned(int n) { on hit { } wait n ticks; }"},
    {1, 12,
     "machine m; event e; start A(100000, -100000);"
     "state A(int a, int b) { await e; goto B(a, b); }"
     "state B(int a, int b) { await e; goto A(a, b); }"},
    {1, 8,
     "machine m; event e; enum Mood { Calm, Cross } start A(-1, 300, Mood.Calm);"
     "state A(int a, int b, Mood mood) { await e; goto A(a, b, mood); }"},
};

static CompiledUnit *build(const CompiledSpec *specs, uint32_t count) {
    const char *error = NULL;
    CompiledUnit *unit =
        compiled_build(test_arena(), specs, count, (CompiledOptions){.flags = "-O0"}, &error);
    ck_assert_msg(unit, "%s", error);
    return unit;
}

START_TEST(a_machine_holds_only_what_it_uses) {
    CompiledSpec specs[COUNT_OF(sizes)];
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        specs[i] = (CompiledSpec){spec_from_text(sizes[i].spec), sizes[i].depth, NULL};
    }
    CompiledUnit *unit = build(specs, COUNT_OF(specs));
    for (uint32_t i = 0; i < COUNT_OF(sizes); i++) {
        size_t size = 0;
        compiled_bytes(unit, i, &size);
        ck_assert_uint_eq(size, sizes[i].size);
    }
    compiled_unload(unit);
}
END_TEST

#define ROOM_PRELUDE "machine m; event e; query bool q(); start A; state Leaf { yield; }"

static const struct {
    uint32_t depth, frames, stacks;
    const char *spec;
} rooms[] = {
    /* Statements that follow one another share their room. */
    {2, 2 + 3, 3,
     "state A { race { push Leaf; yield; } together { yield; yield; } goto B; }"
     "state B { race { yield; push Leaf; } }"},
    /* A branch gets its own height, and not the machine's depth. */
    {9, 9 + 4, 3, "state A { race { push Leaf, Leaf; yield; } }"},
    {9, 9 + 9 + 1, 3, "state A { race { push R; yield; } } state R { yield; if (q()) push R; }"},
    {9, 9 + 3 + 1, 3,
     "state A { race { push B; yield; } } state B { on e push M; stay; }"
     "modal state M { yield; }"},
    {3, 3 + 2 + 2 + 1, 5, "state A { race { push B; yield; } } state B { race { yield; yield; } }"},
    /* An interrupt leaves the statement beneath it live. */
    {2, 2 + 2 + 3, 6,
     "state A { on e push M; race { yield; yield; } }"
     "modal state M { race { yield; yield; yield; } }"},
    {4, 4 + 4 * 2, 9, "state A { on e push A; race { yield; yield; } }"},
};

START_TEST(branches_get_the_room_that_they_can_need) {
    const IrMachine *machine =
        spec_from_text(arena_printf(test_arena(), ROOM_PRELUDE "%s", rooms[_i].spec));
    Room room = lay_out(test_arena(), machine, rooms[_i].depth, false, NULL).rooms.outermost.whole;
    ck_assert_uint_eq(room.frames, rooms[_i].frames);
    ck_assert_uint_eq(room.stacks, rooms[_i].stacks);
}
END_TEST

/* A ring of rooms, each with work for every dispatcher. */
static const IrMachine *large_machine(uint32_t room_count) {
    Text spec = {.arena = test_arena()};
    text_add(&spec,
             "machine m; action say(int room, int what); query bool ask(); signal oops;\n"
             "event next, hit(int force); start Room0;\n"
             "modal state Stun(int force) { wait force ticks; }\n"
             "state Trip { wait 0.03 seconds; throw oops; }\n"
             "trait Noisy(int n) { on exit say(n, 1); on tick say(n, 2); on draw say(n, 3);\n"
             "    on interrupted say(n, 4); on resumed say(n, 5); on oops say(n, 6);\n"
             "    when (ask()) say(n, 7); after 2 ticks say(n, 8);\n"
             "    on hit(force) push Stun(force); }\n");
    for (uint32_t i = 0; i < room_count; i++) {
        text_printf(&spec,
                    "state Room%u with Noisy(%u) { await next; push Trip;\n"
                    "    while (ask()) limit 1 { yield; } await hit(n); goto Room%u; }\n",
                    i, i, (i + 1) % room_count);
    }
    return spec_from_text(text_string(&spec));
}

START_TEST(a_machine_of_several_parts_follows_the_simulator) {
    const char *script =
        "answer ask = repeat(true, true, false)\n"
        "repeat 200 {\nsend hit(1)\nsend hit(1)\ntick 2\nsend next\ndraw\ntick 5\n}\n";
    CompiledSpec spec = {large_machine(48), 3, NULL};
    ck_assert_uint_gt(lay_out(test_arena(), spec.machine, 3, false, NULL).place_count,
                      PLACES_PER_FUNCTION);
    CompiledUnit *unit = build(&spec, 1);
    const char *expected = trace_of(test_arena(), spec.machine, NULL, script, TRACE_EXACT, NULL);
    const char *got =
        trace_of(test_arena(), spec.machine, compiled_target(unit, 0), script, TRACE_EXACT, NULL);
    for (int what = 1; what <= 8; what++) {
        ck_assert_ptr_nonnull(strstr(expected, arena_printf(test_arena(), "say(47, %d)", what)));
    }
    ck_assert(strcmp(got, expected) == 0);
    compiled_unload(unit);
}
END_TEST

/* Returns the trace, which the compiled machine and the simulator must both give. */
static const char *common_trace(const IrMachine *machine, uint32_t depth, const char *script) {
    CompiledSpec spec = {machine, depth, NULL};
    CompiledUnit *unit = build(&spec, 1);
    const char *expected = trace_of(test_arena(), machine, NULL, script, TRACE_EXACT, NULL);
    const char *got =
        trace_of(test_arena(), machine, compiled_target(unit, 0), script, TRACE_EXACT, NULL);
    ck_assert(strcmp(got, expected) == 0);
    compiled_unload(unit);
    return expected;
}

static void add_lines(Text *spec, const char *statement, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        text_printf(spec, "say(%u); %s\n", i, statement);
    }
}

/* Each block is longer than a chapter, so jumps and locals go from one to another. */
static const IrMachine *long_story(void) {
    Text spec = {.arena = test_arena()};
    text_add(&spec, "machine m; action say(int n); query bool ask(); event next(int n), hit;\n"
                    "start Story(7); state Stun { wait 2 ticks; }\n"
                    "state Story(int first) { on hit push Stun; for (i in 0..2) {\n");
    add_lines(&spec, "", CHAPTER_LENGTH);
    text_add(&spec, "say(1000 + first + i); }\nrepeat (5) { int kept = ask() ? 2000 : 3000;\n"
                    "if (ask()) {\n");
    add_lines(&spec, "await next(_);", CHAPTER_LENGTH);
    text_add(&spec, "if (ask()) continue; } else {\n");
    add_lines(&spec, "yield;", CHAPTER_LENGTH);
    text_add(&spec, "if (ask()) break; } say(kept); await next(n) when (n > 0); } say(4000); }");
    return spec_from_text(text_string(&spec));
}

START_TEST(a_body_of_several_chapters_follows_the_simulator) {
    const char *trace = common_trace(
        long_story(), 2,
        "answer ask = true, true, true, false, false, false, true, true, false, true, false, true\n"
        "repeat 300 {\nsend next(0)\ntick\nsend hit\nsend next(1)\ntick 3\nsend next(1)\n}\n");
    const char *const marks[] = {"say(1008)", "say(2000)", "say(3000)", "say(4000)"};
    for (size_t i = 0; i < COUNT_OF(marks); i++) {
        ck_assert_ptr_nonnull(strstr(trace, marks[i]));
    }
}
END_TEST

START_TEST(laps_and_narrow_members_follow_the_simulator) {
    const IrMachine *machine = spec_from_text(
        "machine m; action say(int n); event hit; int small = -128; start A;\n"
        "state A { on hit push Stun(2); push Walk(256), Walk(0), Walk(1); push Count(-3); }\n"
        "state Stun(int n) { on hit { } repeat (n) { wait 1 tick; } }\n"
        "state Walk(int steps) { repeat (steps) { say(small); yield; small = -small / 2; } }\n"
        "state Count(int from) { on tick say(0);\n"
        "    for (i in from..128) { yield; if (i >= 0 && i < 200) say(1000 + i); } }");
    const char *trace = common_trace(machine, 5, "repeat 60 {\ntick 9\nsend hit\n}\n");
    ck_assert_ptr_nonnull(strstr(trace, "say(1127)"));
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("emit/layout");
    TCase *compiled = suite_add_case(suite, "compiled");
    tcase_add_test(compiled, a_machine_holds_only_what_it_uses);
    tcase_add_test(compiled, a_machine_of_several_parts_follows_the_simulator);
    tcase_add_loop_test(suite_add_case(suite, "rooms"), branches_get_the_room_that_they_can_need, 0,
                        (int)COUNT_OF(rooms));
    tcase_add_test(compiled, a_body_of_several_chapters_follows_the_simulator);
    tcase_add_test(compiled, laps_and_narrow_members_follow_the_simulator);
    return suite;
}
