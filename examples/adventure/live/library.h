/* The adventure as a shared library: the one symbol that host.c looks up. */
#ifndef ADVENTURE_LIVE_LIBRARY_H
#define ADVENTURE_LIVE_LIBRARY_H

#include "save.h"

typedef struct Library {
    Game *(*create)(void);
    void (*destroy)(Game *game);
    void (*key)(Game *game, Key key, bool is_down);
    void (*tick)(Game *game);
    void (*draw)(Game *game, Canvas *canvas);
    void (*describe)(const Game *game, FILE *out);
    void (*save)(const Game *game, Save *save);
    t2_status (*load)(Game *game, const Save *save);
} Library;

extern const Library adventure_library;

#endif
