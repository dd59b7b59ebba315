/* Nearness is the edit distance with swaps of neighbours, ignoring case. */
#include "diag/suggest.h"

#include <ctype.h>
#include <string.h>

/* Longer names get no suggestion, which bounds the work for each candidate. */
enum { LONGEST_COMPARED = 64, MOST_EDITS = 3 };

static bool same_letter(char a, char b) {
    return tolower((unsigned char)a) == tolower((unsigned char)b);
}

static uint32_t smaller(uint32_t a, uint32_t b) {
    return a < b ? a : b;
}

/* Any result above `bound` stands for "too far". */
static uint32_t edit_distance(const char *a, uint32_t a_length, const char *b, uint32_t b_length,
                              uint32_t bound) {
    uint32_t rows[3][LONGEST_COMPARED + 1];
    for (uint32_t j = 0; j <= b_length; j++) {
        rows[0][j] = j;
    }
    for (uint32_t i = 1; i <= a_length; i++) {
        uint32_t *row = rows[i % 3];
        const uint32_t *above = rows[(i + 2) % 3];
        const uint32_t *two_above = rows[(i + 1) % 3];
        uint32_t least = row[0] = i;
        for (uint32_t j = 1; j <= b_length; j++) {
            uint32_t cost = smaller(above[j], row[j - 1]) + 1;
            cost = smaller(cost, above[j - 1] + !same_letter(a[i - 1], b[j - 1]));
            if (i > 1 && j > 1 && same_letter(a[i - 1], b[j - 2]) &&
                same_letter(a[i - 2], b[j - 1])) {
                cost = smaller(cost, two_above[j - 2] + 1);
            }
            row[j] = cost;
            least = smaller(least, cost);
        }
        if (least > bound) {
            return least;
        }
    }
    return rows[a_length % 3][b_length];
}

void suggestion_consider(Suggestion *suggestion, const char *candidate) {
    size_t typed_length = strlen(suggestion->typed);
    size_t length = strlen(candidate);
    if (typed_length > LONGEST_COMPARED || length > LONGEST_COMPARED ||
        strcmp(candidate, suggestion->typed) == 0 ||
        (suggestion->best && suggestion->distance == 0)) {
        return;
    }
    /* A third of the name may be wrong, so 'x' never suggests 'y'. */
    uint32_t bound =
        smaller((uint32_t)(typed_length > length ? typed_length : length) / 3, MOST_EDITS);
    if (suggestion->best) {
        bound = smaller(bound, suggestion->distance - 1);
    }
    uint32_t distance = edit_distance(suggestion->typed, (uint32_t)typed_length, candidate,
                                      (uint32_t)length, bound);
    if (distance <= bound) {
        suggestion->best = candidate;
        suggestion->distance = distance;
    }
}

bool diag_suggest(Diagnostic *message, Span span, const Suggestion *suggestion) {
    if (suggestion->best) {
        diag_fix(message, span, suggestion->best, "did you mean '%s'?", suggestion->best);
    }
    return suggestion->best != NULL;
}
