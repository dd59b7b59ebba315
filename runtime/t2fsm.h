/* t2fsm.h: the runtime of t2gen. C99 and C++, with no heap, no globals and no dependency.
 *
 * First comes what a game uses: the statuses, the trace record and, for states written by hand, the
 * stack. Then comes what every generated machine needs. A *part* that only some need, such as exact
 * floats, is written at the end of their own headers. */
#ifndef T2FSM_H
#define T2FSM_H

#include <float.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* ---- Statuses ---- */

typedef enum t2_status {
    T2_OK = 0,
    T2_IGNORED,    /* no await took the event, and no handler ran for it */
    T2_DONE,       /* the stack is empty */
    T2_QUEUED,     /* a call from inside a call: it is carried out before the outer one returns */
    T2_QUEUE_FULL, /* a send from inside a call that has queued all it may: the event is dropped */
    T2_BUSY,       /* a call that cannot be made from inside a call: it did nothing */
    T2_OVERFLOW,   /* a fault: a push found the stack full */
    T2_RUNAWAY,    /* a fault: a call took more steps than its limit */
    T2_MIGRATED,   /* a save from another version of the spec was loaded */
    T2_BAD_SAVE,   /* the bytes are no save of this machine, which is untouched */
    T2_ASSERTION   /* a fault: an assertion was false */
} t2_status;

static inline const char *t2_status_name(t2_status status) {
    static const char *const names[] = {"ok",         "ignored",  "done",     "queued",
                                        "queue full", "busy",     "overflow", "runaway",
                                        "migrated",   "bad save", "assertion"};
    return (size_t)status < sizeof names / sizeof names[0] ? names[status] : "";
}

/* ---- What a machine's trace hook is told ---- */

typedef enum t2_trace_kind {
    T2_TRACE_PUSH,    /* a state is on the stack, pending */
    T2_TRACE_POP,     /* a state has left it */
    T2_TRACE_EVENT,   /* the await or the handler at that line takes an event */
    T2_TRACE_IGNORED, /* nothing took an event; the line declares it */
    T2_TRACE_SIGNAL,  /* a signal is thrown */
    T2_TRACE_WRITE,   /* a field has been assigned */
    T2_TRACE_FAULT    /* the name is the status's */
} t2_trace_kind;

typedef struct t2_trace {
    t2_trace_kind kind;
    const char *name; /* of the state, the event, the signal or the field */
    const char *file; /* the place in the spec that causes it */
    int line;
} t2_trace;

/* ---- A stack of hand-written states ---- */

/* The most data that a state can have. To change it, define it alike for every file. */
#ifndef T2_DATA_SIZE
#define T2_DATA_SIZE 32
#endif

typedef enum t2_next {
    T2_CONTINUE, /* the top state runs next, in this frame */
    T2_YIELD     /* the frame is over */
} t2_next;

typedef struct t2_stack t2_stack;

/* Runs a state that has been popped. `data` is its own until it returns; to stay, it pushes itself
 * again. */
typedef t2_next (*t2_update)(t2_stack *stack, void *data, void *context);

typedef struct t2_state {
    t2_update update;
    union {
        unsigned char bytes[T2_DATA_SIZE];
        long long integer; /* these three only align the bytes */
        double real;
        void *pointer;
    } data;
} t2_state;

struct t2_stack {
    t2_state *states; /* the caller's storage, bottom first */
    size_t capacity, depth;
    size_t max_steps; /* the states that may run in one frame */
    t2_status fault;  /* T2_OK, or the fault that holds until t2_stack_init */
    bool is_running;
};

/* An empty stack. At most `max_steps` states may run in one frame. */
static inline void t2_stack_init(t2_stack *stack, t2_state *storage, size_t capacity,
                                 size_t max_steps);
/* Copies `size` bytes of data. A full stack, or more than T2_DATA_SIZE bytes, is T2_OVERFLOW. */
static inline t2_status t2_push(t2_stack *stack, t2_update update, const void *data, size_t size);
/* One frame: pops and runs states until one yields or none is left. */
static inline t2_status t2_run(t2_stack *stack, void *context);

/* ==== A game needs nothing below this line. ==== */

/* Changes when code that an earlier t2gen generated would not work with this file. */
#define T2FSM_VERSION 2
/* Changes with any part, or when this file gains something that generated code needs. */
#define T2FSM_REVISION 1

/* ---- Bytes, without <string.h> ---- */

static inline void t2_copy(void *to, const void *from, size_t size) {
#ifdef __GNUC__
    __builtin_memcpy(to, from, size);
#else
    for (size_t i = 0; i < size; i++) {
        ((unsigned char *)to)[i] = ((const unsigned char *)from)[i];
    }
#endif
}

static inline void t2_clear(void *bytes, size_t size) {
#ifdef __GNUC__
    __builtin_memset(bytes, 0, size);
#else
    for (size_t i = 0; i < size; i++) {
        ((unsigned char *)bytes)[i] = 0;
    }
#endif
}

/* ---- The stack of hand-written states ---- */

static inline void t2_stack_init(t2_stack *stack, t2_state *storage, size_t capacity,
                                 size_t max_steps) {
    t2_stack empty = {storage, capacity, 0, max_steps, T2_OK, false};
    *stack = empty;
}

static inline t2_status t2_push(t2_stack *stack, t2_update update, const void *data, size_t size) {
    if (stack->fault != T2_OK) {
        return stack->fault;
    }
    if (stack->depth == stack->capacity || size > T2_DATA_SIZE) {
        stack->fault = T2_OVERFLOW;
        return T2_OVERFLOW;
    }
    t2_state *state = &stack->states[stack->depth++];
    t2_clear(state, sizeof *state);
    state->update = update;
    if (size > 0) {
        t2_copy(state->data.bytes, data, size);
    }
    return T2_OK;
}

static inline t2_status t2_run(t2_stack *stack, void *context) {
    if (stack->is_running) {
        return T2_BUSY;
    }
    stack->is_running = true;
    for (size_t steps = 0; stack->fault == T2_OK && stack->depth > 0; steps++) {
        if (steps == stack->max_steps) {
            stack->fault = T2_RUNAWAY;
            break;
        }
        t2_state state;
        t2_copy(&state, &stack->states[--stack->depth], sizeof state);
        if (state.update(stack, state.data.bytes, context) == T2_YIELD) {
            break;
        }
    }
    stack->is_running = false;
    return stack->fault == T2_OK && stack->depth == 0 ? T2_DONE : stack->fault;
}

/* ---- Arithmetic with no undefined case ---- */

/* The int with these bits, without relying on an implementation-defined conversion. */
static inline int32_t t2_wrap(uint32_t bits) {
    return bits <= INT32_MAX ? (int32_t)bits : (int32_t)(bits - 0x80000000U) + INT32_MIN;
}

static inline int32_t t2_add(int32_t a, int32_t b) {
    return t2_wrap((uint32_t)a + (uint32_t)b);
}

static inline int32_t t2_sub(int32_t a, int32_t b) {
    return t2_wrap((uint32_t)a - (uint32_t)b);
}

static inline int32_t t2_mul(int32_t a, int32_t b) {
    return t2_wrap((uint32_t)a * (uint32_t)b);
}

static inline int32_t t2_neg(int32_t a) {
    return t2_sub(0, a);
}

static inline int32_t t2_div(int32_t a, int32_t b) {
    return b == 0 ? 0 : b == -1 ? t2_neg(a) : a / b;
}

static inline int32_t t2_mod(int32_t a, int32_t b) {
    return b == 0 || b == -1 ? 0 : a % b;
}

static inline int32_t t2_shl(int32_t a, int32_t count) {
    return t2_wrap((uint32_t)a << (count & 31));
}

static inline int32_t t2_shr(int32_t a, int32_t count) {
    return a < 0 ? ~(~a >> (count & 31)) : a >> (count & 31);
}

static inline int32_t t2_abs(int32_t a) {
    return a < 0 ? t2_neg(a) : a;
}

static inline int32_t t2_min(int32_t a, int32_t b) {
    return a < b ? a : b;
}

static inline int32_t t2_max(int32_t a, int32_t b) {
    return a > b ? a : b;
}

/* The index of the nearest among a table's `count` items. */
static inline int32_t t2_nearest(int32_t index, int32_t count) {
    return t2_max(0, t2_min(index, count - 1));
}

/* These keep the low bits, with no conversion that is implementation-defined. */
static inline int8_t t2_to_int8(int32_t a) {
    return (int8_t)(((a & 0xFF) ^ 0x80) - 0x80);
}

static inline int16_t t2_to_int16(int32_t a) {
    return (int16_t)(((a & 0xFFFF) ^ 0x8000) - 0x8000);
}

/* An int of which a C compiler assumes nothing. It would see through a cast, and warn of a test
 * that the spec makes with a foregone result. */
static inline int32_t t2_as_is(int32_t a) {
    return a;
}

/* An enum value from the game: out of range, it becomes the first member. */
static inline int32_t t2_member(int64_t value, int32_t count) {
    return value >= 0 && value < count ? (int32_t)value : 0;
}

/* ---- The workings of a generated machine ---- */

/* One enum, as C++ will not combine the members of two. */
enum {
    /* A machine's mode, in one byte. */
    T2_MODE_STOPPED = 0,
    T2_MODE_OVERFLOW = 1,
    T2_MODE_RUNAWAY = 2,
    T2_MODE_ASSERTION = 3,
    T2_MODE_BUSY = 4,  /* within a call; it may add T2_HAS_QUEUED and T2_STOP_ASKED */
    T2_MODE_WAITS = 8, /* between calls; it may add T2_SECONDS, T2_TICKED and T2_LAPS */
    T2_MODE_COUNT = 16,

    T2_HAS_QUEUED = 1, /* an event or a restart */
    T2_STOP_ASKED = 2,
    T2_LAPS = 4, /* the top state waits one tick in a loop that can turn in place */

    /* What is true of a state that stands at some place in its body. */
    T2_SECONDS = 1, /* it waits in seconds */
    T2_TICKED = 2,  /* it has a `when`, an `after` or an `on tick` */
    T2_MODAL = 4,
    T2_PENDING = 8,
    /* Only a machine with branches has these. */
    T2_BRANCH = 16, /* it is no state, but a branch's own text */
    T2_RACE = 32,
    T2_AT_YIELD = 64,

    T2_LEFT_BY_SIGNAL = -1 /* a statement that leads out of a branch has a number from 1 */
};

/* A machine that can be loaded also holds this within a call, which raw memory hardly will. */
#define T2_BUSY_MARK 0xB5C3E21DU

static inline t2_status t2_mode_status(unsigned mode) {
    if (mode >= T2_MODE_BUSY) {
        return mode >= T2_MODE_WAITS ? T2_OK : T2_BUSY;
    }
    /* Four bits for each mode take less code than a table or a choice. */
    const unsigned statuses = (unsigned)T2_DONE | (unsigned)T2_OVERFLOW << 4 |
                              (unsigned)T2_RUNAWAY << 8 | (unsigned)T2_ASSERTION << 12;
    return (t2_status)(statuses >> 4 * mode & 15);
}

static inline bool t2_is_fault(unsigned mode) {
    return mode > T2_MODE_STOPPED && mode < T2_MODE_BUSY;
}

/* A stop of a machine that does not wait. Within a call, it is noted for the end of that. */
static inline t2_status t2_ask_stop(uint8_t *mode) {
    if (*mode < T2_MODE_BUSY) {
        return t2_mode_status(*mode);
    }
    *mode |= T2_STOP_ASKED;
    return T2_QUEUED;
}

/* A restart within a call, of a machine that has no queue. */
static inline t2_status t2_ask_restart(uint8_t *mode) {
    const bool was_asked = (*mode & T2_HAS_QUEUED) != 0;
    *mode |= T2_HAS_QUEUED;
    return was_asked ? T2_QUEUE_FULL : T2_QUEUED;
}

/* Counts a tick, with no branch, if that is all that the tick has to do. Returns 1 if so. */
static inline uint32_t t2_count_tick_wait(int32_t *ticks, unsigned mode) {
    static const uint32_t sign_if_idle[T2_MODE_COUNT] = {0, 0, 0, 0, 0, 0, 0, 0, 0x80000000U};
    uint32_t left = (uint32_t)*ticks;
    uint32_t is_idle = ((1 - left) & sign_if_idle[mode]) >> 31;
    *ticks = t2_wrap(left - is_idle);
    return is_idle;
}

/* The same where 0 ticks stand for a wait that counts nothing. */
static inline uint32_t t2_count_any_wait(int32_t *ticks, unsigned mode) {
    uint32_t is_open = ((mode ^ T2_MODE_WAITS) | (uint32_t)*ticks) == 0;
    return is_open | t2_count_tick_wait(ticks, mode);
}

/* What a body or a handler has done. Generated code compares these by their order. */
typedef enum t2_step {
    /* The stack is as it was. */
    T2_STEP_DECLINED, /* no handler's condition held */
    T2_STEP_PASSED,
    T2_STEP_HANDLED,
    /* It has come to rest. */
    T2_STEP_RESTS,  /* a state has begun to wait, or none is left */
    T2_STEP_THAWED, /* an interrupt has left, and the wait that it froze goes on */
    /* There is more to do. */
    T2_STEP_RUNS, /* the top state is to run */
    T2_STEP_THROWN
} t2_step;

/* Takes one from a call's budget. Once that is spent, it stays below zero. */
static inline bool t2_is_spent(int32_t *budget) {
    *budget -= *budget >= 0 ? 1 : 0;
    return *budget < 0;
}

/* Appends like snprintf to a text of `length` characters, and returns the new length. */
static inline size_t t2_append(char *text, size_t capacity, size_t length, const char *more) {
    for (; *more; more++, length++) {
        if (length + 1 < capacity) {
            text[length] = *more;
        }
    }
    if (capacity > 0) {
        text[length < capacity ? length : capacity - 1] = '\0';
    }
    return length;
}

/* The name of a state with those flags, after a space if it is above another. */
static inline size_t t2_append_state(char *text, size_t capacity, size_t length, bool is_above,
                                     const char *name, unsigned flags) {
    const bool is_pending = (flags & T2_PENDING) != 0;
    length = t2_append(text, capacity, length, is_above ? " " : "");
    length = t2_append(text, capacity, length, is_pending ? "(" : "");
    length = t2_append(text, capacity, length, name);
    return t2_append(text, capacity, length, is_pending ? ")" : "");
}

/* ---- Batches ---- */

/* How many machines of a batch are taken at a time. */
#define T2_BLOCK 64U

/* From `count` bits that mark the idle machines, the last lowest, to the others, the first lowest.
 */
static inline uint64_t t2_due_bits(uint64_t idle, size_t count) {
#ifdef __OPTIMIZE_SIZE__
    uint64_t bits = 0;
    for (; count > 0; count--, idle >>= 1) {
        bits = bits << 1 | (~idle & 1);
    }
    return bits;
#else
    uint64_t bits = ~idle << (T2_BLOCK - count);
    bits = (bits >> 1 & 0x5555555555555555U) | (bits & 0x5555555555555555U) << 1;
    bits = (bits >> 2 & 0x3333333333333333U) | (bits & 0x3333333333333333U) << 2;
    bits = (bits >> 4 & 0x0F0F0F0F0F0F0F0FU) | (bits & 0x0F0F0F0F0F0F0F0FU) << 4;
    bits = (bits >> 8 & 0x00FF00FF00FF00FFU) | (bits & 0x00FF00FF00FF00FFU) << 8;
    bits = (bits >> 16 & 0x0000FFFF0000FFFFU) | (bits & 0x0000FFFF0000FFFFU) << 16;
    return bits >> 32 | bits << 32;
#endif
}

/* Has the next blocks fetched while this one's machines run. Any address will do. */
static inline void t2_look_ahead(uintptr_t machine, uintptr_t context) {
#ifdef __GNUC__
    __builtin_prefetch((const void *)(machine + 2048), 1); /* NOLINT(performance-no-int-to-ptr) */
    __builtin_prefetch((const void *)(context + 1024), 1); /* NOLINT(performance-no-int-to-ptr) */
#else
    (void)machine;
    (void)context;
#endif
}

/* The bits must not all be 0. */
static inline size_t t2_lowest_bit(uint64_t bits) {
#ifdef __GNUC__
    return (unsigned)__builtin_ctzll(bits);
#else
    size_t index = 0;
    for (unsigned width = 32; width > 0; width /= 2) {
        index += (bits >> index & (((uint64_t)1 << width) - 1)) == 0 ? width : 0;
    }
    return index;
#endif
}

/* ---- What compilers spell differently ---- */

/* On the definition of a public function: a hint for a game that includes the machine's source.
 * C++ and Microsoft's C would leave such a function out of the object. */
#if defined(__cplusplus) || defined(_MSC_VER) || !defined(__GNUC__) || defined(__OPTIMIZE_SIZE__)
#define T2_PUBLIC_INLINE
#elif defined(__clang__) /* which lets no `inline` one call a static function */
#define T2_PUBLIC_INLINE __attribute__((always_inline))
#else
#define T2_PUBLIC_INLINE inline
#endif

#if defined(__GNUC__) && __GNUC__ >= 8 && !defined(__OPTIMIZE_SIZE__)
#define T2_UNROLLED _Pragma("GCC unroll 4")
#else
#define T2_UNROLLED
#endif

#if defined(__GNUC__) || defined(__clang__)
#if defined(__OPTIMIZE__) && !defined(__OPTIMIZE_SIZE__)
#define T2_INLINE inline __attribute__((always_inline))
#else
#define T2_INLINE inline
#endif
#define T2_NOINLINE __attribute__((noinline))
#define T2_COLD __attribute__((noinline, cold))
#define T2_LIKELY(condition) __builtin_expect(!!(condition), 1)
#define T2_UNLIKELY(condition) __builtin_expect(!!(condition), 0)
#elif defined(_MSC_VER)
#define T2_INLINE __forceinline
#define T2_NOINLINE __declspec(noinline)
#define T2_COLD __declspec(noinline)
#define T2_LIKELY(condition) (condition)
#define T2_UNLIKELY(condition) (condition)
#else
#define T2_INLINE inline
#define T2_NOINLINE
#define T2_COLD
#define T2_LIKELY(condition) (condition)
#define T2_UNLIKELY(condition) (condition)
#endif

#endif
