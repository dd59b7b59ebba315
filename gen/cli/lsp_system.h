/* What the language server needs of the system beyond system.h, for POSIX and for Windows: a
 * process for the check, and a wait for either that or the client. */
#ifndef T2GEN_CLI_LSP_SYSTEM_H
#define T2GEN_CLI_LSP_SYSTEM_H

#include "editor/lsp/server.h"

/* All zero is none. */
typedef struct Worker {
    bool is_running;
    intptr_t process;
    int output; /* the descriptor that its result is read from */
} Worker;

typedef enum Readiness { READY_NEITHER, READY_CLIENT, READY_WORKER } Readiness;

/* The process does what `t2gen lsp --worker` would with that input. */
bool worker_start(Worker *worker, Arena *arena, const FileReader *reader, const char *job);
/* Kills it if it has not ended. */
void worker_stop(Worker *worker);

/* Which can be read with no wait, be it only to learn of its end. The client comes first. */
Readiness await_input(const Worker *worker, bool may_wait);
/* Returns 0 at the end. */
size_t read_some(int descriptor, char *bytes, size_t room);

#endif
