/* What the parts of the spec generator share.
 *
 * Code drawn blindly nearly always hangs. So the generator writes what a careful author would: it
 * pushes later layers, waits in every loop, and guards each interrupt and each way back. Then it
 * slips, as often as the spec's `risk` says, and scatters assignments to the guards' variables. The
 * specs that result lie close to the line between safe and not, on both sides. */
#ifndef T2GEN_TESTS_SOAK_GENERATE_GENERATOR_H
#define T2GEN_TESTS_SOAK_GENERATE_GENERATOR_H

#include "base/text.h"
#include "soak/generate/generate.h"
#include "soak/random.h"

typedef enum Kind {
    KIND_BOOL,
    KIND_INT,
    KIND_FLOAT,
    KIND_MODE,  /* the spec's enum */
    KIND_THING, /* its C type */
    KIND_STRING,
    KIND_COUNT
} Kind;

enum {
    MOST_STATES = 12,
    MOST_EVENTS = 3,
    MOST_TRAITS = 2,
    MOST_PARAMS = 2,
    MOST_FUNCTIONS = 5,
    MOST_TABLES = 3
};

/* In place of the Kind of a result. */
#define NO_RESULT KIND_COUNT

/* Parts of the language that a spec may do without. */
typedef enum Feature {
    FEATURE_YIELD,
    FEATURE_WAIT,
    FEATURE_AWAIT,
    FEATURE_PUSH, /* in a body */
    FEATURE_INTERRUPT,
    FEATURE_SEQUENCE,
    FEATURE_WHEN,
    FEATURE_HOOK,
    FEATURE_MODAL,
    FEATURE_PASS,
    FEATURE_LOOP,
    FEATURE_COUNT
} Feature;

typedef struct Variable {
    const char *name;
    Kind kind;
    bool is_writable;
    bool steers; /* conditions read it, so it is given few values and brute force can finish */
    bool may_be_constant; /* a trait's parameter */
    const IrWidth *width; /* a narrow field's */
} Variable;

typedef VEC(Variable) Variables;

typedef struct Signature {
    Kind kinds[MOST_PARAMS];
    uint32_t count;
} Signature;

/* What keeps a state from piling up. The state does its part, and whoever enters it tests. */
typedef enum Guard {
    GUARD_NONE,
    GUARD_MODAL,
    GUARD_SWALLOWS, /* it takes the events that interrupt */
    GUARD_FLAG,     /* it holds a flag while it is on the stack */
    GUARD_MODE,     /* the same with an enum */
    GUARD_COUNTER,  /* it counts its instances */
    GUARD_FUEL,     /* whoever enters it spends from a counter */
    GUARD_COUNTDOWN /* its first parameter falls on each way round */
} Guard;

typedef struct StatePlan {
    Signature params;
    Guard guard;
    const char *guard_variable;
    bool guards_by_function;
    Kind result;    /* neighbours have the same */
    uint32_t layer; /* the states of one layer are neighbours, and go to each other */
    /* No holder may stand within its own branches. So the states come in zones, none leads to an
     * earlier zone, and a branch pushes only later ones. This is the first state of its zone. */
    uint32_t zone;
    bool is_entered; /* by an earlier state */
} StatePlan;

typedef enum Place {
    PLACE_BODY,
    PLACE_EVENT,  /* the handler of an event */
    PLACE_SIGNAL, /* of a signal */
    PLACE_TIMED,  /* a `when` or an `after` */
    PLACE_HOOK,
    PLACE_DRAW
} Place;

typedef struct TraitPlan {
    Signature params;
    Variables variables;
    Kind result;
    bool leaves; /* by `pop` or `goto`, so it suits only states with that result */
} TraitPlan;

typedef struct FunctionPlan {
    Signature params;
    Kind result;
    Place place;  /* whose rules it keeps */
    bool is_tame; /* its result is one of a few values */
} FunctionPlan;

typedef struct TablePlan {
    Kind kind;
    uint32_t count; /* 0 if it has an item for each Mode */
    bool is_tame;
} TablePlan;

typedef enum Head { HEAD_EVENT, HEAD_SIGNAL, HEAD_WHEN, HEAD_AFTER, HEAD_COUNT } Head;
typedef enum WayOut { OUT_GOTO, OUT_POP, OUT_THROW, OUT_PASS, OUT_COUNT } WayOut;

typedef struct Generator {
    Arena *arena;
    Random random;
    Text text;
    Text asides; /* declarations that the code turned out to need */
    uint32_t indent;

    /* The spec's character. */
    Flavour flavour;
    uint32_t risk; /* the percentage of precautions that are left out */
    bool has_values, has_arithmetic, has_timers, has_seconds, has_limits, has_kind[KIND_COUNT];
    bool uses[FEATURE_COUNT];
    bool may_add[ADD_COUNT];
    bool has_long_times;
    bool shuns_zero; /* in results, so that only a signal gives one */
    bool is_terse;   /* little but handlers and transfers, so that each one decides the depth */
    uint32_t head_weights[HEAD_COUNT], exit_weights[OUT_COUNT];
    uint32_t greatest_count; /* of its counters */

    /* What it declares. */
    StatePlan states[MOST_STATES];
    Signature events[MOST_EVENTS];
    bool is_kept[MOST_EVENTS];
    TraitPlan traits[MOST_TRAITS];
    FunctionPlan functions[MOST_FUNCTIONS];
    TablePlan tables[MOST_TABLES];
    uint32_t state_count, event_count, signal_count, trait_count, function_count, table_count;
    bool has_giver[KIND_COUNT]; /* a state that only pops its argument */
    Variables scope;
    uint32_t global_count; /* the first so many of the scope are what a function sees */
    uint32_t name_count;
    uint32_t additions; /* a bit for each that it has used */

    /* Where the text has got to. */
    uint32_t state; /* a trait counts as the first state */
    uint32_t zone;  /* the earliest state that it may enter */
    uint32_t fork_nesting, fork_count;
    const char *countdown;        /* this state's GUARD_COUNTDOWN parameter, or NULL */
    const FunctionPlan *function; /* NULL in a state or a trait */
    Kind result;                  /* of the state or the trait */
    bool has_left;                /* a `pop` or a `goto` has been written */
    Place place;
    uint32_t nesting, loop_nesting;
    bool has_waited; /* on every path from the start of the body or of the loop's turn */
    bool has_point;  /* the body holds a wait or a push */
} Generator;

extern const char *const kind_names[KIND_COUNT];

/* ---- generator.c ---- */

bool chance(Generator *g, uint32_t percent);
uint32_t below(Generator *g, uint32_t bound);
/* Whether to leave a precaution out. */
bool slips(Generator *g);
/* Indents by the braces that end and begin lines. */
void line(Generator *g, const char *format, ...) PRINTF_LIKE(2, 3);
/* Whole lines, for the top level. */
void aside(Generator *g, const char *format, ...) PRINTF_LIKE(2, 3);
/* Whether to use an addition here. If so, it counts as used. */
bool adds(Generator *g, Addition addition, uint32_t percent);
void note_addition(Generator *g, Addition addition);
/* " when (c)" so often, and else "". */
const char *when_clause(Generator *g, uint32_t percent);
const char *fresh_name(Generator *g, const char *stem);
void add_to_scope(Generator *g, Variable variable);
/* " was OLD" now and then, and else "". */
const char *former_name(Generator *g);
/* Where a counter stops. */
uint32_t count_bound(Generator *g);
Kind random_kind(Generator *g);
/* A kind that a condition can test. */
Kind steering_kind(Generator *g);

Signature signature(Generator *g, Kind (*choose_kind)(Generator *), uint32_t percent);
/* "(int p1)", or "" for none. Adds them to the scope too. */
const char *parameters(Generator *g, const Signature *params, bool are_writable);

typedef enum Need {
    NEED_ANY = 0,
    NEED_WRITABLE = 1,
    NEED_STEERING = 2,
    NEED_DATA = 4,
    NEED_VARYING = 8,
    NEED_NARROW = 16,
    NEED_GLOBAL = 32
} Need;

/* A copy of a variable in scope, or one with no name. KIND_COUNT stands for any kind. */
Variable pick_variable(Generator *g, Kind kind, unsigned needs);

/* ---- expression.c ---- */

const char *literal(Generator *g, Kind kind);
/* One of a few small constants. */
const char *tame_literal(Generator *g, Kind kind);
/* Never a constant. */
const char *varying_value(Generator *g, Kind kind);
/* For a variable that steers. */
const char *tame_value(Generator *g, Kind kind);
const char *expression(Generator *g, Kind kind, uint32_t depth);
const char *condition(Generator *g);
/* Compares a value with a constant. */
const char *test_of(Generator *g, const char *value, Kind kind);
/* Such as "2 ticks". */
const char *duration(Generator *g);
/* "(a, b)", or "" for no parameters. */
const char *arguments(Generator *g, const Signature *params, bool are_constant);
/* The same, with a first argument that is no constant. */
const char *varying_arguments(Generator *g, const Signature *params);
/* The same for an event's values, which it adds to the scope. */
const char *bindings(Generator *g, const Signature *params);

/* ---- function.c ---- */

void write_functions(Generator *g);
/* A call that may stand here, or NULL. NO_RESULT stands for any function. */
const char *function_call(Generator *g, Kind kind, bool must_be_tame);
void write_return(Generator *g);
/* A call of a new function that runs this one statement. */
const char *call_that_does(Generator *g, const char *statement);
/* A call of a new function that gives this condition. */
const char *call_that_tests(Generator *g, const char *test);
/* A call of a new function that takes 1 from a counter if it can, and says so. */
const char *call_that_spends(Generator *g, const char *counter);

/* ---- table.c ---- */

void declare_tables(Generator *g);
/* An item of some table, or NULL. */
const char *table_item(Generator *g, Kind kind, bool must_be_tame);

/* ---- result.c ---- */

void write_pop(Generator *g);
/* An entry that ends a `goto` with the result that the state owes. */
const char *giver_entry(Generator *g);
/* Pushes a sequence, and does something with its result. */
void write_taking_push(Generator *g, const char *sequence, Kind kind);

/* ---- state.c ---- */

void write_trait(Generator *g, uint32_t trait);
void write_state(Generator *g, uint32_t state);

/* ---- statement.c ---- */

void write_statements(Generator *g, uint32_t count);
void write_declaration(Generator *g);
void write_assignment(Generator *g);
void write_action(Generator *g);
void write_wait(Generator *g);
void write_await(Generator *g, uint32_t event);
/* The statements of one arm of an `if`. Returns whether it waits for certain. */
bool write_arm(Generator *g, bool has_waited);
/* Now and then a `break`, a `continue` or a way out of the state. */
void write_arm_end(Generator *g);
/* "NAME: " now and then, and else "". */
const char *label(Generator *g);

/* ---- loop.c ---- */

void write_loop(Generator *g);
/* " limit N" so often, and else "". */
const char *loop_limit(Generator *g, uint32_t percent);
/* The statements of a turn, but not the closing brace. */
void write_turn(Generator *g, bool must_wait);

/* ---- fork.c ---- */

bool may_fork(const Generator *g);
void write_fork(Generator *g);
/* `state`, or the nearest that the zones let this code enter by `verb`; or state_count. */
uint32_t within_zones(const Generator *g, const char *verb, uint32_t state);

/* ---- promise.c ---- */

void write_assertion(Generator *g);
void declare_goals(Generator *g);

/* ---- added_loop.c ---- */

/* A loop whose end rests on an addition. Returns false if it wrote nothing. */
bool write_added_loop(Generator *g);

/* ---- transfer.c ---- */

/* A state of a later layer, or state_count if there is none. */
uint32_t later_state(Generator *g);
/* What must hold to enter that state, or NULL. */
const char *entry_test(Generator *g, uint32_t state);
/* Enters `state`, and perhaps others with it. The caller has made the entry test. */
void write_entry(Generator *g, const char *verb, uint32_t state);
void write_push(Generator *g);
/* Leads to the next state, unless something does already. */
void write_way_on(Generator *g);
/* A goto, pop, throw or pass; in a function, a return. */
void write_exit(Generator *g);

#endif
