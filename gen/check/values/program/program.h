/* The machine as the pass over values reads it: all code in one array of small operations.
 *
 * It differs from the intermediate form in three ways, each of which leaves the pass one case in
 * place of many. Every condition is broken into tests of one comparison. Waits and timers count
 * down in ordinary variables, by ordinary code. And whatever the game supplies (dt, an event's
 * values, a query's answer) is read from a variable.
 *
 * So a wait of three ticks becomes:
 *
 *     0  ASSIGN        left = max(3, 1)
 *     1  WAIT
 *     2  ASSIGN        left = max(left, 1) - 1
 *     3  TEST          left > 0, or else go to 5
 *     4  KEEP_WAITING  at 1 */
#ifndef T2GEN_CHECK_VALUES_PROGRAM_PROGRAM_H
#define T2GEN_CHECK_VALUES_PROGRAM_PROGRAM_H

#include "analysis/liveness.h"
#include "analysis/range.h"

/* No operation, variable, node or frame. */
#define NONE UINT32_MAX

typedef enum FlatVarKind {
    VAR_MACHINE,
    VAR_FIELD,       /* the game may change it at each call, action and query */
    VAR_CONST_FIELD, /* a const field or a constant of C: it may change at each call */
    VAR_DT,          /* of the running call */
    VAR_EVENT_VALUE, /* of the event being offered */
    VAR_OVERSHOOT,   /* of the wait in seconds that has just ended */
    VAR_RESULT,      /* of the state that has just left */
    VAR_MIRROR,      /* of a local that branches name, while they run: see forks.h */
    VAR_FACT,        /* the orders that a comparison of other globals is known not to have */
    VAR_LOCAL        /* a state's variable or temporary; all the kinds above are global */
} FlatVarKind;

typedef struct FlatVar {
    FlatVarKind kind;
    const IrType *type;
    const IrVar *declared; /* NULL for one that this form adds */
    bool is_counter;       /* a loop's own: only that loop's turns change it */
    bool is_timer;         /* what a wait or an `after` has left */
    bool guards_push;      /* whether an `after` that pushes has yet to fire: always followed */
    bool is_seconds;       /* a double, which no range can follow */
    bool is_shared;        /* a local that the state's handlers use too */
    bool is_in_handler;    /* a handler's temporary */
    uint32_t state;        /* a local's */
    LiveRange live;        /* unless shared, a local is dead outside these operations */
    uint32_t mirrored;     /* a mirror's local */
    uint32_t compared[2];  /* a fact's two expressions */
    uint32_t first_definition;
} FlatVar;

/* Every IrExprOp, with its own number, then a narrow field's write, and then the operators on
 * seconds, which are doubles. */
#define FLAT_ENUMERATOR(name, ...) FLAT_##name,
typedef enum FlatExprOp {
    /* clang-format off */
    IR_EXPR_OPS(FLAT_ENUMERATOR)
    FLAT_WRAP,          /* an int, into the range between two constants */
    FLAT_START_SECONDS, /* a float, less an overshoot */
    FLAT_COUNT_SECONDS, /* seconds, less a dt */
    FLAT_TIME_IS_LEFT,  /* of seconds; the second operand is unused */
    FLAT_OVERSHOOT      /* of seconds and a dt */
    /* clang-format on */
} FlatExprOp;
#undef FLAT_ENUMERATOR

static inline bool flat_is_ir_op(FlatExprOp op) {
    return (uint32_t)op < IR_EXPR_OP_COUNT;
}

static inline bool flat_is_on_seconds(FlatExprOp op) {
    return !flat_is_ir_op(op) && op != FLAT_WRAP;
}

/* Equal expressions have one index. FLAT_DT does not occur. */
typedef struct FlatExpr {
    const IrType *type;
    FlatExprOp op;
    uint32_t size; /* its operators and operands, at any depth */
    union {
        IrValue value;        /* FLAT_CONSTANT */
        uint32_t var;         /* FLAT_READ */
        uint32_t operands[3]; /* the others; for FLAT_LOOKUP the second is a table's index */
    };
} FlatExpr;

typedef enum FlatOpKind {
    OP_NOTE,     /* does nothing but tell a reader of the cycle what happened */
    OP_CUTPOINT, /* begins a state or a turn: every endless run passes one again and again */
    OP_REGION,   /* the operations up to `jump` can be skipped if none of them matters; with
                    `var`, all that they do is to set that bool to `left` */
    OP_JUMP,
    OP_TEST,   /* goes on if `left` stands to `right` in one of `orders`, and else to `jump` */
    OP_ASSIGN, /* var = left */
    OP_TURN,   /* the counter `var` moves by `step`, without wrapping; var = left, unless NONE */
    OP_CALL,   /* an action, or a query whose answer goes to `var` */
    OP_FAIL,   /* the assertion `instr` is false: see add_assertion */
    OP_WAIT,   /* a point: the code after it runs when a tick or the awaited event reaches it */
    OP_KEEP_WAITING, /* the wait at `jump` is not over */
    OP_TAKE,         /* an await has a kept event; one that is frozen stands here until it thaws */
    OP_FORK,         /* these three are in forks.h */
    OP_BRANCHES,
    OP_JOIN,
    OP_LEAVE,
    OP_PUSH,
    OP_GOTO,
    OP_POP,
    OP_THROW,
    OP_DECLINE, /* an event's or a signal's handler does not apply */
    OP_PASS,
    OP_END
} FlatOpKind;

typedef struct FlatOp {
    FlatOpKind kind;
    uint32_t jump;
    uint32_t var; /* for a test, its fact; NONE if there is none */
    uint32_t left, right;
    union {
        Orders orders;     /* TEST */
        int32_t step;      /* TURN */
        uint32_t sequence; /* PUSH, GOTO */
        uint32_t fork;     /* FORK, BRANCHES, JOIN */
        bool holds;        /* NOTE: the outcome of the condition of `instr` */
        bool is_counted;   /* CUTPOINT: of a `for` or a `repeat`, which no run stays in for ever */
        bool leaves_block; /* JUMP: a `break` or a `continue` */
    };
    uint32_t weight; /* the work of running it, in step with its expressions */
    uint32_t state;
    const IrHandler *handler; /* NULL in a body */
    const IrInstr *instr;     /* what to show for it; NULL if it only serves another operation */
} FlatOp;

/* That `var` gets its value from `expr`. */
typedef struct Definition {
    uint32_t var, expr;
    uint32_t next; /* of the same variable, or NONE */
} Definition;

typedef struct FlatEntry {
    uint32_t state;
    uint32_t first_argument; /* in FlatSequence.arguments */
} FlatEntry;

typedef struct FlatSequence {
    VEC(FlatEntry) entries;
    Indices arguments; /* expressions, entry after entry */
    Indices params;    /* the variable that each argument goes to */
} FlatSequence;

/* What a handler runs for. An `after` gives two handlers: one counts, and one fires if due. */
typedef enum HandlerCause {
    CAUSE_EVENT,
    CAUSE_SIGNAL,
    CAUSE_WHEN,
    CAUSE_TICK,
    CAUSE_COUNT,
    CAUSE_DUE,
    CAUSE_EXIT,
    CAUSE_INTERRUPTED,
    CAUSE_RESUMED,
    CAUSE_KEPT /* no handler has it: the frozen awaits are asked */
} HandlerCause;

/* Inputs beside the tick and the events, which only assertions can tell from none. Each travels
 * down the stack as a signal that nobody handles, and so comes to every state that has begun. A
 * stop runs their exit hooks. The other two run `on draw` or `on loaded` in place of those, which
 * are handlers of CAUSE_EXIT with the input as their event. No run of interest goes on after any of
 * them. */
#define SWEEP_STOP (NONE - 1)
#define SWEEP_DRAW (NONE - 2)
#define SWEEP_LOAD (NONE - 3)

static inline bool is_sweep(uint32_t input) {
    return input >= SWEEP_LOAD && input <= SWEEP_STOP;
}

/* The one that runs a handler, or NONE. */
uint32_t sweep_of_handler(const IrHandler *handler);

typedef struct FlatHandler {
    HandlerCause cause;
    uint32_t event; /* or signal */
    uint32_t group;
    uint32_t entry; /* its first operation */
} FlatHandler;

typedef struct Footprint Footprint;

typedef struct FlatState {
    const IrState *declared;
    uint32_t entry;
    uint32_t first_var, var_count; /* its locals, the parameters first */
    VEC(FlatHandler) handlers;
    bool listens;   /* it matters while it is beneath others */
    bool is_sealed; /* modal with no `pass`, so no input gets beneath it */
    /* In a program with forks: of all its code, and of what can run while it is beneath others. */
    Footprint *footprint, *of_handlers;
} FlatState;

typedef struct FlatFork {
    const IrFork *declared;
    uint32_t stacks; /* a local that stands for those of its branches: see graph/fork.h */
    Indices mirrors; /* of its own state's variables */
    Footprint *footprint;
    Indices events; /* that its branches can take */
} FlatFork;

/* The variables that every program has. */
enum { THE_DT, THE_OVERSHOOT };
enum { START_SEQUENCE };

typedef struct FlatProgram {
    const IrMachine *machine;
    VEC(FlatVar) vars;
    VEC(FlatExpr) exprs;
    VEC(FlatOp) ops;
    VEC(FlatSequence) sequences;
    VEC(FlatState) states;
    VEC(FlatFork) forks;
    VEC(Definition) definitions;
    bool has_interrupt_hooks;
    uint32_t *first_value_of_event; /* the variable of each event's first value */
} FlatProgram;

FlatProgram *program_from_machine(Arena *arena, const IrMachine *machine);

/* Each form has the tests of those before it. Its graphs are larger, and tell more apart. */
typedef enum ProgramForm {
    FORM_PLAIN,
    /* An assignment with a `?:` in it is a test and two assignments, which keeps `step` in
     * `step = left > 0 ? 1 : -1` tied to `left`. */
    FORM_CHOICES_AS_TESTS,
    /* Before `1 << k`, tests that lead nowhere take each value of `k` apart, so that a set of bits
     * stays exact. */
    FORM_BITS_APART
} ProgramForm;

FlatProgram *program_in_form(Arena *arena, const IrMachine *machine, ProgramForm form);

/* By operation: where a body or a handler begins, or a body goes on. From one of these, each
 * operation is reached with no wait or change to the stack. */
const bool *program_entrances(Arena *arena, const FlatProgram *program);

/* An array of `count` times NONE. */
uint32_t *indices_of_none(Arena *arena, size_t count);

/* A call that never returns passes one of these again and again, and no region hides one. */
bool op_is_uncounted_cutpoint(const FlatOp *op);

/* Whether a state's variable is zero as the state begins, with no assignment to make it so. */
bool var_starts_at_zero(const IrVar *var);
/* All the values that it can have. */
ValueRange var_range(const FlatVar *var);

/* Of a FLAT_LOOKUP. */
const IrTable *expr_table(const FlatProgram *program, const FlatExpr *expr);
uint32_t expr_operand_count(const FlatExpr *expr);
/* Appends each variable that the expression reads, perhaps more than once. */
void expr_add_reads(Arena *arena, const FlatProgram *program, uint32_t expr, Indices *vars);
/* The same for all that an operation reads, a test's fact included. */
void op_add_reads(Arena *arena, const FlatProgram *program, const FlatOp *op, Indices *vars);
/* All that any test reads, likewise. */
Indices program_tested_vars(Arena *arena, const FlatProgram *program);

#endif
