/* The adventure's small pictures. */
#ifndef ADVENTURE_SPRITES_H
#define ADVENTURE_SPRITES_H

#include "canvas.h"

typedef enum Sprite {
    SPRITE_HERO,
    SPRITE_KEEPER,
    SPRITE_GUARD,
    SPRITE_LANTERN,
    SPRITE_TREE
} Sprite;

enum { SPRITE_SIZE = 16 };

/* Draws it with its middle at x, y. People face right, unless mirrored. */
void draw_sprite(Canvas *canvas, Sprite sprite, int x, int y, int scale, bool is_mirrored);

#endif
