/* A spec and the files that it imports, as one list of declarations. */
#ifndef T2GEN_SEMA_IMPORTS_H
#define T2GEN_SEMA_IMPORTS_H

#include "diag/input.h"
#include "syntax/ast.h"

typedef struct SpecFiles {
    VEC(const Source *) sources; /* the spec, then its imports */
    VEC(const AstDecl *) decls;  /* an import's declarations stand in its place */
    VEC(const AstFile *) trees;  /* one for each distinct file */
    const AstFile *spec;
    bool is_incomplete; /* an error has cost it a declaration or a file */
} SpecFiles;

/* The path of the file that an `import` names. */
const char *imported_path(Arena *arena, const AstDecl *import);

SpecFiles load_spec_files(Arena *arena, Diagnostics *diagnostics, const FileReader *reader,
                          const Source *spec);

#endif
