#include "room.h"

#include "player_fsm.h"

#include <math.h>
#include <string.h>

/* The room is drawn at two fifths of its size, which leaves space for its walls and floor. */
#define SCALE 0.4
enum { ROOM_LEFT = 32, ROOM_RIGHT = 288, FLOOR = 216, ROOM_TOP = 24 };
enum { HALF_WIDTH = 10, HALF_HEIGHT = 20, BRICK_WIDTH = 16, BRICK_HEIGHT = 8 };

static int middle_x(const Body *body) {
    return ROOM_LEFT + (int)lround(body->x * SCALE) + HALF_WIDTH;
}

static int middle_y(const Body *body) {
    return ROOM_TOP + (int)lround(body->y * SCALE) + HALF_HEIGHT;
}

void trail_add(Trail *trail, const Body *body) {
    memmove(trail->points + 1, trail->points, sizeof trail->points - sizeof trail->points[0]);
    trail->points[0].x = middle_x(body);
    trail->points[0].y = middle_y(body);
    trail->count += trail->count < TRAIL_LENGTH;
}

static void draw_hills(Canvas *canvas, int height, double phase, uint32_t colour) {
    for (int x = ROOM_LEFT; x < ROOM_RIGHT; x++) {
        int top = FLOOR - height + (int)(14 * sin(x / 37.0 + phase) + 5 * sin(x / 13.0 - phase));
        canvas_fill(canvas, x, top, 1, FLOOR - top, colour);
    }
}

void draw_scenery(Canvas *canvas) {
    canvas_fill(canvas, 0, 0, VIEW_WIDTH, CANVAS_HEIGHT, 0x2C2F66);
    for (int y = 0; y < FLOOR; y += BRICK_HEIGHT) {
        canvas_tint(canvas, 0, y, VIEW_WIDTH, BRICK_HEIGHT, 0xF2937A, (float)y / FLOOR);
    }
    for (int star = 1; star <= 24; star++) {
        canvas_fill(canvas, star * star * 53 % VIEW_WIDTH, star * 37 % 80, 1, 1, COLOUR_PAPER);
    }
    draw_hills(canvas, 62, 1, 0x8A5A7E);
    draw_hills(canvas, 30, 4, 0x584470);

    canvas_fill(canvas, 0, 0, ROOM_LEFT, FLOOR, COLOUR_NIGHT);
    canvas_fill(canvas, ROOM_RIGHT, 0, VIEW_WIDTH - ROOM_RIGHT, FLOOR, COLOUR_NIGHT);
    canvas_fill(canvas, 0, FLOOR, VIEW_WIDTH, CANVAS_HEIGHT - FLOOR, COLOUR_NIGHT);
    for (int y = 0; y < CANVAS_HEIGHT; y += BRICK_HEIGHT) {
        for (int x = 0; x < VIEW_WIDTH; x += BRICK_WIDTH / 2) {
            bool ends_a_brick = (x / (BRICK_WIDTH / 2) + y / BRICK_HEIGHT) % 2;
            if (x < ROOM_LEFT || x >= ROOM_RIGHT || y >= FLOOR) {
                canvas_fill(canvas, x, y, BRICK_WIDTH / 2 - ends_a_brick, BRICK_HEIGHT - 1,
                            0x3B4168);
            }
        }
    }
    canvas_fill(canvas, ROOM_LEFT, FLOOR, ROOM_RIGHT - ROOM_LEFT, 3, COLOUR_TEAL);
}

/* The colour of the box at a point measured from its middle, as it faces right. */
static uint32_t box_colour(player_Pose pose, double x, double y) {
    double eye_y = pose == player_Pose_Rising ? -13 : pose == player_Pose_Falling ? -8 : -11;
    bool is_eye = (fabs(x + 1) < 1 || fabs(x - 5) < 1) && fabs(y - eye_y) < 2;
    if (is_eye || fabs(x) > HALF_WIDTH - 1 || fabs(y) > HALF_HEIGHT - 1) {
        return COLOUR_NIGHT;
    }
    if (fabs(y + 1) < 2) {
        return COLOUR_RED;
    }
    return pose == player_Pose_Clinging ? COLOUR_TEAL : y > 14 ? 0xD99A3D : COLOUR_GOLD;
}

static void draw_box(Canvas *canvas, const Body *body) {
    const int reach = HALF_WIDTH + HALF_HEIGHT;
    bool faces_left = body->pose == player_Pose_Clinging ? body->x * 2 > ROOM_WIDTH : body->vx < 0;
    double angle = body->turns * 2 * acos(-1);
    double cosine = cos(angle);
    double sine = sin(angle);
    for (int y = -reach; y < reach; y++) {
        for (int x = -reach; x < reach; x++) {
            double ahead = faces_left ? -(x + 0.5) : x + 0.5;
            double across = ahead * cosine + (y + 0.5) * sine;
            double along = (y + 0.5) * cosine - ahead * sine;
            if (fabs(across) < HALF_WIDTH && fabs(along) < HALF_HEIGHT) {
                canvas_fill(canvas, middle_x(body) + x, middle_y(body) + y, 1, 1,
                            box_colour((player_Pose)body->pose, across, along));
            }
        }
    }
}

void draw_player(Canvas *canvas, const Body *body, const Trail *trail) {
    for (int i = 0; i < trail->count; i++) {
        canvas_tint(canvas, trail->points[i].x - 1, trail->points[i].y - 1, 2, 2, COLOUR_PAPER,
                    1 - (float)i / TRAIL_LENGTH);
    }
    draw_box(canvas, body);
}
