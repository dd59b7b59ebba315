/* A picture in memory, and the little drawing that the games need. Colours are 0xRRGGBB, and what
 * falls outside the canvas is clipped. */
#ifndef EXAMPLES_CANVAS_H
#define EXAMPLES_CANVAS_H

#include <stdbool.h>
#include <stdint.h>

/* The game's view is on the left, and the panel that shows its stacks on the right. */
enum { VIEW_WIDTH = 320, CANVAS_WIDTH = 440, CANVAS_HEIGHT = 240 };
enum { LETTER_WIDTH = 6, LINE_HEIGHT = 10 };

enum {
    COLOUR_NIGHT = 0x14162B,
    COLOUR_SLATE = 0x2B3052,
    COLOUR_GREY = 0x8A90B4,
    COLOUR_PAPER = 0xF4F0E4,
    COLOUR_GOLD = 0xFFCC55,
    COLOUR_RED = 0xE0525A,
    COLOUR_TEAL = 0x4CC3B0
};

typedef struct Canvas {
    uint32_t pixels[CANVAS_HEIGHT][CANVAS_WIDTH];
} Canvas;

void canvas_fill(Canvas *canvas, int x, int y, int width, int height, uint32_t colour);
/* Mixes the colour into what is there: none of it at 0, and nothing else at 1. */
void canvas_tint(Canvas *canvas, int x, int y, int width, int height, uint32_t colour,
                 float amount);
/* A dark box with a border. */
void canvas_box(Canvas *canvas, int x, int y, int width, int height, uint32_t border);
/* One line of ASCII. Any other byte is drawn as a question mark. */
void canvas_text(Canvas *canvas, int x, int y, int scale, uint32_t colour, const char *text);
int text_width(const char *text);

#endif
