#include "canvas.h"

#include "font.h"

#include <string.h>

static int clamp(int value, int limit) {
    return value < 0 ? 0 : value > limit ? limit : value;
}

void canvas_fill(Canvas *canvas, int x, int y, int width, int height, uint32_t colour) {
    int right = clamp(x + width, CANVAS_WIDTH);
    int bottom = clamp(y + height, CANVAS_HEIGHT);
    for (int row = clamp(y, bottom); row < bottom; row++) {
        for (int column = clamp(x, right); column < right; column++) {
            canvas->pixels[row][column] = colour;
        }
    }
}

/* `share` is in 256ths. Red and blue lie far enough apart to be scaled together. */
static uint32_t mix(uint32_t under, uint32_t over, uint32_t share) {
    uint32_t red_blue = (under & 0xFF00FF) * (256 - share) + (over & 0xFF00FF) * share;
    uint32_t green = (under & 0x00FF00) * (256 - share) + (over & 0x00FF00) * share;
    return (red_blue >> 8 & 0xFF00FF) | (green >> 8 & 0x00FF00);
}

void canvas_tint(Canvas *canvas, int x, int y, int width, int height, uint32_t colour,
                 float amount) {
    uint32_t share = amount >= 1 ? 256 : amount > 0 ? (uint32_t)(amount * 256) : 0;
    int right = clamp(x + width, CANVAS_WIDTH);
    int bottom = clamp(y + height, CANVAS_HEIGHT);
    for (int row = clamp(y, bottom); row < bottom; row++) {
        for (int column = clamp(x, right); column < right; column++) {
            canvas->pixels[row][column] = mix(canvas->pixels[row][column], colour, share);
        }
    }
}

void canvas_box(Canvas *canvas, int x, int y, int width, int height, uint32_t border) {
    canvas_fill(canvas, x + 1, y, width - 2, height, border);
    canvas_fill(canvas, x, y + 1, width, height - 2, border);
    canvas_fill(canvas, x + 1, y + 1, width - 2, height - 2, COLOUR_NIGHT);
}

void canvas_text(Canvas *canvas, int x, int y, int scale, uint32_t colour, const char *text) {
    for (; *text && x < CANVAS_WIDTH; text++, x += LETTER_WIDTH * scale) {
        for (int row = 0; row < GLYPH_HEIGHT; row++) {
            for (int column = 0; column < GLYPH_WIDTH; column++) {
                if (glyph_has_ink(*text, column, row)) {
                    canvas_fill(canvas, x + column * scale, y + row * scale, scale, scale, colour);
                }
            }
        }
    }
}

int text_width(const char *text) {
    return (int)strlen(text) * LETTER_WIDTH;
}
