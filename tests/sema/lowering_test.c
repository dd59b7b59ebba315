/* What the later phases rely on in the intermediate form. */
#include "support/files.h"
#include "support/spec.h"
#include "support/suite.h"

#include <unistd.h>

static const char declarations[] = "machine m; context Body; field int f; int n; bool b; float x;"
                                   "query int q(); query bool p(); action a(int, int); start A;";

/* Each instruction of the body, with what it assigns. */
static const char *lowered(const char *body) {
    static const char *const words[] = {
        [IR_ASSIGN] = "set", [IR_CALL] = "call",   [IR_IF] = "if",       [IR_ELSE] = "else",
        [IR_END_IF] = "end", [IR_LOOP] = "loop",   [IR_WHILE] = "while", [IR_END_LOOP] = "step",
        [IR_TURN] = "turn",  [IR_YIELD] = "yield", [IR_POP] = "pop"};
    const IrMachine *machine =
        spec_from_text(arena_printf(test_arena(), "%s state A { %s }", declarations, body));
    Text text = {.arena = test_arena()};
    VEC_EACH (const IrInstr, instr, machine->states.items[0]->body.instrs) {
        text_printf(&text, "%s%s", text.length ? "; " : "", words[instr->op]);
        if (instr->target) {
            text_printf(&text, " %s%s", instr->target->storage == IR_IN_TEMPORARY ? "%" : "",
                        instr->target->name.text);
        }
    }
    return text_string(&text);
}

/* A temporary is marked with %. */
static const char *const bodies[][2] = {
    {"n = n + q();", "call %q; set n; pop"},
    {"n = f + q();", "set %f; call %q; set n; pop"},
    {"n = q() + f;", "call %q; set n; pop"},
    {"f += q();", "set %f; call %q; set f; pop"},
    {"n = min(-f, q());", "set %operand; call %q; set n; pop"},
    {"a(f, q());", "set %f; call %q; call; pop"},
    {"b = b && p();", "set %holds; if; call %holds; end; set b; pop"},
    {"b = p() || b;", "call %p; set b; pop"},
    {"n = b ? q() : +1;", "if; call %q; else; set %q; end; set n; pop"},
    {"x = b ? q() : 0.5;", "if; call %q; set %chosen; else; set %chosen; end; set x; pop"},
    {"yield; int v = q(); n = v;", "yield; call %v; set n; pop"},
    {"yield; int v; yield; n = v;", "yield; set v; yield; set n; pop"},
    {"repeat (2) n++;", "set %left; loop; while; set n; step %left; pop"},
    {"for (i in 0..n) yield;", "set i; set end; loop; while; yield; step i; pop"},
    {"while (p()) limit 2 yield;", "set turns; loop; call %p; while; turn; yield; step; pop"},
};

START_TEST(a_body_keeps_its_order_with_few_variables) {
    ck_assert_str_eq(lowered(bodies[_i][0]), bodies[_i][1]);
}
END_TEST

static const struct {
    const char *text;
    int32_t value;
} folded[] = {
    {"2147483647 + 1", INT32_MIN},
    {"7 / 0 + 7 % 0", 0},
    {"1 << 33", 2},
    {"-8 >> 1", -4},
    {"int(1e20)", INT32_MAX},
    {"int(float(7) / 2 * 2)", 7},
    {"\"a\" == \"a\" ? 'y' : 0", 'y'},
    {"max(abs(-3), 2)", 3},
};

START_TEST(constants_are_folded_as_they_would_run) {
    const IrMachine *machine = spec_from_text(
        arena_printf(test_arena(), "machine m; int n = %s; start A; state A { }", folded[_i].text));
    ck_assert_int_eq(machine->variables.items[0]->first.i, folded[_i].value);
}
END_TEST

START_TEST(only_a_variable_of_the_frame_starts_at_zero_by_itself) {
    const IrMachine *machine = spec_from_text(
        "machine m; event e; int n; start A; state A { int a; on e { int b; n = a + b; } stay; }");
    const IrState *state = machine->states.items[0];
    ck_assert_uint_eq(state->head_length, 0);
    ck_assert_str_eq(state->handlers.items[0]->code.instrs.items[0].target->name.text, "b");
}
END_TEST

START_TEST(a_header_is_included_once) {
    const IrMachine *machine = spec_from_text(
        "machine m; include \"a.h\"; include <a.h>; include \"a.h\"; start A; state A { }");
    ck_assert_uint_eq(machine->includes.count, 2);
    ck_assert(!machine->includes.items[0].is_system && machine->includes.items[1].is_system);
}
END_TEST

START_TEST(a_file_is_read_once_through_a_link_too) {
    const char *folder = scratch_folder();
    const char *file = arena_printf(test_arena(), "%s/file.fsm", folder);
    const char *link = arena_printf(test_arena(), "%s/link.fsm", folder);
    write_text(file, "state A { }");
    ck_assert_int_eq(symlink(file, link), 0);
    const IrMachine *machine = spec_from_text(arena_printf(
        test_arena(), "machine m; import \"%s\"; import \"%s\"; start A;", file, link));
    ck_assert_uint_eq(machine->states.count, 1);
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("sema/lowering");
    TCase *tests = suite_add_case(suite, "lowering");
    tcase_add_loop_test(tests, a_body_keeps_its_order_with_few_variables, 0, COUNT_OF(bodies));
    tcase_add_loop_test(tests, constants_are_folded_as_they_would_run, 0, COUNT_OF(folded));
    tcase_add_test(tests, only_a_variable_of_the_frame_starts_at_zero_by_itself);
    tcase_add_test(tests, a_header_is_included_once);
    tcase_add_test(tests, a_file_is_read_once_through_a_link_too);
    return suite;
}
