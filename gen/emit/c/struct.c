/* The structs of the header: each state's data, and the machine. */
#include "emit/c/sections.h"

#include "base/unreachable.h"
#include "emit/c/names.h"

#include <stdlib.h>

/* The bytes that the machine lends to a pointer while game code runs: see t2_lend. */
enum { LOAN_SIZE = 8 };

/* Members go in this order, so that there is little padding. */
typedef enum MemberWidth { WIDE, MIDDLING, SHORT, NARROW, WIDTH_COUNT } MemberWidth;

static MemberWidth width_of(const IrType *type, const IrWidth *narrowed) {
    if (narrowed) {
        return narrowed->bits > 8 ? SHORT : NARROW;
    }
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
            const IrWidth *narrowed = e->layout.storage.widths[var->id];
            if (!e->layout.storage.is_brief[var->id] && width_of(var->type, narrowed) == width) {
                put(e->out, "%s %s;", narrowed ? narrowed->name : c_type(e, var->type),
                    c_member(e, var));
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

/* The length of an array by level. */
static const char *c_frame_count(Emitter *e) {
    return spell(e->out, e->uses->branches ? "@_MAX_FRAMES" : "@_MAX_DEPTH");
}

static void emit_stack_type(Emitter *e) {
    const MachineFeatures *uses = e->uses;
    const char *type = e->level_type;
    put(e->out,
        "/* The machine's own stack, or a branch's. Each has its own stretch of the levels. */\n"
        "typedef struct $_stack {\n"
        "$_countdown wait; /* the top state's */");
    put_if(e->out, uses->interrupts && !uses->nested_interrupts, "$_countdown frozen;");
    put(e->out,
        "int32_t span; /* in a statement's first branch: what the holder's wait was set to */\n"
        "%s count; /* and how many branches there are */\n"
        "%s bottom, top, last; /* levels; `top` is 0 if it is empty */\n"
        "%s headroom; /* the states that the depth allows above its bottom */\n"
        "%s holder, outer; /* the level and the stack of the frame whose branch it is */\n"
        "%s free_level, free_stack; /* the room that it has left for branches */",
        type, type, type, type, type);
    put_if(e->out, e->layout.has_saves, "%s end_level, end_stack; /* just past that room */", type);
    put_if(e->out, uses->early_yields, "bool has_yielded; /* in this call */");
    put(e->out, "uint8_t mode; /* a branch's */\n} $_stack;\n");
}

/* No question reads a countdown, so one can be lent. */
static void emit_stacks(Emitter *e) {
    put_if(e->out, e->uses->queue && !e->uses->second_waits,
           "unsigned char spare[%u]; /* see t2_lend */", (unsigned)LOAN_SIZE);
    put(e->out, "$_stack stacks[@_MAX_STACKS]; /* the first is the machine's own */");
    put_if(e->out, e->uses->nested_interrupts, "$_countdown frozen[@_MAX_FRAMES];");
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
        const char *name = c_state_word(e, frames.items[i].state);
        put_if(e->out, i == 0 || frames.items[i - 1].level != level, "union {");
        put(e->out, "$_data_%s s_%s;", name, name);
        if (i + 1 == frames.count || frames.items[i + 1].level != level) {
            put_if(e->out, level == LEVEL_VARIES, "} frames[%s];", c_frame_count(e));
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
            put(e->out, "typedef struct $_data_%s {", c_state_word(e, state));
            emit_members(e, state->variables, state->timers);
            put(e->out, "} $_data_%s;\n", c_state_word(e, state));
        }
    }
    put_if(e->out, uses->tick_waits || uses->second_waits,
           "typedef union $_countdown {\n%s%s} $_countdown;\n",
           uses->tick_waits ? "int32_t ticks; /* 0 at a wait that counts nothing */\n" : "",
           uses->second_waits ? "double seconds;\n" : "");

    if (uses->branches) {
        emit_stack_type(e);
    }
    put(e->out, "/* All zero is a stopped machine. The members are not for the game to use. */\n"
                "struct $ {");
    (uses->branches ? emit_stacks : emit_waits)(e);
    emit_frames(e, frames);
    emit_members(e, machine->variables, (IrHandlers){0});
    put_if(e->out, e->layout.has_saves, "uint32_t busy_mark; /* see T2_BUSY_MARK */");
    put(e->out, "%s places[%s]; /* the stack, bottom first */",
        c_unsigned(e->layout.place_count - 1), c_frame_count(e));
    put_if(e->out, uses->interrupts,
           "%s owners[%s]; /* of the interrupt that has frozen each frame, or 0 */", e->level_type,
           c_frame_count(e));
    put(e->out,
        uses->branches
            ? "%s forks[@_MAX_FRAMES]; /* the stack of each frame's first branch, or 0 */"
            : "%s depth;",
        e->level_type);
    put(e->out, "uint8_t mode;\n};\n");
}
