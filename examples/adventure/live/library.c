#include "library.h"

const Library adventure_library = {game_new,  game_free,     game_key,  game_tick,
                                   game_draw, game_describe, save_game, load_game};
