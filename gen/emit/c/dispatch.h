/* A dispatcher is a C function that switches on the place of a frame. */
#ifndef T2GEN_EMIT_C_DISPATCH_H
#define T2GEN_EMIT_C_DISPATCH_H

#include "emit/c/emitter.h"

typedef struct Dispatcher {
    const char *name;   /* without the machine's prefix */
    const char *result; /* its type */
    const char *locals; /* declarations for the cases, or NULL */
    const char *otherwise;
    IrParams params;   /* after `level` */
    bool is_total;     /* it is only ever asked about a place that has a case */
    bool is_eager;     /* it is on a hot path: see Emitter.eager */
    bool tells_points; /* apart, also in a large machine */
} Dispatcher;

/* Adds a case for each of the state's places from `first` on. */
void add_begun_cases(Emitter *e, DispatchCases *cases, const IrState *state, uint32_t first,
                     const char *statements);
void emit_dispatcher(Emitter *e, Dispatcher dispatcher, DispatchCases cases);
/* Whether its dispatcher returns a bool. */
bool task_has_result(FrameTask task);
/* The dispatcher of any task but TASK_RUN, if a state has work for it. */
void emit_task(Emitter *e, FrameTask task, const char *name);
/* offer_NAME, which offers an event or a signal to one frame. */
void emit_offer(Emitter *e, const IrEvent *event);

#endif
