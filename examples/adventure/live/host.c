/* The adventure's development mode, for Linux. To window.c and replay.c this file is a game. It
 * keeps the real one in a shared library. When an edit to a spec has given a new library, it saves
 * the game with the old code and loads it with the new. If anything fails, the old game goes on,
 * with the message on the terminal and on the screen. */
#include "builder.h"
#include "library.h"

#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>

enum { MESSAGE_COLUMNS = 51, MESSAGE_LINES = 6, SUCCESS_FRAMES = 2 * FRAMES_PER_SECOND };

/* One build of the adventure, and the game that runs on it. */
typedef struct Version {
    void *handle;
    const Library *library;
    Game *game; /* the library's own kind of Game, not this file's */
} Version;

struct Game {
    Version running;
    Builder builder;
    BuildState shown; /* a failure is shown until it is mended, a success for `success_frames` */
    int success_frames;
};

static void close_version(const Version *version) {
    if (version->game) {
        version->library->destroy(version->game);
    }
    if (version->handle) {
        dlclose(version->handle);
    }
}

static bool refuse(Game *host, const Version *version, const char *cause) {
    snprintf(host->builder.message, sizeof host->builder.message, "%s", cause);
    fprintf(stderr, "%s\n", cause);
    close_version(version);
    return false;
}

static bool reload(Game *host) {
    Version next = {.handle = dlopen(host->builder.library, RTLD_NOW)};
    remove(host->builder.library);
    next.library = next.handle ? dlsym(next.handle, "adventure_library") : NULL;
    if (!next.library) {
        return refuse(host, &next, dlerror());
    }
    next.game = next.library->create();
    if (!next.game) {
        return refuse(host, &next, "cannot start the new game");
    }
    if (host->running.game) {
        Save save;
        host->running.library->save(host->running.game, &save);
        if (next.library->load(next.game, &save) == T2_BAD_SAVE) {
            return refuse(host, &next, "the new code cannot load the running game");
        }
    }
    close_version(&host->running);
    host->running = next;
    return true;
}

Game *game_new(void) {
    Game *host = calloc(1, sizeof *host);
    if (!host) {
        perror("adventure");
        return NULL;
    }
    BuildState state = BUILD_RUNNING;
    while (state == BUILD_RUNNING) {
        state = builder_poll(&host->builder, 1000);
    }
    if (state != BUILD_DONE || !reload(host)) {
        free(host);
        return NULL;
    }
    return host;
}

void game_free(Game *game) {
    builder_stop(&game->builder);
    close_version(&game->running);
    free(game);
}

void game_key(Game *game, Key key, bool is_down) {
    game->running.library->key(game->running.game, key, is_down);
}

void game_tick(Game *game) {
    BuildState state = builder_poll(&game->builder, 0);
    if (state != BUILD_NONE) {
        game->shown = state == BUILD_DONE && !reload(game) ? BUILD_FAILED : state;
        game->success_frames = SUCCESS_FRAMES;
    } else if (game->shown == BUILD_DONE && --game->success_frames == 0) {
        game->shown = BUILD_NONE;
    }
    game->running.library->tick(game->running.game);
}

static void draw_failure(Canvas *canvas, const char *message) {
    canvas_box(canvas, 2, 2, VIEW_WIDTH - 4, MESSAGE_LINES * LINE_HEIGHT + 8, COLOUR_RED);
    for (int row = 0; row < MESSAGE_LINES; row++) {
        char line[MESSAGE_COLUMNS + 1];
        snprintf(line, sizeof line, "%.*s", (int)strcspn(message, "\n"), message);
        canvas_text(canvas, 7, 7 + row * LINE_HEIGHT, 1, COLOUR_PAPER, line);
        message += strlen(line);
        message += *message == '\n';
    }
}

void game_draw(Game *game, Canvas *canvas) {
    game->running.library->draw(game->running.game, canvas);
    if (game->shown == BUILD_FAILED) {
        draw_failure(canvas, game->builder.message);
    } else if (game->shown != BUILD_NONE) {
        bool is_done = game->shown == BUILD_DONE;
        canvas_box(canvas, VIEW_WIDTH - 63, 4, 59, 16, is_done ? COLOUR_TEAL : COLOUR_GREY);
        canvas_text(canvas, VIEW_WIDTH - 57, 8, 1, COLOUR_PAPER, is_done ? "Reloaded" : "Building");
    }
}

void game_describe(const Game *game, FILE *out) {
    static const char *const NOTES[] = {[BUILD_NONE] = "",
                                        [BUILD_RUNNING] = " building",
                                        [BUILD_FAILED] = " edit refused",
                                        [BUILD_DONE] = " reloaded"};
    game->running.library->describe(game->running.game, out);
    fputs(NOTES[game->shown], out);
}
