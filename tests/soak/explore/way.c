/* Writes down how the explorer got somewhere. */
#include "ir/value_text.h"
#include "soak/explore/search.h"

typedef struct Writer {
    Text text;
    const IrMachine *machine;
    const Choices *choices;
} Writer;

static void write_pick(Writer *writer, const IrType *type, const Pick *pick) {
    IrValue value = choice_value(writer->choices, type, pick->external, pick->index);
    value_write_exact(&writer->text, writer->machine, type, value);
}

static void write_call(Writer *writer, const SimCall *call) {
    static const char *const words[] = {
        [SIM_INIT] = "init", [SIM_DRAW] = "draw", [SIM_STOP] = "stop"};
    if (call->kind == SIM_TICK) {
        text_printf(&writer->text, "tick dt %.9g\n", (double)call->dt);
        return;
    }
    if (call->kind != SIM_SEND) {
        text_printf(&writer->text, "%s\n", words[call->kind]);
        return;
    }
    IrParams params = call->event->params;
    text_printf(&writer->text, "send %s", call->event->name.text);
    for (uint32_t i = 0; i < params.count; i++) {
        text_add(&writer->text, i == 0 ? "(" : ", ");
        value_write_exact(&writer->text, writer->machine, params.items[i].type, call->arguments[i]);
    }
    text_add(&writer->text, params.count > 0 ? ")\n" : "\n");
}

static void write_answers(Writer *writer, const Way *way, const IrGameFunction *query) {
    bool has_begun = false;
    bool is_in_cycle = false;
    for (uint32_t at = 0; at < way->picks.count; at++) {
        if (way->picks.items[at].query != query) {
            continue;
        }
        text_printf(&writer->text, has_begun ? ", " : "answer %s = ", query->name.text);
        text_add(&writer->text, at >= way->cycle_at && !is_in_cycle ? "repeat(" : "");
        has_begun = true;
        is_in_cycle = at >= way->cycle_at;
        write_pick(writer, query->result, &way->picks.items[at]);
    }
    text_add(&writer->text, is_in_cycle ? ")\n" : has_begun ? "\n" : "");
}

static void write_readings(Writer *writer, const Way *way, const IrVar *external) {
    uint32_t written = 0;
    VEC_EACH (const Pick, pick, way->picks) {
        if (pick->external == external) {
            text_printf(&writer->text,
                        written == 0   ? "set %s = "
                        : written == 1 ? " # then "
                                       : ", ",
                        external->name.text);
            write_pick(writer, external->type, pick);
            written++;
        }
    }
    text_add(&writer->text, written > 0 ? "\n" : "");
}

static void write_step(Writer *writer, const Way *way) {
    for (uint32_t i = 0; i < writer->machine->game_functions.count; i++) {
        write_answers(writer, way, writer->machine->game_functions.items[i]);
    }
    for (uint32_t i = 0; i < writer->machine->externals.count; i++) {
        write_readings(writer, way, writer->machine->externals.items[i]);
    }
    VEC_EACH (const Pick, pick, way->picks) {
        if (!pick->query && !pick->external && pick->index > 0) {
            text_add(&writer->text, "# the first action or query fills the queue with: ");
            write_call(writer, &writer->choices->inputs.items[pick->index - 1]);
        }
    }
    write_call(writer, way->call);
}

const char *way_text(Arena *arena, const IrMachine *machine, const Choices *choices,
                     const Way *way) {
    VEC(const Way *) steps = {0};
    for (; way; way = way->before) {
        VEC_PUSH(arena, steps, way);
    }
    Writer writer = {{.arena = arena}, machine, choices};
    while (steps.count > 0) {
        write_step(&writer, steps.items[--steps.count]);
    }
    return text_string(&writer.text);
}
