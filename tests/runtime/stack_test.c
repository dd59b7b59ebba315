/* The runtime alone, with hand-written states. */
#include "support/suite.h"
#include "t2fsm.h"

#include <string.h>

enum { CAPACITY = 3, MAX_STEPS = 5 };

typedef struct Game {
    t2_stack stack;
    t2_state storage[CAPACITY];
    char said[16];
} Game;

static Game *new_game(void) {
    Game *game = ARENA_NEW(test_arena(), Game);
    t2_stack_init(&game->stack, game->storage, CAPACITY, MAX_STEPS);
    return game;
}

static t2_next say(t2_stack *stack, void *letter, void *context) {
    Game *game = context;
    ck_assert_int_eq(t2_run(stack, game), T2_BUSY);
    game->said[strlen(game->said)] = *(char *)letter;
    return T2_CONTINUE;
}

static t2_next count_down(t2_stack *stack, void *data, void *context) {
    (void)context;
    int *frames = data;
    if (--*frames > 0) {
        t2_push(stack, count_down, frames, sizeof *frames);
        return T2_YIELD;
    }
    t2_push(stack, say, "b", 1);
    t2_push(stack, say, "a", 1);
    ck_assert_int_eq(*frames, 0); /* its slot has been reused, but not its data */
    return T2_CONTINUE;
}

/* Pushes itself as many times as its data says. */
static t2_next multiply(t2_stack *stack, void *data, void *context) {
    say(stack, "m", context);
    for (int i = 0; i < *(int *)data; i++) {
        t2_push(stack, multiply, data, sizeof(int));
    }
    return T2_CONTINUE;
}

START_TEST(states_run_from_the_top_until_one_yields) {
    Game *game = new_game();
    int frames = 3;
    ck_assert_int_eq(t2_push(&game->stack, say, "c", 1), T2_OK);
    ck_assert_int_eq(t2_push(&game->stack, count_down, &frames, sizeof frames), T2_OK);
    ck_assert_int_eq(t2_run(&game->stack, game), T2_OK);
    ck_assert_int_eq(t2_run(&game->stack, game), T2_OK);
    ck_assert_str_eq(game->said, "");
    ck_assert_int_eq(t2_run(&game->stack, game), T2_DONE);
    ck_assert_str_eq(game->said, "abc");
    ck_assert_int_eq(t2_run(&game->stack, game), T2_DONE);
}
END_TEST

START_TEST(a_state_with_no_data_gets_zeros) {
    Game *game = new_game();
    memset(game->storage, 0x7F, sizeof game->storage);
    t2_push(&game->stack, multiply, NULL, 0);
    ck_assert_int_eq(t2_run(&game->stack, game), T2_DONE);
    ck_assert_str_eq(game->said, "m");
}
END_TEST

START_TEST(a_fault_holds_until_the_next_init) {
    const struct {
        int copies;
        t2_status fault;
        const char *said;
    } cases[] = {{1, T2_RUNAWAY, "mmmmm"}, {2, T2_OVERFLOW, "mmm"}};
    Game *game = new_game();
    t2_push(&game->stack, multiply, &cases[_i].copies, sizeof(int));
    ck_assert_int_eq(t2_run(&game->stack, game), cases[_i].fault);
    ck_assert_int_eq(t2_push(&game->stack, say, "x", 1), cases[_i].fault);
    ck_assert_int_eq(t2_run(&game->stack, game), cases[_i].fault);
    ck_assert_str_eq(game->said, cases[_i].said);
    t2_stack_init(&game->stack, game->storage, CAPACITY, MAX_STEPS);
    ck_assert_int_eq(t2_run(&game->stack, game), T2_DONE);
}
END_TEST

START_TEST(too_much_data_is_an_overflow) {
    Game *game = new_game();
    const char data[T2_DATA_SIZE + 1] = "x";
    ck_assert_int_eq(t2_push(&game->stack, say, data, T2_DATA_SIZE), T2_OK);
    ck_assert_int_eq(t2_push(&game->stack, say, data, sizeof data), T2_OVERFLOW);
}
END_TEST

START_TEST(each_status_has_a_name) {
    ck_assert_str_eq(t2_status_name(T2_OK), "ok");
    ck_assert_str_eq(t2_status_name(T2_QUEUE_FULL), "queue full");
    ck_assert_str_eq(t2_status_name(T2_BAD_SAVE), "bad save");
    ck_assert_str_eq(t2_status_name(T2_ASSERTION), "assertion");
    ck_assert_str_eq(t2_status_name((t2_status)(T2_ASSERTION + 1)), "");
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("runtime/stack");
    TCase *all = suite_add_case(suite, "all");
    tcase_add_test(all, states_run_from_the_top_until_one_yields);
    tcase_add_test(all, a_state_with_no_data_gets_zeros);
    tcase_add_loop_test(all, a_fault_holds_until_the_next_init, 0, 2);
    tcase_add_test(all, too_much_data_is_an_overflow);
    tcase_add_test(all, each_status_has_a_name);
    return suite;
}
