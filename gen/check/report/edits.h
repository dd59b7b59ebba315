/* Edits to a spec's text that keep to its layout, for diag_fix. */
#ifndef T2GEN_CHECK_REPORT_EDITS_H
#define T2GEN_CHECK_REPORT_EDITS_H

#include "ir/ir.h"

typedef struct FixEdit {
    Span span;
    const char *replacement;
} FixEdit;

/* Puts a statement or a declaration before the one at `next`. With `rewritten`, that text takes
 * the place of `next` too. */
FixEdit edit_insert_before(Arena *arena, Span next, const char *text, const char *rewritten);
/* Puts a statement after the brace, or the statement, that ends at the end of `previous`. */
FixEdit edit_insert_after(Arena *arena, Span previous, const char *text);
/* Puts a statement at the end of a loop's body, which runs from `head` to the end of `last`. */
FixEdit edit_end_loop_with(Arena *arena, Span head, Span last, const char *text);

/* The push, with `goto` as its first word. */
const char *push_as_goto(Arena *arena, const IrInstr *push);

#endif
