#include "bench/msm.hpp"
#include "bench/events/body.h"

namespace {

template <Input> struct Event { Body *context; };
using Tick = Event<INPUT_TICK>;
using Jump = Event<INPUT_JUMP>;
using Land = Event<INPUT_LAND>;
using TouchWall = Event<INPUT_TOUCH_WALL>;

struct Ground : boost::msm::front::state<> {};
struct FirstJump : boost::msm::front::state<> {};
struct SecondJump : boost::msm::front::state<> {};
struct Wall : boost::msm::front::state<> {};

template <class From> using Lands = Row<From, Land, Ground, Call<player_restart_up_key>>;
template <class From> using Clings = Row<From, TouchWall, Wall>;

struct Table : LeanMachine<Table> {
    using initial_state = Ground;
    // clang-format off
    using transition_table = boost::mpl::vector<
        Row<Ground, Tick, none, Call<player_run>>,
        Row<Ground, Jump, FirstJump, Call<leap>>,
        Row<FirstJump, Tick, none, Call<player_drift>>,
        Row<FirstJump, Jump, SecondJump, Call<leap>>,
        Row<SecondJump, Tick, none, Call<player_drift>>,
        Row<Wall, Tick, none, Call<slide>>,
        Row<Wall, Jump, FirstJump, Call<kick, leap>>,
        Lands<Ground>, Lands<FirstJump>, Lands<SecondJump>, Lands<Wall>,
        Clings<Ground>, Clings<FirstJump>, Clings<SecondJump>>;
    // clang-format on
};

using Player = boost::msm::back::state_machine<Table>;

void begin(void *player, void *body) {
    (new (player) Player)->start();
    player_restart_up_key(static_cast<Body *>(body));
}

void run(const Game *game) {
    Player &player = *static_cast<Player *>(game->machines);
    Body *body = static_cast<Body *>(game->contexts);
    for (const uint8_t *at = game->inputs, *end = at + game->input_count; at < end; at++) {
        switch (*at) {
        case INPUT_TICK: player.process_event(Tick{body}); break;
        case INPUT_JUMP: player.process_event(Jump{body}); break;
        case INPUT_LAND: player.process_event(Land{body}); break;
        default: player.process_event(TouchWall{body}); break;
        }
    }
}

} // namespace

DEFINE_CONTENDER(by_msm) = {sizeof(Player), begin, run, nullptr, nullptr};
