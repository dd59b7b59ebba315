/* The soak proves little unless its specs are valid, varied and near the line. */
#include "soak/edit.h"
#include "soak/generate/generate.h"
#include "soak/judges/judge.h"
#include "soak/shrink.h"
#include "soak/soak.h"
#include "support/files.h"
#include "support/suite.h"

#include <string.h>

enum { SEEDS = 600 };

/* A bit for each member of an enum of the intermediate form that has been seen. */
typedef struct Census {
    uint64_t instructions, operations, triggers, storages, types, loops, roles, effects;
    bool compares_pointers, orders_members;
} Census;

static uint64_t bit(unsigned member) {
    return (uint64_t)1 << member;
}

static void count_expression(Census *census, const IrExpr *expr) {
    census->operations |= bit(expr->op);
    census->types |= bit(expr->type->kind);
    census->storages |= expr->op == IR_READ ? bit(expr->var->storage) : 0;
    census->roles |= expr->op == IR_READ ? bit(expr->var->role) : 0;
    if (ir_is_comparison(expr->op)) {
        IrTypeKind kind = expr->operands[0]->type->kind;
        census->compares_pointers |= kind == IR_TYPE_FOREIGN;
        census->orders_members |= kind == IR_TYPE_ENUM && expr->op == IR_LESS;
    }
    for (uint32_t i = 0; i < ir_operand_count(expr->op); i++) {
        count_expression(census, expr->operands[i]);
    }
}

static void count_code(Census *census, const IrCode *code) {
    VEC_EACH (const IrInstr, instr, code->instrs) {
        census->instructions |= bit(instr->op);
        census->loops |= instr->op == IR_LOOP ? bit(instr->loop->kind) : 0;
        census->triggers |= instr->op == IR_AWAIT ? bit(instr->handler->trigger) : 0;
        census->effects |= instr->op == IR_INVOKE ? instr->invoke.function->effects : 0;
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
    ck_assert_uint_eq(census.effects, 2 * IR_MAY_FAULT - 1);
    ck_assert(census.roles & bit(IR_VAR_RESULT) && census.roles & bit(IR_VAR_SIGNALLED));
    ck_assert(census.compares_pointers && census.orders_members);
}
END_TEST

/* Those that leave a mark on a declaration. */
static uint32_t declared_additions(const IrMachine *machine) {
    uint64_t found = machine->functions.count > 0 ? bit(ADD_FUNCTION) : 0;
    found |= machine->states.count > machine->declared_state_count ? bit(ADD_BRANCH) : 0;
    found |= machine->goals.count > 0 ? bit(ADD_GOAL) : 0;
    found |= machine->tables.count > 0 ? bit(ADD_TABLE) : 0;
    found |= machine->results.count > 0 ? bit(ADD_RESULT) : 0;
    for (uint32_t i = 0; i < machine->externals.count; i++) {
        found |= machine->externals.items[i]->width ? bit(ADD_NARROW) : 0;
        found |= strchr(machine->externals.items[i]->name.text, '.') ? bit(ADD_PATH) : 0;
    }
    for (uint32_t i = 0; i < machine->states.count; i++) {
        const IrState *state = machine->states.items[i];
        found |= state->kept ? bit(ADD_KEPT) : 0;
        for (uint32_t j = 0; j < state->variables.count; j++) {
            const IrVar *var = state->variables.items[j];
            Addition addition = var->name.text[0] == 'p' ? ADD_TRAIT_ARGUMENT : ADD_TRAIT_VARIABLE;
            found |= var->use ? bit(addition) : 0;
        }
    }
    return (uint32_t)found;
}

START_TEST(most_specs_use_an_addition_and_are_known_to) {
    const uint64_t undeclared =
        bit(ADD_ASSERTION) | bit(ADD_UNTIL) | bit(ADD_ENUM) | bit(ADD_POINTER) | bit(ADD_LOADED);
    uint32_t counts[ADD_COUNT] = {0};
    uint32_t plain_count = 0;
    for (uint32_t seed = 0; seed < SEEDS; seed++) {
        uint32_t used = additions_of_seed(seed);
        uint64_t unfounded = used & ~undeclared & ~declared_additions(machine_of_seed(seed));
        ck_assert_msg(unfounded == 0, "seed %u: %#x", seed, (unsigned)unfounded);
        plain_count += used == 0;
        for (Addition addition = 0; addition < ADD_COUNT; addition++) {
            counts[addition] += (used & bit(addition)) != 0;
        }
    }
    ck_assert(plain_count >= SEEDS / 20 && plain_count <= SEEDS / 5);
    for (Addition addition = 0; addition < ADD_COUNT; addition++) {
        ck_assert_msg(counts[addition] >= SEEDS / 25, "few use %s", addition_names[addition]);
    }
}
END_TEST

START_TEST(a_soak_can_keep_to_one_addition) {
    Soak soak = soak_new(PART_CHECK, 0, 1, NULL, NULL);
    soak.additions = (uint32_t)bit(ADD_UNTIL);
    for (uint32_t seed = 0; seed < SEEDS; seed++) {
        ck_assert_int_eq(soak_next_seed(&soak, seed) == seed,
                         strstr(generate_spec(test_arena(), seed), "wait until") != NULL);
    }
}
END_TEST

START_TEST(specs_and_scripts_use_what_lowering_hides) {
    static const char *const spellings[] = {
        "\nimport ",      "\ninclude ",  "\ntrait ",     " with ",      "\nmodal ",
        "limit depth",    "limit steps", "limit queue",  "} else if (", " was ",
        ": wait ",        ": after ",    "(_",           "\nduring ",   "\nchange ",
        "\nanswer ",      "\nset ",      "\ndraw",       "\nstop",      "dt nan",
        "\nrestart",      " restart\n",  "wait until (", "if (push ",   "while (!push ",
        "else if (push ", "= push ",     "[Mode] = {",   "return;",     ", Give_",
        "race {",         "together {",  "(!loading)"};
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
    tcase_add_test(cases, most_specs_use_an_addition_and_are_known_to);
    tcase_add_test(cases, a_soak_can_keep_to_one_addition);
    tcase_add_test(cases, specs_and_scripts_use_what_lowering_hides);
    tcase_add_test(cases, the_shrinker_leaves_little_but_the_flaw);
    return suite;
}
