/* The simulator's engine through its own interface, with no script in between. The rules of the
 * language are tested in tests/behaviour. */
#include "sim/sim.h"
#include "support/spec.h"
#include "support/suite.h"

/* A game with one field. It logs each action and, if it has one, makes a call back from it. */
typedef struct Game {
    Sim *sim;
    Text log;
    IrValue hp;
    const SimCall *call_back;
    t2_status call_back_status;
} Game;

static IrValue act(void *self, const IrGameFunction *function, const IrValue *arguments) {
    Game *game = self;
    text_printf(&game->log, "%s(%d) ", function->name.text, (int)arguments[0].i);
    const SimCall *call_back = game->call_back;
    game->call_back = NULL;
    if (call_back) {
        game->call_back_status = sim_call(game->sim, call_back);
    }
    return (IrValue){0};
}

static IrValue read_hp(void *self, const IrVar *field) {
    (void)field;
    return ((Game *)self)->hp;
}

static void write_hp(void *self, const IrVar *field, IrValue value) {
    (void)field;
    ((Game *)self)->hp = value;
}

static void write_key(void *self, Text *key) {
    text_printf(key, "%d", (int)((Game *)self)->hp.i);
}

static Game *game_of(const char *states) {
    const IrMachine *machine = spec_from_text(arena_printf(
        test_arena(),
        "machine m; context Body; field int hp; action say(int n); event hit(int n); start A; %s",
        states));
    Game *game = ARENA_NEW(test_arena(), Game);
    game->log.arena = test_arena();
    game->sim = sim_new(test_arena(), machine, (SimGame){game, act, read_hp, write_hp, write_key});
    return game;
}

static t2_status call(Game *game, SimCallKind kind) {
    return sim_call(game->sim, &(SimCall){.kind = kind});
}

static SimCall hit(const Game *game, const IrValue *damage) {
    return (SimCall){
        .kind = SIM_SEND, .event = game->sim->machine->events.items[0], .arguments = damage};
}

START_TEST(calls_reach_the_game_and_give_their_status) {
    Game *game = game_of("state A { on hit(n) { hp -= n; push B; } yield; say(hp); }"
                         "state B { say(1); }");
    SimCall send = hit(game, &(IrValue){.i = 4});
    ck_assert_int_eq(call(game, SIM_INIT), T2_OK);
    ck_assert_int_eq(sim_call(game->sim, &send), T2_OK);
    ck_assert_int_eq(game->hp.i, -4);
    ck_assert_uint_eq(game->sim->greatest_depth, 2);
    ck_assert_uint_eq(game->sim->state.stack.frames.count, 1);
    ck_assert_int_eq(call(game, SIM_TICK), T2_DONE);
    ck_assert_str_eq(text_string(&game->log), "say(1) say(-4) ");
}
END_TEST

START_TEST(a_send_from_an_action_waits_for_the_call_to_settle) {
    Game *game = game_of("state A { on hit(n) say(n); say(1); say(2); stay; }");
    SimCall send = hit(game, &(IrValue){.i = 3});
    game->call_back = &send;
    ck_assert_int_eq(call(game, SIM_INIT), T2_OK);
    ck_assert_int_eq(game->call_back_status, T2_QUEUED);
    ck_assert_str_eq(text_string(&game->log), "say(1) say(2) say(3) ");
}
END_TEST

START_TEST(a_state_that_is_put_back_goes_on_alike) {
    Game *game = game_of("state A { for (i in 0..9) { yield; say(i); } }");
    SimState kept = {0};
    call(game, SIM_INIT);
    call(game, SIM_TICK);
    sim_state_copy(test_arena(), &kept, &game->sim->state);
    call(game, SIM_TICK);
    call(game, SIM_TICK);
    sim_state_copy(test_arena(), &game->sim->state, &kept);
    call(game, SIM_TICK);
    ck_assert_str_eq(text_string(&game->log), "say(0) say(1) say(2) say(1) ");
}
END_TEST

static const struct {
    const char *states;
    SimHalt halt;
    SimLimit limit;
} endings[] = {
    {"state A { repeat (100) { } }", SIM_NOT_HALTED, SIM_LIMIT_NONE},
    {"state A { repeat (100000) { } }", SIM_HALT_BUDGET, SIM_LIMIT_NONE},
    {"state A { goto B; } state B { goto A; }", SIM_HALT_REPEAT, SIM_LIMIT_NONE},
    {"state A { push A; }", SIM_HALT_ENDLESS_PUSH, SIM_LIMIT_NONE},
    {"state A { push B(1); } state B(int n) { if (n > 0) push B(n + 1); }", SIM_HALT_CAPACITY,
     SIM_LIMIT_NONE},
    {"limit depth 3; state A { push A; }", SIM_NOT_HALTED, SIM_LIMIT_DEPTH},
    {"limit steps 3; state A { goto A; }", SIM_NOT_HALTED, SIM_LIMIT_STEPS},
    {"state A { loop limit 3 { } }", SIM_NOT_HALTED, SIM_LIMIT_LOOP},
};

START_TEST(a_call_always_returns_and_says_why) {
    Game *game = game_of(endings[_i].states);
    game->sim->step_budget = 100000;
    game->sim->capacity = 5000;
    call(game, SIM_INIT);
    ck_assert_int_eq(game->sim->halt, endings[_i].halt);
    ck_assert_int_eq(game->sim->limit, endings[_i].limit);
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("sim/engine");
    TCase *tests = suite_add_case(suite, "engine");
    tcase_add_test(tests, calls_reach_the_game_and_give_their_status);
    tcase_add_test(tests, a_send_from_an_action_waits_for_the_call_to_settle);
    tcase_add_test(tests, a_state_that_is_put_back_goes_on_alike);
    tcase_add_loop_test(tests, a_call_always_returns_and_says_why, 0, COUNT_OF(endings));
    return suite;
}
