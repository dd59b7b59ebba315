/* The actions with which adventure.fsm moves the world. */
#include "adventure_fsm.h"
#include "game.h"

#include <string.h>

enum { HERO_SPEED = 5, CUTSCENE_SPEED = 3, BROOM_AHEAD = 10 * PIXEL, BROOM_RADIUS = 16 * PIXEL };

void world_sense(World *world) {
    Point hero = world->hero.at;
    world->hero_is_at_keeper = is_within(hero, world->keeper.at, TILE * 3 / 2);
    world->hero_is_at_lantern = is_within(hero, tile_middle(LANTERN_COLUMN, LANTERN_ROW), TILE / 2);
    world->hero_is_caught = false;
    for (int i = 0; i < GUARD_COUNT; i++) {
        world->hero_is_caught |= world->guards[i].has_caught_hero;
    }
}

void adventure_take_places(World *world) {
    world->hero = (Actor){.at = tile_middle(1, 7), .facing = {1, 0}};
    world->keeper = (Actor){.at = tile_middle(4, 5), .facing = {0, 1}};
    for (int32_t i = 0; i < GUARD_COUNT; i++) {
        world->guards[i] = guard_at_start(i);
        guard_fsm_init(&world->minds[i], &world->guards[i]);
    }
}

void adventure_move_hero(World *world) {
    const bool *is_held = world->is_held;
    Point step = {(is_held[KEY_RIGHT] - is_held[KEY_LEFT]) * HERO_SPEED,
                  (is_held[KEY_DOWN] - is_held[KEY_UP]) * HERO_SPEED};
    steer(&world->hero, step, world->gate_is_open);
}

void adventure_move_guards(World *world) {
    for (int i = 0; i < GUARD_COUNT; i++) {
        guard_sense(&world->guards[i], world->hero.at);
    }
    guard_fsm_tick_all(world->minds, sizeof world->minds[0], world->guards, sizeof world->guards[0],
                       GUARD_COUNT, FRAME_SECONDS);
}

void adventure_strike(World *world) {
    for (int i = 0; i < GUARD_COUNT; i++) {
        if (is_within(ahead_of(&world->hero, BROOM_AHEAD), world->guards[i].actor.at,
                      BROOM_RADIUS)) {
            guard_fsm_send_hit(&world->minds[i], &world->guards[i]);
        }
    }
}

bool adventure_broom_reaches(World *world, int32_t column, int32_t row) {
    return is_within(ahead_of(&world->hero, BROOM_AHEAD), tile_middle(column, row),
                     BROOM_RADIUS + TILE / 4);
}

bool adventure_hero_is_in(World *world, int32_t column) {
    return world->hero.at.x / TILE == column;
}

static Actor *actor_of(World *world, adventure_Who who) {
    return who == adventure_Who_Hero ? &world->hero : &world->keeper;
}

bool adventure_step_to(World *world, adventure_Who who, int32_t column, int32_t row) {
    return step_toward(actor_of(world, who), tile_middle(column, row), CUTSCENE_SPEED);
}

void adventure_put(World *world, adventure_Who who, int32_t column, int32_t row) {
    actor_of(world, who)->at = tile_middle(column, row);
}

int32_t adventure_length(World *world, const char *text) {
    (void)world;
    return (int32_t)strlen(text);
}
