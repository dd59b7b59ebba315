/* Floats that give the same bits under every compiler. */
#ifndef T2_PART_FLOATS_H
#define T2_PART_FLOATS_H

#include "t2fsm.h"

/* Whether the compiler says that it may rewrite float operations, or take NaN for a number. */
#if defined(__FAST_MATH__) || defined(_M_FP_FAST) || defined(__RECIPROCAL_MATH__) ||               \
    defined(__ASSOCIATIVE_MATH__) || defined(__NO_SIGNED_ZEROS__) ||                               \
    (defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__)
#define T2_FAST_MATH 1
#else
#define T2_FAST_MATH 0
#endif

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

T2_END_EXACT

#endif
