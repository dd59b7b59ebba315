/* A game of two machines, for the tests of the build glue. */
#include "bell_fsm.h"
#include "door_fsm.h"

#include <stdio.h>

void door_creak(Room *room, int32_t volume) {
    room->noise = volume;
}

int main(void) {
    Room room = {0};
    door_fsm door;
    bell_fsm bell;
    if (door_fsm_init(&door, &room) == T2_DONE && bell_fsm_init(&bell, NULL) == T2_OK) {
        printf("creak %d\n", room.noise);
    }
    return 0;
}
