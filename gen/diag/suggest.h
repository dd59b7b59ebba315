/* The nearest name to a misspelt one.
 *
 *     Suggestion nearest = {.typed = name};
 *     for (...) suggestion_consider(&nearest, candidate);
 *     diag_suggest(error, span, &nearest);
 */
#ifndef T2GEN_DIAG_SUGGEST_H
#define T2GEN_DIAG_SUGGEST_H

#include "diag/diagnostics.h"

typedef struct Suggestion {
    const char *typed;
    const char *best; /* NULL while no candidate is near enough; the first wins a tie */
    uint32_t distance;
} Suggestion;

void suggestion_consider(Suggestion *suggestion, const char *candidate);

/* Attaches "did you mean 'best'?" as a fix of `span`. Returns false if there is no `best`. */
bool diag_suggest(Diagnostic *message, Span span, const Suggestion *suggestion);

#endif
