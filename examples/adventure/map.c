#include "map.h"

#include <stdlib.h>

enum { BODY_RADIUS = 5 * PIXEL, SIGHT_RADIUS = 30 * PIXEL, SIGHT_AHEAD = 22 * PIXEL };
enum { SIGHT_SAMPLES = 8, STRIDE_FRAMES = 16 };

/* clang-format off */
static const char MAP[MAP_ROWS][MAP_COLUMNS + 1] = {
    "TTTTTT##############",
    "TTT.TT#____________#",
    "T,...T#_hhh____hhh_#",
    "T.....#_hhh____hhh_#",
    "T.,...#____________#",
    "T.....#____________#",
    "T....,#____~~~_____#",
    "T=====G____~~~_____#",
    "T.....#____~~~_____#",
    "T~~.,.#____________#",
    "T~~~..#____________#",
    "T~~...#_hhh____hhh_#",
    "T...,T#_hhh____hhh_#",
    "TT..TT#____________#",
    "TTTTTT##############",
};
/* clang-format on */

static bool is_on_map(int32_t column, int32_t row) {
    return column >= 0 && column < MAP_COLUMNS && row >= 0 && row < MAP_ROWS;
}

Tile tile_at(int32_t column, int32_t row) {
    return is_on_map(column, row) ? (Tile)MAP[row][column] : TILE_WALL;
}

Point tile_middle(int32_t column, int32_t row) {
    return is_on_map(column, row) ? (Point){column * TILE + TILE / 2, row * TILE + TILE / 2}
                                  : (Point){0, 0};
}

static bool is_tall(Tile tile) {
    return tile == TILE_TREE || tile == TILE_HEDGE || tile == TILE_WALL;
}

static bool is_walkable(Tile tile) {
    return !is_tall(tile) && tile != TILE_WATER;
}

bool is_within(Point a, Point b, int32_t distance) {
    return (a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y) <= distance * distance;
}

Point ahead_of(const Actor *actor, int32_t distance) {
    return (Point){actor->at.x + actor->facing.x * distance,
                   actor->at.y + actor->facing.y * distance};
}

bool can_see(const Actor *actor, Point point) {
    if (!is_within(ahead_of(actor, SIGHT_AHEAD), point, SIGHT_RADIUS)) {
        return false;
    }
    for (int32_t i = 1; i <= SIGHT_SAMPLES; i++) {
        Tile tile = tile_at((actor->at.x + (point.x - actor->at.x) * i / SIGHT_SAMPLES) / TILE,
                            (actor->at.y + (point.y - actor->at.y) * i / SIGHT_SAMPLES) / TILE);
        if (is_tall(tile) || tile == TILE_GATE) {
            return false;
        }
    }
    return true;
}

static int32_t within(int32_t value, int32_t limit) {
    return value < -limit ? -limit : value > limit ? limit : value;
}

static void face_and_stride(Actor *actor, Point way) {
    actor->facing =
        abs(way.x) >= abs(way.y) ? (Point){within(way.x, 1), 0} : (Point){0, within(way.y, 1)};
    actor->stride = (actor->stride + 1) % STRIDE_FRAMES;
}

static bool has_room(Point at, bool gate_is_open) {
    for (int corner = 0; corner < 4; corner++) {
        Tile tile = tile_at((at.x + (corner % 2 ? BODY_RADIUS : -BODY_RADIUS)) / TILE,
                            (at.y + (corner / 2 ? BODY_RADIUS : -BODY_RADIUS)) / TILE);
        if (!is_walkable(tile) || (tile == TILE_GATE && !gate_is_open)) {
            return false;
        }
    }
    return true;
}

void steer(Actor *actor, Point step, bool gate_is_open) {
    if (step.x == 0 && step.y == 0) {
        return;
    }
    face_and_stride(actor, step);
    if (has_room((Point){actor->at.x + step.x, actor->at.y}, gate_is_open)) {
        actor->at.x += step.x;
    }
    if (has_room((Point){actor->at.x, actor->at.y + step.y}, gate_is_open)) {
        actor->at.y += step.y;
    }
}

/* Where to head for: the goal within its own tile, else the middle of the next tile on the way,
 * which a breadth-first search from the goal finds. `from` itself if there is no way. */
static Point next_stop(Point from, Point goal) {
    static const Point SIDES[] = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}};
    Point start = {from.x / TILE, from.y / TILE};
    Point queue[MAP_COLUMNS * MAP_ROWS + 1] = {{goal.x / TILE, goal.y / TILE}};
    bool is_queued[MAP_ROWS][MAP_COLUMNS] = {{false}};
    if (!is_walkable(tile_at(queue[0].x, queue[0].y))) {
        return from;
    }
    if (start.x == queue[0].x && start.y == queue[0].y) {
        return goal;
    }
    for (int next = 0, count = 1; next < count; next++) {
        for (int side = 0; side < 4; side++) {
            Point tile = {queue[next].x + SIDES[side].x, queue[next].y + SIDES[side].y};
            if (tile.x == start.x && tile.y == start.y) {
                return tile_middle(queue[next].x, queue[next].y);
            }
            if (is_walkable(tile_at(tile.x, tile.y)) && !is_queued[tile.y][tile.x]) {
                is_queued[tile.y][tile.x] = true;
                queue[count++] = tile;
            }
        }
    }
    return from;
}

bool step_toward(Actor *actor, Point goal, int32_t speed) {
    Point stop = next_stop(actor->at, goal);
    Point way = {stop.x - actor->at.x, stop.y - actor->at.y};
    if (way.x == 0 && way.y == 0) {
        return true;
    }
    face_and_stride(actor, way);
    actor->at.x += within(way.x, speed);
    actor->at.y += within(way.y, speed);
    return false;
}
