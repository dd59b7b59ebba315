/* A bitmap font for printable ASCII. */
#ifndef EXAMPLES_FONT_H
#define EXAMPLES_FONT_H

#include <stdbool.h>

enum { GLYPH_WIDTH = 5, GLYPH_HEIGHT = 8 };

bool glyph_has_ink(char letter, int column, int row);

#endif
