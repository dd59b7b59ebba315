#include "save/describe.h"

#include "diag/render.h"
#include "ir/value_text.h"

#include <ctype.h>
#include <string.h>

/* A `repeat` with no label has a number for a name. */
static void add_name(Text *text, const IrVar *var, const t2_save_variable *row) {
    if (var->use) {
        text_printf(text, "%s.", var->use->trait.text);
    }
    text_add(text, isdigit((unsigned char)row->names[0]) ? "loop " : "");
    text_add_bytes(text, row->names, strcspn(row->names, " "));
}

static void describe_values(Text *text, const Sim *sim, const t2_save_state *state, uint32_t scope,
                            IrVars variables, const IrValue *values) {
    for (uint32_t i = 0; i < state->variable_count; i++) {
        const t2_save_variable *row = &state->variables[i];
        if (t2_save_is_in_scope(row, scope)) {
            const IrVar *var = save_variable_of(variables, row);
            text_add(text, var->storage == IR_IN_FRAME ? "    " : "  ");
            text_add(text, row->kind == T2_SAVE_TURNS_LEFT ? "turns left of " : "");
            text_add(text, row->kind == T2_SAVE_RANGE_END ? "end of " : "");
            add_name(text, var, row);
            text_add(text, " = ");
            value_write_short(text, sim->machine, var->type, values[var->slot]);
            text_add_char(text, '\n');
        }
    }
}

static void add_time(Text *text, SimCountdown left, bool is_in_seconds) {
    if (is_in_seconds) {
        text_printf(text, ", %g seconds left", left.seconds);
    } else {
        text_printf(text, ", %d tick%s left", (int)left.ticks, left.ticks == 1 ? "" : "s");
    }
}

static void add_line_of(Text *text, Span span) {
    text_add(text, " at ");
    text_add_printable(text, span.source->path, strlen(span.source->path));
    text_printf(text, ":%u", (unsigned)span_line(span));
}

static void describe_timers(Text *text, const Sim *sim, const SimFrame *frame) {
    for (uint32_t i = 0; i < frame->state->timers.count; i++) {
        const IrHandler *handler = frame->state->timers.items[i];
        const SimTimer *timer = &sim->state.stack.timers.items[frame->timers_at + i];
        text_add(text, "    timer");
        add_line_of(text, handler->span);
        if (timer->phase != SIM_TIMER_OFF) {
            add_time(text, timer->left, handler->trigger == IR_AFTER_SECONDS);
        }
        text_add(text, timer->phase == SIM_TIMER_OFF ? ", has run\n" : "\n");
    }
}

static void describe_frame(Text *text, const SaveTables *tables, const Sim *sim,
                           const SimFrame *frame) {
    const IrInstr *point = &frame->state->body.instrs.items[frame->at];
    text_printf(text, "  %s%s", frame->state->name.text, frame->has_begun ? "" : ", pending");
    if (frame->has_begun) {
        add_line_of(text, point->span);
        if (sim_counts_down(point->op)) {
            add_time(text, frame->wait, sim_wait_kind(point->op) == SIM_WAIT_SECONDS);
        }
    }
    const IrVar *kept = frame->state->kept;
    bool has_event = kept && sim->state.stack.values.items[frame->values_at + kept->slot].i;
    text_add(text, frame->frozen_by ? ", frozen" : "");
    text_add(text, has_event ? ", has its event\n" : "\n");
    uint32_t place = frame->has_begun ? T2_SAVE_POINTS + point->point : T2_SAVE_PENDING;
    describe_values(text, sim, &tables->spec.states[frame->state->index],
                    has_event ? place | T2_SAVE_WITH_EVENT : place, frame->state->variables,
                    &sim->state.stack.values.items[frame->values_at]);
    if (frame->has_begun) {
        describe_timers(text, sim, frame);
    }
}

void sim_describe(Text *text, const SaveTables *tables, const Sim *sim) {
    describe_values(text, sim, &tables->spec.machine, 0, sim->machine->variables,
                    sim->state.variables.items);
    VEC_EACH (const SimFrame, frame, sim->state.stack.frames) {
        describe_frame(text, tables, sim, frame);
    }
}
