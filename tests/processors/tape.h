/* A tape: all that passed between a game and the simulator, for compiled C to go through again on
 * another processor. It knows the C interface and nothing of the language.
 *
 * A number is four bytes, the lowest first, and a text ends in a 0. A value is its TapeType and
 * then a number or a text. A list is a count and that many values. A context is the list of the
 * machine's externals: the game sets them as it calls or answers, and else they are compared. */
#ifndef T2GEN_TESTS_PROCESSORS_TAPE_H
#define T2GEN_TESTS_PROCESSORS_TAPE_H

typedef enum TapeType { TAPE_INT, TAPE_BOOL, TAPE_FLOAT, TAPE_TEXT } TapeType;

/* One byte, which the named parts follow. */
typedef enum TapeStep {
    /* What the game does: */
    TAPE_CALL,   /* context, GlueCall, list */
    TAPE_AGAIN,  /* count: the outer call before it, with all that followed from it, comes again */
    TAPE_LOAD,   /* context, size, bytes */
    TAPE_ANSWER, /* context, value; it ends an action too */
    /* What the machine must do: */
    TAPE_FUNCTION, /* context, index, list */
    TAPE_RETURN,   /* context, status */
    TAPE_STACK,    /* size, bytes */
    TAPE_SAVE,     /* size, bytes */
    TAPE_END
} TapeStep;

#endif
