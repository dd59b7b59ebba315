/* t2fsm.h: the runtime of t2gen. C99 and C++, with no heap, no globals and no dependency.
 *
 * A game uses the statuses, the trace record and, for states written by hand, the stack. The rest
 * serves generated code. */
#ifndef T2FSM_H
#define T2FSM_H

#include <float.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Changes when code that an earlier t2gen generated would not work with this file. */
#define T2FSM_VERSION 1
/* Grows when this file gains something that newly generated code needs. */
#define T2FSM_REVISION 2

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

static inline void t2_stack_init(t2_stack *stack, t2_state *storage, size_t capacity,
                                 size_t max_steps) {
    t2_stack empty = {storage, capacity, 0, max_steps, T2_OK, false};
    *stack = empty;
}

/* Copies `size` bytes of data. A full stack, or more than T2_DATA_SIZE bytes, is T2_OVERFLOW. */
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

/* One frame: pops and runs states until one yields or none is left. */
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

/* A narrow member as an int. After a mere cast, a compiler would still warn of its type's limits.
 */
static inline int32_t t2_widen(int32_t a) {
    return a;
}

/* These keep the low bits, with no conversion that is implementation-defined. */
static inline int8_t t2_to_int8(int32_t a) {
    return (int8_t)(((a & 0xFF) ^ 0x80) - 0x80);
}

static inline int16_t t2_to_int16(int32_t a) {
    return (int16_t)(((a & 0xFFFF) ^ 0x8000) - 0x8000);
}

/* Whether the compiler may keep a float or a double wider than its type, as the x87 does. */
#if (defined(FLT_EVAL_METHOD) &&                                                                   \
     (FLT_EVAL_METHOD < 0 || FLT_EVAL_METHOD == 1 || FLT_EVAL_METHOD == 2)) ||                     \
    (defined(__i386__) && !defined(__SSE2_MATH__))
#define T2_EXCESS_PRECISION 1
#else
#define T2_EXCESS_PRECISION 0
#endif

/* clang announces few of the flags that change floats, but between these two it rewrites no
 * operation. On a processor for which it lacks the pragma, they do nothing. */
/* clang-format off */
#if defined(__clang__) && __clang_major__ >= 11
#define T2_CLANG_PRAGMA(words)                                                                     \
    _Pragma("clang diagnostic push") _Pragma("clang diagnostic ignored \"-Wignored-pragmas\"")     \
    _Pragma("clang diagnostic ignored \"-Wunknown-pragmas\"") _Pragma(words)                       \
    _Pragma("clang diagnostic pop")
#define T2_BEGIN_EXACT T2_CLANG_PRAGMA("float_control(precise, on, push)")
#define T2_END_EXACT T2_CLANG_PRAGMA("float_control(pop)")
#else
#define T2_BEGIN_EXACT
#define T2_END_EXACT
#endif
/* clang-format on */

T2_BEGIN_EXACT

/* Rounds to 32 bits, and hides the value's origin so that the compiler cannot fuse two operations.
 * Where floats have registers of their own width, that takes no instruction. */
static inline float t2_round(float value) {
#if defined(__GNUC__) && defined(__SSE_MATH__) && !T2_EXCESS_PRECISION
    __asm__("" : "+x"(value));
    return value;
#elif defined(__GNUC__) && defined(__aarch64__)
    __asm__("" : "+w"(value));
    return value;
#else
    volatile float stored = value;
    return stored;
#endif
}

/* For a float from the game, which may still have the excess precision that it was computed in. */
static inline float t2_narrow(float value) {
    return T2_EXCESS_PRECISION ? t2_round(value) : value;
}

/* The operands are rounded too: one may be a product in the game's own inlined code. */
static inline float t2_fadd(float a, float b) {
    return t2_round(t2_round(a) + t2_round(b));
}

static inline float t2_fsub(float a, float b) {
    return t2_round(t2_round(a) - t2_round(b));
}

static inline float t2_fmul(float a, float b) {
    return t2_round(a * b);
}

/* A divisor that the compiler knows could become a product with its reciprocal. */
static inline float t2_fdiv(float a, float b) {
    return t2_round(a / t2_round(b));
}

static inline float t2_fabs(float a) {
    return a < 0 ? -a : a;
}

static inline float t2_fmin(float a, float b) {
    return a < b ? a : b;
}

static inline float t2_fmax(float a, float b) {
    return a > b ? a : b;
}

static inline float t2_to_float(int32_t a) {
    return t2_round((float)a);
}

/* Truncates and saturates. NaN fails every comparison, and so gives 0. */
static inline int32_t t2_to_int(float a) {
    if (a > -2147483648.0F && a < 2147483648.0F) {
        return (int32_t)a;
    }
    return a > 0 ? INT32_MAX : a < 0 ? INT32_MIN : 0;
}

/* For the infinities and NaN, which have no literal. */
static inline float t2_float_from_bits(uint32_t bits) {
    float value;
    t2_copy(&value, &bits, sizeof value);
    return value;
}

/* An enum value from the game: out of range, it becomes the first member. */
static inline int32_t t2_member(int64_t value, int32_t count) {
    return value >= 0 && value < count ? (int32_t)value : 0;
}

/* ---- Time ---- */

/* A negative or NaN dt counts as 0, and infinity as FLT_MAX. */
static inline float t2_clean_dt(float dt) {
    dt = t2_narrow(dt);
    return dt > 0 ? t2_fmin(dt, FLT_MAX) : 0.0F;
}

/* a - b, rounded once. The x87 rounds to a long double first. That matters only if it lands half
 * way between two doubles, and then what it lost (Knuth's two-sum) tells which is nearer. */
static inline double t2_seconds_less(double a, double b) {
#if T2_EXCESS_PRECISION
    volatile long double wide = (long double)a - (long double)b;
    volatile long double taken = (long double)a - wide;
    volatile long double kept = wide + taken;
    volatile double nearest = (double)wide;
    const long double lost = ((long double)a - kept) + (taken - (long double)b);
    const long double rest = wide - (long double)nearest;
    volatile double other = (double)(wide + rest);
    const bool is_tie = (long double)other - wide == rest;
    return is_tie && lost * rest > 0 ? other : nearest;
#else
    return a - b;
#endif
}

static inline void t2_count_seconds(double *left, float dt) {
    *left = t2_seconds_less(*left, (double)dt);
}

/* Whether a wait in seconds goes on. The margin makes one second at 60 Hz exactly 60 ticks. */
static inline bool t2_time_is_left(double left) {
    return left > (double)0.0001L; /* a double, whatever the compiler makes of 0.0001 */
}

/* By how much a wait that ended with `left` seconds ran over. */
static inline double t2_overshoot(double left, float dt) {
    if (left < -(double)dt) {
        return (double)dt;
    }
    return left < 0 ? -left : 0.0;
}

/* An `after` in ticks holds one more than the ticks that it has left: 1 is due, and 0 has fired. */
static inline uint32_t t2_arm_ticks(int32_t ticks) {
    return (uint32_t)t2_max(ticks, 1) + 1;
}

static inline void t2_count_tick(uint32_t *timer) {
    *timer -= *timer > 1 ? 1U : 0U;
}

static inline bool t2_fire_ticks(uint32_t *timer) {
    if (*timer != 1) {
        return false;
    }
    *timer = 0;
    return true;
}

/* An `after` in seconds holds the time that it has left, or this, which no dt wears down. */
#if DBL_MAX_EXP > FLT_MAX_EXP
#define T2_FIRED DBL_MAX
#else /* a double is a float, as on an AVR, and only infinity outlasts the largest dt */
#define T2_FIRED ((double)t2_float_from_bits(0x7F800000U))
#endif

static inline bool t2_fire_seconds(double *timer) {
    if (t2_time_is_left(*timer)) {
        return false;
    }
    *timer = T2_FIRED;
    return true;
}

T2_END_EXACT

/* ---- The workings of a generated machine ---- */

/* One enum, as C++ will not combine the members of two. */
enum {
    /* A machine's mode, in one byte. */
    T2_MODE_STOPPED = 0,
    T2_MODE_OVERFLOW = 1,
    T2_MODE_RUNAWAY = 2,
    T2_MODE_ASSERTION = 3,
    T2_MODE_BUSY = 4,  /* within a call; it may add T2_HAS_QUEUED and T2_STOP_ASKED */
    T2_MODE_WAITS = 8, /* between calls; it may add T2_SECONDS and T2_TICKED */
    T2_MODE_COUNT = 12,

    T2_HAS_QUEUED = 1, /* an event or a restart */
    T2_STOP_ASKED = 2,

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

/* Among branches, `soonest` is the fewest ticks that will pass with no work for one. It is
 * INT32_MAX if no tick has any, and this if none runs. */
#define T2_NONE_RUNS 0xFFFFFFFFU

static inline uint32_t t2_sooner(uint32_t soonest, unsigned mode, const int32_t *ticks) {
    const uint32_t idle = mode == T2_MODE_WAITS ? ((uint32_t)*ticks - 1) & INT32_MAX : 0;
    return idle < soonest ? idle : soonest;
}

/* The holder's wait. */
static inline int32_t t2_ticks_until(uint32_t soonest) {
    return (int32_t)((soonest + 1) & INT32_MAX);
}

/* How many machines of a batch are taken at a time. */
#define T2_BLOCK 64U

/* From `count` bits that mark the idle machines, the last lowest, to the others, the first lowest.
 */
static inline uint64_t t2_due_bits(uint64_t idle, size_t count) {
    uint64_t bits = ~idle << (T2_BLOCK - count);
    bits = (bits >> 1 & 0x5555555555555555U) | (bits & 0x5555555555555555U) << 1;
    bits = (bits >> 2 & 0x3333333333333333U) | (bits & 0x3333333333333333U) << 2;
    bits = (bits >> 4 & 0x0F0F0F0F0F0F0F0FU) | (bits & 0x0F0F0F0F0F0F0F0FU) << 4;
    bits = (bits >> 8 & 0x00FF00FF00FF00FFU) | (bits & 0x00FF00FF00FF00FFU) << 8;
    bits = (bits >> 16 & 0x0000FFFF0000FFFFU) | (bits & 0x0000FFFF0000FFFFU) << 16;
    return bits >> 32 | bits << 32;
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

/* A call's queue lives on the C stack, where an action that calls back must be able to find it. So
 * while game code runs, the machine lends its first bytes to a pointer to the call. */
typedef struct t2_loan {
    unsigned char bytes[sizeof(void *)];
} t2_loan;

static inline t2_loan t2_lend(void *machine, void *call) {
    t2_loan loan;
    t2_copy(loan.bytes, machine, sizeof call);
    t2_copy(machine, &call, sizeof call);
    return loan;
}

static inline void t2_reclaim(void *machine, t2_loan loan) {
    t2_copy(machine, loan.bytes, sizeof loan.bytes);
}

static inline void *t2_borrower(const void *machine) {
    void *call;
    t2_copy(&call, machine, sizeof call);
    return call;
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

/* ---- What compilers spell differently ---- */

/* Whether the compiler says that it may rewrite float operations, or take NaN for a number. */
#if defined(__FAST_MATH__) || defined(_M_FP_FAST) || defined(__RECIPROCAL_MATH__) ||               \
    defined(__ASSOCIATIVE_MATH__) || defined(__NO_SIGNED_ZEROS__) ||                               \
    (defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__)
#define T2_FAST_MATH 1
#else
#define T2_FAST_MATH 0
#endif

/* On the definition of a public function: a hint for a game that includes the machine's source.
 * C++ and Microsoft's C would leave such a function out of the object. */
#if defined(__cplusplus) || defined(_MSC_VER) || !defined(__GNUC__)
#define T2_PUBLIC_INLINE
#else
#define T2_PUBLIC_INLINE inline
#endif

#if defined(__GNUC__) && __GNUC__ >= 8 && !defined(__OPTIMIZE_SIZE__)
#define T2_UNROLLED _Pragma("GCC unroll 4")
#else
#define T2_UNROLLED
#endif

/* Between T2_BEGIN_GENERATED and T2_END_GENERATED the C compiler keeps quiet about what is unused
 * or always true: that is either the spec's doing, which t2gen judges, or a common signature's. */
/* clang-format off */
#if defined(__GNUC__) || defined(__clang__)
#ifdef __OPTIMIZE__
#define T2_INLINE inline __attribute__((always_inline))
#else
#define T2_INLINE inline
#endif
#define T2_NOINLINE __attribute__((noinline))
#define T2_COLD __attribute__((noinline, cold))
#define T2_LIKELY(condition) __builtin_expect(!!(condition), 1)
#define T2_UNLIKELY(condition) __builtin_expect(!!(condition), 0)
#define T2_QUIET(warning) _Pragma(T2_QUOTE(GCC diagnostic ignored warning))
#define T2_QUOTE(words) #words
#ifdef __clang__
#define T2_QUIET_OWN                                                                               \
    T2_QUIET("-Wunknown-warning-option") T2_QUIET("-Wself-assign") T2_QUIET("-Wloop-analysis")     \
    T2_QUIET("-Wbool-operation") T2_QUIET("-Wstatic-in-inline")
#else
/* gcc cannot know that a level is within the stack, and warns of paths that no run takes. */
#define T2_QUIET_OWN                                                                               \
    T2_QUIET("-Wpragmas") T2_QUIET("-Wbool-compare") T2_QUIET("-Warray-bounds")                    \
    T2_QUIET("-Wstringop-overflow")
#endif
#define T2_BEGIN_GENERATED                                                                         \
    _Pragma("GCC diagnostic push") T2_QUIET_OWN T2_QUIET("-Wunused-parameter")                     \
    T2_QUIET("-Wunused-variable") T2_QUIET("-Wunused-but-set-variable")                            \
    T2_QUIET("-Wunused-but-set-parameter") T2_QUIET("-Wunused-const-variable")                     \
    T2_QUIET("-Wunused-function") T2_QUIET("-Wtautological-compare") T2_QUIET("-Wtype-limits")     \
    T2_QUIET("-Winfinite-recursion") T2_BEGIN_EXACT
#define T2_END_GENERATED T2_END_EXACT _Pragma("GCC diagnostic pop")
#elif defined(_MSC_VER)
#define T2_INLINE __forceinline
#define T2_NOINLINE __declspec(noinline)
#define T2_COLD __declspec(noinline)
#define T2_LIKELY(condition) (condition)
#define T2_UNLIKELY(condition) (condition)
#define T2_BEGIN_GENERATED                                                                         \
    __pragma(warning(push)) __pragma(warning(disable : 4100 4101 4127 4189 4505 4702))
#define T2_END_GENERATED __pragma(warning(pop))
#else
#define T2_INLINE inline
#define T2_NOINLINE
#define T2_COLD
#define T2_LIKELY(condition) (condition)
#define T2_UNLIKELY(condition) (condition)
#define T2_BEGIN_GENERATED
#define T2_END_GENERATED
#endif

/* T2_IS tells whether a member has a type, or is 0 where the compiler cannot say. T2_SET_INT and
 * T2_SET_BOOL assign a member, which may be an enum: C++ converts to one only when it is told. */
/* NOLINTBEGIN(bugprone-macro-parentheses): a type cannot stand in parentheses. */
#if defined(__cplusplus)
extern "C++" {
template <typename t2_type> struct t2_probe {
    static char (&t2_test(t2_type))[2];
    template <typename t2_other> static char t2_test(t2_other);
};
template <bool, typename t2_to, typename t2_from> struct t2_cast_if { typedef t2_to t2_type; };
template <typename t2_to, typename t2_from> struct t2_cast_if<false, t2_to, t2_from> {
    typedef t2_from t2_type;
};
/* A class is left to its own assignment, and a bool to the bit-field that it may go to. */
template <typename t2_to> struct t2_casts {
    typedef typename t2_cast_if<!__is_class(t2_to), t2_to, int32_t>::t2_type t2_int;
    typedef typename t2_cast_if<__is_enum(t2_to), t2_to, bool>::t2_type t2_bool;
    static t2_int t2_from_int(int32_t value) { return (t2_int)value; }
    static t2_bool t2_from_bool(bool value) { return (t2_bool)value; }
};
template <typename t2_to> struct t2_casts<t2_to &> : t2_casts<t2_to> {};
template <typename t2_to> struct t2_casts<volatile t2_to> : t2_casts<t2_to> {};
}
#ifdef __GNUC__
#define T2_CASTS(member) t2_casts<__decltype(member)>
#else
#define T2_CASTS(member) t2_casts<decltype(member)>
#endif
#define T2_IS(member, Type) (sizeof(t2_probe<Type>::t2_test(member)) == 2)
#define T2_AS(member, value) T2_CASTS(member)::t2_from_int(value)
#define T2_SET_BOOL(member, value) member = T2_CASTS(member)::t2_from_bool(value)
#elif defined(__GNUC__)
#define T2_IS(member, Type) (__extension__ _Generic((member), Type: 1, default: 0))
#define T2_AS(member, value) ((__typeof__(((void)0, member)))(value))
#elif defined(__STDC_VERSION__) && __STDC_VERSION__ >= 201112L
#define T2_IS(member, Type) _Generic((member), Type: 1, default: 0)
#define T2_AS(member, value) (value)
#else
#define T2_IS(member, Type) 0
#define T2_AS(member, value) (value)
#endif
#define T2_SET_INT(member, value) member = T2_AS(member, value)
#ifndef __cplusplus
#define T2_SET_BOOL(member, value) member = (value)
#endif

/* C takes an enum with no negative member for unsigned, but never for another enum. */
#if defined(__GNUC__) && !defined(__cplusplus)
enum t2_unsigned { T2_UNSIGNED_WIDTH = __INT_MAX__ };
#define T2_IS_UNSIGNED(member) (T2_IS(member, unsigned) && T2_IS(member, enum t2_unsigned))
#else
#define T2_IS_UNSIGNED(member) T2_IS(member, unsigned)
#endif
/* NOLINTEND(bugprone-macro-parentheses) */
/* clang-format on */

/* Whether a member of the context holds every value of a field's type. A product with a long long
 * is narrower than one only if it is a float. It does not compile for a pointer, nor does the
 * comparison for a complex number. */
#define T2_IS_FLOAT(member) (sizeof((member)*1LL) < sizeof(long long))
#define T2_HOLDS_FLOAT(member)                                                                     \
    (sizeof(member) >= sizeof(float) &&                                                            \
     (T2_IS_FLOAT(member) || sizeof((member)*1.0F) > sizeof(float)))
#define T2_HOLDS_INT(member)                                                                       \
    (sizeof(member) >= sizeof(int32_t) && sizeof((member)*1LL < 0) > 0 && !T2_IS_FLOAT(member) &&  \
     !T2_IS_UNSIGNED(member) && !T2_IS(member, unsigned long) &&                                   \
     !T2_IS(member, unsigned long long))
/* Where the compiler cannot name a member's type, the size must do. */
#define T2_IS_EXACTLY(member, Type)                                                                \
    (sizeof(member) == sizeof(Type) && (T2_IS(member, Type) || !T2_IS(0, int)))
#define T2_HOLDS_ENUM(member, count)                                                               \
    ((count) <= (T2_IS(member, bool)            ? 2L                                               \
                 : T2_IS(member, unsigned char) ? 256L                                             \
                 : sizeof(member) == 1          ? 128L                                             \
                 : sizeof(member) == 2          ? 32768L                                           \
                                                : (long)(count)))

#endif
