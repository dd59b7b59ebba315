/* ---- A spec, as tables ---- */
#ifndef T2SAVE_TABLES_H
#define T2SAVE_TABLES_H

#include "parts/seconds.h"
#include "parts/timers.h"

/* The most bytes that the game writes for one value of a C type. To change it, define it alike for
 * every file. */
#ifndef T2_SAVE_VALUE_SIZE
#define T2_SAVE_VALUE_SIZE 64
#endif

/* What loading a save loses after an edit of the spec. With every count 0, all of it is kept. */
typedef struct t2_losses {
    t2_status status;     /* T2_OK, T2_MIGRATED or T2_BAD_SAVE */
    uint32_t begun_again; /* states that lose their place; the `start` sequence counts as one */
    uint32_t dropped;     /* states that leave the stack */
    uint32_t values;      /* of the machine's variables, and of the states that keep their place */
    uint32_t timers;      /* of those states, whose time is not kept */
    size_t length;        /* of the whole text, even if that has not fitted */
} t2_losses;

typedef char t2_save_needs_a_double_of_64_bits[sizeof(double) == 8 ? 1 : -1];
typedef char t2_save_value_size_must_fit_16_bits[T2_SAVE_VALUE_SIZE <= 0xFFFF ? 1 : -1];

#define T2_SAVE_MAGIC "t2sv"
#define T2_SAVE_NONE UINT32_MAX

/* Formats count from 1. The latest is written, and all are read. */
enum { T2_SAVE_FORMAT = 2, T2_SAVE_CHECKSUM_SIZE = 8 };

/* Each `names` is a name and then those that older saves know it by, with spaces between. */

/* A frame's place in its state. Point n, a wait or a push, is T2_SAVE_POINTS + n. */
enum { T2_SAVE_PENDING, T2_SAVE_RUNNING, T2_SAVE_POINTS };

/* A scope tells which variables a frame has. It is the frame's place, with this added once a frozen
 * `await` has taken a kept event. */
#define T2_SAVE_WITH_EVENT 0x80000000U

/* The kinds of value and of place, as a save spells them. */
enum {
    T2_SAVE_BOOL = 'b',
    T2_SAVE_INT = 'i',
    T2_SAVE_FLOAT = 'f',
    T2_SAVE_ENUM = 'e',
    T2_SAVE_STRING = 's',
    T2_SAVE_FOREIGN = 'c',
    T2_SAVE_TURNS_LEFT = 'r',
    T2_SAVE_INDEX = 'x',
    T2_SAVE_RANGE_END = 'n',
    T2_SAVE_OF_TRAIT = 'u', /* comes before one of those */

    T2_SAVE_NOT_BEGUN = '-',
    T2_SAVE_YIELD = 'Y',
    T2_SAVE_TICKS = 'T',
    T2_SAVE_SECONDS = 'S',
    T2_SAVE_AWAIT = 'A',
    T2_SAVE_STAY = 'Z',
    T2_SAVE_PUSH = 'P',
    T2_SAVE_TOGETHER = 'G',
    T2_SAVE_RACE = 'R'
};

static inline bool t2_save_is_fork(uint32_t kind) {
    return kind == T2_SAVE_TOGETHER || kind == T2_SAVE_RACE;
}

/* What has already happened at a place. */
enum {
    T2_SAVE_NO_NEWS,
    T2_SAVE_SIGNALLED,       /* a signal has ended the push, and its handler's states are above */
    T2_SAVE_MAYBE_SIGNALLED, /* a push that takes no result does not know */
    T2_SAVE_HAS_EVENT        /* the await has taken a kept event */
};

typedef struct t2_save_variable {
    const char *names;
    char kind;
    uint32_t offset, size; /* in its frame's data, or in the machine */
    uint32_t type;         /* of an enum or a C type; for the index of a `for`, its range */
    uint32_t use;          /* of a trait, counted from 1; 0 for the state's own */
    uint32_t from, to;     /* it is in scope at these places, `to` excluded */
    uint32_t bound_at;     /* and at this one with its event, if a kept event gives it; or 0 */
    /* Its first value: `first`, unless an initializer's number is given. T2_SAVE_NONE is for one
     * that has none: a parameter that gets several, or a variable that takes a result. */
    uint32_t first, initializer;
} t2_save_variable;

/* Of a `for`. A bound that is no constant is as wide as can be, and goes into the hash. */
typedef struct t2_save_range {
    uint32_t first, end; /* the bits of ints */
    uint32_t hash;       /* 0 if both are constants */
} t2_save_range;

typedef struct t2_save_timer {
    const char *names;
    char kind;
    size_t offset; /* of a uint32_t or a double, as t2_arm_ticks and T2_FIRED have them */
    uint32_t initializer;
} t2_save_timer;

typedef struct t2_save_point {
    const char *names;
    char kind;
    uint32_t items[T2_SAVE_FORMAT]; /* its last in the body's outline, for each format */
    /* The length of a wait, as an int or a float, if that is constant. For a push, as format 1 has
     * it: each state of its sequence sets a few bits. For a `together` or a `race`, its first row
     * in t2_save_spec.branches. */
    uint32_t detail;
    /* For a push, the type of the result that it takes; for an await, 1 if its event is kept;
     * for a `together` or a `race`, the count of its branches. */
    uint32_t takes;
} t2_save_point;

/* The most texts with one role that are each compared with each. */
enum { T2_SAVE_MAX_SIFTED = 2048 };

/* How the items of an outline are spelt: see t2_save_item. */
enum { T2_SAVE_ITEMS, T2_SAVE_FORMAT_1_BODY, T2_SAVE_FORMAT_1_TIMERS, T2_SAVE_INDEXED_ITEMS };
enum { T2_SAVE_ITEM_SIZE = 8 };

typedef struct t2_save_outline {
    const unsigned char *bytes;
    uint32_t count;
    uint32_t spelling;
} t2_save_outline;

/* A hidden bool in a frame's data. Its size is 0 if the state has none. */
typedef struct t2_save_flag {
    uint32_t offset, size;
} t2_save_flag;

typedef struct t2_save_state {
    const char *names;
    const t2_save_variable *variables; /* the parameters first */
    const t2_save_point *points;
    const t2_save_timer *timers;
    uint32_t variable_count, point_count, timer_count;
    uint32_t result;                             /* a number for its type, or 0 */
    const t2_save_outline *body, *timer_outline; /* one for each format */
    const t2_save_outline *traits;               /* empty unless one of them has a variable */
    bool pushes_on_signal;
    t2_save_flag signalled, kept;
} t2_save_state;

typedef struct t2_save_type {
    const char *names;
    const char *const *members;
    uint32_t member_count;
} t2_save_type;

/* A role is a use to which one state puts strings, such as an argument of one other state. Where a
 * text stands in its first role lets it be found after it has been edited. */
enum {
    T2_SAVE_ROLE,
    T2_SAVE_USES, /* in all roles */
    T2_SAVE_RANK,
    T2_SAVE_ROLE_SIZE, /* 0 past T2_SAVE_MAX_SIFTED */
    T2_SAVE_CLUES
};

typedef struct t2_save_string {
    const char *text;
    uint32_t hash;
    uint32_t clues[T2_SAVE_CLUES];
} t2_save_string;

typedef struct t2_save_pair {
    uint32_t hash, index;
} t2_save_pair;

/* The room on a stack: for its own frames, and then for the frames and stacks of their branches.
 * T2_SAVE_NONE is more than can be counted. */
typedef struct t2_save_space {
    uint32_t height, frames, stacks;
} t2_save_space;

/* A branch's own text is a state with no name to be found by. It is the first frame of its stack.
 */
typedef struct t2_save_branch {
    uint32_t state;
    t2_save_space space;
} t2_save_branch;

/* No branch lies within more statements. */
enum { T2_SAVE_MAX_NESTING = 16 };

typedef struct t2_save_spec {
    t2_save_state machine; /* only its names and variables */
    uint64_t fingerprint;
    const t2_save_state *states;
    const t2_save_pair *state_names; /* of each name, and its state; sorted */
    const t2_save_type *types;
    const t2_save_range *ranges;
    const t2_save_string *strings;
    const t2_save_pair *uses; /* a role and a string; sorted by role, and then as written */
    const t2_save_branch *branches;
    uint32_t state_name_count, string_count, use_count;
    t2_save_space space; /* of the machine's own stack */
    bool has_loaded_hooks;
} t2_save_spec;

#endif
