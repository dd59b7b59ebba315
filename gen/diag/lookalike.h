/* Characters that a word processor or an input method puts in place of ASCII. */
#ifndef T2GEN_DIAG_LOOKALIKE_H
#define T2GEN_DIAG_LOOKALIKE_H

#include <stdint.h>

typedef struct Lookalike {
    const char *name; /* "a curly quote"; NULL if the character is like nothing in ASCII */
    char meant[3];    /* what to type instead; empty for one that is invisible */
} Lookalike;

Lookalike find_lookalike(uint32_t code);

#endif
