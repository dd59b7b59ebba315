/* Random scripts: calls of every kind, with answers, changing fields and calls back between them.
 */
#include "base/text.h"
#include "soak/generate/generate.h"
#include "soak/random.h"

typedef struct Writer {
    Random random;
    Text text;
    const IrMachine *machine;
    uint32_t wildness; /* the percentage of values that come from the edges of their types */
} Writer;

/* At or near an end of its range, or small. */
static void write_narrow_value(Writer *writer, const IrWidth *width) {
    Random *random = &writer->random;
    int32_t near = (int32_t)random_below(random, 4);
    int32_t edge = random_chance(random, 60) ? width->most - near : width->least + near;
    text_printf(&writer->text, "%d", random_chance(random, 10 + writer->wildness) ? edge : near);
}

/* `width` is NULL but for a narrow field. */
static void write_value(Writer *writer, const IrType *type, const IrWidth *width) {
    static const char *const ints[] = {"-1",  "-7",    "31",         "32",
                                       "100", "65536", "2147483647", "-2147483648"};
    static const char *const floats[] = {"0", "0.5", "1", "2", "-1.5", "0.1"};
    static const char *const wild_floats[] = {"nan",  "inf",   "-inf",         "-0.0",
                                              "3e38", "1e-40", "2147483648.0", "0.333333343"};
    Random *random = &writer->random;
    bool is_wild = random_chance(random, writer->wildness);
    if (width) {
        write_narrow_value(writer, width);
    } else if (type->kind == IR_TYPE_BOOL) {
        text_add(&writer->text, random_chance(random, 50) ? "true" : "false");
    } else if (type->kind == IR_TYPE_FLOAT) {
        text_add(&writer->text,
                 is_wild ? RANDOM_PICK(random, wild_floats) : RANDOM_PICK(random, floats));
    } else if (is_wild) {
        text_add(&writer->text, RANDOM_PICK(random, ints));
    } else if (type->kind == IR_TYPE_ENUM) {
        const IrName *member = &type->members.items[random_below(random, type->members.count)];
        text_printf(&writer->text, "%s.%s", type->name.text, member->text);
    } else {
        text_printf(&writer->text, "%u", random_below(random, 4));
    }
}

/* It ends in a `repeat`, so that an answer goes on changing. */
static void write_values(Writer *writer, const IrType *type, const IrWidth *width,
                         uint32_t gap_percent) {
    uint32_t count = random_between(&writer->random, 3, 7);
    uint32_t repeat_at = random_below(&writer->random, 2);
    for (uint32_t i = 0; i < count; i++) {
        text_add(&writer->text, i > 0 ? ", " : "");
        text_add(&writer->text, i == repeat_at ? "repeat(" : "");
        if (random_chance(&writer->random, gap_percent)) {
            text_add(&writer->text, "_");
        } else {
            write_value(writer, type, width);
        }
    }
    text_add(&writer->text, ")\n");
}

static void write_send(Writer *writer) {
    const IrEvent *event =
        writer->machine->events.items[random_below(&writer->random, writer->machine->events.count)];
    text_printf(&writer->text, "send %s", event->name.text);
    for (uint32_t i = 0; i < event->params.count; i++) {
        text_add(&writer->text, i == 0 ? "(" : ", ");
        write_value(writer, event->params.items[i].type, NULL);
    }
    text_add(&writer->text, event->params.count > 0 ? ")\n" : "\n");
}

static void write_tick(Writer *writer) {
    static const char *const times[] = {"0.5", "0.25", "0.3", "0.2", "1", "0", "0.7", "0.49995"};
    static const char *const wild_times[] = {"nan", "inf", "-1", "1e30", "0.0001", "3"};
    Random *random = &writer->random;
    if (random_chance(random, 10)) {
        uint32_t count = random_between(random, 2, 6);
        text_printf(&writer->text, "tick %u\n", random_chance(random, 6) ? 250 + count : count);
        return;
    }
    bool is_wild = random_chance(random, writer->wildness);
    text_printf(&writer->text, "tick dt %s\n",
                is_wild ? RANDOM_PICK(random, wild_times) : RANDOM_PICK(random, times));
}

static void write_calls_back(Writer *writer, const IrGameFunction *function) {
    static const char *const others[] = {"stop\n", "tick\n", "draw\n", "restart\n", "restart\n"};
    Random *random = &writer->random;
    uint32_t count = random_between(random, 1, random_chance(random, 15) ? 10 : 2);
    uint32_t send_percent = random_chance(random, 12) ? 35 : 92;
    for (uint32_t i = 0; i < count; i++) {
        text_printf(&writer->text, "during %s ", function->name.text);
        if (writer->machine->events.count > 0 && random_chance(random, send_percent)) {
            write_send(writer);
        } else {
            text_add(&writer->text, RANDOM_PICK(random, others));
        }
    }
}

/* What the game will do in the next calls: `percent` of all that it could say. */
static void write_game(Writer *writer, uint32_t percent) {
    const IrMachine *machine = writer->machine;
    for (uint32_t i = 0; i < machine->game_functions.count; i++) {
        const IrGameFunction *function = machine->game_functions.items[i];
        if (function->result && random_chance(&writer->random, percent)) {
            text_printf(&writer->text, "answer %s = ", function->name.text);
            write_values(writer, function->result, NULL, 0);
        }
        if (random_chance(&writer->random, 4)) {
            write_calls_back(writer, function);
        }
    }
    for (uint32_t i = 0; i < machine->externals.count; i++) {
        const IrVar *external = machine->externals.items[i];
        if (random_chance(&writer->random, 20 + percent)) {
            text_printf(&writer->text, "set %s = ", external->name.text);
            write_value(writer, external->type, external->width);
            text_add_char(&writer->text, '\n');
        }
        if (external->storage != IR_IN_C_CONSTANT && random_chance(&writer->random, percent / 2)) {
            text_printf(&writer->text, "change %s = ", external->name.text);
            write_values(writer, external->type, external->width, 40);
        }
    }
}

const char *generate_script(Arena *arena, const IrMachine *machine, uint32_t seed,
                            uint32_t call_count) {
    static const uint32_t wildnesses[] = {0, 5, 25};
    Writer writer = {.random = {~(uint64_t)seed}, .text = {.arena = arena}, .machine = machine};
    writer.wildness = RANDOM_PICK(&writer.random, wildnesses);
    /* Many machines end or fault early, so they are often begun again. */
    const uint32_t weights[] = {45, machine->events.count > 0 ? 40 : 0, 6, 2, 4, 4};
    for (uint32_t call = 0; call < call_count; call++) {
        write_game(&writer, call == 0 ? 100 : 6);
        switch (call == 0 ? 4 : random_weighted(&writer.random, weights, COUNT_OF(weights))) {
        case 0: write_tick(&writer); break;
        case 1: write_send(&writer); break;
        case 2: text_add(&writer.text, "draw\n"); break;
        case 3: text_add(&writer.text, "stop\n"); break;
        case 4: text_add(&writer.text, "init\n"); break;
        default: text_add(&writer.text, "restart\n"); break;
        }
    }
    return text_string(&writer.text);
}
