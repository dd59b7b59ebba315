#include "panel.h"

#include <stdio.h>
#include <string.h>

enum { LEFT = VIEW_WIDTH + 8, WIDTH = CANVAS_WIDTH - LEFT - 8, BRICK_HEIGHT = 11 };

void panel_clear(Canvas *canvas) {
    canvas_fill(canvas, VIEW_WIDTH, 0, CANVAS_WIDTH - VIEW_WIDTH, CANVAS_HEIGHT, COLOUR_NIGHT);
    canvas_fill(canvas, VIEW_WIDTH, 0, 1, CANVAS_HEIGHT, COLOUR_SLATE);
}

void panel_stack(Canvas *canvas, int y, const char *machine, const char *stack_text) {
    panel_note(canvas, y, COLOUR_TEAL, machine);
    canvas_fill(canvas, LEFT, y - 3, WIDTH, 1, COLOUR_TEAL);
    y -= 3;
    for (const char *rest = stack_text; *rest; rest += strspn(rest, " ")) {
        char name[WIDTH / LETTER_WIDTH];
        int length = (int)strcspn(rest, " ");
        snprintf(name, sizeof name, "%.*s", length, rest);
        rest += length;

        bool is_pending = name[0] == '(';
        bool is_top = *rest == '\0';
        y -= BRICK_HEIGHT;
        if (is_pending) {
            canvas_box(canvas, LEFT, y, WIDTH, BRICK_HEIGHT - 1, COLOUR_SLATE);
        } else {
            canvas_fill(canvas, LEFT, y, WIDTH, BRICK_HEIGHT - 1,
                        is_top ? COLOUR_GOLD : COLOUR_SLATE);
        }
        uint32_t ink = is_pending ? COLOUR_GREY : is_top ? COLOUR_NIGHT : COLOUR_PAPER;
        canvas_text(canvas, LEFT + 4, y + 1, 1, ink, name);
    }
}

void panel_note(Canvas *canvas, int y, uint32_t colour, const char *text) {
    canvas_text(canvas, LEFT, y, 1, colour, text);
}
