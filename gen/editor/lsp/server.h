/* The language server, as a library: bytes of the protocol in, bytes out. Its host does all that
 * touches the system.
 *
 *     lsp_receive(server, bytes, size);     whatever has arrived
 *     lsp_work(server);                     replies, then publishes errors, then starts a check
 *     lsp_finish_check(server, result);     publishes the findings
 *
 * The front end runs in the server. The check may take seconds, so the host runs it elsewhere and
 * stops it when the text changes.
 *
 *     wire, json, uri, positions      the protocol's forms
 *     workspace                       the files, and which machines read each
 *     judge, publish                  messages with their fixes, and who is told of them
 *     index, cursor, describe         the names: where they are, and what to say of them
 *     place, standing                 what fits at a cursor; where a state can stand
 *     request                         one function a request */
#ifndef T2GEN_EDITOR_LSP_SERVER_H
#define T2GEN_EDITOR_LSP_SERVER_H

#include "diag/input.h"

typedef VEC(const char *) SpecPaths;

typedef struct LspHost {
    void *self;
    const FileReader *reader;
    WarningOptions warnings;
    void (*send)(void *self, const char *bytes, size_t size);
    /* The .fsm files in a folder, and in up to `depth` levels of folders below it. */
    SpecPaths (*list_specs)(void *self, Arena *arena, const char *folder, uint32_t depth);
    /* Has lsp_run_check work on the job, of which it must take a copy. There is one at a time. */
    bool (*start_check)(void *self, const char *job);
    /* No result may follow. */
    void (*stop_check)(void *self);
} LspHost;

typedef enum LspStatus {
    LSP_SERVING,
    LSP_EXITED,   /* after `shutdown` */
    LSP_ABANDONED /* without it */
} LspStatus;

typedef struct LspServer LspServer;

/* The server has arenas of its own, which fail as `arena` does. */
LspServer *lsp_new(Arena *arena, const LspHost *host);
void lsp_free(LspServer *server);

void lsp_receive(LspServer *server, const char *bytes, size_t size);
LspStatus lsp_work(LspServer *server);
/* The status once the input has ended. */
LspStatus lsp_hang_up(const LspServer *server);

/* NULL if the job is none of a server's. */
const char *lsp_run_check(Arena *arena, const FileReader *reader, const char *job);
/* A result that is cut short counts as a check that crashed. Call lsp_work next. */
void lsp_finish_check(LspServer *server, const char *result);

#endif
