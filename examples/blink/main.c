/* Runs specs/blink.fsm for six seconds of game time, as fast as it can. */
#include "blink_fsm.h"

#include <stdio.h>

enum { TICKS_PER_SECOND = 60, SECONDS = 6 };

/* The spec names no context type, so its actions get whatever pointer the calls were given. */
void blink_print(void *context, const char *text) {
    const int *frame = context;
    printf("frame %d: %s\n", *frame, text);
}

int main(void) {
    blink_fsm blink;
    int frame = 0;
    t2_status status = blink_fsm_init(&blink, &frame);
    while (status == T2_OK && frame < SECONDS * TICKS_PER_SECOND) {
        frame++;
        status = blink_fsm_tick(&blink, &frame, 1.0F / TICKS_PER_SECOND);
    }
    return status == T2_OK ? 0 : 1;
}
