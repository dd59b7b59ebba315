/* t2fsm.h: the runtime of t2gen. C99 and C++, with no heap, no globals and no dependency. */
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
    T2_BAD_SAVE    /* the bytes are no save of this machine, which is untouched */
} t2_status;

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

/* A trip through memory rounds to 32 bits and keeps the compiler from fusing two operations. */
static inline float t2_round(float value) {
    volatile float stored = value;
    return stored;
}

static inline float t2_fadd(float a, float b) {
    return t2_round(a + b);
}

static inline float t2_fsub(float a, float b) {
    return t2_round(a - b);
}

static inline float t2_fmul(float a, float b) {
    return t2_round(a * b);
}

static inline float t2_fdiv(float a, float b) {
    return t2_round(a / b);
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

/* ---- Time ---- */

/* A negative or NaN dt counts as 0, and infinity as FLT_MAX. */
static inline float t2_clean_dt(float dt) {
    return dt > 0 ? t2_fmin(dt, FLT_MAX) : 0.0F;
}

/* Whether a wait in seconds goes on. The margin makes one second at 60 Hz exactly 60 ticks. */
static inline bool t2_time_is_left(double left) {
    return left > 0.0001;
}

/* By how much a wait that ended with `left` seconds ran over. */
static inline double t2_overshoot(double left, float dt) {
    if (left < -(double)dt) {
        return (double)dt;
    }
    return left < 0 ? -left : 0.0;
}

#endif
