/* Twins begin as different garbage, at different addresses, and are called from different depths of
 * the C stack. One of them is also rolled back. */
#include "bytes_fsm.h"

#include <assert.h>
#include <string.h>

void bytes_echo(void *machine, int32_t n) {
    if (n % 3 == 0) {
        bytes_fsm_send_calm(machine, machine);
    }
}

static void play(bytes_fsm *machine, int frame) {
    if (frame % 7 == 0) {
        bytes_fsm_send_poke(machine, machine, frame % 2, frame % 5);
    }
    assert(bytes_fsm_tick(machine, machine, 1.0F / 60) == T2_OK);
}

static void play_twice(bytes_fsm *machine, int frame) {
    bytes_fsm snapshot;
    memcpy(&snapshot, machine, sizeof snapshot);
    play(machine, frame + 1);
    play(&snapshot, frame);
    memcpy(machine, &snapshot, sizeof snapshot);
}

int main(void) {
    bytes_fsm twins[2];
    memset(&twins[0], 0xAA, sizeof twins[0]);
    memset(&twins[1], 0x55, sizeof twins[1]);
    bytes_fsm_init(&twins[0], &twins[0]);
    bytes_fsm_init(&twins[1], &twins[1]);
    for (int frame = 0; frame < 700; frame++) {
        play(&twins[0], frame);
        play_twice(&twins[1], frame);
        assert(memcmp(&twins[0], &twins[1], sizeof twins[0]) == 0);
    }
    assert(bytes_fsm_get_pokes(&twins[0]) == 100);
    return 0;
}
