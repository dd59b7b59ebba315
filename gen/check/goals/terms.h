/* The values within one call: constants, unknowns in a range, and operations on those.
 *
 * An unknown is the player's if it is input, and else fate's. When a test depends on one, its owner
 * chooses a part of its range: for `row < 3`, either up to 2 or from 3. Where no few parts settle
 * the test, as for `roll % 6 == 0`, the player picks one of some samples, or else hands the unknown
 * over to fate. So the player never narrows a value on which an earlier choice of fate's rests. */
#ifndef T2GEN_CHECK_GOALS_TERMS_H
#define T2GEN_CHECK_GOALS_TERMS_H

#include "check/goals/choices.h"

/* An index in Terms.all. The first is the zero of every type. */
typedef uint32_t TermId;

enum {
    FEW_VALUES = 64,    /* so many are tried one by one */
    MOST_TERM_SIZE = 40 /* a larger term is forgotten, but for its range */
};

typedef enum TermKind {
    TERM_CONSTANT,
    TERM_UNKNOWN,
    TERM_BITS, /* (the `unread` bits that `subject` began with, shifted) | value */
    TERM_OPERATION
} TermKind;

typedef struct Term {
    TermKind kind;
    const IrType *type;
    ValueRange range; /* of an operation: only what fate has chosen about it */
    IrValue value;
    uint32_t subject;
    bool is_players;
    uint32_t unread;
    int32_t shift; /* to the left */
    IrExprOp op;
    const IrExpr *expr; /* where `op` needs more than its operands */
    TermId operands[2];
    uint32_t size;
} Term;

typedef struct Terms {
    Arena *arena;
    Focus *focus;
    Choices *choices;
    int64_t *work;
    VEC(Term) all;
    uint8_t *flags; /* as the call began: 0 until it is read, and then its value plus one */
    uint32_t sampled_count;
} Terms;

TermId term_constant(Terms *terms, const IrType *type, IrValue value);
/* The player's if it has no subject. */
TermId term_unknown(Terms *terms, const IrType *type, ValueRange range, uint32_t subject);
TermId term_add(Terms *terms, Term term);

ValueRange term_range(Terms *terms, TermId id);
/* Whether it is known to have just one value. */
bool term_is_known(Terms *terms, TermId id, IrValue *value);
/* How many ranks the range holds, with NaN as one. */
uint64_t range_size(ValueRange range);

typedef struct Unknowns {
    TermId ids[MOST_TERM_SIZE];
    uint32_t count;
} Unknowns;

/* Those in the term whose range can still be split. */
Unknowns term_unknowns(const Terms *terms, TermId id);
/* From here on, fate decides about all input in the term. */
void term_hand_over(Terms *terms, TermId id);

#endif
