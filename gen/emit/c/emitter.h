/* What the files of the C back end share while they write one machine. emit.h has the design. */
#ifndef T2GEN_EMIT_C_EMITTER_H
#define T2GEN_EMIT_C_EMITTER_H

#include "base/map.h"
#include "emit/c/emit.h"
#include "emit/c/layout.h"
#include "emit/c/writer.h"

/* What a dispatcher does for some places of one state. The statements end in a `return`. */
typedef struct DispatchCase {
    const IrState *state;
    uint32_t place; /* counted from the state's first */
    const char *statements;
} DispatchCase;

typedef VEC(DispatchCase) DispatchCases;

/* The work that is done on a frame by its place, but for events and signals. */
typedef enum FrameTask {
    TASK_RUN,
    TASK_LAP,
    TASK_WATCH,
    TASK_COUNT_TIMERS,
    TASK_FIRE_TIMERS,
    TASK_FORGET_TURNS,
    TASK_TAKE_KEPT,
    TASK_EXIT, /* this and the rest run hooks */
    TASK_TICK,
    TASK_DRAW,
    TASK_INTERRUPTED,
    TASK_RESUMED,
    TASK_LOADED,
    TASK_COUNT
} FrameTask;

typedef struct Emitter {
    Arena *arena;
    const IrMachine *machine;
    MachineLayout layout;
    const MachineFeatures *uses;    /* the layout's */
    const Usage *usage;             /* the layout's */
    const struct SaveTables *saves; /* NULL without them */
    CWriter *out;                   /* the file being written */

    const char *context;    /* its type */
    const char *parameters; /* the declarations of m, ctx and call */
    /* What a function that only looks at the stack in hand declares, and is given. */
    const char *view_parameters, *view;
    const char *in_hand;    /* what has that stack's `wait`: "m->" or "call->stack->" */
    const char *outermost;  /* the same for the machine's own stack */
    const char *depth;      /* of the machine's own stack */
    const char *level_type; /* holds any level, and the number of any stack */
    const char *eager;      /* how to declare a function that a small machine should inline */
    const char *helper;     /* and one that a large machine should not, as every state calls it */
    bool calls_directly;    /* the game's functions, with no wrapper */
    bool is_small;          /* see PLACES_PER_FUNCTION */
    const char **member_names;     /* by IrVar.id */
    bool *is_in_bookmark;          /* by IrVar.id, while a long body is written */
    const char **state_words;      /* by IrState.index */
    const char **place_names;      /* by place */
    Map source_numbers;            /* of a Source's address */
    Indices lines_before;          /* by source: see trace_line */
    uint32_t name_count;           /* numbers the names that would not be unique */
    Map constant_names;            /* of the spec's constants that the source has named */
    VEC(const IrExpr *) constants; /* by that number */
    uint32_t constants_at;         /* the line of the source before which they go */
    uint32_t parts_at;             /* the line of the header before which the runtime's parts go */

    DispatchCases tasks[TASK_COUNT];
    DispatchCases *event_cases, *signal_cases; /* by index */
    DispatchCases *kept_cases;                 /* by event: what frozen awaits do with it */
} Emitter;

/* The function being written. */
typedef struct CFunction {
    Emitter *e;
    const IrState *state;     /* for a trait's handler, the first that has it */
    const IrHandler *handler; /* NULL for the body, or for a function of the spec */
    const IrCode *code;
    uint32_t level;                  /* the frame's, or LEVEL_VARIES */
    const IrFunction *declared;      /* a function of the spec, which has no state and no frame */
    const struct Chapters *chapters; /* of a long body */
} CFunction;

#endif
