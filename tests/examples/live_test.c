/* The adventure's development mode, on a copy of its specs that is edited while the game runs. */
#include "examples/replay.h"
#include "support/files.h"
#include "support/suite.h"

#include <poll.h>
#include <stdlib.h>
#include <string.h>

static void edit(const char *spec, const char *old, const char *new) {
    const char *path = arena_printf(test_arena(), "%s/%s", getenv("ADVENTURE_SPECS"), spec);
    const char *text = read_text(path);
    const char *place = strstr(text, old);
    ck_assert_msg(place, "%s does not hold '%s'", spec, old);
    write_text(path, arena_printf(test_arena(), "%.*s%s%s", (int)(place - text), text, new,
                                  place + strlen(old)));
}

static Replay start_at_the_question(void) {
    const char *folder = scratch_folder();
    ck_assert_int_eq(run_shell("cp -R specs/adventure '%s/my specs'", folder).status, 0);
    setenv("ADVENTURE_SPECS", arena_printf(test_arena(), "%s/my specs", folder), 1);
    setenv("ADVENTURE_BUILD", arena_printf(test_arena(), "%s/built", folder), 1);
    setenv("T2GEN", T2GEN, 1);
    unsetenv("CC");

    Replay replay = replay_start(EXAMPLES "adventure-dev-replay");
    replay_file(&replay, "tests/examples/adventure/opening.keys");
    replay_file(&replay, "tests/examples/adventure/ask.keys");
    return replay;
}

/* Plays on while the edits are built, and returns what the game says afterwards. */
static const char *await_build(Replay *replay) {
    const char *said = replay_line(replay, "1");
    for (; strstr(said, " building"); said = replay_line(replay, "1")) {
        poll(NULL, 0, 100);
    }
    return said;
}

/* One game takes all the edits in turn, since each build of it costs a second. */
START_TEST(the_game_goes_on_through_edits) {
    Replay replay = start_at_the_question();
    const char *asking = replay_line(&replay, "1 down # Ask Choose]");

    edit("menus.fsm", "modal state Pause with", "state Pause with Pausable,");
    const char *refused = await_build(&replay);
    assert_contains(refused, "edit refused");
    ck_assert_mem_eq(refused, asking, strlen(asking));
    assert_contains(read_text(replay.errors_path), "[growth]");
    replay_line(&replay, "200 escape # Choose Pause]; edit refused");
    replay_line(&replay, "1 escape # Choose]; edit refused");

    edit("menus.fsm", "state Pause with Pausable,", "modal state Pause with");
    edit("dialogue.fsm", "bool yes = true;", "bool yes = true; int moves = 0; on tick moves++;");
    edit("adventure.fsm", "Then we shall all sit in the dark.", "Think it over.");
    edit("dialogue.fsm", "bool Choose", "bool YesOrNo was Choose");
    edit("dialogue.fsm", ", Choose)", ", YesOrNo)");
    const char *reloaded = await_build(&replay);
    assert_contains(reloaded, "reloaded");
    assert_contains(reloaded, "(OpenGate) (Walk) (Say) Ask YesOrNo]");
    assert_contains(reloaded, strstr(asking, " hero "));
    /* The cursor is still on No, and the answer to that is the new one. */
    replay_line(&replay, "100 space # says \"Think it over.\"");
    replay_end(&replay);
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("examples/live");
    tcase_add_test(suite_add_case(suite, "live"), the_game_goes_on_through_edits);
    return suite;
}
