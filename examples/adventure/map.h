/* The adventure's one screen of tiles, and how people move and see on it. */
#ifndef ADVENTURE_MAP_H
#define ADVENTURE_MAP_H

#include <stdbool.h>
#include <stdint.h>

enum { MAP_COLUMNS = 20, MAP_ROWS = 15, TILE_PIXELS = 16 };
/* Places and speeds are whole numbers of quarter pixels, so a replay is exact everywhere. */
enum { PIXEL = 4, TILE = TILE_PIXELS * PIXEL };
enum { GATE_COLUMN = 6, LANTERN_COLUMN = 17, LANTERN_ROW = 7 };

typedef enum Tile {
    TILE_GRASS = '.',
    TILE_FLOWERS = ',',
    TILE_PATH = '=',
    TILE_PAVING = '_',
    TILE_GATE = 'G',
    TILE_WATER = '~',
    TILE_TREE = 'T',
    TILE_HEDGE = 'h',
    TILE_WALL = '#'
} Tile;

typedef struct Point {
    int32_t x, y;
} Point;

typedef struct Actor {
    Point at;
    Point facing;   /* one step along an axis */
    int32_t stride; /* counts the frames walked, round and round, for the legs */
} Actor;

/* Beyond the map, all is wall. */
Tile tile_at(int32_t column, int32_t row);
Point tile_middle(int32_t column, int32_t row);
bool is_within(Point a, Point b, int32_t distance);
Point ahead_of(const Actor *actor, int32_t distance);
bool can_see(const Actor *actor, Point point);

/* Moves as far as walls allow, sliding along them. */
void steer(Actor *actor, Point step, bool gate_is_open);
/* One step on the shortest way, through the gate if need be. True once the actor is there, or if
 * there is no way, so that nobody waits for him for ever. */
bool step_toward(Actor *actor, Point goal, int32_t speed);

#endif
