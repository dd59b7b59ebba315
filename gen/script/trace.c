#include "script/trace.h"

#include "base/unreachable.h"
#include "diag/render.h"
#include "ir/value_text.h"

#include <string.h>

bool trace_is_on(const Trace *trace) {
    return trace->options.write && !trace->is_muted;
}

static void flush(Trace *trace) {
    if (trace->held.length > 0) {
        trace->options.write(trace->options.self, text_string(&trace->held));
        text_truncate(&trace->held, 0);
    }
}

/* Begins one of a call's indented lines, unless it is not to be shown. */
static bool begin_line(Trace *trace) {
    trace->is_cut = trace->held.length > TRACE_MAX_CALL_BYTES;
    if (!trace_is_on(trace) || trace->is_cut) {
        return false;
    }
    text_add(&trace->held, "  ");
    return true;
}

static void add_value(Trace *trace, const IrType *type, IrValue value) {
    if (trace->options.has_exact_floats) {
        value_write_exact(&trace->held, trace->machine, type, value);
    } else {
        value_write_short(&trace->held, trace->machine, type, value);
    }
}

static void add_status(Trace *trace, t2_status status) {
    if (status != T2_OK) {
        text_printf(&trace->held, " [%s]", t2_status_name(status));
    }
    text_add_char(&trace->held, '\n');
}

void trace_command(Trace *trace, const char *text, size_t length) {
    if (trace_is_on(trace)) {
        text_printf(&trace->held, "> %.*s\n", (int)length, text);
        flush(trace);
    }
}

void trace_function(Trace *trace, const IrGameFunction *function, const IrValue *arguments,
                    IrValue answer) {
    bool is_shown = !function->result || trace->options.shows_queries || trace->options.is_verbose;
    if (!is_shown || !begin_line(trace)) {
        return;
    }
    text_printf(&trace->held, "%s(", function->name.text);
    for (uint32_t i = 0; i < function->params.count; i++) {
        text_add(&trace->held, i > 0 ? ", " : "");
        add_value(trace, function->params.items[i].type, arguments[i]);
    }
    text_add_char(&trace->held, ')');
    if (function->result) {
        text_add(&trace->held, " -> ");
        add_value(trace, function->result, answer);
    }
    text_add_char(&trace->held, '\n');
}

void trace_field(Trace *trace, const IrVar *field, IrValue value) {
    if (begin_line(trace)) {
        text_printf(&trace->held, "%s = ", field->name.text);
        add_value(trace, field->type, value);
        text_add_char(&trace->held, '\n');
    }
}

void trace_call_back(Trace *trace, Span command, t2_status status) {
    if (begin_line(trace)) {
        text_add_bytes(&trace->held, command.source->text + command.offset, command.length);
        add_status(trace, status);
    }
}

/* ---- What -v adds ---- */

static void add_pushed(Trace *trace, const SimStack *stack) {
    const SimFrame *top = &VEC_LAST(stack->frames);
    text_printf(&trace->held, "push %s", top->state->name.text);
    for (uint32_t i = 0; i < top->state->param_count; i++) {
        text_add(&trace->held, i == 0 ? "(" : ", ");
        add_value(trace, top->state->variables.items[i]->type,
                  stack->values.items[top->values_at + i]);
    }
    text_add(&trace->held, top->state->param_count > 0 ? ")" : "");
}

void trace_write_handler(Text *text, const IrName *owner, const IrHandler *handler) {
    const char *head = handler->span.source->text + handler->span.offset;
    const char *line_end = memchr(head, '\n', handler->span.length);
    text_printf(text, "%s: ", owner->text);
    text_add_printable(text, head, line_end ? (size_t)(line_end - head) : handler->span.length);
    text_add(text, line_end ? " ..." : "");
}

static const char *limit_text(SimLimit limit) {
    switch (limit) {
    case SIM_LIMIT_DEPTH: return "'limit depth'";
    case SIM_LIMIT_STEPS: return "'limit steps'";
    case SIM_LIMIT_LOOP: return "the loop's 'limit'";
    case SIM_LIMIT_ASSERTION: return "a false assertion";
    case SIM_LIMIT_NONE: break;
    }
    UNREACHABLE();
}

void trace_note(Trace *trace, const Sim *sim, const SimNote *note) {
    if (!trace->options.is_verbose || !begin_line(trace)) {
        return;
    }
    Text *line = &trace->held;
    text_add(line, "- ");
    switch (note->kind) {
    case SIM_NOTE_PUSH: add_pushed(trace, sim_running_stack(sim)); break;
    case SIM_NOTE_BEGIN: text_printf(line, "begin %s", note->state->name.text); break;
    case SIM_NOTE_POP: text_printf(line, "pop %s", note->state->name.text); break;
    case SIM_NOTE_HANDLER: trace_write_handler(line, &note->state->name, note->handler); break;
    case SIM_NOTE_THROW: text_printf(line, "throw %s", note->event->name.text); break;
    case SIM_NOTE_DEQUEUE: text_printf(line, "from the queue: %s", note->event->name.text); break;
    case SIM_NOTE_FAULT: text_printf(line, "%s is reached", limit_text(sim->limit)); break;
    }
    if (note->span.source) {
        text_add(line, " at ");
        text_add_printable(line, note->span.source->path, strlen(note->span.source->path));
        text_printf(line, ":%u", (unsigned)span_line(note->span));
    }
    text_add_char(line, '\n');
}

/* ---- The end of a call ---- */

static void keep_first_lines(Trace *trace) {
    uint32_t lines = 0;
    for (size_t at = 0; at + 1 < trace->held.length; at++) {
        if (trace->held.bytes[at] == '\n' && ++lines == TRACE_HALTED_LINES) {
            text_truncate(&trace->held, at + 1);
            trace->is_cut = true;
        }
    }
}

void trace_end_call(Trace *trace, bool is_halted) {
    if (is_halted) {
        keep_first_lines(trace);
    }
    if (trace->is_cut) {
        text_add(&trace->held, "  ...\n");
        trace->is_cut = false;
    }
    flush(trace);
}

void trace_stack(Trace *trace, const char *stack, t2_status status) {
    text_printf(&trace->held, stack[0] ? "= %s" : "=%s", stack);
    add_status(trace, status);
    flush(trace);
}

void trace_write_frame(Text *text, const IrState *state, bool has_begun) {
    bool is_first = text->length == 0 || text->bytes[text->length - 1] == '{';
    text_add(text, is_first ? "" : " ");
    text_printf(text, has_begun ? "%s" : "(%s)", state->name.text);
}

static void write_mark(Text *text, const char *mark) {
    text_add(text, text->length == 0 || text->bytes[text->length - 1] == '{' ? "" : " ");
    text_add(text, mark);
}

/* Recurses as deep as branches are nested. */
static void write_stack(Text *text, const SimStack *stack, uint32_t *room) {
    if (stack->outer && stack->frames.count <= 1 && stack->branch_count == 0) {
        write_mark(text, stack->frames.count == 0 ? "-" : ".");
    }
    for (uint32_t level = 1; level <= stack->frames.count && *room > 0; level++) {
        const SimFrame *frame = sim_frame(stack, level);
        if (!frame->state->branch_of) {
            trace_write_frame(text, frame->state, frame->has_begun);
            --*room;
        }
        for (uint32_t i = 0; i<frame->branch_count && * room> 0; i++) {
            write_mark(text, i == 0 ? "{" : "|");
            write_stack(text, sim_branch(stack, level, i), room);
            text_add(text, i + 1 == frame->branch_count && *room > 0 ? "}" : "");
        }
    }
}

void trace_write_stack(Text *text, const SimState *state, uint32_t most) {
    write_stack(text, &state->stack, &most);
}
