/* A point is named for its label or else for what it does, as in guard_fsm_at_Patrol_wait or
 * guard_fsm_at_Alive_push_Patrol. A name that is taken gets a number. */
#include "emit/c/places.h"

#include <string.h>

static const char *point_word(Emitter *e, const IrState *state, uint32_t point) {
    const IrInstr *instr = ir_point_instr(state, point);
    if (state->points.items[point].label.text) {
        return state->points.items[point].label.text;
    }
    if (instr->op == IR_AWAIT) {
        return spell(e->out, "await_%s", instr->handler->event->name.text);
    }
    if (instr->op == IR_PUSH) {
        return spell(e->out, "push_%s", instr->sequence.items[0].state->name.text);
    }
    if (instr->op == IR_FORK) {
        return instr->fork->kind == IR_RACE ? "race" : "together";
    }
    return instr->op == IR_YIELD ? "yield" : instr->op == IR_STAY ? "stay" : "wait";
}

typedef struct PlaceNames {
    Map taken;
    Indices counts; /* by name: how often it has been asked for */
} PlaceNames;

static const char *claim(Emitter *e, PlaceNames *names, const char *wanted) {
    const char *name = wanted;
    uint32_t first = map_add(e->arena, &names->taken, name, strlen(name), NULL);
    for (uint32_t number = first; number < names->counts.count;) {
        name = spell(e->out, "%s_%u", wanted, ++names->counts.items[first]);
        number = map_add(e->arena, &names->taken, name, strlen(name), NULL);
    }
    VEC_PUSH(e->arena, names->counts, 1);
    return name;
}

void name_places(Emitter *e) {
    PlaceNames names = {0};
    e->place_names = ARENA_ARRAY(e->arena, const char *, e->layout.place_count);
    for (uint32_t i = 0; i < e->machine->states.count; i++) {
        const IrState *state = e->machine->states.items[i];
        const StateLayout *own = &e->layout.states[i];
        uint32_t count = own->level == LEVEL_UNREACHED ? 0 : PLACE_POINTS + state->points.count;
        for (uint32_t place = 0; place < count; place++) {
            const char *word = place == PLACE_PENDING ? "pending"
                               : place == PLACE_RUNNING
                                   ? "running"
                                   : point_word(e, state, place - PLACE_POINTS);
            e->place_names[own->first_place + place] =
                claim(e, &names, spell(e->out, "$_at_%s_%s", e->state_words[i], word));
        }
    }
}

const char *c_point_word(const Emitter *e, const IrState *state, uint32_t point) {
    uint32_t place = e->layout.states[state->index].first_place + PLACE_POINTS + point;
    return e->place_names[place] + e->out->prefix_length + strlen("_at_") +
           strlen(e->state_words[state->index]) + strlen("_");
}
