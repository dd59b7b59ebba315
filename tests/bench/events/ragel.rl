/* A game gets its inputs one at a time, so Ragel is not given the whole stream at once. */
#include "bench/events/body.h"

typedef struct Player {
    int cs;
} Player;

%%{
    machine player;
    alphtype unsigned char;
    access player->;

    action run { player_run(body); }
    action drift { player_drift(body); }
    action slide { slide(body); }
    action leap { leap(body); }
    action kick { kick(body); }
    action restart_up_key { player_restart_up_key(body); }

    tick = 0;
    jump = 1;
    land = 2 @restart_up_key;
    touch_wall = 3;

    main :=
        start: (tick @run -> start | jump @leap -> first_jump |
                land -> start | touch_wall -> wall),
        first_jump: (tick @drift -> first_jump | jump @leap -> second_jump |
                     land -> start | touch_wall -> wall),
        second_jump: (tick @drift -> second_jump | jump -> second_jump |
                      land -> start | touch_wall -> wall),
        wall: (tick @slide -> wall | jump @kick @leap -> first_jump |
               land -> start | touch_wall -> wall);

    write data;
}%%

static void begin(void *machine, void *body) {
    Player *player = machine;
    %% write init;
    player_restart_up_key(body);
}

static void run(const Game *game) {
    Player *player = game->machines;
    Body *body = game->contexts;
    for (const uint8_t *at = game->inputs, *end = at + game->input_count; at < end; at++) {
        const uint8_t *p = at, *pe = at + 1;
        %% write exec;
    }
}

DEFINE_CONTENDER(by_ragel) = {.machine_size = sizeof(Player), .begin = begin, .run = run};
