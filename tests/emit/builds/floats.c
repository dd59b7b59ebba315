/* Includes the machine, so that the compiler can carry a float from the game into it. */
#include "floats_fsm.c"

#include <stdio.h>
#include <string.h>

volatile float one = 1, three = 3;
static int expect_count;

float floats_third(Body *body) {
    body->own = THIRD;
    return THIRD;
}

float floats_same(Body *body, float x) {
    volatile float hidden = x;
    (void)body;
    return hidden;
}

void floats_expect(Body *body, bool holds, int32_t number) {
    (void)body;
    expect_count++;
    if (!holds) {
        printf("%d fails\n", (int)number);
    }
}

static void print_bytes(const void *start, size_t size) {
    for (size_t i = 0; i < size; i++) {
        printf("%02x", ((const unsigned char *)start)[i]);
    }
    printf("\n");
}

/* Prints what has to be the same in every build. */
int main(void) {
    Body body = {0, 0, 16777217, THIRD};
    floats_fsm machine;
    floats_fsm_init(&machine, &body);
    floats_fsm_send_give(&machine, &body, THIRD);
    floats_fsm_tick(&machine, &body, THIRD);
    printf("%d expectations\n", expect_count);
    print_bytes(&body.wide, sizeof body.wide);

    /* 1 - dt is a little under half way between two doubles, and a long double is just half way. */
    floats_fsm_send_count(&machine, &body, 1, 1);
    floats_fsm_tick(&machine, &body, t2_float_from_bits(0x24800001));
    unsigned char save[FLOATS_FSM_MAX_SAVE];
    print_bytes(save, floats_fsm_save(&machine, save, sizeof save));
    return 0;
}
