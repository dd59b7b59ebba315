/* The test writes deep.fsm: two chains of 300 `else if`s, and an expression 190 deep. */
#include "deep_fsm.h"

#include <assert.h>

typedef struct Talk {
    int32_t favourite, said[2];
    int count;
} Talk;

bool deep_ask(void *talk, int32_t n) {
    return n == ((Talk *)talk)->favourite;
}

void deep_say(void *context, int32_t n) {
    Talk *talk = context;
    talk->said[talk->count++] = n;
}

int main(void) {
    deep_fsm machine;
    deep_fsm_init(&machine, NULL);
    for (int32_t n = 0; n <= 301; n++) {
        Talk talk = {.favourite = n};
        deep_fsm_send_go(&machine, &talk, n);
        assert(talk.count == (n <= 300 ? 2 : 1));
        assert(talk.said[0] == n % 301);
        assert(talk.said[1] == (n == 0 ? 7 : -(n % 301)));
    }
    return 0;
}
