/* Plays a game in a window: the only file that uses SDL2. The game ticks at a fixed rate whatever
 * the screen does, so the keys alone decide a play. With --record they are printed as a recording
 * for replay.c. */
#include "game.h"

#include <SDL.h>
#include <string.h>

enum { ZOOM = 3, MAX_FRAMES_TO_CATCH_UP = 5 };

static const SDL_Keycode KEY_CODES[KEY_COUNT] = {
    SDLK_LEFT, SDLK_RIGHT, SDLK_UP, SDLK_DOWN, SDLK_SPACE, SDLK_ESCAPE, SDLK_TAB, SDLK_F5, SDLK_F9};

typedef struct Screen {
    SDL_Window *window;
    SDL_Renderer *renderer;
    SDL_Texture *texture;
} Screen;

typedef struct Recorder {
    bool is_on;
    long idle_frames; /* those since the last key, which are not yet printed */
} Recorder;

static bool open_screen(Screen *screen) {
    if (SDL_Init(SDL_INIT_VIDEO) != 0 ||
        SDL_CreateWindowAndRenderer(CANVAS_WIDTH * ZOOM, CANVAS_HEIGHT * ZOOM, SDL_WINDOW_RESIZABLE,
                                    &screen->window, &screen->renderer) != 0) {
        return false;
    }
    SDL_SetWindowTitle(screen->window, "t2gen");
    SDL_RenderSetLogicalSize(screen->renderer, CANVAS_WIDTH, CANVAS_HEIGHT);
    screen->texture = SDL_CreateTexture(screen->renderer, SDL_PIXELFORMAT_RGB888,
                                        SDL_TEXTUREACCESS_STREAMING, CANVAS_WIDTH, CANVAS_HEIGHT);
    return screen->texture != NULL;
}

static void show(const Screen *screen, const Canvas *canvas) {
    SDL_UpdateTexture(screen->texture, NULL, canvas->pixels, sizeof canvas->pixels[0]);
    SDL_RenderClear(screen->renderer);
    SDL_RenderCopy(screen->renderer, screen->texture, NULL, NULL);
    SDL_RenderPresent(screen->renderer);
}

static void record_frames(Recorder *recorder) {
    if (recorder->is_on && recorder->idle_frames > 0) {
        printf("%ld\n", recorder->idle_frames);
    }
    recorder->idle_frames = 0;
}

/* False once the window has been closed. */
static bool handle_events(Game *game, Recorder *recorder) {
    for (SDL_Event event; SDL_PollEvent(&event);) {
        if (event.type == SDL_QUIT) {
            return false;
        }
        bool is_down = event.type == SDL_KEYDOWN;
        for (Key key = 0; (is_down || event.type == SDL_KEYUP) && key < KEY_COUNT; key++) {
            if (event.key.keysym.sym == KEY_CODES[key]) {
                record_frames(recorder);
                if (recorder->is_on) {
                    printf("0 %c%s\n", is_down ? '+' : '-', key_name(key));
                }
                game_key(game, key, is_down);
            }
        }
    }
    return true;
}

static Uint64 frames_on_the_clock(void) {
    return SDL_GetPerformanceCounter() / (SDL_GetPerformanceFrequency() / FRAMES_PER_SECOND);
}

static void play(Game *game, const Screen *screen, Recorder *recorder) {
    static Canvas canvas;
    Uint64 played = frames_on_the_clock();
    while (handle_events(game, recorder)) {
        Uint64 due = frames_on_the_clock() - played;
        if (due == 0) {
            SDL_Delay(1);
            continue;
        }
        played += due;
        for (Uint64 frame = 0; frame < due && frame < MAX_FRAMES_TO_CATCH_UP; frame++) {
            game_tick(game);
            recorder->idle_frames++;
        }
        game_draw(game, &canvas);
        show(screen, &canvas);
    }
    record_frames(recorder);
}

int main(int argc, char **argv) {
    Recorder recorder = {.is_on = argc == 2 && strcmp(argv[1], "--record") == 0};
    if (argc > 1 && !recorder.is_on) {
        fprintf(stderr, "usage: %s [--record > RECORDING]\n", argv[0]);
        return 2;
    }
    Game *game = game_new();
    if (!game) {
        return 1;
    }
    Screen screen = {0};
    bool is_open = open_screen(&screen);
    if (is_open) {
        play(game, &screen, &recorder);
        SDL_DestroyRenderer(screen.renderer);
        SDL_DestroyWindow(screen.window);
    } else {
        fprintf(stderr, "cannot open a window: %s\n", SDL_GetError());
    }
    SDL_Quit();
    game_free(game);
    return is_open ? 0 : 1;
}
