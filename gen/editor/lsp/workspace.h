/* The files that the server knows: those that are open, what they import, and the specs of the
 * client's folders. A file is judged through its *roots*: itself if it names a machine, or else the
 * machines that import it, or itself if there is none. */
#ifndef T2GEN_EDITOR_LSP_WORKSPACE_H
#define T2GEN_EDITOR_LSP_WORKSPACE_H

#include "editor/lsp/json.h"
#include "editor/lsp/server.h"

typedef enum Encoding { ENCODING_UTF16, ENCODING_UTF8, ENCODING_UTF32, ENCODING_COUNT } Encoding;

/* What the client has said that it understands. */
typedef struct Client {
    Encoding encoding;
    bool shows_related, shows_markdown, nests_symbols, takes_versioned_edits, takes_code_actions;
    bool takes_label_offsets, watches_files;
} Client;

typedef enum CheckProgress { CHECK_NEEDLESS, CHECK_DUE, CHECK_DONE } CheckProgress;

typedef struct File {
    const char *path; /* plain */
    Arena arena;      /* for all up to `imports`; it is renewed with the text */
    const char *uri;  /* as the client spells it; NULL unless it is open */
    const char *text;
    size_t length;
    json_int_t version;
    bool is_surveyed, is_machine, has_start;
    VEC(const char *) imports;

    uint64_t changed_at, visited_at; /* by Workspace.clock */
    bool has_looked_around;          /* for machines that import it */

    json_t *judgement; /* of a root: see judge.h */
    uint64_t judged_at;
    CheckProgress check;
    json_t *published; /* the last notification about it, or NULL */
    json_t *renames;   /* those for which `was` is on offer, or NULL: see was.h */
} File;

typedef VEC(File *) Files;

typedef struct Workspace {
    Arena *arena;
    const LspHost *host;
    Client client;
    FileReader reader; /* an open file's text, or else the host's */
    Map paths;
    Files files; /* by the number of their path */
    json_t *folders;
    bool has_listed_folders;
    uint64_t clock;
} Workspace;

void workspace_init(Workspace *workspace, Arena *arena, const LspHost *host);
void workspace_free(Workspace *workspace);

/* NULL if it is not known. */
File *workspace_find(const Workspace *workspace, Arena *arena, const char *path);
File *workspace_add(Workspace *workspace, Arena *arena, const char *path);
const char *workspace_uri(const Workspace *workspace, Arena *arena, const char *path);

/* Both texts are copied, and may be the file's own. With no `uri`, the disk has its text. */
void workspace_set_text(Workspace *workspace, File *file, const char *uri, const char *text,
                        size_t length);

/* Any file that is not open may have changed. New ones are looked for only near the open ones, as
 * the client's folders may be large. */
void workspace_forget_disk(Workspace *workspace);

/* The root and all that it imports. */
Files workspace_read_by(Workspace *workspace, Arena *arena, File *root);
/* Never empty. Open ones come first. */
Files workspace_roots_of(Workspace *workspace, Arena *arena, File *file);
bool files_have(Files files, const File *file);

#endif
