/* The adventure, played from recordings. What must hold stands after the # of each line. */
#include "examples/replay.h"
#include "support/files.h"
#include "support/suite.h"

#include <stdlib.h>
#include <string.h>

#define ADVENTURE EXAMPLES "adventure-replay"
#define RECORDINGS "tests/examples/adventure/"

enum { PAPER = 0xF4F0E4, WATER = 0x3A74B8 };

enum { MAX_PARTS = 4 };

/* Each play is the opening, and then these recordings in turn. */
static const char *const PLAYS[][MAX_PARTS] = {
    {"ask", "decline"},
    {"ask", "menus"},
    {"ask", "accept", "fetch", "win"},
    {"ask", "accept", "fetch", "lose"},
    {"ask", "accept", "court", "caught"},
    {"ask", "accept", "court", "stun"},
};

/* Returns the path of the game's save. */
static const char *use_a_new_save(void) {
    const char *path = arena_printf(test_arena(), "%s/adventure.sav", scratch_folder());
    setenv("ADVENTURE_SAVE", path, 1);
    return path;
}

static Replay start_on_the_map(void) {
    Replay replay = replay_start(ADVENTURE);
    replay_file(&replay, RECORDINGS "opening.keys");
    return replay;
}

START_TEST(recording_plays_as_noted) {
    Replay replay = start_on_the_map();
    for (int part = 0; part < MAX_PARTS && PLAYS[_i][part]; part++) {
        replay_file(&replay, arena_printf(test_arena(), RECORDINGS "%s.keys", PLAYS[_i][part]));
    }
    replay_end(&replay);
}
END_TEST

/* All that the game says of itself but its notice. */
static const char *play(Replay *replay, const char *line) {
    const char *said = replay_line(replay, line);
    const char *notice = strstr(said, " notice ");
    return notice ? arena_string(test_arena(), said, (size_t)(notice - said)) : said;
}

START_TEST(the_map_stands_still_and_is_drawn_under_the_menus) {
    Replay replay = start_on_the_map();
    const char *before = strstr(play(&replay, "30"), " hero ");
    play(&replay, "60 escape +right # [Game Explore Pause]");
    const char *after = play(&replay, "60 down space # [Game Explore Pause Options]");
    ck_assert_str_eq(strstr(after, " hero "), before);
    replay_end(&replay);

    ck_assert_uint_eq(replay_pixel(&replay, 200, 102), PAPER); /* the submenu's edge */
    uint32_t pond = replay_pixel(&replay, 24, 168);
    ck_assert_uint_ne(pond, WATER);
    ck_assert_uint_gt((pond & 0xFF) / 2, pond >> 16); /* dimmed, but still blue */
}
END_TEST

START_TEST(a_save_in_a_cutscene_goes_on_in_another_process) {
    use_a_new_save();
    Replay first = start_on_the_map();
    replay_file(&first, RECORDINGS "ask.keys");
    play(&first, "20 space # (OpenGate); says \"Good. I");
    const char *saved = play(&first, "0 f5 # notice \"Saved\"");

    Replay second = replay_start(ADVENTURE);
    ck_assert_str_eq(play(&second, "0 f9 # notice \"Loaded\""), saved);
    static const char *const REST[] = {"7", "1 space", "30 space", "200", "200 space space", "99"};
    for (size_t i = 0; i < COUNT_OF(REST); i++) {
        ck_assert_str_eq(play(&second, REST[i]), play(&first, REST[i]));
    }
    play(&second, "0 # [Game Explore]; gate open");
    replay_end(&second);
    replay_end(&first);
}
END_TEST

START_TEST(a_skip_leaves_the_world_as_the_whole_scene_does) {
    Replay whole = start_on_the_map();
    Replay skipped = replay_start(ADVENTURE);
    play(&skipped, "50 space # {Walk | (Walk) Walk |");
    play(&skipped, "1 tab # [Game Explore]");
    ck_assert_str_eq(play(&skipped, "0"), play(&whole, "0"));
    replay_end(&skipped);
    replay_end(&whole);
}
END_TEST

START_TEST(a_save_in_the_duel_goes_on_in_another_process) {
    use_a_new_save();
    Replay first = start_on_the_map();
    replay_file(&first, RECORDINGS "ask.keys");
    replay_file(&first, RECORDINGS "accept.keys");
    replay_file(&first, RECORDINGS "fetch.keys");
    play(&first, "0 f5");
    Replay second = replay_start(ADVENTURE);
    play(&second, "0 f9 # Duel {Swing | Rage Blow | Dusk}]");
    replay_file(&second, RECORDINGS "win.keys");
    replay_end(&second);
    replay_end(&first);
}
END_TEST

static const char *const DAMAGE[] = {"truncate -s 0", "truncate -s 30", "truncate -s -1",
                                     "sed -i s/Explore/Explode/", "echo hello >"};

START_TEST(a_damaged_save_leaves_the_game_alone) {
    const char *save = use_a_new_save();
    Replay replay = start_on_the_map();
    play(&replay, "0 f9 # notice \"No save to load\"");
    play(&replay, "0 f5");
    const char *later = play(&replay, "50 +down");
    ck_assert_int_eq(run_shell("%s '%s'", DAMAGE[_i], save).status, 0);
    ck_assert_str_eq(play(&replay, "0 f9 # notice \"The save is damaged\""), later);
    replay_end(&replay);
}
END_TEST

START_TEST(a_save_that_cannot_be_written_says_so) {
    setenv("ADVENTURE_SAVE", arena_printf(test_arena(), "%s/no/folder", scratch_folder()), 1);
    Replay replay = replay_start(ADVENTURE);
    replay_line(&replay, "0 f5 # notice \"Cannot write the save\"");
    replay_end(&replay);
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("examples/adventure");
    TCase *playing = suite_add_case(suite, "playing");
    tcase_add_loop_test(playing, recording_plays_as_noted, 0, (int)COUNT_OF(PLAYS));
    tcase_add_test(playing, the_map_stands_still_and_is_drawn_under_the_menus);
    tcase_add_test(playing, a_skip_leaves_the_world_as_the_whole_scene_does);
    TCase *saves = suite_add_case(suite, "saves");
    tcase_add_test(saves, a_save_in_a_cutscene_goes_on_in_another_process);
    tcase_add_test(saves, a_save_in_the_duel_goes_on_in_another_process);
    tcase_add_loop_test(saves, a_damaged_save_leaves_the_game_alone, 0, (int)COUNT_OF(DAMAGE));
    tcase_add_test(saves, a_save_that_cannot_be_written_says_so);
    return suite;
}
