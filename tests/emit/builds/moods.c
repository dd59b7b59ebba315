#include "moods_fsm.c"

#include <assert.h>

int main(void) {
    Body body = {WARY, RIGHT, NO, 0, 0};
    moods_fsm machine;
    moods_fsm_init(&machine, &body);
    assert(body.mood == ANGRY && body.turn == LEFT && body.answer == YES);
    assert(body.bit == 1 && body.shared == 2);
    return 0;
}
