#include "save/report.h"

#include "diag/render.h"
#include "ir/value_text.h"
#include "save/save.h"

#include <string.h>

/* ---- A migration ---- */

/* A loop with no name has a number for one. */
static void add_variable_name(Text *text, t2_save_bytes name) {
    if (name.size > 0 && name.start[0] >= '0' && name.start[0] <= '9') {
        text_add(text, "loop ");
    }
    text_add_printable(text, (const char *)name.start, name.size);
}

static void add_detail(LoadReport *report, t2_save_fate fate, t2_save_bytes name) {
    ReportedFrame *frame = report->frames.count > 0 ? &VEC_LAST(report->frames) : &report->machine;
    text_add(&frame->details, report->frames.count > 0 ? "    " : "  ");
    if (fate == T2_SAVE_NEW_TIMER) {
        text_add(&frame->details, name.size > 0 ? "started the timer " : "started a timer");
    } else if (fate == T2_SAVE_EDITED_TEXT) {
        text_add(&frame->details, "took the edited text for ");
    } else {
        text_add(&frame->details,
                 fate == T2_SAVE_NEW_VARIABLE ? "gave a first value to " : "dropped the value of ");
    }
    add_variable_name(&frame->details, name);
    text_add_char(&frame->details, '\n');
}

void report_fate(LoadReport *report, t2_save_fate fate, t2_save_bytes name) {
    if (report->is_closed) {
        return;
    }
    if (fate > T2_SAVE_PARENT_BEGINS) {
        add_detail(report, fate, name);
    } else if (fate == T2_SAVE_PARENT_BEGINS) {
        report->parent_begins = true;
    } else {
        ReportedFrame frame = {fate,
                               fate == T2_SAVE_KEPT ? ++report->kept : 0,
                               {.arena = report->arena},
                               {.arena = report->arena}};
        text_add_printable(&frame.name, (const char *)name.start, name.size);
        VEC_PUSH(report->arena, report->frames, frame);
    }
}

void report_cut(LoadReport *report, uint32_t level) {
    report->is_closed = true;
    VEC_EACH (ReportedFrame, frame, report->frames) {
        if (frame->level > level) {
            bool begins = report->parent_begins && frame->level == level + 1;
            frame->fate = begins ? T2_SAVE_PARENT_BEGINS : T2_SAVE_ABOVE_CUT;
        }
    }
}

void report_write(Text *text, const LoadReport *report) {
    static const char *const words[][2] = {
        [T2_SAVE_KEPT] = {"kept", ""},
        [T2_SAVE_IN_DOUBT] = {"began again", ": its place cannot be found for certain"},
        [T2_SAVE_GONE] = {"dropped", ": the spec has no such state"},
        [T2_SAVE_LACKS_ARGUMENT] = {"dropped", ": the save has no value for one of its parameters"},
        [T2_SAVE_LACKS_ROOM] = {"dropped", ": the stack has no room for it"},
        [T2_SAVE_ABOVE_CUT] = {"dropped", ""},
        [T2_SAVE_PARENT_BEGINS] = {"began again", ": a state that it pushed cannot go on"}};
    text_add(text, text_string(&report->machine.details));
    VEC_EACH (const ReportedFrame, frame, report->frames) {
        text_printf(text, "  %s %s%s\n%s", words[frame->fate][0], text_string(&frame->name),
                    words[frame->fate][1],
                    frame->fate == T2_SAVE_KEPT ? text_string(&frame->details) : "");
    }
    text_add(text, report->restarts ? "  began again from 'start'\n" : "");
}

const char *flaw_text(t2_save_flaw flaw) {
    switch (flaw) {
    case T2_SAVE_NO_SAVE: return "it is no save";
    case T2_SAVE_OTHER_FORMAT: return "its format is not one that this t2gen knows";
    case T2_SAVE_OTHER_MACHINE: return "it is the save of another machine";
    default: return "it is damaged or cut short";
    }
}

/* ---- All that the machine holds ---- */

static void describe_values(Text *text, const Sim *sim, const t2_save_state *state, uint32_t place,
                            IrVars variables, const IrValue *values) {
    for (uint32_t i = 0; i < state->variable_count; i++) {
        const t2_save_variable *row = &state->variables[i];
        if (t2_save_is_in_scope(row, place)) {
            const IrVar *var = save_variable_of(variables, row);
            text_add(text, var->storage == IR_IN_FRAME ? "    " : "  ");
            text_add(text, row->kind == T2_SAVE_TURNS_LEFT ? "turns left of " : "");
            text_add(text, row->kind == T2_SAVE_RANGE_END ? "end of " : "");
            add_variable_name(text, t2_save_until(row->names, ' '));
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
        const SimTimer *timer = &sim->state.timers.items[frame->timers_at + i];
        text_add(text, "    timer");
        add_line_of(text, handler->span);
        if (timer->phase != SIM_TIMER_OFF) {
            add_time(text, timer->left, handler->trigger == IR_AFTER_SECONDS);
        }
        text_add(text, timer->phase == SIM_TIMER_OFF ? ", has run\n" : "\n");
    }
}

static void describe_frame(Text *text, const Sim *sim, const SimFrame *frame) {
    const IrInstr *point = &frame->state->body.instrs.items[frame->at];
    text_printf(text, "  %s%s", frame->state->name.text, frame->has_begun ? "" : ", pending");
    if (frame->has_begun) {
        add_line_of(text, point->span);
        if (point->op == IR_WAIT_TICKS || point->op == IR_WAIT_SECONDS) {
            add_time(text, frame->wait, point->op == IR_WAIT_SECONDS);
        }
    }
    text_add(text, frame->frozen_by ? ", frozen\n" : "\n");
    describe_values(text, sim, &sim_save_tables(sim)->spec.states[frame->state->index],
                    frame->has_begun ? T2_SAVE_POINTS + point->point : T2_SAVE_PENDING,
                    frame->state->variables, &sim->state.values.items[frame->values_at]);
    if (frame->has_begun) {
        describe_timers(text, sim, frame);
    }
}

void sim_describe(Text *text, const Sim *sim) {
    describe_values(text, sim, &sim_save_tables(sim)->spec.machine, 0, sim->machine->variables,
                    sim->state.variables.items);
    VEC_EACH (const SimFrame, frame, sim->state.frames) {
        describe_frame(text, sim, frame);
    }
}
