/* A *word* is a text or an enum member. A save holds it by its spelling, which an edit can take
 * away. This finds those that a variable can hold, whatever the conditions and the order. */
#ifndef T2GEN_DIFF_WORDS_H
#define T2GEN_DIFF_WORDS_H

#include "ir/ir.h"

typedef struct Word {
    uint32_t value;
    Span span; /* a member's declaration, or a statement that has the text */
} Word;

typedef VEC(Word) Words;

typedef struct WordFlows WordFlows;

WordFlows *word_flows_new(Arena *arena, const IrMachine *machine);

bool holds_words(const IrType *type);
/* Each once. */
Words words_of(Arena *arena, WordFlows *flows, const IrVar *var);

#endif
