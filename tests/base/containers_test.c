#include "base/map.h"
#include "base/text.h"
#include "support/suite.h"

#include <stdlib.h>

START_TEST(a_vec_keeps_its_items_as_it_grows) {
    Indices squares = {0};
    for (uint32_t i = 0; i < 1000; i++) {
        VEC_PUSH(test_arena(), squares, i * i);
    }
    uint32_t seen = 0;
    VEC_EACH (uint32_t, square, squares) {
        ck_assert_uint_eq(*square, (uintmax_t)seen * seen);
        seen++;
    }
    ck_assert_uint_eq(seen, 1000);
}
END_TEST

START_TEST(a_map_numbers_keys_in_the_order_of_adding) {
    Map map = {0};
    bool added = false;
    ck_assert_uint_eq(map_find(&map, "", 0), MAP_ABSENT);
    for (uint32_t i = 0; i < 1000; i++) {
        uint32_t key[3] = {7, i, 9};
        ck_assert_uint_eq(map_add(test_arena(), &map, key, sizeof key, &added), i);
        ck_assert(added);
    }
    uint32_t key[3] = {7, 123, 9};
    ck_assert_uint_eq(map_add(test_arena(), &map, key, sizeof key, &added), 123);
    ck_assert(!added);
    ck_assert_uint_eq(map_find(&map, key, sizeof key), 123);
    ck_assert_uint_eq(map_find(&map, key, sizeof key - 1), MAP_ABSENT);
}
END_TEST

START_TEST(a_text_grows_and_is_cut) {
    Text text = {.arena = test_arena()};
    ck_assert_str_eq(text_string(&text), "");
    text_printf(&text, "%s%1000d", "ab", 5);
    text_add_char(&text, '!');
    ck_assert_uint_eq(text.length, 1003);
    ck_assert_str_eq(text_string(&text) + 1000, " 5!");
    text_truncate(&text, 2);
    ck_assert_str_eq(text_string(&text), "ab");
}
END_TEST

static void exit_with_seven(void) {
    exit(7);
}

START_TEST(exhaustion_goes_to_the_owner) {
    Arena parent = {.on_exhausted = exit_with_seven};
    Arena scratch = arena_scratch(&parent);
    arena_alloc(&scratch, SIZE_MAX, 2);
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("base/containers");
    TCase *tests = suite_add_case(suite, "containers");
    tcase_add_test(tests, a_vec_keeps_its_items_as_it_grows);
    tcase_add_test(tests, a_map_numbers_keys_in_the_order_of_adding);
    tcase_add_test(tests, a_text_grows_and_is_cut);
    tcase_add_exit_test(tests, exhaustion_goes_to_the_owner, 7);
    return suite;
}
