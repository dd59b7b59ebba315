/* A game whose machine holds a pointer. It is C and C++. */
#include "pet_fsm.h"

#include <assert.h>
#include <string.h>

static World first, second;
static unsigned char save[PET_FSM_MAX_SAVE];
static size_t size;
static bool refuses;

size_t pet_fsm_save_Toy(const pet_fsm_type_Toy *toy, unsigned char *bytes) {
    bytes[0] = (unsigned char)(*toy - first.toys);
    return refuses ? T2_SAVE_VALUE_SIZE + 1 : 1;
}

void pet_fsm_load_Toy(World *world, pet_fsm_type_Toy *toy, const unsigned char *bytes,
                      size_t count) {
    *toy = count == 1 && bytes[0] < 3 ? &world->toys[bytes[0]] : NULL;
}

/* It takes all the room that it may. */
size_t pet_fsm_save_Spot(const Spot *spot, unsigned char *bytes) {
    bytes[0] = spot->x;
    bytes[T2_SAVE_VALUE_SIZE - 1] = spot->y;
    return T2_SAVE_VALUE_SIZE;
}

void pet_fsm_load_Spot(World *world, Spot *spot, const unsigned char *bytes, size_t count) {
    assert(world == &second && count == T2_SAVE_VALUE_SIZE);
    spot->x = bytes[0];
    spot->y = bytes[count - 1];
}

const char *pet_words(World *world) {
    return world ? "woof" : "";
}

void pet_bark(World *world, const char *words) {
    assert(world == &first && strcmp(words, "woof") == 0);
    assert(pet_fsm_save(world->pet, save, sizeof save) == 0);
    assert(pet_fsm_load(world->pet, world, save, size) == T2_BUSY);
}

void pet_fetch(World *world, const struct toy *toy, Spot spot, pet_Mood mood) {
    assert(toy == &world->toys[2] && spot.x == 7 && spot.y == 9 && mood == pet_Mood_Happy);
    world->fetched++;
}

static void save_into_too_little_room(const pet_fsm *pet) {
    assert(pet_fsm_save(pet, NULL, 0) == size);
    for (size_t room = 0; room < size; room++) {
        unsigned char bytes[PET_FSM_MAX_SAVE];
        memset(bytes, 0xEE, sizeof bytes);
        assert(pet_fsm_save(pet, bytes, room) == size);
        assert(bytes[room] == 0xEE && bytes[size - 1] == 0xEE);
    }
}

int main(void) {
    static pet_fsm pet, copy;
    const Spot spot = {7, 9};
    first.pet = &pet;
    pet_fsm_init(&pet, &first);
    size = pet_fsm_save(&pet, save, sizeof save);
    pet_fsm_send_see(&pet, &first, &first.toys[2], spot);
    pet_fsm_tick(&pet, &first, 1);

    size = pet_fsm_save(&pet, save, sizeof save);
    assert(size > 0 && size <= PET_FSM_MAX_SAVE);
    save_into_too_little_room(&pet);
    refuses = true;
    assert(pet_fsm_save(&pet, NULL, 0) == 0);

    assert(pet_fsm_load(&copy, &second, NULL, 0) == T2_BAD_SAVE);
    for (int garbage = 0; garbage <= UINT8_MAX; garbage++) {
        memset(&copy, garbage, sizeof copy);
        assert(pet_fsm_load(&copy, &second, save, size) == T2_OK);
    }
    assert(pet_fsm_get_mood(&copy) == pet_Mood_Happy && second.fetched == 0);
    assert(pet_fsm_tick(&copy, &second, 1) == T2_DONE && second.fetched == 1);
    return 0;
}
