#include "script/reach.h"

#include "diag/render.h"
#include "script/trace.h"

#include <string.h>

typedef struct PlaceKey {
    uintptr_t source, offset;
} PlaceKey;

static PlaceKey key_of(const IrHandler *handler) {
    return (PlaceKey){(uintptr_t)handler->span.source, handler->span.offset};
}

Reach reach_new(Arena *arena, const IrMachine *machine) {
    return (Reach){.arena = arena,
                   .machine = machine,
                   .has_begun = ARENA_ARRAY(arena, bool, machine->states.count)};
}

void reach_note(Reach *reach, const SimNote *note) {
    if (note->kind == SIM_NOTE_BEGIN) {
        reach->has_begun[note->state->index] = true;
    } else if (note->kind == SIM_NOTE_HANDLER) {
        PlaceKey key = key_of(note->handler);
        map_add(reach->arena, &reach->handlers, &key, sizeof key, NULL);
    }
}

void reach_note_stack(Reach *reach, const SimStack *stack) {
    VEC_EACH (const SimFrame, frame, stack->frames) {
        reach->has_begun[frame->state->index] |= frame->has_begun;
    }
    for (uint32_t i = 0; i < stack->branch_count; i++) {
        reach_note_stack(reach, stack->branches.items[i]);
    }
}

typedef struct Tally {
    Text missed;
    Map handlers;
    uint32_t states_reached, handlers_reached;
} Tally;

static void begin_line(Text *text, Span span) {
    text_add_printable(text, span.source->path, strlen(span.source->path));
    text_printf(text, ":%u: not reached: ", (unsigned)span_line(span));
}

static void tally_handler(Tally *tally, const Reach *reach, const IrState *state,
                          const IrHandler *handler) {
    PlaceKey key = key_of(handler);
    if (map_find(&tally->handlers, &key, sizeof key) != MAP_ABSENT) {
        return;
    }
    map_add(reach->arena, &tally->handlers, &key, sizeof key, NULL);
    if (map_find(&reach->handlers, &key, sizeof key) != MAP_ABSENT) {
        tally->handlers_reached++;
        return;
    }
    begin_line(&tally->missed, handler->span);
    trace_write_handler(&tally->missed, handler->trait ? handler->trait : &state->name, handler);
    text_add_char(&tally->missed, '\n');
}

void reach_write(Text *text, const Reach *reach) {
    const IrMachine *machine = reach->machine;
    Tally tally = {.missed.arena = reach->arena};
    for (uint32_t i = 0; i < machine->declared_state_count; i++) {
        const IrState *state = machine->states.items[i];
        tally.states_reached += reach->has_begun[i];
        if (!reach->has_begun[i]) {
            begin_line(&tally.missed, state->name.span);
            text_printf(&tally.missed, "state %s\n", state->name.text);
        }
        for (uint32_t j = 0; j < state->handlers.count; j++) {
            tally_handler(&tally, reach, state, state->handlers.items[j]);
        }
    }
    text_printf(text, "states reached: %u of %u; handlers: %u of %u\n%s",
                (unsigned)tally.states_reached, (unsigned)machine->declared_state_count,
                (unsigned)tally.handlers_reached, (unsigned)tally.handlers.keys.count,
                text_string(&tally.missed));
}
