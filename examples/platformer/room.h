/* How the platformer looks. */
#ifndef PLATFORMER_ROOM_H
#define PLATFORMER_ROOM_H

#include "body.h"
#include "canvas.h"

enum { TRAIL_LENGTH = 48 };

/* Where the middle of the box has been on the canvas, newest first. */
typedef struct Trail {
    struct {
        int x, y;
    } points[TRAIL_LENGTH];
    int count;
} Trail;

void trail_add(Trail *trail, const Body *body);
void draw_scenery(Canvas *canvas);
void draw_player(Canvas *canvas, const Body *body, const Trail *trail);

#endif
