/* The inside of the C back end, which its files share:
 *
 *     layout.c, levels.c   what the machine needs, and where its data lies
 *     names.c              how C spells each thing
 *     header.c, struct.c   the header: the interface, and the machine's struct
 *     tables.c             the source's start: checks, tables, and the calls to the game
 *     stack.c, settle.c    what states do to the stack, and the loop that runs the top
 *     expr.c, code.c       expressions, and a body or a handler as a function
 *     transfer.c           the statements that wait or change the stack
 *     states.c             each state's functions, and its cases in each dispatcher
 *     listeners.c          its cases for events and signals
 *     dispatch.c           a function that switches on a frame's place
 *     calls.c, events.c, tick.c, questions.c   the public functions
 *
 * Every generated function that runs within a call begins with the same parameters: the machine
 * `m`, the context `ctx`, and `call`, which holds all that lasts for one call. */
#ifndef T2GEN_EMIT_C_EMITTER_H
#define T2GEN_EMIT_C_EMITTER_H

#include "base/map.h"
#include "emit/c/emit.h"
#include "emit/c/layout.h"
#include "emit/c/writer.h"

/* What a dispatcher does for some places of one state. The statements end in a `return`. */
typedef struct Case {
    const IrState *state;
    uint32_t place; /* counted from the state's first */
    const char *statements;
} Case;

typedef VEC(Case) Cases;

/* The work that is done on a frame by its place, but for events and signals. */
typedef enum Job {
    JOB_RUN,
    JOB_WATCH,
    JOB_COUNT_TIMERS,
    JOB_FIRE_TIMERS,
    JOB_FORGET_TURNS,
    JOB_EXIT, /* the hooks, in the order of their triggers */
    JOB_TICK,
    JOB_DRAW,
    JOB_INTERRUPTED,
    JOB_RESUMED,
    JOB_COUNT
} Job;

typedef struct Emitter {
    Arena *arena;
    const IrMachine *machine;
    Layout layout;
    const Features *uses;           /* the layout's */
    const struct SaveTables *saves; /* NULL without them */
    Writer *out;                    /* the file being written */

    const char *context;    /* its type */
    const char *parameters; /* the declarations of m, ctx and call */
    const char *eager;      /* how to declare a function that a small machine should inline */
    const char *helper;     /* and one that a large machine should not, as every state calls it */
    bool is_small;          /* see PLACES_PER_FUNCTION */
    const char **member_names; /* by IrVar.id */
    const char **place_names;  /* by place */
    Map source_numbers;        /* of a Source's address */
    Indices lines_before;      /* by source: see trace_line */
    uint32_t name_count;       /* numbers the names that would not be unique */

    Cases jobs[JOB_COUNT];
    Cases *event_cases, *signal_cases; /* by index */
} Emitter;

/* ---- names.c ---- */

void prepare_names(Emitter *e);
/* As the machine holds it, and as the game sees it: they differ for a string. */
const char *c_type(Emitter *e, const IrType *type);
const char *c_public_type(Emitter *e, const IrType *type);
/* A variable's name as a member or a local, and that of an event's or a function's parameter. */
const char *c_member(const Emitter *e, const IrVar *var);
const char **c_parameter_names(Emitter *e, IrParams params);
/* ", int32_t v_damage" for each, or ", v_damage" without types. */
const char *c_parameters(Emitter *e, IrParams params, bool has_types);
const char *c_place(const Emitter *e, const IrState *state, uint32_t place);
/* The state's struct, within `m`; it needs `level` if that varies. */
const char *c_frame(Emitter *e, const IrState *state);
/* The head of the function that gives a machine variable. */
const char *c_getter(Emitter *e, const IrVar *var);
/* The narrowest unsigned type that holds `greatest`. */
const char *c_unsigned(uint32_t greatest);
/* A line in the spec, or in an import if the lines of all sources are numbered through. */
uint32_t trace_line(const Emitter *e, Span span);

/* ---- expr.c ---- */

const char *c_constant(Emitter *e, const IrType *type, IrValue value);
const char *c_variable(Emitter *e, const IrVar *var);
/* What the machine makes of a value from the game. */
const char *c_mended(Emitter *e, const IrType *type, const char *value);
/* The same for a member or a constant, whose C type may differ. */
const char *c_converted(Emitter *e, const IrType *type, const char *value);
/* The parts of a very deep expression are first written out as statements. */
const char *c_expr(Emitter *e, const IrExpr *expr);
bool is_shallow(const IrExpr *expr);

/* ---- code.c and transfer.c ---- */

/* The function being written. */
typedef struct Function {
    Emitter *e;
    const IrState *state;     /* for a trait's handler, the first that has it */
    const IrHandler *handler; /* NULL for the body */
    const IrCode *code;
    uint32_t level; /* the frame's, or LEVEL_VARIES */
} Function;

/* Declares `self` and the temporaries. */
void emit_locals(const Function *function);
/* The instructions from `from` up to `to`, which must be whole statements. */
void emit_instrs(const Function *function, uint32_t from, uint32_t to);
void emit_body(Emitter *e, const IrState *state);
void emit_handler(Emitter *e, const IrState *state, const IrHandler *handler, const char *name,
                  uint32_t level);
/* The statement that tells the trace hook that a handler or an await takes its event. */
const char *c_event_note(Emitter *e, const IrHandler *handler);
/* A point, a goto, a pop or a throw. */
void emit_transfer(const Function *function, const IrInstr *instr);
/* The statements of a function that pushes the first sequence. */
void emit_start(Emitter *e);
/* The frame's level plus `offset`. */
const char *c_level(const Function *function, int32_t offset);

/* ---- listeners.c ---- */

/* `calls` has a call of each handler and then, by point, of each await that has a function. */
void add_listeners(Emitter *e, const IrState *state, const char *const *calls);

/* ---- dispatch.c ---- */

typedef struct Dispatcher {
    const char *name;   /* without the machine's prefix */
    const char *result; /* its type */
    const char *locals; /* declarations for the cases, or NULL */
    const char *otherwise;
    IrParams params; /* after `level` */
    bool is_total;   /* it is only ever asked about a place that has a case */
    bool is_eager;   /* it is on a hot path: see Emitter.eager */
} Dispatcher;

/* Adds a case for each of the state's places from `first` on. */
void add_begun_cases(Emitter *e, Cases *cases, const IrState *state, uint32_t first,
                     const char *statements);
void emit_dispatcher(Emitter *e, Dispatcher dispatcher, Cases cases);
/* The dispatcher of any job but JOB_RUN, if a state has work for it. */
void emit_job(Emitter *e, Job job, const char *name);
/* offer_NAME, which offers an event or a signal to one frame. */
void emit_offer(Emitter *e, const IrEvent *event);

/* ---- The parts of the two files, in their order ---- */

void emit_header(Emitter *e);
void emit_structs(Emitter *e);

void emit_tables(Emitter *e);
void emit_stack_changes(Emitter *e);
void emit_states(Emitter *e);
void emit_run_loop(Emitter *e);
void emit_events(Emitter *e);
void emit_calls(Emitter *e);
void emit_sends(Emitter *e);
void emit_tick(Emitter *e);
void emit_questions(Emitter *e);

/* The header's part of a tick. */
void emit_idle_tick(Emitter *e);

#endif
