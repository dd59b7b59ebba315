/* A place is never guessed: it is found where it truly went, or not at all. These outlines are
 * short, and full of twins; tests/diff/soak has whole scenes. */
#include "save/tables.h"
#include "support/suite.h"

#include <string.h>

enum { KINDS = 4, LENGTH = 6 };

/* Two waits that differ only in their numbers, another wait, and a call. */
static const unsigned char kinds[KINDS][T2_SAVE_ITEM_SIZE] = {
    {'T'}, {'T', [4] = 1}, {'Y', 1}, {'(', 2}};

typedef struct Edit {
    unsigned char whole[LENGTH][T2_SAVE_ITEM_SIZE], part[LENGTH][T2_SAVE_ITEM_SIZE];
    uint32_t part_length;
    uint32_t in_part[LENGTH]; /* of each item of the whole, or T2_SAVE_NONE */
} Edit;

/* `items` has a digit for each item, and `kept` a bit. */
static Edit edit_of(uint32_t items, uint32_t kept) {
    Edit edit = {0};
    for (uint32_t i = 0; i < LENGTH; i++, items /= KINDS) {
        memcpy(edit.whole[i], kinds[items % KINDS], T2_SAVE_ITEM_SIZE);
        edit.in_part[i] = kept >> i & 1 ? edit.part_length : T2_SAVE_NONE;
        if (kept >> i & 1) {
            memcpy(edit.part[edit.part_length++], edit.whole[i], T2_SAVE_ITEM_SIZE);
        }
    }
    return edit;
}

typedef struct Tally {
    uint32_t right, wrong, unsure;
} Tally;

static void count(Tally *tally, uint32_t found, uint32_t truth) {
    ++*(found == truth ? &tally->right : found == T2_SAVE_NONE ? &tally->unsure : &tally->wrong);
}

START_TEST(adding_or_removing_leads_to_no_wrong_place) {
    Tally tally = {0};
    /* A stride that shares no factor with their number gives a fair sample of the edits. */
    for (uint32_t number = 0; number < 1U << 3 * LENGTH; number += 11) {
        Edit edit = edit_of(number >> LENGTH, number);
        t2_save_outline whole = {(const unsigned char *)edit.whole, LENGTH, T2_SAVE_ITEMS};
        t2_save_outline part = {(const unsigned char *)edit.part, edit.part_length, T2_SAVE_ITEMS};
        for (uint32_t i = 0; i < LENGTH; i++) {
            count(&tally, t2_save_follow(whole, i, part), edit.in_part[i]);
            if (edit.in_part[i] != T2_SAVE_NONE) {
                count(&tally, t2_save_follow(part, edit.in_part[i], whole), i);
            }
        }
    }
    ck_assert_uint_eq(tally.wrong, 0);
    ck_assert_uint_gt(tally.right, tally.unsure);
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("save/follow");
    TCase *tests = suite_add_case(suite, "follow");
    tcase_add_test(tests, adding_or_removing_leads_to_no_wrong_place);
    return suite;
}
