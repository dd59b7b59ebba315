/* Time in seconds, for a wait or an `after`. */
#ifndef T2_PART_SECONDS_H
#define T2_PART_SECONDS_H

#include "parts/floats.h"

T2_BEGIN_EXACT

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

#endif
