/* The context of the platformer's two machines. */
#ifndef PLATFORMER_BODY_H
#define PLATFORMER_BODY_H

#include <stdbool.h>
#include <stdint.h>

enum { ROOM_WIDTH = 640, ROOM_HEIGHT = 480, BOX_WIDTH = 50, BOX_HEIGHT = 100 };

typedef struct Body {
    double x, y, vx, vy; /* the top left corner; y grows downward */
    bool left, right;    /* the keys that are held */
    int32_t pose;        /* a player_Pose: with `turns`, what the last draw asked for */
    float turns;
    struct Game *game; /* through which each machine reaches the other */
} Body;

#endif
