#include "check/witness/roamer.h"
#include "ir/value_text.h"
#include "script/play.h"

#include <string.h>

typedef struct RoamScript {
    Arena *arena;
    WitnessLines lines;
    IrValue *fields, *answers; /* as the lines so far leave them */
    bool is_in_round;          /* where that also depends on the round before */
} RoamScript;

static void write_field(const Roamer *roamer, RoamScript *script, const IrVar *field) {
    IrValue value = roamer_field(roamer, field);
    if (roamer->steering[field->id] &&
        (script->is_in_round || value.i != script->fields[field->slot].i)) {
        Text line = {.arena = script->arena};
        text_printf(&line, "set %s = ", field->name.text);
        value_write_exact(&line, roamer->machine, field->type, value);
        VEC_PUSH(script->arena, script->lines, text_string(&line));
    }
    script->fields[field->slot] = roamer->fields[field->slot];
}

static void write_answers(const Roamer *roamer, RoamScript *script, const IrGameFunction *query,
                          uint32_t count) {
    IrValue last = roamer_answer(roamer, query, count - 1);
    while (count > 1 && roamer_answer(roamer, query, count - 2).i == last.i) {
        count--;
    }
    if (count == 1 && !script->is_in_round && last.i == script->answers[query->index].i) {
        return;
    }
    Text line = {.arena = script->arena};
    text_printf(&line, "answer %s =", query->name.text);
    for (uint32_t turn = 0; turn < count; turn++) {
        text_add(&line, turn == 0 ? " " : ", ");
        value_write_exact(&line, roamer->machine, query->result,
                          roamer_answer(roamer, query, turn));
    }
    VEC_PUSH(script->arena, script->lines, text_string(&line));
    script->answers[query->index] = last;
}

static const char *spell_input(const Roamer *roamer, Arena *arena, RoamInput input) {
    Text line = {.arena = arena};
    text_add(&line, input.kind == SIM_INIT ? "init" : input.event ? "send " : "tick");
    if (input.count > 1) {
        text_printf(&line, " %u", (unsigned)input.count);
    }
    if (input.kind == SIM_TICK && roam_dt(input) != USUAL_DT) {
        text_printf(&line, " dt %g", (double)roam_dt(input));
    }
    text_add(&line, input.event ? input.event->name.text : "");
    for (uint32_t i = 0; input.event && i < input.event->params.count; i++) {
        const IrType *type = input.event->params.items[i].type;
        text_add(&line, i == 0 ? "(" : ", ");
        value_write_exact(&line, roamer->machine, type, roamer_argument(roamer, i));
        text_add(&line, i + 1 == input.event->params.count ? ")" : "");
    }
    return text_string(&line);
}

/* Makes the node's calls again, to see which queries they ask. */
static void write_input(Roamer *roamer, RoamScript *script, const RoamNode *node) {
    const IrMachine *machine = roamer->machine;
    uint32_t *counts = ARENA_ARRAY(roamer->arena, uint32_t, machine->game_functions.count);
    roamer_go_back_to(roamer, node->parent);
    for (uint32_t i = 0; i < node->input.count; i++) {
        roamer_call(roamer, node->input);
        for (uint32_t query = 0; query < machine->game_functions.count; query++) {
            uint32_t count = roamer->answer_counts[query];
            counts[query] = count > counts[query] ? count : counts[query];
        }
    }
    VEC_EACH (const IrVar *const, field, machine->externals) {
        write_field(roamer, script, *field);
    }
    VEC_EACH (const IrGameFunction *const, query, machine->game_functions) {
        if (counts[(*query)->index] > 0) {
            write_answers(roamer, script, *query, counts[(*query)->index]);
        }
    }
    VEC_PUSH(script->arena, script->lines, spell_input(roamer, script->arena, node->input));
}

WitnessScript roamer_write_script(Roamer *roamer, Arena *arena) {
    Indices way = {0};
    for (uint32_t node = roamer->nodes.count - 1; node != NONE;
         node = roamer->nodes.items[node].parent) {
        VEC_PUSH(roamer->arena, way, node);
    }
    RoamScript script = {
        .arena = arena,
        .fields = ARENA_ARRAY(roamer->arena, IrValue, roamer->machine->externals.count),
        .answers = ARENA_ARRAY(roamer->arena, IrValue, roamer->machine->game_functions.count)};
    for (uint32_t i = way.count; i-- > roamer->round_size;) {
        write_input(roamer, &script, &roamer->nodes.items[way.items[i]]);
    }
    WitnessLines lead_in = script.lines;
    script.lines = (WitnessLines){0};
    script.is_in_round = true;
    for (uint32_t i = roamer->round_size; i-- > 0;) {
        write_input(roamer, &script, &roamer->nodes.items[way.items[i]]);
    }
    return script_of_commands(arena, lead_in, script.lines, roamer->aim == ROAM_TO_HANG);
}
