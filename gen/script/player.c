#include "script/player.h"

const char *player_stack(Player *player) {
    const PlayTarget *target = player->options.target;
    if (target) {
        return target->stack(target->self);
    }
    Text *text = &player->stack_text;
    text_truncate(text, 0);
    VEC_EACH (const SimFrame, frame, player->sim->state.frames) {
        trace_write_frame(text, frame->state, frame->has_begun);
    }
    return text_string(text);
}

t2_status player_call(Player *player, const SimCall *call) {
    const PlayTarget *target = player->options.target;
    return target ? target->call(target->self, &player->sim->game, call)
                  : sim_call(player->sim, call);
}
