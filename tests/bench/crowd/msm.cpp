// The stun is a second region, so the first keeps its place meanwhile.
#include "bench/msm.hpp"
#include "bench/crowd/countdown.h"

namespace {

struct Timers {
    Countdown now, interrupted; // `interrupted` is zero outside a stun
};

struct Context {
    Timers *timers;
    Agent *agent;
};

struct Over {
    Context context;
};
struct Hit {
    Context context;
};
struct StunOver {
    Context context;
};

template <uint8_t (*ticks)(Agent *), bool is_walking = false> void wait(Context context) {
    context.timers->now = countdown_of(ticks(context.agent), is_walking);
}

void strike(Context context) {
    agent_strike(context.agent);
}

void freeze(Context context) {
    context.timers->interrupted = context.timers->now;
}

void go_on(Context context) {
    *context.timers = {context.timers->interrupted, {}};
}

struct Walk : boost::msm::front::state<> {};
struct Rest : boost::msm::front::state<> {};
struct WindUp : boost::msm::front::state<> {};
struct Recovery : boost::msm::front::state<> {};
struct Alert : boost::msm::front::state<> {};
struct Stunned : boost::msm::front::state<> {};

struct Table : LeanMachine<Table>, Timers {
    using initial_state = boost::mpl::vector<Walk, Alert>;
    // clang-format off
    using transition_table = boost::mpl::vector<
        Row<Walk, Over, Rest, Call<wait<rest_ticks>>>,
        Row<Rest, Over, WindUp, Call<wait<wind_up_ticks>>>,
        Row<WindUp, Over, Recovery, Call<strike, wait<recovery_ticks>>>,
        Row<Recovery, Over, Walk, Call<wait<walk_ticks, true>>>,
        Row<Alert, Hit, Stunned, Call<freeze, wait<stun_ticks>>>,
        Row<Stunned, StunOver, Alert, Call<go_on>>>;
    // clang-format on
};

using Mind = boost::msm::back::state_machine<Table>;

void begin(void *machine, void *agent) {
    Mind *mind = new (machine) Mind;
    mind->start();
    mind->interrupted = {};
    wait<walk_ticks, true>({mind, static_cast<Agent *>(agent)});
}

void run(const Game *game) {
    Mind *mind = static_cast<Mind *>(game->machines);
    Agent *agent = static_cast<Agent *>(game->contexts);
    for (const Mind *end = mind + game->count; mind < end; mind++, agent++) {
        if (!count_down(&mind->now, agent)) {
            continue;
        }
        if (mind->interrupted.ticks_left > 0) {
            mind->process_event(StunOver{{mind, agent}});
        } else {
            mind->process_event(Over{{mind, agent}});
        }
    }
}

void hit(void *machine, void *agent) {
    Mind *mind = static_cast<Mind *>(machine);
    mind->process_event(Hit{{mind, static_cast<Agent *>(agent)}});
}

} // namespace

DEFINE_CONTENDER(by_msm) = {sizeof(Mind), begin, run, hit, nullptr};
