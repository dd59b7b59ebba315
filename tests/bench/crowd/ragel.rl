#include "bench/crowd/countdown.h"

typedef struct Mind {
    uint8_t cs;
    Countdown now, interrupted;
} Mind;

%%{
    machine agent;
    access mind->;

    action walk { mind->now = countdown_of(walk_ticks(agent), true); }
    action rest { mind->now = countdown_of(rest_ticks(agent), false); }
    action wind_up { mind->now = countdown_of(wind_up_ticks(agent), false); }
    action strike {
        agent_strike(agent);
        mind->now = countdown_of(recovery_ticks(agent), false);
    }
    action stun {
        mind->interrupted = mind->now;
        mind->now = countdown_of(stun_ticks(agent), false);
    }
    action go_on { mind->now = mind->interrupted; }

    over = 'o';
    hit = 'h';
    stunned = hit @stun hit* over @go_on;
    then = stunned* over;

    main := (then @rest then @wind_up then @strike then @walk)*;

    write data;
}%%

static inline void send(Mind *mind, Agent *agent, char event) {
    const char *p = &event, *pe = p + 1;
    %% write exec;
}

static void begin(void *machine, void *agent) {
    Mind *mind = machine;
    %% write init;
    mind->now = countdown_of(walk_ticks(agent), true);
}

static void run(const Game *game) {
    Mind *minds = game->machines;
    Agent *agents = game->contexts;
    for (size_t i = 0, count = game->count; i < count; i++) {
        if (count_down(&minds[i].now, &agents[i])) {
            send(&minds[i], &agents[i], 'o');
        }
    }
}

static void hit(void *mind, void *agent) {
    send(mind, agent, 'h');
}

DEFINE_CONTENDER(by_ragel) = {
    .machine_size = sizeof(Mind), .begin = begin, .run = run, .hit = hit};
