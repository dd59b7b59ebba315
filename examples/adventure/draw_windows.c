/* The actions with which adventure.fsm draws the title, the text window and the menus. */
#include "adventure_fsm.h"
#include "sprites.h"

#include <stdio.h>
#include <string.h>

enum { SPEECH_LEFT = 12, SPEECH_TOP = 180, SPEECH_HEIGHT = 46, SPEECH_COLUMNS = 46 };
enum { MENU_LEFT = 64, MENU_TOP = 52, MENU_WIDTH = 160, MENU_HEIGHT = 68, MENU_INDENT = 40 };
enum { ROW_HEIGHT = 13, BAR_HEIGHT = 12 };

static void draw_centred(Canvas *canvas, int y, int scale, uint32_t colour, const char *text) {
    canvas_text(canvas, (VIEW_WIDTH - text_width(text) * scale) / 2, y, scale, colour, text);
}

void adventure_draw_title(World *world) {
    Canvas *canvas = world->canvas;
    canvas_fill(canvas, 0, 0, VIEW_WIDTH, CANVAS_HEIGHT, COLOUR_SLATE);
    for (int star = 1; star <= 40; star++) {
        canvas_fill(canvas, star * star * 53 % VIEW_WIDTH, star * 37 % 130, 1, 1, COLOUR_GREY);
    }
    for (int x = 0; x <= VIEW_WIDTH; x += 2 * SPRITE_SIZE) {
        draw_sprite(canvas, SPRITE_TREE, x, 160, 2, false);
    }
    canvas_fill(canvas, 0, 174, VIEW_WIDTH, CANVAS_HEIGHT, COLOUR_NIGHT);
    draw_centred(canvas, 26, 3, COLOUR_GOLD, "The Last Lantern");
    draw_sprite(canvas, SPRITE_LANTERN, VIEW_WIDTH / 2, 98, 4, false);
    if (world->frame / 30 % 2 == 0) {
        draw_centred(canvas, 184, 1, COLOUR_PAPER, "Press space");
    }
    draw_centred(canvas, 208, 1, COLOUR_GREY, "arrows: walk   space: talk, swing the broom");
    draw_centred(canvas, 220, 1, COLOUR_GREY, "escape: pause   tab: skip   F5: save   F9: load");
}

void adventure_draw_bars(World *world) {
    canvas_fill(world->canvas, 0, 0, VIEW_WIDTH, BAR_HEIGHT, 0);
    canvas_fill(world->canvas, 0, CANVAS_HEIGHT - BAR_HEIGHT, VIEW_WIDTH, BAR_HEIGHT, 0);
}

void adventure_show_line(World *world, const char *speaker, const char *line) {
    world->speaker = speaker;
    world->line = line;
}

/* Lines break by the whole text, so that no word jumps down while it is typed. */
void adventure_draw_speech(World *world, int32_t letters) {
    const char *speaker = world->speaker;
    const char *line = world->line;
    Canvas *canvas = world->canvas;
    canvas_box(canvas, SPEECH_LEFT, SPEECH_TOP, VIEW_WIDTH - 2 * SPEECH_LEFT, SPEECH_HEIGHT,
               COLOUR_PAPER);
    canvas_box(canvas, SPEECH_LEFT + 6, SPEECH_TOP - 9, text_width(speaker) + 9, 14, COLOUR_PAPER);
    canvas_text(canvas, SPEECH_LEFT + 11, SPEECH_TOP - 6, 1, COLOUR_GOLD, speaker);

    snprintf(world->speech, sizeof world->speech, "%.*s", (int)letters, line);
    int column = 0;
    int y = SPEECH_TOP + 10;
    for (int i = 0; world->speech[i]; i++, column++) {
        if (i > 0 && line[i - 1] == ' ' && column + (int)strcspn(line + i, " ") > SPEECH_COLUMNS) {
            column = 0;
            y += LINE_HEIGHT + 1;
        }
        canvas_text(canvas, SPEECH_LEFT + 10 + column * LETTER_WIDTH, y, 1, COLOUR_PAPER,
                    (const char[]){line[i], '\0'});
    }
}

void adventure_draw_prompt(World *world) {
    int y = SPEECH_TOP + SPEECH_HEIGHT - 10 + (int)(world->frame / 15 % 2);
    for (int row = 0; row < 4; row++) {
        canvas_fill(world->canvas, VIEW_WIDTH - SPEECH_LEFT - 14 + row, y + row, 7 - 2 * row, 1,
                    COLOUR_GOLD);
    }
}

void adventure_draw_choice(World *world, bool yes) {
    const int x = VIEW_WIDTH - SPEECH_LEFT - 46;
    const int y = SPEECH_TOP - 36;
    canvas_box(world->canvas, x, y, 46, 34, COLOUR_PAPER);
    canvas_text(world->canvas, x + 18, y + 7, 1, COLOUR_PAPER, "Yes");
    canvas_text(world->canvas, x + 18, y + 7 + ROW_HEIGHT, 1, COLOUR_PAPER, "No");
    canvas_text(world->canvas, x + 8, y + 7 + (yes ? 0 : ROW_HEIGHT), 1, COLOUR_GOLD, ">");
}

/* The left end of a menu's row. Each level stands a little lower and further to the right. */
static Point row_place(int32_t level, int32_t row) {
    return (Point){MENU_LEFT + level * MENU_INDENT + 10,
                   MENU_TOP + level * (MENU_INDENT + 10) + 24 + row * ROW_HEIGHT};
}

void adventure_draw_menu(World *world, int32_t level, const char *title, int32_t cursor) {
    Point first = row_place(level, 0);
    canvas_tint(world->canvas, 0, 0, VIEW_WIDTH, CANVAS_HEIGHT, COLOUR_NIGHT, 0.35F);
    canvas_box(world->canvas, first.x - 10, first.y - 24, MENU_WIDTH, MENU_HEIGHT, COLOUR_PAPER);
    canvas_text(world->canvas, first.x, first.y - 16, 1, COLOUR_GOLD, title);
    canvas_text(world->canvas, first.x, row_place(level, cursor).y, 1, COLOUR_GOLD, ">");
}

void adventure_draw_row(World *world, int32_t level, int32_t row, const char *label,
                        const char *value) {
    Point at = row_place(level, row);
    canvas_text(world->canvas, at.x + 10, at.y, 1, COLOUR_PAPER, label);
    canvas_text(world->canvas, at.x + MENU_WIDTH - 20 - text_width(value), at.y, 1, COLOUR_TEAL,
                value);
}
