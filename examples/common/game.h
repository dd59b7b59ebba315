/* What a game gives to the two programs that run it: window.c plays it through SDL2, and replay.c
 * feeds it recorded keys. A game knows neither, and draws into plain memory. */
#ifndef EXAMPLES_GAME_H
#define EXAMPLES_GAME_H

#include "canvas.h"
#include "keys.h"

#include <stdio.h>

enum { FRAMES_PER_SECOND = 60 };
#define FRAME_SECONDS (1.0F / FRAMES_PER_SECOND)

typedef struct Game Game;

/* A game at its first frame, or NULL after a message. */
Game *game_new(void);
void game_free(Game *game);
/* A key that is held goes down again whenever the keyboard repeats it. */
void game_key(Game *game, Key key, bool is_down);
void game_tick(Game *game);
void game_draw(Game *game, Canvas *canvas);
/* Writes where things stand, on one line and without the newline. */
void game_describe(const Game *game, FILE *out);

#endif
