/* Fields: what a member of the game's context can hold, and how it is assigned. */
#ifndef T2_PART_FIELDS_H
#define T2_PART_FIELDS_H

#include "t2fsm.h"

/* clang-format off */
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
