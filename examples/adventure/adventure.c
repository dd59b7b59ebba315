/* The Last Lantern. This file hands keys, ticks and draws to the story's machine, and has no idea
 * whether they reach the title, a menu, a cutscene or the map. */
#include "adventure.h"

#include "panel.h"
#include "save.h"

#include <stdlib.h>

enum { NOTICE_FRAMES = 2 * FRAMES_PER_SECOND };

Game *game_new(void) {
    Game *game = calloc(1, sizeof *game);
    if (!game) {
        perror("adventure");
        return NULL;
    }
    game->world.shows_sight = true;
    game->world.speaker = game->world.line = "";
    adventure_take_places(&game->world);
    adventure_fsm_init(&game->story, &game->world);
    return game;
}

void game_free(Game *game) {
    free(game);
}

static void show_notice(Game *game, const char *notice) {
    game->notice = notice;
    game->notice_frames = NOTICE_FRAMES;
}

void game_key(Game *game, Key key, bool is_down) {
    World *world = &game->world;
    bool is_new_press = is_down && !world->is_held[key];
    world->is_held[key] = is_down;
    if (!is_new_press) {
        return;
    }
    world_sense(world);
    switch (key) {
    case KEY_UP: adventure_fsm_send_up(&game->story, world); break;
    case KEY_DOWN: adventure_fsm_send_down(&game->story, world); break;
    case KEY_SPACE: adventure_fsm_send_confirm(&game->story, world); break;
    case KEY_ESCAPE: adventure_fsm_send_cancel(&game->story, world); break;
    case KEY_TAB: adventure_fsm_send_skip(&game->story, world); break;
    case KEY_F5: show_notice(game, save_to_file(game)); break;
    case KEY_F9: show_notice(game, load_from_file(game)); break;
    case KEY_LEFT:
    case KEY_RIGHT:
    case KEY_COUNT: break;
    }
}

void game_tick(Game *game) {
    World *world = &game->world;
    world->frame++;
    game->notice_frames -= game->notice_frames > 0;
    world_sense(world);
    /* The story as written never ends, but an edited one may. */
    if (adventure_fsm_tick(&game->story, world, FRAME_SECONDS) != T2_OK) {
        adventure_fsm_restart(&game->story, world);
    }
}

static int nearest_guard(const World *world) {
    int nearest = 0;
    int least = INT32_MAX;
    for (int i = 0; i < GUARD_COUNT; i++) {
        Point at = world->guards[i].actor.at;
        int distance = abs(at.x - world->hero.at.x) + abs(at.y - world->hero.at.y);
        if (distance < least) {
            least = distance;
            nearest = i;
        }
    }
    return nearest;
}

void game_draw(Game *game, Canvas *canvas) {
    World *world = &game->world;
    world->canvas = canvas;
    world->speech[0] = '\0';
    adventure_fsm_draw(&game->story, world);
    world->canvas = NULL;
    if (game->notice_frames > 0) {
        canvas_box(canvas, 4, 4, text_width(game->notice) + 11, 16, COLOUR_TEAL);
        canvas_text(canvas, 10, 8, 1, COLOUR_PAPER, game->notice);
    }

    char stack[STACK_TEXT_SIZE];
    panel_clear(canvas);
    adventure_fsm_stack_text(&game->story, stack, sizeof stack);
    panel_stack(canvas, 149, "adventure.fsm", stack);
    guard_fsm_stack_text(&world->minds[nearest_guard(world)], stack, sizeof stack);
    panel_stack(canvas, 229, "nearest guard.fsm", stack);
}

void game_describe(const Game *game, FILE *out) {
    const World *world = &game->world;
    char stack[STACK_TEXT_SIZE];
    adventure_fsm_stack_text(&game->story, stack, sizeof stack);
    fprintf(out, "[%s] hero %d,%d keeper %d,%d gate %s lantern %s", stack, world->hero.at.x / PIXEL,
            world->hero.at.y / PIXEL, world->keeper.at.x / PIXEL, world->keeper.at.y / PIXEL,
            world->gate_is_open ? "open" : "shut", world->has_lantern ? "held" : "lost");
    for (int i = 0; i < GUARD_COUNT; i++) {
        Point at = world->guards[i].actor.at;
        guard_fsm_stack_text(&world->minds[i], stack, sizeof stack);
        fprintf(out, " guard %d,%d [%s]", at.x / PIXEL, at.y / PIXEL, stack);
    }
    fprintf(out, " says \"%s\"", world->speech);
    if (game->notice_frames > 0) {
        fprintf(out, " notice \"%s\"", game->notice);
    }
}
