/* This follows runtime/save/write.h. */
#include "save/size.h"

#include <string.h>

/* The bytes that are always there: in the head, in any frame, and in a begun one. */
enum {
    HEAD_BYTES = 4 + 2 + 8 + 1 + 2 + T2_SAVE_CHECKSUM_SIZE,
    BEGUN_BYTES = 1 + 4 + 4 + 4 + 8 + 2 + 1 + 4 + 4 + 2,
    TIMER_BYTES = 1 + 8
};

typedef struct SaveWidths {
    uint64_t string;
    uint64_t *types; /* by index */
} SaveWidths;

static uint64_t larger(uint64_t a, uint64_t b) {
    return a > b ? a : b;
}

static uint64_t name_size(const char *names) {
    return 1 + strcspn(names, " ");
}

static SaveWidths measure_types(const SaveTables *tables) {
    const t2_save_spec *spec = &tables->spec;
    SaveWidths widths = {.types =
                             ARENA_ARRAY(tables->arena, uint64_t, tables->machine->types.count)};
    for (uint32_t i = 0; i < spec->string_count; i++) {
        const t2_save_string *string = &spec->strings[i];
        uint64_t role = sizeof string->hash * string->clues[T2_SAVE_ROLE_SIZE];
        widths.string = larger(widths.string, strlen(string->text) + role);
    }
    widths.string += 2 + sizeof spec->strings->clues;
    for (uint32_t i = 0; i < tables->machine->types.count; i++) {
        uint64_t rest = 2; /* the count of a C type's bytes, or a member's name */
        for (uint32_t j = 0; j < spec->types[i].member_count; j++) {
            rest = larger(rest, name_size(spec->types[i].members[j]));
        }
        widths.types[i] = name_size(spec->types[i].names) + rest;
    }
    return widths;
}

static SaveSize measure_values(const SaveWidths *widths, const t2_save_state *state) {
    SaveSize size = {.bytes = name_size(state->names) + 2};
    for (uint32_t i = 0; i < state->variable_count; i++) {
        const t2_save_variable *variable = &state->variables[i];
        size.bytes += name_size(variable->names) + 1;
        size.bytes += (variable->use > 0 ? 1U + 4 : 0) + (variable->kind == T2_SAVE_INDEX ? 4U : 0);
        size.c_values += variable->kind == T2_SAVE_FOREIGN;
        if (variable->kind == T2_SAVE_ENUM || variable->kind == T2_SAVE_FOREIGN) {
            size.bytes += widths->types[variable->type];
        } else {
            size.bytes += variable->kind == T2_SAVE_STRING ? widths->string : 4;
        }
    }
    return size;
}

static SaveSize measure_frame(const SaveWidths *widths, const t2_save_state *state) {
    SaveSize size = measure_values(widths, state);
    uint64_t label = 0;
    for (uint32_t i = 0; i < state->point_count; i++) {
        label = larger(label, name_size(state->points[i].names));
    }
    uint64_t items = (uint64_t)state->body[T2_SAVE_FORMAT - 1].count + state->traits->count +
                     state->timer_outline[T2_SAVE_FORMAT - 1].count;
    size.bytes += BEGUN_BYTES + label + items * T2_SAVE_ITEM_SIZE;
    for (uint32_t i = 0; i < state->timer_count; i++) {
        size.bytes += TIMER_BYTES + name_size(state->timers[i].names);
    }
    return size;
}

SaveSize save_greatest_size(const SaveTables *tables, uint32_t frame_count) {
    SaveWidths widths = measure_types(tables);
    SaveSize frame = {0};
    for (uint32_t i = 0; i < tables->machine->states.count; i++) {
        SaveSize size = measure_frame(&widths, &tables->spec.states[i]);
        frame = (SaveSize){larger(frame.bytes, size.bytes), larger(frame.c_values, size.c_values)};
    }
    frame.bytes += tables->branch_count > 0 ? 2 : 0; /* the depth of its stack */
    SaveSize head = measure_values(&widths, &tables->spec.machine);
    return (SaveSize){HEAD_BYTES + head.bytes + frame_count * frame.bytes,
                      head.c_values + frame_count * frame.c_values};
}
