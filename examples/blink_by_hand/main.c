/* Blink on the runtime alone, with no spec and no generated code. A state is some data and an
 * update function. The runtime pops the top state and runs it, so one that wants to go on pushes
 * itself again. Nothing proves the depth here: a stack that is too small is reported by t2_run. */
#include "t2fsm.h"

#include <stdio.h>

enum { TICKS_PER_SECOND = 60, SECONDS = 6, MAX_DEPTH = 3, MAX_STEPS_PER_FRAME = 8 };

typedef struct Wait {
    int frames_left;
} Wait;

typedef struct Output {
    const char *text;
} Output;

static const Wait TWO_SECONDS = {2 * TICKS_PER_SECOND};

static t2_next update_output(t2_stack *stack, void *data, void *context) {
    const Output *output = data;
    const int *frame = context;
    (void)stack;
    printf("frame %d: %s\n", *frame, output->text);
    return T2_CONTINUE;
}

static t2_next update_wait(t2_stack *stack, void *data, void *context) {
    Wait *wait = data;
    (void)context;
    if (wait->frames_left > 0) {
        wait->frames_left--;
        t2_push(stack, update_wait, wait, sizeof *wait);
        return T2_YIELD;
    }
    /* The last one pushed runs first. */
    t2_push(stack, update_wait, &TWO_SECONDS, sizeof(Wait));
    t2_push(stack, update_output, &(Output){"Output:2"}, sizeof(Output));
    t2_push(stack, update_output, &(Output){"Output:1"}, sizeof(Output));
    return T2_CONTINUE;
}

int main(void) {
    t2_state storage[MAX_DEPTH];
    t2_stack stack;
    t2_stack_init(&stack, storage, MAX_DEPTH, MAX_STEPS_PER_FRAME);
    t2_status status = t2_push(&stack, update_wait, &TWO_SECONDS, sizeof(Wait));
    for (int frame = 0; status == T2_OK && frame <= SECONDS * TICKS_PER_SECOND; frame++) {
        status = t2_run(&stack, &frame);
    }
    return status == T2_OK ? 0 : 1;
}
