/* A script, parsed and with its names resolved. docs/simulator.md describes the format. */
#ifndef T2GEN_SCRIPT_SCRIPT_H
#define T2GEN_SCRIPT_SCRIPT_H

#include "base/map.h"
#include "sim/sim.h"

enum { SCRIPT_MAX_COMMANDS = 1000000 };

typedef struct ScriptItem {
    IrValue value;
    bool is_gap; /* `_`: the field stays as it is */
} ScriptItem;

/* A place in the spec, as messages print it. 0 stands for any line or any column. */
typedef struct ScriptPlace {
    uint32_t line, column;
    uint32_t is_for_newest; /* only for the highest begun instance of the state that asks */
} ScriptPlace;

/* The values of an `answer` or a `change`. After the last, it goes on at `repeat_at`. */
typedef struct ScriptList {
    VEC(ScriptItem) items;
    uint32_t repeat_at;
    ScriptPlace place; /* of the calls that an `answer` is for */
} ScriptList;

typedef struct ExpectedValue {
    IrValue value;
    const char *text; /* a string's, which the spec need not have */
    bool is_any;      /* `_` */
} ExpectedValue;

typedef enum ExpectationKind {
    EXPECT_TOP,    /* `state` is on top of the outermost stack */
    EXPECT_IN,     /* `state` has begun, on any stack */
    EXPECT_STATUS, /* the last call returned `status` */
    EXPECT_CALL,   /* the last call ran `function`, with `arguments` unless that is NULL */
    EXPECT_VALUE   /* `variable`, of the machine or the game, has `value` */
} ExpectationKind;

typedef struct Expectation {
    ExpectationKind kind;
    bool is_negated;
    t2_status status;
    const IrState *state;
    const IrGameFunction *function;
    const ExpectedValue *arguments;
    const IrVar *variable;
    ExpectedValue value;
} Expectation;

typedef enum ScriptOp {
    SCRIPT_CALL,    /* `call`, `count` times */
    SCRIPT_DURING,  /* `call`, from inside the function at `index` */
    SCRIPT_SET,     /* `value`, for the external at `index` */
    SCRIPT_CHANGE,  /* `list`, for the external at `index` */
    SCRIPT_ANSWER,  /* `list`, for the function at `index` */
    SCRIPT_SAVE,    /* to `path` */
    SCRIPT_LOAD,    /* from `path` */
    SCRIPT_EXPECT,  /* `expectation` */
    SCRIPT_REPEAT,  /* the commands before the END at `index`, `count` times */
    SCRIPT_FOREVER, /* the same without end; it is in no block, and only EXPECTs follow it */
    SCRIPT_END      /* of the block that begins at `index` */
} ScriptOp;

typedef struct ScriptCommand {
    ScriptOp op;
    uint32_t index, count;
    Span span;
    union {
        SimCall call;
        IrValue value;
        ScriptList list;
        const char *path;
        const Expectation *expectation;
    };
} ScriptCommand;

typedef VEC(ScriptCommand) Script;

/* Indexes a machine's names as scripts come to need them. Start one with its first two members. */
typedef struct ScriptNames {
    Arena *arena;
    const IrMachine *machine;
    Map events, functions, externals, states;
    Map variables;           /* the machine's, and then the externals */
    Map query_places;        /* a query's index, and a place at which it is called */
    Map *members;            /* by IrType.index */
    bool has_expected_calls; /* so the actions and queries of each call must be remembered */
} ScriptNames;

#endif
