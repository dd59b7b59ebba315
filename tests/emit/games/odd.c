#include "odd_fsm.h"

#include <assert.h>
#include <string.h>

static int said;

void odd_main(m *context, const char *text, struct place *place) {
    assert(context->ctx == OWN_THIRD && !place);
    assert(strcmp(text, said++ ? "?\?/" : "*/ /* ?\?! ?\?\?/ %s $ @ \" \\ \n 日本語") == 0);
}

level odd_assert(m *context, float tiny) {
    assert(context && tiny > 0 && tiny / 2 == 0);
    return (level){"ab"};
}

int main(void) {
    m context = {.self = 1000};
    odd_fsm machine;
    odd_fsm_init(&machine, &context);
    odd_fsm_send_class(&machine, &context, 10, 20, (level){"cd"}, odd_EOF_errno);
    assert(said == 2);
    assert(odd_fsm_get_errno(&machine) == INT32_MIN + 1112);
    assert(strcmp(odd_fsm_name(odd_fsm_top(&machine)), "main") == 0);
    return 0;
}
