#include "named_fsm.c"

#include <assert.h>

static int told;

void named_tell(call *body, int32_t n, ctx kept) {
    assert(body->level == n && kept == 0);
    told = n;
}

int main(void) {
    call body = {{1, 7, 0, false}};
    named_fsm machine;
    named_fsm_init(&machine, &body);
    named_fsm_send_go(&machine, &body, 2 * count);
    assert(told == 121 && body.mode && body.hp == 7);
    return 0;
}
