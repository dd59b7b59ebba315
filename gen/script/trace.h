/* The lines of a trace. Those of one call are held back until it ends, so that a call that hangs
 * does not bury its message under millions of them. */
#ifndef T2GEN_SCRIPT_TRACE_H
#define T2GEN_SCRIPT_TRACE_H

#include "sim/sim.h"

enum {
    TRACE_MAX_CALL_BYTES = 4 * 1024 * 1024, /* the rest of a call's lines are left out */
    TRACE_HALTED_LINES = 12                 /* and of a halted call's, all but these */
};

typedef struct TraceOptions {
    void *self;
    void (*write)(void *self, const char *lines); /* NULL for no trace */
    bool is_verbose;                              /* adds each push, pop and handler */
    bool has_exact_floats;                        /* in place of %g */
    bool shows_queries;
    /* In place of each write to a field, what a game can see of them: the fields that have changed,
     * before each action or query and at the end of each call. */
    bool shows_only_changes;
} TraceOptions;

typedef struct Trace {
    TraceOptions options;
    const IrMachine *machine;
    Text held;
    bool is_muted;
    bool is_cut;
} Trace;

bool trace_is_on(const Trace *trace);

/* `> tick 2` */
void trace_command(Trace *trace, const char *text, size_t length);
/* `answer` is ignored for an action. */
void trace_function(Trace *trace, const IrGameFunction *function, const IrValue *arguments,
                    IrValue answer);
void trace_field(Trace *trace, const IrVar *field, IrValue value);
void trace_call_back(Trace *trace, Span command, t2_status status);
/* What -v adds. */
void trace_note(Trace *trace, const Sim *sim, const SimNote *note);
/* Writes what is held. */
void trace_end_call(Trace *trace, bool is_halted);
/* `= Menu Menu [ignored]` */
void trace_stack(Trace *trace, const char *stack, t2_status status);

/* `Watch: on hurt(damage)`: the head as the spec has it, up to its first line break. */
void trace_write_handler(Text *text, const IrName *owner, const IrHandler *handler);
/* Appends a state to the text of a stack. */
void trace_write_frame(Text *text, const IrState *state, bool has_begun);
/* The stack with its branches, as far as its first `most` states. */
void trace_write_stack(Text *text, const SimState *state, uint32_t most);

#endif
