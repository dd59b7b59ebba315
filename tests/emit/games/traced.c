/* Prints what the trace hook is told. */
#include "traced_fsm.h"

#include <stdio.h>

void traced_fsm_trace(const traced_fsm *machine, Door *door, const t2_trace *trace) {
    static const char *const kinds[] = {"push",   "pop",   "event", "ignored",
                                        "signal", "write", "fault"};
    char stack[64];
    traced_fsm_stack_text(machine, stack, sizeof stack);
    printf("%s:%d %s %s [%s] %d\n", trace->file, trace->line, kinds[trace->kind], trace->name,
           stack, door->noise);
}

int main(void) {
    Door door = {0};
    traced_fsm machine;
    traced_fsm_init(&machine, &door);
    traced_fsm_send_knock(&machine, &door);
    traced_fsm_send_open(&machine, &door);
    traced_fsm_send_knock(&machine, &door);
    traced_fsm_send_knock(&machine, &door);
    traced_fsm_tick(&machine, &door, 0);
    traced_fsm_init(&machine, &door);
    traced_fsm_stop(&machine, &door);
    return 0;
}
