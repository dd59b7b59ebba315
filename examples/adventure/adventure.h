/* The adventure as a whole: the story's machine and its world. */
#ifndef ADVENTURE_ADVENTURE_H
#define ADVENTURE_ADVENTURE_H

#include "adventure_fsm.h"
#include "game.h"

struct Game {
    adventure_fsm story;
    World world;
    const char *notice; /* how the last save or load went, shown for `notice_frames` more */
    int notice_frames;
};

#endif
