/* The soak proves little unless its specs are valid, varied and near the line. */
#include "soak/edit.h"
#include "soak/generate/generate.h"
#include "soak/judges/judge.h"
#include "soak/shrink.h"
#include "support/files.h"
#include "support/suite.h"

#include <string.h>

enum { SEEDS = 300 };

/* A bit for each member of an enum of the intermediate form that has been seen. */
typedef struct Census {
    uint64_t instructions, operations, triggers, storages, types, loops;
} Census;

static uint64_t bit(unsigned member) {
    return (uint64_t)1 << member;
}

static void count_expression(Census *census, const IrExpr *expr) {
    census->operations |= bit(expr->op);
    census->types |= bit(expr->type->kind);
    census->storages |= expr->op == IR_READ ? bit(expr->var->storage) : 0;
    for (uint32_t i = 0; i < ir_operand_count(expr->op); i++) {
        count_expression(census, expr->operands[i]);
    }
}

static void count_code(Census *census, const IrCode *code) {
    VEC_EACH (const IrInstr, instr, code->instrs) {
        census->instructions |= bit(instr->op);
        census->loops |= instr->op == IR_LOOP ? bit(instr->loop->kind) : 0;
        census->triggers |= instr->op == IR_AWAIT ? bit(instr->handler->trigger) : 0;
        if (instr->value) {
            count_expression(census, instr->value);
        }
    }
}

static const IrMachine *machine_of_seed(uint32_t seed) {
    Ruling ruling = {0};
    const IrMachine *machine =
        compile_text(test_arena(), generate_spec(test_arena(), seed), &ruling);
    ck_assert_msg(machine, "seed %u: %.3000s", seed, ruling.detail);
    return machine;
}

START_TEST(the_specs_are_valid_and_use_all_of_the_intermediate_form) {
    Census census = {0};
    for (uint32_t seed = 0; seed < SEEDS; seed++) {
        const IrMachine *machine = machine_of_seed(seed);
        for (uint32_t i = 0; i < machine->functions.count; i++) {
            count_code(&census, &machine->functions.items[i]->code);
        }
        for (uint32_t i = 0; i < machine->states.count; i++) {
            const IrState *state = machine->states.items[i];
            count_code(&census, &state->body);
            for (uint32_t j = 0; j < state->handlers.count; j++) {
                census.triggers |= bit(state->handlers.items[j]->trigger);
                count_code(&census, &state->handlers.items[j]->code);
            }
        }
    }
    ck_assert_uint_eq(census.instructions, bit(IR_OP_COUNT) - 1);
    ck_assert_uint_eq(census.operations, bit(IR_EXPR_OP_COUNT) - 1);
    ck_assert_uint_eq(census.triggers, bit(IR_TRIGGER_COUNT) - 1);
    ck_assert_uint_eq(census.storages, bit(IR_IN_C_CONSTANT + 1) - 1);
    ck_assert_uint_eq(census.types, bit(IR_TYPE_FOREIGN + 1) - 1);
    ck_assert_uint_eq(census.loops, bit(IR_LOOP_FOR + 1) - 1);
}
END_TEST

START_TEST(specs_and_scripts_use_what_lowering_hides) {
    static const char *const spellings[] = {
        "\nimport ",   "\ninclude ",  "\ntrait ",    " with ",      "\nmodal ",
        "limit depth", "limit steps", "limit queue", "} else if (", " was ",
        ": wait ",     ": after ",    "(_",          "\nduring ",   "\nchange ",
        "\nanswer ",   "\nset ",      "\ndraw",      "\nstop",      "dt nan"};
    Text all = {.arena = test_arena()};
    for (uint32_t seed = 0; seed < SEEDS; seed++) {
        text_add(&all, generate_spec(test_arena(), seed));
        text_add(&all, generate_script(test_arena(), machine_of_seed(seed), seed, 10));
    }
    for (size_t i = 0; i < COUNT_OF(spellings); i++) {
        ck_assert_msg(strstr(text_string(&all), spellings[i]), "no '%s'", spellings[i]);
    }
}
END_TEST

static bool has_nested_await(void *self, const Case *test) {
    (void)self;
    Arena arena = {0};
    bool has_it = strstr(test->spec, "        await") && compile_text(&arena, test->spec, NULL);
    arena_free(&arena);
    return has_it && strstr(test->script, "draw\n");
}

START_TEST(the_shrinker_leaves_little_but_the_flaw) {
    Case test = {.script = "init\ntick\ndraw\ntick\nstop\n"};
    do {
        test.spec = generate_spec(test_arena(), test.seed++);
    } while (!has_nested_await(NULL, &test) || split_lines(test_arena(), test.spec).count < 60);
    test = shrink(test_arena(), test, (FlawTest){NULL, has_nested_await});
    ck_assert(has_nested_await(NULL, &test));
    ck_assert_msg(split_lines(test_arena(), test.spec).count <= 12, "%s", test.spec);
    ck_assert_str_eq(test.script, "draw\n");
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("soak/generate");
    TCase *cases = suite_add_case(suite, "generate");
    tcase_add_test(cases, the_specs_are_valid_and_use_all_of_the_intermediate_form);
    tcase_add_test(cases, specs_and_scripts_use_what_lowering_hides);
    tcase_add_test(cases, the_shrinker_leaves_little_but_the_flaw);
    return suite;
}
