/* The actions with which duel.fsm draws the Baron and his blows. */
#include "adventure_fsm.h"
#include "sprites.h"

#include <stdio.h>

enum { PIP_WIDTH = 6, CLOCK_LEFT = 8, CLOCK_TOP = 24 };

void adventure_draw_baron(World *world, int32_t column, int32_t row, int32_t health) {
    Point at = tile_middle(column, row);
    int x = at.x / PIXEL;
    int y = at.y / PIXEL;
    draw_sprite(world->canvas, SPRITE_GUARD, x, y, 2, world->hero.at.x < at.x);
    for (int pip = 0; pip < health && pip < VIEW_WIDTH; pip++) {
        canvas_fill(world->canvas, x - 4 * PIP_WIDTH + pip * PIP_WIDTH, y + SPRITE_SIZE + 2,
                    PIP_WIDTH - 1, 3, COLOUR_RED);
    }
}

void adventure_draw_blow(World *world, int32_t column, bool has_landed) {
    canvas_tint(world->canvas, tile_middle(column, 0).x / PIXEL - TILE_PIXELS / 2, 0, TILE_PIXELS,
                CANVAS_HEIGHT, has_landed ? COLOUR_PAPER : COLOUR_RED, has_landed ? 0.8F : 0.35F);
}

void adventure_draw_clock(World *world, int32_t seconds) {
    char text[32];
    snprintf(text, sizeof text, "Night in %d", (int)seconds);
    canvas_box(world->canvas, CLOCK_LEFT, CLOCK_TOP, text_width(text) + 11, 16, COLOUR_GOLD);
    canvas_text(world->canvas, CLOCK_LEFT + 6, CLOCK_TOP + 4, 1, COLOUR_PAPER, text);
}
