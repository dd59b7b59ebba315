/* Two machines with the same names inside, in one unit with their game. The test makes the arms
 * from the legs. */
#include "arms_fsm.c"
#include "legs_fsm.c"

#include <assert.h>

int main(void) {
    static Legs legs;
    static Arms arms;
    legs_fsm_init(&legs.mind, &legs);
    arms_fsm_init(&arms.mind, &arms);
    legs_fsm_send_go(&legs.mind, &legs);
    arms_fsm_send_go(&arms.mind, &arms);
    for (int frame = 0; frame < 2; frame++) {
        legs_fsm_tick(&legs.mind, &legs, 0.25F);
        arms_fsm_tick(&arms.mind, &arms, 0.25F);
    }
    assert(legs.effort == 11 && arms.effort == 10);
    return 0;
}
