/* The adventure's development mode, for Linux. To window.c and replay.c this file is a game. It
 * keeps the real one in a shared library and watches its specs. When one is saved, it builds a new
 * library, saves the game with the old code and loads it with the new. If any of that fails, the
 * old game goes on, with the message on the terminal and on the screen.
 *
 * It runs from the top of the checkout. $ADVENTURE_SPECS is the folder to watch, $ADVENTURE_BUILD
 * the one to build in, and $T2GEN and $CC are the tools. */
#define _XOPEN_SOURCE 700 /* NOLINT(bugprone-reserved-identifier) */

#include "library.h"

#include <dlfcn.h>
#include <glob.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MAX_PATH_LENGTH = 4096, MAX_MESSAGE = 1024, MESSAGE_COLUMNS = 51, MESSAGE_LINES = 6 };
enum { SUCCESS_FRAMES = 2 * FRAMES_PER_SECOND };

/* One build of the adventure, and the game that runs on it. */
typedef struct Version {
    void *handle;
    const Library *library;
    Game *game; /* the library's own kind of Game, not this file's */
} Version;

struct Game {
    Version running;
    int builds;
    uint64_t specs_stamp;
    char message[MAX_MESSAGE];
    bool has_failed; /* a failure's message stays until it is mended */
    int success_frames;
};

/* A number that changes whenever a spec is written, replaced, added or removed. */
static uint64_t stamp_specs(void) {
    char pattern[MAX_PATH_LENGTH];
    snprintf(pattern, sizeof pattern, "%s/*.fsm", getenv("ADVENTURE_SPECS"));
    glob_t specs = {0};
    uint64_t stamp = 0;
    glob(pattern, 0, NULL, &specs);
    for (size_t i = 0; i < specs.gl_pathc; i++) {
        struct stat file;
        if (stat(specs.gl_pathv[i], &file) == 0) {
            stamp = stamp * 1000003 + (uint64_t)file.st_mtim.tv_sec;
            stamp = stamp * 1000000007 + (uint64_t)file.st_mtim.tv_nsec;
            stamp = stamp * 1000003 + (uint64_t)file.st_size + file.st_ino;
        }
    }
    globfree(&specs);
    return stamp;
}

/* Passes the tools' messages on to the terminal, and keeps their beginning. */
static bool build(Game *host, const char *path) {
    setenv("ADVENTURE_LIBRARY", path, 1);
    FILE *messages = popen("sh examples/adventure/live/build.sh \"$ADVENTURE_SPECS\" "
                           "\"$ADVENTURE_BUILD\" \"$ADVENTURE_LIBRARY\" 2>&1",
                           "r");
    if (!messages) {
        snprintf(host->message, sizeof host->message, "cannot start the build");
        return false;
    }
    size_t length = 0;
    for (int byte; (byte = fgetc(messages)) != EOF; fputc(byte, stderr)) {
        if (length + 1 < sizeof host->message) {
            host->message[length++] = (char)byte;
        }
    }
    host->message[length] = '\0';
    return pclose(messages) == 0;
}

static void close_version(const Version *version) {
    if (version->game) {
        version->library->destroy(version->game);
    }
    if (version->handle) {
        dlclose(version->handle);
    }
}

static bool refuse(Game *host, const Version *version, const char *cause) {
    snprintf(host->message, sizeof host->message, "%s", cause);
    fprintf(stderr, "%s\n", cause);
    close_version(version);
    return false;
}

static bool reload(Game *host) {
    /* dlopen knows a library by its path, so each build needs a new one. */
    char path[MAX_PATH_LENGTH];
    snprintf(path, sizeof path, "%s/adventure-%ld-%d.so", getenv("ADVENTURE_BUILD"), (long)getpid(),
             ++host->builds);
    if (!build(host, path)) {
        return false;
    }
    Version next = {.handle = dlopen(path, RTLD_NOW)};
    remove(path);
    if (!next.handle || !(next.library = dlsym(next.handle, "adventure_library"))) {
        return refuse(host, &next, dlerror());
    }
    if (!(next.game = next.library->create())) {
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
    setenv("ADVENTURE_SPECS", "specs/adventure", 0);
    setenv("ADVENTURE_BUILD", "build/examples/live", 0);
    Game *host = calloc(1, sizeof *host);
    if (!host) {
        perror("adventure");
        return NULL;
    }
    host->specs_stamp = stamp_specs();
    if (!reload(host)) {
        free(host);
        return NULL;
    }
    return host;
}

void game_free(Game *game) {
    close_version(&game->running);
    free(game);
}

void game_key(Game *game, Key key, bool is_down) {
    game->running.library->key(game->running.game, key, is_down);
}

void game_tick(Game *game) {
    uint64_t stamp = stamp_specs();
    if (stamp != game->specs_stamp) {
        game->specs_stamp = stamp;
        game->has_failed = !reload(game);
        game->success_frames = game->has_failed ? 0 : SUCCESS_FRAMES;
    }
    game->success_frames -= game->success_frames > 0;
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
    if (game->has_failed) {
        draw_failure(canvas, game->message);
    } else if (game->success_frames > 0) {
        canvas_box(canvas, VIEW_WIDTH - 63, 4, 59, 16, COLOUR_TEAL);
        canvas_text(canvas, VIEW_WIDTH - 57, 8, 1, COLOUR_PAPER, "Reloaded");
    }
}

void game_describe(const Game *game, FILE *out) {
    game->running.library->describe(game->running.game, out);
    fputs(game->has_failed ? " edit refused" : game->success_frames > 0 ? " reloaded" : "", out);
}
