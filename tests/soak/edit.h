/* Edits of a generated spec or script, made on its text. The result need not be valid: whoever asks
 * compiles it to see. */
#ifndef T2GEN_TESTS_SOAK_EDIT_H
#define T2GEN_TESTS_SOAK_EDIT_H

#include "soak/random.h"

typedef VEC(const char *) Texts;

/* Without their line ends. */
Texts split_lines(Arena *arena, const char *text);
/* The lines from `begin` up to `end`, which may be past the last. */
const char *join_lines(Arena *arena, Texts lines, uint32_t begin, uint32_t end);

/* Every shorter spec that one edit of line `at` or of its block gives, the boldest first. */
Texts simpler_specs(Arena *arena, Texts lines, uint32_t at);

/* One edit of the kinds that an author makes between two versions of a game. */
const char *randomly_edited(Arena *arena, Random *random, const char *spec);

#endif
