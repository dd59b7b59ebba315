#include "panel.h"

#include <stdio.h>
#include <string.h>

enum { LEFT = VIEW_WIDTH + 8, WIDTH = CANVAS_WIDTH - LEFT - 8, BRICK_HEIGHT = 11 };

void panel_clear(Canvas *canvas) {
    canvas_fill(canvas, VIEW_WIDTH, 0, CANVAS_WIDTH - VIEW_WIDTH, CANVAS_HEIGHT, COLOUR_NIGHT);
    canvas_fill(canvas, VIEW_WIDTH, 0, 1, CANVAS_HEIGHT, COLOUR_SLATE);
}

/* Where a stack's next brick goes: it stands on `y`. */
typedef struct Column {
    int x, y, width;
} Column;

static void draw_brick(Canvas *canvas, Column *column, const char *word, int length, bool is_top) {
    bool is_pending = word[0] == '(';
    int margin = column->width < WIDTH ? 1 : 4;
    int fitting = (column->width - margin) / LETTER_WIDTH;
    char name[WIDTH / LETTER_WIDTH + 1];
    if (is_pending && length > fitting) { /* the outline says it too */
        word++;
        length -= 2;
    }
    snprintf(name, sizeof name, "%.*s", length < fitting ? length : fitting, word);
    column->y -= BRICK_HEIGHT;
    if (is_pending) {
        canvas_box(canvas, column->x, column->y, column->width, BRICK_HEIGHT - 1, COLOUR_SLATE);
    } else {
        canvas_fill(canvas, column->x, column->y, column->width, BRICK_HEIGHT - 1,
                    is_top ? COLOUR_GOLD : COLOUR_SLATE);
    }
    uint32_t ink = is_pending ? COLOUR_GREY : is_top ? COLOUR_NIGHT : COLOUR_PAPER;
    canvas_text(canvas, column->x + margin, column->y + 1, 1, ink, name);
}

static bool ends_stack(char letter) {
    return letter == '\0' || letter == '|' || letter == '}';
}

/* The share of the width that the stack at `*text` asks for. It moves `*text` to its end. */
static int measure(const char **text) {
    enum { MARK_WEIGHT = 1, NAME_WEIGHT = 4 };
    int weight = MARK_WEIGHT;
    while (!ends_stack(**text)) {
        int own = strchr(" .-", **text) ? 0 : NAME_WEIGHT;
        if (**text == '{') {
            for (own = 0; **text == '{' || **text == '|'; own += measure(text)) {
                ++*text;
            }
        }
        weight = own > weight ? own : weight;
        *text += **text != '\0';
    }
    return weight;
}

static int draw_stack(Canvas *canvas, Column column, const char **text, bool is_running);

/* Sets them side by side. `*text` moves from their `{` to past their `}`. */
static void draw_branches(Canvas *canvas, Column *column, const char **text, bool is_running) {
    int total = 0;
    const char *end = *text;
    do {
        end++;
        total += measure(&end);
    } while (*end == '|');
    end += *end == '}';
    bool is_frozen = !ends_stack(end[strspn(end, " ")]);
    int bottom = column->y;
    for (int used = 0; **text == '{' || **text == '|';) {
        const char *ahead = ++*text;
        int left = (column->width + 1) * used / total;
        used += measure(&ahead);
        Column own = {column->x + left, bottom, (column->width + 1) * used / total - left - 1};
        int top = draw_stack(canvas, own, text, is_running && !is_frozen);
        column->y = top < column->y ? top : column->y;
    }
    *text = end;
}

/* Returns how high it has come. */
static int draw_stack(Canvas *canvas, Column column, const char **text, bool is_running) {
    for (*text += strspn(*text, " "); !ends_stack(**text); *text += strspn(*text, " ")) {
        if (**text == '{') {
            draw_branches(canvas, &column, text, is_running);
            continue;
        }
        const char *word = *text;
        *text += strcspn(word, " }");
        bool is_top = is_running && *word != '-' && ends_stack((*text)[strspn(*text, " ")]);
        draw_brick(canvas, &column, word, (int)(*text - word), is_top);
    }
    return column.y;
}

void panel_stack(Canvas *canvas, int y, const char *machine, const char *stack_text) {
    panel_note(canvas, y, COLOUR_TEAL, machine);
    canvas_fill(canvas, LEFT, y - 3, WIDTH, 1, COLOUR_TEAL);
    draw_stack(canvas, (Column){LEFT, y - 3, WIDTH}, &stack_text, true);
}

void panel_note(Canvas *canvas, int y, uint32_t colour, const char *text) {
    canvas_text(canvas, LEFT, y, 1, colour, text);
}
