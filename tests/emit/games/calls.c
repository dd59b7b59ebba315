/* The public functions, from outside and from inside a call. */
#include "calls_fsm.h"

#include <assert.h>
#include <string.h>

struct game {
    calls_fsm machine;
    calls_Side side;
    bool is_hard;
};

static bool stack_is(const calls_fsm *machine, const char *expected) {
    char text[32];
    return calls_fsm_stack_text(machine, text, sizeof text) == strlen(expected) &&
           strcmp(text, expected) == 0;
}

void calls_swing(struct game *game, calls_Side side, bool is_hard) {
    calls_fsm *machine = &game->machine;
    game->side = side;
    game->is_hard = is_hard;
    assert(stack_is(machine, "(Over) Ready Fight"));
    assert(calls_fsm_top(machine) == calls_fsm_state_Fight);
    assert(calls_fsm_depth(machine) == 3);
    assert(strcmp(calls_fsm_get_cry(machine), "ha") == 0);
    assert(calls_fsm_status(machine) == T2_BUSY);
    assert(calls_fsm_tick(machine, game, 0) == T2_BUSY);
    assert(calls_fsm_draw(machine, game) == T2_BUSY);
    calls_fsm_tick_all(machine, 0, game, 0, 1, 0);

    calls_fsm_event event = calls_fsm_event_echo();
    for (int i = 0; i < 8; i++) {
        assert(calls_fsm_send(machine, game, &event) == T2_QUEUED);
    }
    assert(calls_fsm_send_echo(machine, game) == T2_QUEUE_FULL);
    event.kind = 99;
    assert(calls_fsm_send(machine, game, &event) == T2_IGNORED);
}

static void is_stopped(struct game *game) {
    calls_fsm *machine = &game->machine;
    calls_fsm_event nothing;
    memset(&nothing, 0, sizeof nothing);
    assert(calls_fsm_status(machine) == T2_DONE);
    assert(calls_fsm_tick(machine, game, 1) == T2_DONE);
    assert(calls_fsm_send_echo(machine, game) == T2_DONE);
    assert(calls_fsm_send(machine, game, &nothing) == T2_DONE);
    assert(calls_fsm_draw(machine, game) == T2_DONE);
    assert(calls_fsm_stop(machine, game) == T2_DONE);
    assert(calls_fsm_top(machine) == calls_fsm_no_state);
    assert(calls_fsm_depth(machine) == 0);
    assert(stack_is(machine, ""));
}

static void cuts_the_stack_short(const calls_fsm *machine) {
    char text[8] = "1234567";
    assert(calls_fsm_stack_text(machine, NULL, 0) == strlen("(Over) Ready"));
    assert(calls_fsm_stack_text(machine, text, 4) == strlen("(Over) Ready"));
    assert(memcmp(text, "(Ov\000567", sizeof text) == 0);
}

static void mends_wild_events(struct game *game) {
    calls_fsm_event event = calls_fsm_event_begin(calls_Side_Right);
    event.as.e_begin.v_side = 1000;
    assert(calls_fsm_init(&game->machine, game) == T2_OK);
    assert(calls_fsm_send(&game->machine, game, &event) == T2_OK);
    event = calls_fsm_event_strike(false);
    event.as.e_strike.v_is_hard = 256;
    assert(calls_fsm_send(&game->machine, game, &event) == T2_OK);
    assert(game->side == calls_Side_Left && game->is_hard);
    event.kind = -1;
    assert(calls_fsm_send(&game->machine, game, &event) == T2_IGNORED);
}

int main(void) {
    static struct game game;
    calls_fsm *machine = &game.machine;
    is_stopped(&game);
    assert(CALLS_FSM_MAX_DEPTH == 3);
    assert(strcmp(calls_fsm_name(calls_fsm_state_Over), "Over") == 0);
    assert(strcmp(calls_fsm_name(calls_fsm_no_state), "") == 0);

    assert(calls_fsm_init(machine, &game) == T2_OK);
    assert(calls_fsm_in(machine, calls_fsm_state_Ready));
    assert(!calls_fsm_in(machine, calls_fsm_state_Over));
    cuts_the_stack_short(machine);
    assert(calls_fsm_send_strike(machine, &game, true) == T2_IGNORED);
    assert(calls_fsm_send_begin(machine, &game, calls_Side_Right) == T2_OK);
    assert(calls_fsm_send_strike(machine, &game, true) == T2_OK);
    assert(game.side == calls_Side_Right && game.is_hard);
    assert(calls_fsm_get_lives(machine) == 3 - 8);
    assert(calls_fsm_send_strike(machine, &game, false) == T2_OK);
    assert(strcmp(calls_fsm_get_cry(machine), "oh") == 0);
    assert(calls_fsm_tick(machine, &game, 0) == T2_OK);
    assert(calls_fsm_tick(machine, &game, 0) == T2_DONE);
    is_stopped(&game);
    mends_wild_events(&game);
    return 0;
}
