/* Saved games. One outlives edits to the specs, and live reload is just a save and a load. */
#ifndef ADVENTURE_SAVE_H
#define ADVENTURE_SAVE_H

#include "game.h"
#include "t2fsm.h"

enum { MAX_SAVE = 1 << 18 };

typedef struct Save {
    uint8_t bytes[MAX_SAVE];
    size_t size;
} Save;

void save_game(const Game *game, Save *save);
/* T2_OK, T2_MIGRATED, or T2_BAD_SAVE with the game untouched. */
t2_status load_game(Game *game, const Save *save);

/* The file is $ADVENTURE_SAVE, or adventure.sav. Each returns a notice for the player. */
const char *save_to_file(const Game *game);
const char *load_from_file(Game *game);

#endif
