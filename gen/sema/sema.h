/* What the parts of semantic analysis share. Each part has a header of its own:
 *
 *     imports    one list of declarations        declare, settings   symbols and signatures
 *     names      the name spaces and scopes      exports             what reaches C
 *     constants  constants and tables            state, handler      states and their handlers
 *     stmt, loop statements                      pattern             what follows `on` or `await`
 *     expr       the order of evaluation         types               conversions and operators
 *     code       the instructions being built    frame               where a variable has a value
 *     placement  what may stand where            trait               a trait's uses
 *     function   the spec's own functions        result              `pop VALUE`, `return`, `=
 * push` owner      what a body's parts share       fork, leave         branches, and the ways out
 * of them holders    branches across the whole machine
 *
 * Checking and lowering are one pass. What an error spoils becomes NULL (a type, a symbol, an
 * expression), and whatever meets a NULL says nothing more, so no error follows from another. */
#ifndef T2GEN_SEMA_SEMA_H
#define T2GEN_SEMA_SEMA_H

#include "base/unreachable.h"
#include "diag/diagnostics.h"
#include "ir/ir.h"
#include "syntax/ast.h"

/* A lowered expression. */
typedef struct Operand {
    const IrExpr *expr; /* NULL after an error */
    uint32_t spoilt_by; /* the set of IrEffect that could change its value */
    bool is_stand_in;   /* it rests on a parameter of a trait that is being checked by itself */
} Operand;

typedef enum SymbolKind {
    SYMBOL_STATE,
    SYMBOL_TRAIT,
    SYMBOL_ENUM,
    SYMBOL_FOREIGN_TYPE,
    SYMBOL_EVENT,
    SYMBOL_SIGNAL,
    SYMBOL_ACTION,
    SYMBOL_QUERY,
    SYMBOL_FUNCTION,
    SYMBOL_FIELD,
    SYMBOL_CONST_FIELD,
    SYMBOL_C_CONSTANT,
    SYMBOL_CONSTANT,
    SYMBOL_TABLE,
    SYMBOL_MACHINE_VARIABLE,
    /* locals */
    SYMBOL_PARAMETER,
    SYMBOL_TRAIT_PARAMETER, /* with a constant argument */
    SYMBOL_TRAIT_ARGUMENT,  /* with any other */
    SYMBOL_VARIABLE,
    SYMBOL_INDEX,
    SYMBOL_BINDING,
    SYMBOL_AWAITED
} SymbolKind;

typedef enum Progress { NOT_BEGUN, UNDER_WAY, FINISHED } Progress;

/* What the callers of a function must know of it. A place is its own, or one in what it calls. */
typedef struct FunctionFacts {
    IrFunction *lowered;
    uint32_t size;   /* in operations, with each function that it calls written out */
    uint32_t height; /* the most functions that run within one another, itself included */
    Span open_loop;  /* of a `while` or a `loop`, or no place */
    Span outside_write;
} FunctionFacts;

typedef struct Symbol Symbol;
typedef VEC(Symbol *) Symbols;

struct Symbol {
    SymbolKind kind;
    const AstDeclaredName *name;
    const AstDecl *decl; /* for a local, its state, trait or function */
    bool is_used, is_assigned;
    bool is_ambiguous;  /* declared twice: no use of it can be judged */
    bool is_faulty;     /* a trait or a function with an error: its uses add no other */
    bool is_doubtful;   /* a machine variable of no known type: `evnet hit;` has that form */
    Progress progress;  /* of evaluating a constant or a table, or lowering a function */
    const IrType *type; /* of a value, an item or a result; or the type that it names */
    IrParams params;    /* of a state, a trait, an event or a function */
    union {
        IrState *state;
        IrEvent *event;
        IrGameFunction *function;
        FunctionFacts *facts; /* a function's */
        const IrTable *table; /* NULL after an error */
        Symbols *variables;   /* a trait's, from when it was checked by itself */
        Map *members;         /* of an enum, numbered as in its type */
        Operand constant;     /* a constant's or a trait parameter's value */
        IrVar *var;           /* every other value */
    };
    /* locals */
    uint32_t slot;     /* in the name space of values */
    uint32_t position; /* in Sema.locals */
    Symbol *original;  /* for a trait's variable as a state sees it: see `variables` */
    Symbol *hidden;    /* what had its slot before */
};

typedef enum Space {
    SPACE_STATES,
    SPACE_TRAITS,
    SPACE_TYPES,
    SPACE_EVENTS,
    SPACE_FUNCTIONS,
    SPACE_VALUES,
    SPACE_COUNT
} Space;

typedef struct NameSlot {
    Symbol *symbol;            /* NULL if the name means nothing here */
    const Symbol *ended;       /* the last local of this name to go out of scope */
    IrVar *last_in_frame;      /* the last variable of a body to have this name */
    const AstDecl *unknown_in; /* where it was last reported as unknown */
} NameSlot;

typedef struct NameSpace {
    Map names;
    VEC(NameSlot) slots;
} NameSpace;

/* The instructions of a body or a handler so far. */
typedef struct CodeBuilder {
    VEC(IrInstr) instrs;
    VEC(IrVar *) temporaries;
} CodeBuilder;

typedef VEC(const IrName *) NameList;

/* The state, trait or function that is being lowered. */
typedef struct Owner {
    IrState *state; /* NULL for a function; within a branch, that branch */
    Symbol *function;
    bool is_lone_trait;      /* so its result, if it is to have one, is not known */
    bool has_unknown_result; /* an error has cost it the type of its result */
    bool takes_results;      /* its body takes the result of a push */
    NameList labels;
    uint32_t variable_count;
    uint32_t first_size; /* Sema.size as it began */
    bool is_in_head;
    bool is_doubtful; /* it has a variable of no known type: `psuh Walk;` has that form */
} Owner;

typedef struct OpenFork OpenFork;

/* Where in its owner a statement stands. */
typedef struct StatementContext {
    CodeBuilder *code;
    Span statement;
    const AstHandler *handler; /* NULL in a body */
    uint32_t handler_scope;    /* the first of Sema.locals that the handler declares */
    bool has_reported_wait;
    const IrLoop *loop;        /* the innermost */
    const IrState *loop_state; /* whose body has that: the holder, or a branch */
    OpenFork *fork;            /* the innermost, within a branch */
    /* These of Sema.locals are out of sight: a handler sees nothing declared below it, and a trait
     * nothing of its state. */
    uint32_t unseen_from, unseen_to;
    bool is_in_trait_argument;
    const char *constant_for; /* what needs a constant here, such as "a limit"; or NULL */
} StatementContext;

/* A trait's handlers for one list of constant arguments and one type of result. */
typedef struct Expansion {
    IrHandler *handlers;
    uint32_t size;
    const IrState *last_user;
} Expansion;

typedef struct Sema {
    Arena *arena;   /* for the machine */
    Arena *scratch; /* for all else */
    Diagnostics *diagnostics;
    uint32_t error_count;
    IrMachine *machine;

    NameSpace spaces[SPACE_COUNT];
    Symbols globals; /* as declared */
    Symbols locals;  /* in scope, outermost first */
    Symbols unused_locals;
    Symbols paths;           /* the fields that are members of members */
    uint32_t names_compared; /* in search of a misspelt one */
    Map strings;
    Map expansion_keys;
    VEC(Expansion) expansions;
    const AstDecl *context;
    bool context_is_const;
    bool has_goal_type; /* so `goal Won;` declares a variable */

    const AstDecl *decl; /* the one in hand */
    Owner owner;
    StatementContext here;
    CodeBuilder body, handler;
    VEC(IrVar *) open_scopes;  /* the variables of the frame whose scope has not ended */
    VEC(IrVar *) state_scopes; /* more of them, which last until the state ends */
    Indices open_branches;     /* for code_finish */
    uint32_t size;             /* the operations so far */
    bool is_too_large;
} Sema;

Diagnostic *sema_error(Sema *sema, Span span, const char *name, const char *format, ...)
    PRINTF_LIKE(4, 5);

/* Counts operations. Past a limit it reports that, and sets `is_too_large`. */
void sema_grow(Sema *sema, uint32_t operations);

/* The text of a span, for a message. */
const char *sema_quote(Sema *sema, Span span);

/* "" for one and "s" for any other count. */
const char *plural(uint32_t count);

#endif
