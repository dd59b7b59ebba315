/* A file as one of its roots sees it. */
#ifndef T2GEN_EDITOR_LSP_CURSOR_H
#define T2GEN_EDITOR_LSP_CURSOR_H

#include "editor/lsp/index.h"
#include "editor/lsp/workspace.h"

typedef struct Cursor {
    File *root;
    const Index *index;
    Span place; /* empty; it has no source if the file is no text */
} Cursor;

/* In the first root that can read the file. With no position it stands at the file's start. */
Cursor cursor_at(Workspace *workspace, Arena *arena, File *file, const json_t *position);

/* A place in some file, in whichever index. */
typedef struct Site {
    File *file;
    Span span;
    bool declares;
} Site;

typedef struct Sites {
    VEC(Site) list; /* by file, and in its order */
    Files roots;    /* that have any of them */
    bool is_whole;  /* as Index.is_whole, of all those */
} Sites;

/* Every mention of the name, through all the machines that share a file with one. */
Sites find_sites(Workspace *workspace, Arena *arena, Cursor cursor, const Declared *declared);

#endif
