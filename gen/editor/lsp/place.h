/* What fits at a cursor. It is told from the tokens before the cursor alone, since the statement
 * there is seldom finished:
 *
 *     on hit when (hp > 0) push Hurt(2), |       a state
 *     wait delay * 2 |                           'seconds' or 'ticks' */
#ifndef T2GEN_EDITOR_LSP_PLACE_H
#define T2GEN_EDITOR_LSP_PLACE_H

#include "editor/lsp/index.h"

typedef struct Fit {
    uint32_t kinds;    /* of names */
    const char *words; /* with a space after each; or NULL */
    const char *more_words;
    const char *path;  /* after a dot: the names before it, and that dot */
    bool needs_result; /* a function must have one */
    bool is_narrow;    /* few things fit, so a list is welcome before a letter is typed */
} Fit;

/* `owner` is the state, trait or function that the cursor may be in. A word that the cursor is in
 * or ends counts as not yet typed. */
Fit fit_at(Arena *arena, Span cursor, const Declared *owner);

typedef struct OpenCall {
    const char *name; /* NULL if the cursor is in no list of arguments */
    uint32_t kinds;   /* that the name may have there */
    uint32_t argument;
} OpenCall;

OpenCall open_call_at(Arena *arena, Span cursor);

#endif
