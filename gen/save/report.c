#include "save/report.h"

#include "base/unreachable.h"
#include "diag/render.h"

void report_variable_name(Text *text, t2_save_bytes name) {
    if (name.size > 0 && name.start[0] >= '0' && name.start[0] <= '9') {
        text_add(text, "loop ");
    }
    text_add_printable(text, (const char *)name.start, name.size);
}

static void add_detail(LoadReport *report, const char *words, t2_save_bytes name) {
    ReportedFrame *frame = report->frames.count > 0 ? &VEC_LAST(report->frames) : &report->machine;
    text_add(&frame->details, report->frames.count > 0 ? "    " : "  ");
    text_add(&frame->details, words);
    report_variable_name(&frame->details, name);
    text_add_char(&frame->details, '\n');
}

static void add_frame(LoadReport *report, t2_save_fate fate, t2_save_bytes name) {
    ReportedFrame frame = {fate,
                           fate == T2_SAVE_KEPT ? ++report->kept : 0,
                           {.arena = report->arena},
                           {.arena = report->arena}};
    text_add_printable(&frame.name, (const char *)name.start, name.size);
    VEC_PUSH(report->arena, report->frames, frame);
}

void report_fate(LoadReport *report, t2_save_fate fate, t2_save_bytes name) {
    if (report->is_closed) {
        return;
    }
    switch (fate) {
    case T2_SAVE_KEPT:
    case T2_SAVE_IN_DOUBT:
    case T2_SAVE_GONE:
    case T2_SAVE_LACKS_ARGUMENT:
    case T2_SAVE_LACKS_ROOM:
    case T2_SAVE_ABOVE_CUT: add_frame(report, fate, name); break;
    case T2_SAVE_PARENT_BEGINS: report->parent_begins = true; break;
    case T2_SAVE_NEW_VARIABLE: add_detail(report, "gave a first value to ", name); break;
    case T2_SAVE_LOST_VARIABLE: add_detail(report, "dropped the value of ", name); break;
    case T2_SAVE_EDITED_TEXT: add_detail(report, "took the edited text for ", name); break;
    case T2_SAVE_NEW_TIMER:
        add_detail(report, name.size > 0 ? "started the timer " : "started a timer", name);
        break;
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

static void write_frame(Text *text, const ReportedFrame *frame) {
    const char *name = text_string(&frame->name);
    switch (frame->fate) {
    case T2_SAVE_KEPT:
        text_printf(text, "  kept %s\n%s", name, text_string(&frame->details));
        break;
    case T2_SAVE_IN_DOUBT:
        text_printf(text, "  began again %s: its place cannot be found for certain\n", name);
        break;
    case T2_SAVE_PARENT_BEGINS:
        text_printf(text, "  began again %s: a state that it pushed cannot go on\n", name);
        break;
    case T2_SAVE_GONE: text_printf(text, "  dropped %s: the spec has no such state\n", name); break;
    case T2_SAVE_LACKS_ARGUMENT:
        text_printf(text, "  dropped %s: the save has no value for one of its parameters\n", name);
        break;
    case T2_SAVE_LACKS_ROOM:
        text_printf(text, "  dropped %s: the stack has no room for it\n", name);
        break;
    case T2_SAVE_ABOVE_CUT: text_printf(text, "  dropped %s\n", name); break;
    case T2_SAVE_NEW_VARIABLE:
    case T2_SAVE_LOST_VARIABLE:
    case T2_SAVE_EDITED_TEXT:
    case T2_SAVE_NEW_TIMER: UNREACHABLE();
    }
}

void report_write(Text *text, const LoadReport *report) {
    text_add(text, text_string(&report->machine.details));
    VEC_EACH (const ReportedFrame, frame, report->frames) {
        write_frame(text, frame);
    }
    text_add(text, report->restarts ? "  began again from 'start'\n" : "");
}

const char *report_flaw(t2_save_flaw flaw) {
    switch (flaw) {
    case T2_SAVE_NO_SAVE: return "it is no save";
    case T2_SAVE_OTHER_FORMAT: return "its format is not one that this t2gen knows";
    case T2_SAVE_OTHER_MACHINE: return "it is the save of another machine";
    case T2_SAVE_SOUND: /* as far as its head goes */
    case T2_SAVE_DAMAGED: break;
    }
    return "it is damaged or cut short";
}
