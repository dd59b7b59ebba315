/* The senses and the legs of a guard. What he does with them is in guard.fsm. */
#include "guard_fsm.h"

enum { POST_COUNT = 4, MARCH_SPEED = 2, CHASE_SPEED = 4, REACH = 8 * PIXEL };

/* Columns and rows. */
static const Point ROUNDS[GUARD_COUNT][POST_COUNT] = {
    {{14, 5}, {14, 9}, {10, 9}, {10, 5}},
    {{18, 1}, {18, 4}, {14, 4}, {14, 1}},
    {{7, 13}, {7, 10}, {11, 10}, {11, 13}},
};

static Point post_place(int32_t round, int32_t post) {
    Point tile = ROUNDS[round][(uint32_t)post % POST_COUNT];
    return tile_middle(tile.x, tile.y);
}

Guard guard_at_start(int32_t round) {
    return (Guard){.actor = {.at = post_place(round, POST_COUNT - 1), .facing = {0, 1}},
                   .round = round};
}

void guard_sense(Guard *guard, Point hero) {
    guard->hero = hero;
    guard->sees_hero = can_see(&guard->actor, hero);
    guard->touches_hero = is_within(guard->actor.at, hero, REACH);
    guard->has_caught_hero = false;
}

bool guard_step_to_post(Guard *guard, int32_t post) {
    return step_toward(&guard->actor, post_place(guard->round, post), MARCH_SPEED);
}

void guard_step_to_hero(Guard *guard) {
    step_toward(&guard->actor, guard->hero, CHASE_SPEED);
}

void guard_turn(Guard *guard) {
    guard->actor.facing = (Point){-guard->actor.facing.y, guard->actor.facing.x};
}

void guard_show(Guard *guard, guard_Mood mood) {
    guard->mood = (int32_t)mood;
}
