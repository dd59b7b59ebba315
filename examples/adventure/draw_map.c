/* The actions with which adventure.fsm draws the map and those on it. */
#include "adventure_fsm.h"
#include "sprites.h"

#include <math.h>

enum { GRASS = 0x5A9E58, PAVING = 0x767C9C, MORTAR = 0x686D8E, WOOD = 0x7A4A2E };
enum { SIGHT_PIXELS = 52, GLOW_PIXELS = 26 };

static void draw_specks(Canvas *canvas, int x, int y, int count, int width, uint32_t colour) {
    for (int i = 1; i <= count; i++) {
        int scatter = (x * 7 + y * 13) / TILE_PIXELS + i * i * 5;
        canvas_fill(canvas, x + scatter * 3 % (TILE_PIXELS - width),
                    y + (scatter + i * 4) % (TILE_PIXELS - 1), width, 1, colour);
    }
}

static void draw_bricks(Canvas *canvas, int x, int y, int height, uint32_t brick, uint32_t mortar) {
    canvas_fill(canvas, x, y, TILE_PIXELS, TILE_PIXELS, brick);
    for (int row = 0; row < TILE_PIXELS; row += height) {
        canvas_fill(canvas, x, y + row, TILE_PIXELS, 1, mortar);
        canvas_fill(canvas, x + row / height % 2 * TILE_PIXELS / 2, y + row, 1, height, mortar);
    }
}

static void draw_tile(const World *world, Tile tile, int x, int y) {
    Canvas *canvas = world->canvas;
    switch (tile) {
    case TILE_GRASS:
    case TILE_FLOWERS:
    case TILE_TREE:
        canvas_fill(canvas, x, y, TILE_PIXELS, TILE_PIXELS, GRASS);
        draw_specks(canvas, x, y, 4, 2, tile == TILE_FLOWERS ? COLOUR_PAPER : 0x4A8A50);
        if (tile == TILE_TREE) {
            draw_sprite(canvas, SPRITE_TREE, x + TILE_PIXELS / 2, y + TILE_PIXELS / 2, 1, false);
        }
        break;
    case TILE_PATH:
    case TILE_GATE:
        canvas_fill(canvas, x, y, TILE_PIXELS, TILE_PIXELS, 0xC2A572);
        draw_specks(canvas, x, y, 3, 2, 0xA58759);
        if (tile == TILE_GATE && !world->gate_is_open) {
            draw_bricks(canvas, x, y, 4, WOOD, 0x4A2C20);
            canvas_fill(canvas, x + 2, y + 6, 3, 4, COLOUR_GOLD);
        }
        break;
    case TILE_WATER:
        canvas_fill(canvas, x, y, TILE_PIXELS, TILE_PIXELS, 0x3A74B8);
        draw_specks(canvas, x, y, 2, 3 + (int)(world->frame / 20 % 2), 0x8CC4E8);
        break;
    case TILE_HEDGE:
        canvas_fill(canvas, x, y, TILE_PIXELS, TILE_PIXELS, 0x25603F);
        draw_specks(canvas, x, y, 9, 2, 0x3E8A4E);
        break;
    case TILE_PAVING: draw_bricks(canvas, x, y, 8, PAVING, MORTAR); break;
    case TILE_WALL: draw_bricks(canvas, x, y, 4, 0x434970, COLOUR_SLATE); break;
    }
}

static void draw_sight(Canvas *canvas, const Guard *guard) {
    uint32_t colour = guard->mood == guard_Mood_Alarmed ? COLOUR_RED : COLOUR_GOLD;
    Point middle = {guard->actor.at.x / PIXEL, guard->actor.at.y / PIXEL};
    for (int y = middle.y - SIGHT_PIXELS; y <= middle.y + SIGHT_PIXELS; y++) {
        for (int x = middle.x - SIGHT_PIXELS; x <= middle.x + SIGHT_PIXELS; x++) {
            if (can_see(&guard->actor, (Point){x * PIXEL, y * PIXEL})) {
                canvas_tint(canvas, x, y, 1, 1, colour, 0.25F);
            }
        }
    }
}

static void draw_actor(Canvas *canvas, const Actor *actor, Sprite sprite) {
    int x = actor->at.x / PIXEL;
    int y = actor->at.y / PIXEL;
    canvas_tint(canvas, x - 5, y + 4, 10, 3, COLOUR_NIGHT, 0.3F);
    draw_sprite(canvas, sprite, x, y - 3 - actor->stride / 8, 1, actor->facing.x < 0);
}

static void draw_guard(const World *world, const Guard *guard) {
    Canvas *canvas = world->canvas;
    int x = guard->actor.at.x / PIXEL;
    int y = guard->actor.at.y / PIXEL;
    draw_actor(canvas, &guard->actor, SPRITE_GUARD);
    if (guard->mood == guard_Mood_Dizzy) {
        for (int star = 0; star < 3; star++) {
            double angle = world->frame / 8.0 + star * 2.1;
            canvas_fill(canvas, x - 1 + (int)(7 * cos(angle)), y - 14 + (int)(3 * sin(angle)), 2, 2,
                        COLOUR_GOLD);
        }
    } else if (guard->mood != guard_Mood_Calm) {
        bool is_alarmed = guard->mood == guard_Mood_Alarmed;
        canvas_box(canvas, x - 5, y - 24, 11, 11, is_alarmed ? COLOUR_RED : COLOUR_GREY);
        canvas_text(canvas, x - 2, y - 22, 1, COLOUR_PAPER, is_alarmed ? "!" : "?");
    }
}

static void draw_lantern(const World *world) {
    Point at = tile_middle(LANTERN_COLUMN, LANTERN_ROW);
    if (world->has_lantern) {
        at = (Point){world->hero.at.x, world->hero.at.y - 16 * PIXEL};
    }
    float flicker = 0.5F + 0.05F * sinf((float)world->frame / 6);
    for (int y = -GLOW_PIXELS; y <= GLOW_PIXELS; y++) {
        for (int x = -GLOW_PIXELS; x <= GLOW_PIXELS; x++) {
            canvas_tint(world->canvas, at.x / PIXEL + x, at.y / PIXEL + y, 1, 1, COLOUR_GOLD,
                        flicker * (1 - hypotf((float)x, (float)y) / GLOW_PIXELS));
        }
    }
    draw_sprite(world->canvas, SPRITE_LANTERN, at.x / PIXEL, at.y / PIXEL, 1, false);
}

void adventure_draw_map(World *world) {
    Canvas *canvas = world->canvas;
    for (int row = 0; row < MAP_ROWS; row++) {
        for (int column = 0; column < MAP_COLUMNS; column++) {
            draw_tile(world, tile_at(column, row), column * TILE_PIXELS, row * TILE_PIXELS);
        }
    }
    for (int i = 0; i < GUARD_COUNT; i++) {
        Guard *guard = &world->guards[i];
        guard_fsm_draw(&world->minds[i], guard);
        if (world->shows_sight && guard->mood != guard_Mood_Dizzy) {
            draw_sight(canvas, guard);
        }
    }
    draw_lantern(world);
    for (int i = 0; i < GUARD_COUNT; i++) {
        draw_guard(world, &world->guards[i]);
    }
    draw_actor(canvas, &world->keeper, SPRITE_KEEPER);
    draw_actor(canvas, &world->hero, SPRITE_HERO);
    canvas_tint(canvas, 0, 0, VIEW_WIDTH, CANVAS_HEIGHT, 0, 1 - world->daylight);
}

void adventure_draw_broom(World *world, int32_t step) {
    const Actor *hero = &world->hero;
    double angle = atan2(hero->facing.y, hero->facing.x) + (step - 1.0) * 0.8;
    for (int reach = 6; reach < 20; reach++) {
        int size = reach < 15 ? 2 : 4;
        canvas_fill(world->canvas, hero->at.x / PIXEL + (int)(reach * cos(angle)) - size / 2,
                    hero->at.y / PIXEL + (int)(reach * sin(angle)) - size / 2, size, size,
                    reach < 15 ? WOOD : COLOUR_GOLD);
    }
}
