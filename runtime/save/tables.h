/* ---- A spec, as tables ---- */
#ifndef T2SAVE_TABLES_H
#define T2SAVE_TABLES_H

#include "t2fsm.h"

/* The most bytes that the game writes for one value of a C type. To change it, define it alike for
 * every file. */
#ifndef T2_SAVE_VALUE_SIZE
#define T2_SAVE_VALUE_SIZE 64
#endif

typedef char t2_save_needs_a_double_of_64_bits[sizeof(double) == 8 ? 1 : -1];
typedef char t2_save_value_size_must_fit_16_bits[T2_SAVE_VALUE_SIZE <= 0xFFFF ? 1 : -1];

#define T2_SAVE_MAGIC "t2sv"
#define T2_SAVE_NONE UINT32_MAX

enum { T2_SAVE_FORMAT = 1, T2_SAVE_CHECKSUM_SIZE = 8 };

/* Each `names` is a name and then those that older saves know it by, with spaces between. */

/* A frame's place in its state. Point n, a wait or a push, is T2_SAVE_POINTS + n. */
enum { T2_SAVE_PENDING, T2_SAVE_RUNNING, T2_SAVE_POINTS };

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

    T2_SAVE_NOT_BEGUN = '-',
    T2_SAVE_YIELD = 'Y',
    T2_SAVE_TICKS = 'T',
    T2_SAVE_SECONDS = 'S',
    T2_SAVE_AWAIT = 'A',
    T2_SAVE_STAY = 'Z',
    T2_SAVE_PUSH = 'P'
};

typedef struct t2_save_variable {
    const char *names;
    char kind;
    size_t offset, size; /* in its frame's data, or in the machine */
    uint32_t type;       /* of an enum or a C type */
    uint32_t from, to;   /* it is in scope at these places, `to` excluded */
    /* Its first value: `first`, unless an initializer's number is given. A parameter that has no
     * one value has T2_SAVE_NONE there. */
    uint32_t first, initializer;
} t2_save_variable;

typedef struct t2_save_timer {
    const char *names;
    char kind;
    size_t offset; /* of a uint32_t or a double, as t2_arm_ticks and T2_FIRED have them */
    uint32_t initializer;
} t2_save_timer;

typedef struct t2_save_point {
    const char *names;
    char kind;
    uint32_t statement; /* in the body's outline */
    /* The length of a wait, as an int or a float, if that is constant. For a push, each state of
     * its sequence sets a few bits. */
    uint32_t detail;
} t2_save_point;

/* An outline has three hashes for each statement or timer: of its shape, of its names and texts,
 * and of its numbers. A view is how many of those bytes are compared. The second is the widest, as
 * a script has hundreds of texts and no two must seem the same. */
enum { T2_SAVE_SHAPE = 2, T2_SAVE_WORDS = 6, T2_SAVE_EXACT = 8 };

/* The most statements or texts that are each compared with each. */
enum { T2_SAVE_MAX_SIFTED = 2048 };

typedef struct t2_save_outline {
    const unsigned char *bytes;
    uint32_t count;
} t2_save_outline;

typedef struct t2_save_state {
    const char *names;
    const t2_save_variable *variables; /* the parameters first */
    uint32_t variable_count;
    const t2_save_point *points;
    uint32_t point_count;
    const t2_save_timer *timers; /* as many as their outline has */
    t2_save_outline timer_outline, body;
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

typedef struct t2_save_spec {
    t2_save_state machine; /* only its names and variables */
    uint64_t fingerprint;
    const t2_save_state *states;
    const t2_save_pair *state_names; /* of each name, and its state; sorted */
    uint32_t state_name_count;
    const t2_save_type *types;
    const t2_save_string *strings;
    uint32_t string_count;
    const t2_save_pair *uses; /* a role and a string; sorted by role, and then as written */
    uint32_t use_count;
} t2_save_spec;

#endif
