#include "entity.h"

#include <assert.h>
#include <string.h>

enum { COUNT = 200 };

static Entity crowd[COUNT], loners[COUNT];
static Entity *last_stepper, *victim;

void batch_step(Entity *entity) {
    assert(entity >= last_stepper);
    last_stepper = entity;
    entity->steps++;
    if (victim && victim != entity) {
        assert(batch_fsm_send_trip(&victim->mind, victim) == T2_RUNAWAY);
    }
}

static void is_like_single_ticks(size_t count) {
    begin(crowd, COUNT);
    begin(loners, COUNT);
    for (size_t frame = 0; frame < 100; frame++) {
        last_stepper = crowd;
        tick_all(crowd, count);
        last_stepper = loners;
        for (size_t i = 0; i < count; i++) {
            batch_fsm_tick(&loners[i].mind, &loners[i], 0.02F);
        }
        assert(memcmp(crowd, loners, sizeof crowd) == 0);
        for (size_t i = frame % 9; i < COUNT; i += 9) {
            batch_fsm_send_wake(&crowd[i].mind, &crowd[i]);
            batch_fsm_send_wake(&loners[i].mind, &loners[i]);
        }
        batch_fsm_stop(&crowd[frame].mind, &crowd[frame]);
        batch_fsm_stop(&loners[frame].mind, &loners[frame]);
    }
}

static void shares_a_context(void) {
    static batch_fsm minds[COUNT];
    Entity shared;
    begin(&shared, 1);
    for (size_t i = 0; i < COUNT; i++) {
        batch_fsm_init(&minds[i], &shared);
    }
    last_stepper = &shared;
    batch_fsm_tick_all(minds, sizeof *minds, &shared, 0, COUNT, 0);
    assert(shared.steps == COUNT);
}

static void sends_at_once_to_another(void) {
    begin(crowd, COUNT);
    last_stepper = crowd;
    victim = &crowd[1];
    tick_all(crowd, 3);
    assert(crowd[0].steps == 1 && crowd[1].steps == 0 && crowd[2].steps == 1);
    assert(batch_fsm_status(&crowd[0].mind) == T2_OK);
    assert(batch_fsm_status(&crowd[1].mind) == T2_RUNAWAY);
}

int main(void) {
    const size_t counts[] = {0, 1, 63, 64, 65, 128, COUNT};
    for (size_t i = 0; i < sizeof counts / sizeof counts[0]; i++) {
        is_like_single_ticks(counts[i]);
    }
    batch_fsm_tick_all(NULL, 0, NULL, 0, 0, 0);
    shares_a_context();
    sends_at_once_to_another();
    return 0;
}
