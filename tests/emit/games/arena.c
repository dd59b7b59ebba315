#include "arena_fsm.h"

#include <assert.h>
#include <float.h>
#include <string.h>

static arena_fsm machine;
static Arena arena;

void arena_leave(Arena *game) {
    game->exits++;
}

void arena_note(Arena *game, int32_t value) {
    game->notes++;
    game->last = value;
}

void arena_show(Arena *game, Spot spot) {
    game->last = spot.x * 10 + spot.y;
}

void arena_retry(Arena *game) {
    for (int i = 0; i < 2; i++) {
        game->asked[i] = (int)arena_fsm_restart(&machine, game);
    }
    assert(arena_fsm_get_round(&machine) == 2);
}

bool arena_again(Arena *game) {
    return game->team > 0;
}

static void narrow_members_keep_the_low_bits(void) {
    arena_fsm_send_store(&machine, &arena, 0x18081);
    assert(arena.speed.level == -127 && arena.lean == -32639 && arena.ammo == 0x8081);
    arena_fsm_send_store(&machine, &arena, -2);
    assert(arena.speed.level == -2 && arena.ammo == 65534 && arena.mask == 0xFFFFFFFEU);
}

static void pointers_are_compared(void) {
    static const Spot spots[2] = {{0, 0}, {0, 0}};
    arena.target = &spots[0];
    arena.team = 200;
    arena_fsm_send_aim(&machine, &arena, &spots[0]);
    assert(arena.last == 400);
    arena_fsm_send_aim(&machine, &arena, &spots[1]);
    assert(arena.last == -2);
}

static void a_table_gives_its_nearest_item(void) {
    arena_fsm_send_reach(&machine, &arena, INT32_MIN);
    assert(arena.speed.x == 0.1F && arena.speed_x == 1);
    arena_fsm_send_reach(&machine, &arena, 1);
    assert(arena.speed.x > FLT_MAX && arena.speed_x == 0);
    arena_fsm_send_reach(&machine, &arena, INT32_MAX);
    assert(arena.speed.x > FLT_MAX && arena.speed_x == 1);
}

static void a_struct_is_a_result_and_an_event_is_kept(void) {
    const Spot spot = {3, 4};
    arena_fsm_send_place(&machine, &arena, spot);
    assert(arena.last == 34);
    arena_fsm_send_pause(&machine, &arena);
    assert(arena_fsm_send_landed(&machine, &arena, 0) == T2_IGNORED);
    assert(arena_fsm_send_landed(&machine, &arena, 7) == T2_OK);
    assert(arena_fsm_send_landed(&machine, &arena, 8) == T2_IGNORED);
    assert(arena.last == 34);
    arena_fsm_send_pause(&machine, &arena);
    assert(arena.last == 7);
}

static void each_use_of_a_trait_has_its_variables(void) {
    arena_fsm_tick(&machine, &arena, 0);
    arena_fsm_tick(&machine, &arena, 0);
    assert(arena.last == 4);
}

static void a_restart_gives_the_bytes_of_an_init(void) {
    arena_fsm fresh;
    arena_fsm_init(&fresh, &arena);
    assert(arena_fsm_send_button(&machine, &arena) == T2_OK);
    assert(arena.asked[0] == T2_QUEUED && arena.asked[1] == T2_QUEUE_FULL && arena.exits == 1);
    assert(memcmp(&machine, &fresh, sizeof fresh) == 0);
}

static void a_fault_in_a_head_runs_no_exit_hook_and_a_restart_clears_it(void) {
    arena.exits = arena.notes = 0;
    assert(arena_fsm_send_spin(&machine, &arena) == T2_RUNAWAY);
    assert(arena.exits == 1 && arena.notes == 0); /* that of Fight */
    assert(arena_fsm_restart(&machine, &arena) == T2_OK);
    arena.team = 0;
    assert(arena_fsm_send_spin(&machine, &arena) == T2_DONE);
    assert(arena.exits == 3 && arena.notes == 1);
}

int main(void) {
    assert(arena_fsm_restart(&machine, &arena) == T2_OK && arena.exits == 0);
    narrow_members_keep_the_low_bits();
    pointers_are_compared();
    a_table_gives_its_nearest_item();
    a_struct_is_a_result_and_an_event_is_kept();
    each_use_of_a_trait_has_its_variables();
    a_restart_gives_the_bytes_of_an_init();
    a_fault_in_a_head_runs_no_exit_hook_and_a_restart_clears_it();
    return 0;
}
