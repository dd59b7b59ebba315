/* Plays both machines, with uneven frames. BLINK and GUARD name their files. */
#include BLINK
#define MARGIN GUARD_MARGIN
#include GUARD

#include <stdio.h>

void blink_print(void *frame, const char *text) {
    printf("frame %d: %s\n", *(int *)frame, text);
}

void guard_walk_to(void *frame, int32_t post) {
    printf("frame %d: to post %d\n", *(int *)frame, (int)post);
}

int main(void) {
    blink_fsm blink;
    guard_fsm guard;
    int frame = 0;
    blink_fsm_init(&blink, &frame);
    guard_fsm_init(&guard, &frame);
    while (++frame <= 3000) {
        const float dt = 1.0F / (float)(30 + frame % 41);
        if (frame % 700 == 100 || frame % 700 == 130)
            guard_fsm_send_hit(&guard, &frame);
        blink_fsm_tick(&blink, &frame, dt);
        guard_fsm_tick(&guard, &frame, dt);
    }
    return 0;
}
