/* The game of batch.fsm, but for batch_step. */
#include "batch_fsm.h"

typedef struct entity {
    uint32_t dice, steps;
    batch_fsm mind;
} Entity;

int32_t batch_roll(Entity *entity) {
    entity->dice = entity->dice * 1664525 + 1013904223;
    return (int32_t)(entity->dice >> 29) + 1;
}

static void begin(Entity *entities, size_t count) {
    for (size_t i = 0; i < count; i++) {
        entities[i].dice = (uint32_t)i * 0x9E3779B9U;
        entities[i].steps = 0;
        batch_fsm_init(&entities[i].mind, &entities[i]);
    }
}

static void tick_all(Entity *entities, size_t count) {
    batch_fsm_tick_all(&entities->mind, sizeof *entities, entities, sizeof *entities, count, 0.02F);
}
