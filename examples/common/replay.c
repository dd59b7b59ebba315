/* Plays a game without a window, from a recording on standard input.
 *
 * A line of a recording is a number of frames, and the keys that go down (+up), come up (-up) or
 * are tapped (up) before the first of them. A # begins a comment. After each such line the game is
 * drawn and described. With an argument, the last picture is written there as a PPM file. */
#include "game.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_LINE = 1024 };

static const char SPACES[] = " \t\r\n";

static bool play_key(Game *game, const char *word) {
    const char *name = word + (*word == '+' || *word == '-');
    for (Key key = 0; key < KEY_COUNT; key++) {
        if (strcmp(name, key_name(key)) == 0) {
            if (*word != '-') {
                game_key(game, key, true);
            }
            if (*word != '+') {
                game_key(game, key, false);
            }
            return true;
        }
    }
    return false;
}

static bool play_line(Game *game, Canvas *canvas, char *line, int number) {
    line[strcspn(line, "#")] = '\0';
    const char *word = strtok(line, SPACES);
    if (!word) {
        return true;
    }
    char *end = NULL;
    long frames = strtol(word, &end, 10);
    if (*end || frames < 0) {
        fprintf(stderr, "line %d: '%s' is not a number of frames\n", number, word);
        return false;
    }
    while ((word = strtok(NULL, SPACES))) {
        if (!play_key(game, word)) {
            fprintf(stderr, "line %d: '%s' is not a key\n", number, word);
            return false;
        }
    }
    for (; frames > 0; frames--) {
        game_tick(game);
    }
    game_draw(game, canvas);
    game_describe(game, stdout);
    putchar('\n');
    return fflush(stdout) == 0;
}

static bool write_picture(const Canvas *canvas, const char *path) {
    FILE *file = fopen(path, "wb");
    if (!file) {
        return false;
    }
    fprintf(file, "P6\n%d %d\n255\n", CANVAS_WIDTH, CANVAS_HEIGHT);
    for (int y = 0; y < CANVAS_HEIGHT; y++) {
        for (int x = 0; x < CANVAS_WIDTH; x++) {
            for (int shift = 16; shift >= 0; shift -= 8) {
                fputc((int)(canvas->pixels[y][x] >> shift & 0xFF), file);
            }
        }
    }
    bool failed = ferror(file);
    return fclose(file) == 0 && !failed;
}

int main(int argc, char **argv) {
    if (argc > 2 || (argc == 2 && argv[1][0] == '-')) {
        fprintf(stderr, "usage: %s [PICTURE.ppm] < RECORDING\n", argv[0]);
        return 2;
    }
    Game *game = game_new();
    if (!game) {
        return 1;
    }
    static Canvas canvas;
    char line[MAX_LINE];
    bool ok = true;
    for (int number = 1; ok && fgets(line, sizeof line, stdin); number++) {
        ok = play_line(game, &canvas, line, number);
    }
    game_free(game);
    if (ok && argc == 2 && !write_picture(&canvas, argv[1])) {
        perror(argv[1]);
        ok = false;
    }
    return ok ? 0 : 1;
}
