/* Compiled with a budget of 1,000. */
#include "budget_fsm.h"

#include <assert.h>

void budget_leave(void *exits) {
    ++*(int *)exits;
}

int main(void) {
    budget_fsm machine;
    int exits = 0;
    budget_fsm_init(&machine, &exits);
    assert(budget_fsm_send_spin(&machine, &exits, 900) == T2_OK);
    assert(budget_fsm_send_spin(&machine, &exits, 900) == T2_OK);
    assert(budget_fsm_send_spin(&machine, &exits, INT32_MAX) == T2_RUNAWAY);
    assert(budget_fsm_get_total(&machine) == 2800 && exits == 1);
    assert(budget_fsm_tick(&machine, &exits, 0) == T2_RUNAWAY);

    budget_fsm_init(&machine, &exits);
    assert(budget_fsm_send_hop(&machine, &exits, 400) == T2_OK);
    budget_fsm_init(&machine, &exits);
    assert(budget_fsm_send_hop(&machine, &exits, 600) == T2_RUNAWAY);

    budget_fsm_init(&machine, &exits);
    assert(budget_fsm_send_sulk(&machine, &exits, INT32_MAX) == T2_OK);
    assert(budget_fsm_draw(&machine, &exits) == T2_RUNAWAY);
    assert(budget_fsm_depth(&machine) == 0);

    budget_fsm_init(&machine, &exits);
    assert(budget_fsm_send_sum(&machine, &exits, 900) == T2_OK);
    assert(budget_fsm_send_sum(&machine, &exits, INT32_MAX) == T2_RUNAWAY);
    assert(budget_fsm_get_total(&machine) == 900);

    budget_fsm_init(&machine, &exits);
    assert(budget_fsm_send_frown(&machine, &exits, INT32_MAX) == T2_OK);
    assert(budget_fsm_tick(&machine, &exits, 0) == T2_RUNAWAY);
    assert(budget_fsm_get_total(&machine) == 0);
    return 0;
}
