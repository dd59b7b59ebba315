/* The structs of the header: each state's data, and the machine. */
#include "emit/c/sections.h"

#include "base/unreachable.h"
#include "emit/c/names.h"

#include <stdlib.h>

/* The bytes that the machine lends to a pointer while game code runs: see t2_lend. */
enum { LOAN_SIZE = 8 };

/* Members go in this order, so that there is little padding. */
typedef enum MemberWidth { WIDE, MIDDLING, NARROW, WIDTH_COUNT } MemberWidth;

static MemberWidth width_of(const IrType *type) {
    switch (type->kind) {
    case IR_TYPE_FOREIGN: return WIDE;
    case IR_TYPE_INT:
    case IR_TYPE_FLOAT:
    case IR_TYPE_STRING:
    case IR_TYPE_ENUM: return MIDDLING;
    case IR_TYPE_BOOL: return NARROW;
    }
    UNREACHABLE();
}

static void emit_members(Emitter *e, IrVars variables, IrHandlers timers) {
    for (MemberWidth width = WIDE; width < WIDTH_COUNT; width++) {
        for (uint32_t i = 0; i < timers.count; i++) {
            bool is_ticks = timer_unit(timers.items[i]->trigger) == UNIT_TICKS;
            put_if(e->out, width == (is_ticks ? MIDDLING : WIDE), "%s t2_timer_%u;",
                   is_ticks ? "uint32_t" : "double", i);
        }
        for (uint32_t i = 0; i < variables.count; i++) {
            const IrVar *var = variables.items[i];
            if (width_of(var->type) == width) {
                put(e->out, "%s %s;", c_type(e, var->type), c_member(e, var));
            }
        }
    }
}

static void emit_waits(Emitter *e) {
    const MachineFeatures *uses = e->uses;
    uint32_t size = 0;
    if (uses->tick_waits || uses->second_waits) {
        uint32_t frozen_count = uses->nested_interrupts ? e->layout.depth : uses->interrupts;
        size = (uses->second_waits ? 8 : 4) * (1 + frozen_count);
        put(e->out, "$_countdown wait; /* the top state's */");
        put_if(e->out, uses->interrupts, "$_countdown frozen%s;",
               uses->nested_interrupts ? spell(e->out, "[@_MAX_DEPTH]") : "");
    }
    if (uses->queue && size < LOAN_SIZE) {
        put(e->out, "unsigned char spare[%u]; /* see t2_lend */", LOAN_SIZE - size);
    }
}

typedef struct FrameMember {
    uint32_t level;
    const IrState *state;
} FrameMember;

typedef VEC(FrameMember) FrameMembers;

static int compare_frames(const void *first, const void *second) {
    const FrameMember *a = first;
    const FrameMember *b = second;
    int64_t difference = a->level != b->level ? (int64_t)a->level - b->level
                                              : (int64_t)a->state->index - b->state->index;
    return (difference > 0) - (difference < 0);
}

/* States that always stand at one level share its bytes. The others share an array. */
static void emit_frames(Emitter *e, FrameMembers frames) {
    if (frames.count > 1) {
        qsort(frames.items, frames.count, sizeof(FrameMember), compare_frames);
    }
    for (uint32_t i = 0; i < frames.count; i++) {
        uint32_t level = frames.items[i].level;
        const char *name = frames.items[i].state->name.text;
        put_if(e->out, i == 0 || frames.items[i - 1].level != level, "union {");
        put(e->out, "$_data_%s s_%s;", name, name);
        if (i + 1 == frames.count || frames.items[i + 1].level != level) {
            put_if(e->out, level == LEVEL_VARIES, "} frames[@_MAX_DEPTH];");
            put_if(e->out, level != LEVEL_VARIES, "} t2_level_%u;", level);
        }
    }
}

void emit_structs(Emitter *e) {
    const IrMachine *machine = e->machine;
    const MachineFeatures *uses = e->uses;
    FrameMembers frames = {0};
    for (uint32_t i = 0; i < machine->states.count; i++) {
        const IrState *state = machine->states.items[i];
        if (e->layout.states[i].has_data) {
            VEC_PUSH(e->arena, frames, (FrameMember){e->layout.states[i].level, state});
            put(e->out, "typedef struct $_data_%s {", state->name.text);
            emit_members(e, state->variables, state->timers);
            put(e->out, "} $_data_%s;\n", state->name.text);
        }
    }
    put_if(e->out, uses->tick_waits || uses->second_waits,
           "typedef union $_countdown {\n%s%s} $_countdown;\n",
           uses->tick_waits ? "int32_t ticks; /* 0 at a wait that counts nothing */\n" : "",
           uses->second_waits ? "double seconds;\n" : "");

    const char *level_type = c_unsigned(e->layout.depth);
    put(e->out, "/* All zero is a stopped machine. The members are not for the game to use. */\n"
                "struct $ {");
    emit_waits(e);
    emit_frames(e, frames);
    emit_members(e, machine->variables, (IrHandlers){0});
    put_if(e->out, e->layout.has_saves, "uint32_t busy_mark; /* see T2_BUSY_MARK */");
    put(e->out, "%s places[@_MAX_DEPTH]; /* the stack, bottom first */",
        c_unsigned(e->layout.place_count - 1));
    put_if(e->out, uses->interrupts,
           "%s owners[@_MAX_DEPTH]; /* of the interrupt that has frozen each frame, or 0 */",
           level_type);
    put(e->out, "%s depth;\nuint8_t mode;\n};\n", level_type);
}
