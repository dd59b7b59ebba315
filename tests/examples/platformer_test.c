/* play.csv was recorded, with random keys, from the JavaScript original of this game: phi16's
 * ActionSample. A row is a frame: its key events, then the box's place after it. */
#include "examples/replay.h"
#include "support/files.h"
#include "support/suite.h"

#include <string.h>

#define PLATFORMER EXAMPLES "platformer-replay"

enum { GOLD = 0xFFCC55, TEAL = 0x4CC3B0 };

START_TEST(reproduces_the_original) {
    Replay replay = replay_start(PLATFORMER);
    const char *row = strchr(read_text("tests/examples/play.csv"), '\n') + 1;
    int frames = 0;
    for (; *row; row += strcspn(row, "\n") + 1, frames++) {
        int keys_length = (int)strcspn(row, ",");
        const char *place = row + keys_length + 1;
        const char *said =
            replay_line(&replay, arena_printf(test_arena(), "1 %.*s", keys_length, row));
        const char *expected =
            arena_printf(test_arena(), "%.*s [", (int)strcspn(place, "\n"), place);
        ck_assert_msg(strstr(said, expected) == said, "frame %d: %s is not %s", frames + 1, said,
                      expected);
    }
    ck_assert_int_eq(frames, 1500);
    replay_end(&replay);
}
END_TEST

START_TEST(jumps_twice_and_kicks_off_a_wall) {
    Replay replay = replay_start(PLATFORMER);
    replay_file(&replay, "tests/examples/wall_kick.keys");
    replay_end(&replay);
}
END_TEST

START_TEST(draws_the_pose_that_the_state_asks_for) {
    Replay standing = replay_start(PLATFORMER);
    replay_line(&standing, "60 +left # 0.000,380.000 [Ground]");
    replay_end(&standing);
    ck_assert_uint_eq(replay_pixel(&standing, 42, 204), GOLD);

    Replay clinging = replay_start(PLATFORMER);
    replay_line(&clinging, "60 +left");
    replay_line(&clinging, "1 up # 0.000,365.800 [Wall]");
    replay_end(&clinging);
    ck_assert_uint_eq(replay_pixel(&clinging, 42, 198), TEAL);
}
END_TEST

START_TEST(names_the_fault_in_a_recording) {
    Outcome outcome = run_shell("printf '# fine\\r\\n1 +up\\r\\n2 +upp' | '%s'", PLATFORMER);
    ck_assert_int_eq(outcome.status, 1);
    ck_assert_str_eq(outcome.err, "line 3: '+upp' is not a key\n");
    outcome = run_shell("echo +up | '%s'", PLATFORMER);
    ck_assert_int_eq(outcome.status, 1);
    ck_assert_str_eq(outcome.err, "line 1: '+up' is not a number of frames\n");
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("examples/platformer");
    TCase *test_case = suite_add_case(suite, "platformer");
    tcase_add_test(test_case, reproduces_the_original);
    tcase_add_test(test_case, jumps_twice_and_kicks_off_a_wall);
    tcase_add_test(test_case, draws_the_pose_that_the_state_asks_for);
    tcase_add_test(test_case, names_the_fault_in_a_recording);
    return suite;
}
