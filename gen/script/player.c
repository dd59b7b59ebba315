#include "script/player.h"

const char *player_stack(Player *player) {
    const PlayTarget *target = player->options.target;
    if (target) {
        return target->stack(target->self);
    }
    Text *text = &player->stack_text;
    text_truncate(text, 0);
    trace_write_stack(text, &player->sim->state, UINT32_MAX);
    return text_string(text);
}

t2_status player_call(Player *player, const SimCall *call) {
    const PlayTarget *target = player->options.target;
    return target ? target->call(target->self, &player->sim->game, call)
                  : sim_call(player->sim, call);
}
