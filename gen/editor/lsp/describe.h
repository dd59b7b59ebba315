/* A declared name in words, for hovers, lists and outlines. */
#ifndef T2GEN_EDITOR_LSP_DESCRIBE_H
#define T2GEN_EDITOR_LSP_DESCRIBE_H

#include "editor/lsp/index.h"

typedef struct KindInfo {
    const char *word;    /* that declares it, with a space; or "" */
    int symbol_kind;     /* the protocol's SymbolKind */
    int completion_kind; /* and its CompletionItemKind */
} KindInfo;

extern const KindInfo name_kinds[NAME_KIND_COUNT];

/* On one line and with no body: "state int Menu(int rows) with Closable". */
const char *declaration_text(Arena *arena, const Declared *declared);
/* "int rows". */
const char *parameter_text(Arena *arena, const AstVariable *parameter);
/* The comment at the end of its line, or else the one above it, without its marks; or "". */
const char *comment_of(Arena *arena, const Declared *declared);
/* With one space for each run of white space, and cut short if it is long. */
const char *one_line(Arena *arena, Span span);

#endif
