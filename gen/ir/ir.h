/* The lowered machine: the one form that the checker, the simulator and the emitters all read.
 *
 * Names are resolved, traits are expanded into their states, constants are folded and conversions
 * are explicit. An expression is a tree with no effects: each query is an instruction of its own,
 * and a field that must be read before a query is first copied to a temporary.
 *
 * Code is a flat array of instructions that can be read in two ways. It is a control-flow graph
 * (an instruction falls through to the next or goes to its `jump`), and it is also properly nested
 * (IF..ELSE..END_IF, LOOP..END_LOOP), so that it can be printed as structured C.
 *
 *     repeat (3) { step(); yield; }      0  assign left = 3
 *                                        1  loop
 *                                        2    while left > 0 -> 6
 *                                        3    call step()
 *                                        4    yield
 *                                        5  end_loop left = left - 1 -> 2
 *
 * ops.h declares the operations, verify.h says what every reader may assume, and dump.h prints the
 * form: try `t2gen check --dump-ir SPEC`. */
#ifndef T2GEN_IR_IR_H
#define T2GEN_IR_IR_H

#include "diag/source.h"
#include "ir/ops.h"

#include <stdbool.h>

enum {
    IR_MAX_DEPTH = 65535,     /* no stack is deeper */
    IR_MAX_FORK_NESTING = 16, /* no branch lies within more forks, whatever their holders */
    IR_MAX_INVOCATIONS = 64   /* no more functions run within one another */
};

typedef struct IrState IrState;
typedef struct IrHandler IrHandler;
typedef struct IrFork IrFork;
typedef struct IrFunction IrFunction;
typedef struct IrTraitUse IrTraitUse;

typedef struct IrName {
    const char *text;         /* NULL for a label that was left out */
    Span span;                /* where it is declared */
    VEC(const char *) former; /* from `NAME was OLD`: the names that older saves know it by */
} IrName;

/* ---- Types and values ---- */

typedef enum IrTypeKind {
    IR_TYPE_BOOL,
    IR_TYPE_INT,
    IR_TYPE_FLOAT,
    IR_TYPE_STRING,
    IR_TYPE_ENUM,
    IR_TYPE_FOREIGN /* a C type that the spec only stores and passes on */
} IrTypeKind;

/* Two types are the same if they are the same object. */
typedef struct IrType {
    IrTypeKind kind;
    IrName name;
    uint32_t index;      /* enum, foreign: in IrMachine.types */
    VEC(IrName) members; /* enum */
    const char *c_type;  /* foreign: as C spells it */
} IrType;

extern const IrType ir_bool, ir_int, ir_float, ir_string;

/* A float is in `f`. All else is in `i`: a bool as 0 or 1, an enum as its member's index, a string
 * as its index in IrMachine.strings, and a foreign value as the integer that stands for it in the
 * simulator. All zero is the zero of every type. */
typedef union IrValue {
    int32_t i;
    float f;
} IrValue;

typedef struct IrTable {
    IrName name;
    uint32_t index; /* in IrMachine.tables */
    const IrType *item_type;
    const IrType *index_type; /* int, or an enum with a member for each item */
    VEC(IrValue) items;       /* at least one */
} IrTable;

/* The C type of an int field whose member is no int32_t. */
typedef struct IrWidth {
    const char *name; /* "uint8_t" */
    uint32_t bits;
    bool is_signed;
    int32_t least, most; /* of the ints that it can hold: for uint32_t, all */
} IrWidth;

/* NULL if no field can have that type. */
const IrWidth *ir_width_named(const char *name);

/* ---- Variables ---- */

typedef enum IrStorage {
    IR_IN_MACHINE,     /* in IrMachine.variables */
    IR_IN_FRAME,       /* in IrState.variables: each instance of the state has its own */
    IR_IN_TEMPORARY,   /* in IrCode.temporaries: set before use, dead at a wait or a push */
    IR_IN_CALL,        /* in IrMachine.results: 0 as each outer call begins */
    IR_IN_FIELD,       /* in IrMachine.externals: a member of the context, used in place */
    IR_IN_CONST_FIELD, /* in IrMachine.externals: a member, read as each outer call begins */
    IR_IN_C_CONSTANT   /* in IrMachine.externals: a name in C, read as each outer call begins */
} IrStorage;

/* All but the first are hidden: the spec has no name for them. */
typedef enum IrVarRole {
    IR_VAR_DECLARED,     /* the spec names it; so is the index of a `for` */
    IR_VAR_OPERAND,      /* part of an expression, or a query's answer */
    IR_VAR_RESULT,       /* see IrMachine.results */
    IR_VAR_CARRIED,      /* an argument of a `goto` on its way out of a branch: see IrFork */
    IR_VAR_LOADING,      /* see IrMachine.loading */
    IR_VAR_SIGNALLED,    /* see IrState.signalled */
    IR_VAR_KEPT,         /* see IrState.kept */
    IR_VAR_REPEAT_LEFT,  /* the turns that a `repeat` has left, the running one included */
    IR_VAR_FOR_END,      /* the end of a `for`, unless that is a constant */
    IR_VAR_LIMITED_TURNS /* the turns that a loop with a `limit` has begun; see IR_TURN */
} IrVarRole;

/* The instructions of a body from index `from` up to, but without, `to`. */
typedef struct IrRange {
    uint32_t from, to;
} IrRange;

typedef struct IrVar {
    IrName name; /* two blocks may use one name; a hidden variable has a hint, such as "left" */
    const IrType *type;
    IrStorage storage;
    IrVarRole role;
    uint32_t slot;         /* its index in the list that `storage` names */
    uint32_t id;           /* unique in the machine, and below IrMachine.variable_id_count */
    IrValue first;         /* a machine variable's first value */
    const IrState *state;  /* in a frame: whose. A branch also names those of the code around it. */
    const IrWidth *width;  /* a narrow field's: a write keeps the low bits; see ir_wrap */
    const IrTraitUse *use; /* for a trait's variable or argument in a frame, or NULL */
    /* In a frame: where it has a value, read or not. For a parameter or a variable of the head that
     * is the whole body. A bare block leaves no mark on the form, so a variable of one lasts until
     * the arm or the loop around it ends, or until its name is declared again. */
    IrRange scope;
    /* In a frame: what works out its first value, with the ASSIGN last. It is empty for a
     * parameter, a binding, and a variable of the head that starts at zero. It may hold a PUSH. */
    IrRange initializer;
} IrVar;

typedef VEC(const IrVar *) IrVars;

/* ---- Expressions ---- */

typedef struct IrExpr IrExpr;
struct IrExpr {
    IrExprOp op;
    IrValue value; /* IR_CONSTANT */
    const IrType *type;
    union {
        struct {
            const char *constant_name; /* IR_CONSTANT: a named constant that it rests on, or NULL */
            const char *spelling;      /* the same, only if it is just that constant */
        };
        const IrVar *var;          /* IR_READ */
        const IrExpr *operands[3]; /* the others; see ir_operand_count */
        struct {
            const IrExpr *index; /* the same as operands[0] */
            const IrTable *table;
        } lookup;
    };
};

typedef VEC(const IrExpr *) IrExprs;

/* ---- What the game and the machine say to each other ---- */

typedef struct IrParam {
    const char *name; /* only documentation: two may be the same */
    const IrType *type;
} IrParam;

typedef VEC(IrParam) IrParams;

/* An action or a query. */
typedef struct IrGameFunction {
    IrName name;
    uint32_t index; /* in IrMachine.game_functions */
    IrParams params;
    const IrType *result; /* a query's; NULL for an action */
} IrGameFunction;

typedef struct IrEvent {
    IrName name;
    bool is_signal;
    bool is_kept;   /* a frozen `await` can take it: see IrState.kept */
    uint32_t index; /* in IrMachine.events, or in IrMachine.signals */
    IrParams params;
} IrEvent;

/* ---- Code ---- */

typedef struct IrEntry {
    const IrState *state;
    IrExprs arguments;
    Span span;
} IrEntry;

/* In the order written, which is the order of evaluating and of running: the first ends on top. */
typedef VEC(IrEntry) IrSequence;

typedef enum IrLoopKind { IR_LOOP_FOREVER, IR_LOOP_WHILE, IR_LOOP_REPEAT, IR_LOOP_FOR } IrLoopKind;

enum { IR_UNKNOWN_TURNS = -1 };

/* A loop is laid out as:
 *
 *     ASSIGN...   the first values of `counter`, `end` and `limited_turns`
 *     LOOP
 *       ...       the queries of a `while` condition
 *       WHILE     absent from `loop`
 *       TURN      only with a `limit`
 *       ...       the body
 *     END_LOOP    steps `counter`
 *
 * Its hidden variables are in the frame if it holds a point, and else temporaries. */
typedef struct IrLoop {
    IrLoopKind kind;
    IrName label;
    uint32_t begin_at, end_at;  /* the indices of its LOOP and END_LOOP */
    const IrVar *counter;       /* repeat, for: only END_LOOP changes it, so the loop ends */
    const IrVar *end;           /* for: NULL if the end is a constant */
    int64_t turns;              /* repeat, for: the constant count, or IR_UNKNOWN_TURNS */
    int32_t limit;              /* 0 if it has none */
    const IrVar *limited_turns; /* with a limit */
} IrLoop;

typedef struct IrInstr {
    IrOp op;
    uint32_t jump;
    uint32_t point;    /* a point's index in IrState.points */
    bool is_implicit;  /* the spec has no statement for it, as for the POP that ends a body */
    bool takes_result; /* PUSH: the body goes on to read the result of its last state */
    Span span;         /* its statement, or the head of a compound one; a brace if implicit */
    const IrVar *target;
    const IrExpr *value;
    union {
        struct {
            const IrGameFunction *function;
            IrExprs arguments;
        } call;
        struct {
            const IrFunction *function;
            IrExprs arguments;
        } invoke;
        IrSequence sequence; /* PUSH, GOTO */
        struct {
            uint32_t index; /* in IrMachine.assertions */
            /* The instructions just before it that only work out its value. None has an effect. */
            uint32_t lead_in;
        } assertion;
        const IrFork *fork;       /* FORK */
        uint32_t exit;            /* LEFT, LEAVE: below IrFork.exit_count */
        const IrEvent *signal;    /* THROW */
        const IrHandler *handler; /* ARM, AWAIT */
        const IrLoop *loop;       /* LOOP to CONTINUE */
    };
} IrInstr;

typedef struct IrCode {
    VEC(IrInstr) instrs; /* a body's last is a POP, a handler's an END, a function's a RETURN */
    IrVars temporaries;
} IrCode;

/* ---- Branches ---- */

typedef enum IrForkKind { IR_TOGETHER, IR_RACE } IrForkKind;

/* A `together` or a `race`. Each branch is a state of its own with no handlers, which stands at the
 * bottom of the branch's stack and counts neither as depth nor as a step. The branch ends at that
 * state's last POP, and has no other POP, no GOTO and no THROW:
 *
 *     race {                       FORK                     branch 0:  AWAIT skip
 *         { await skip;            LEFT 0                              carried = n + 1
 *           goto End(n + 1); }       GOTO End(carried)                 LEAVE 0
 *         push Scene;              END_IF                              POP
 *     }                            ...                      branch 1:  PUSH Scene
 *                                                                      POP
 *
 * So whatever leads out of a branch is a LEAVE there, and one instruction in an arm after the FORK:
 * a GOTO, POP, THROW, BREAK or CONTINUE, or another LEAVE. The branches are stopped in between, so
 * nested statements are stopped from the inside out.
 *
 * A signal that gets past the bottom of a branch ends the FORK too, and is offered to `parent`. If
 * that goes on, it does so past all the arms. */
struct IrFork {
    IrForkKind kind;
    Span span;             /* the whole statement; the FORK has its first word */
    const IrState *parent; /* whose body has it: the holder, or a branch */
    uint32_t at;           /* the index of the FORK there */
    VEC(const IrState *) branches;
    uint32_t exit_count;
    /* False if no way through the branches' own text ends it, but by a LEAVE or a signal. */
    bool can_end;
};

/* The index in the parent's body of the one instruction of an exit's arm, and of what follows all
 * the arms. */
static inline uint32_t ir_fork_exit_at(const IrFork *fork, uint32_t exit) {
    return fork->at + 2 + 3 * exit;
}

static inline uint32_t ir_fork_end_at(const IrFork *fork) {
    return fork->at + 1 + 3 * fork->exit_count;
}

/* ---- Functions ---- */

/* What a function may do beside giving its result, itself or through those that it invokes. */
typedef enum IrEffect {
    IR_CALLS_GAME = 1 << 0, /* an action or a query, which may change any field */
    IR_WRITES_FIELD = 1 << 1,
    IR_WRITES_MACHINE = 1 << 2, /* a machine variable */
    IR_MAY_FAULT = 1 << 3       /* it has a loop with a limit, or an assertion */
} IrEffect;

/* A function of the spec. It has no frame: all its variables are temporaries. */
struct IrFunction {
    IrName name;
    uint32_t index;       /* in IrMachine.functions */
    Span span;            /* the whole declaration */
    const IrType *result; /* NULL for void */
    uint32_t param_count; /* they are the first of its temporaries */
    IrCode code;
    uint32_t effects; /* a set of IrEffect */
};

/* ---- States ---- */

/* One trait of one state. */
struct IrTraitUse {
    IrName trait;
    uint32_t group; /* as in IrHandler */
    Span span;
    IrExprs arguments; /* each is a constant, or what the head assigns to a variable of the frame */
};

struct IrHandler {
    IrTrigger trigger;
    Span span;            /* its head: all before the statement */
    const IrEvent *event; /* ON_EVENT, ON_SIGNAL, ON_AWAITED */
    /* Where the event's values go before `code` runs: empty, or one for each value, with NULL for
     * `_`. An `await` binds variables of the frame, a handler temporaries. */
    IrVars bindings;
    /* With a condition, it begins with that condition's queries and one GUARD. */
    IrCode code;
    const IrExpr *condition; /* the GUARD's value, or NULL */
    uint32_t group;          /* 0 for the state's own, then 1, 2... by trait; `pass` skips one */
    const IrName *trait;     /* NULL for the state's own */
    uint32_t timer;          /* after: its index in IrState.timers */
    IrName label;            /* after */
    IrRange arming;          /* after: what works out its time in the body, with the ARM last */
};

typedef struct IrPoint {
    uint32_t at; /* the instruction's index in the body */
    IrName label;
} IrPoint;

typedef VEC(const IrHandler *) IrHandlers;

struct IrState {
    IrName name;
    uint32_t index; /* in IrMachine.states */
    /* For a branch: its statement, and its place among the branches. Its name is its holder's, its
     * span is its own text, and it comes after all declared states in IrMachine.states. */
    const IrFork *branch_of;
    uint32_t branch_index;
    VEC(const IrFork *) forks; /* those in its own body */
    bool is_modal;
    const IrType *result; /* or NULL: see IrMachine.results */
    Span span;            /* the whole declaration */
    Span open_brace;      /* of its body */
    IrVars variables;     /* the parameters first; the others are 0 until they are assigned */
    uint32_t param_count;
    /* The instructions before `head_length` set the leading variables and arm the timers. They
     * hold no point and no loop, so no handler or hook can run before they are done. */
    IrCode body;
    uint32_t head_length;
    VEC(IrPoint) points;
    IrHandlers handlers; /* with the hooks: its own as written, then each trait's */
    IrHandlers timers;   /* the `after` handlers among them */
    VEC(const IrTraitUse *) traits;
    /* A bool of the frame, if the body takes results and the state handles signals. Ordinary code
     * clears it before such a push, sets it in each signal's handler, and reads 0 in place of the
     * result if it is set. */
    const IrVar *signalled;
    /* A bool of the frame, if the body awaits a kept event. No code names it. Whoever runs the
     * machine sets it when a frozen await has taken its event, which it then takes no more; and
     * clears it as the state thaws and goes on. */
    const IrVar *kept;
};

typedef struct IrLimit {
    int32_t value; /* 0 if the spec sets none */
    Span span;
} IrLimit;

/* Until one of the states has begun, some input always leads to one. */
typedef struct IrGoal {
    VEC(const IrState *) states;
    Span span;
} IrGoal;

typedef struct IrInclude {
    const char *path;
    bool is_system; /* in angle brackets */
} IrInclude;

/* Lists keep the order of declaration, with an import's declarations at the place of the import. */
typedef struct IrMachine {
    IrName name;
    VEC(const Source *) sources; /* the spec, then its imports */
    VEC(IrInclude) includes;
    const char *context_type; /* as C spells it; NULL for void */
    VEC(const IrType *) types;
    VEC(const char *) strings; /* each text once, so equal strings have one index; "" is first */
    VEC(const IrGameFunction *) game_functions;
    VEC(const IrFunction *) functions; /* each after all that it invokes */
    VEC(const IrTable *) tables;
    VEC(const IrEvent *) events;
    VEC(const IrEvent *) signals;
    IrVars variables;
    IrVars externals; /* the name of a field may be a path, as in "speed.x" */
    /* One variable for each type of result. `pop VALUE` assigns it and then pops, and the pusher
     * reads it as it goes on. Only exit hooks run in between, and they cannot pop. The variables
     * that carry arguments out of a branch are here too, and last no longer. */
    IrVars results;
    uint32_t variable_id_count;
    VEC(const IrState *) states;
    uint32_t declared_state_count; /* the rest are branches */
    IrSequence start;              /* its arguments are constants */
    Span start_span;
    VEC(IrGoal) goals;
    VEC(Span) assertions; /* one of a trait may be here more than once */
    /* The bool `loading` among `results`, or NULL. Only exit hooks read it, and no code assigns it.
     * A load sets it while it runs the exit hooks of the states that it drops. */
    const IrVar *loading;
    IrLimit reserved_depth; /* the least room for a loaded stack */
    IrLimit depth_limit, steps_limit;
    int32_t queue_limit; /* the default if the spec sets none */
} IrMachine;

/* ---- Questions about the form ---- */

/* The declared state whose text holds this one: itself, unless it is a branch. */
const IrState *ir_holder(const IrState *state);

/* A state's code is its body (index 0) and then that of each handler. */
uint32_t ir_code_count(const IrState *state);
const IrCode *ir_state_code(const IrState *state, uint32_t index);
const IrInstr *ir_point_instr(const IrState *state, uint32_t point);
bool ir_code_has(const IrCode *code, IrOp op);

/* Where the instruction at `at` can go on in its own code, whatever its condition. Returns how
 * many of `next` it filled: the fall-through first. `in_handler` tells what a PUSH does. */
uint32_t ir_successors(const IrCode *code, uint32_t at, bool in_handler, uint32_t next[2]);

#endif
