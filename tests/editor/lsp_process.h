/* `t2gen lsp` at the end of two pipes, for tests and for the benchmark. Trouble ends the program.
 */
#ifndef T2GEN_TESTS_EDITOR_LSP_PROCESS_H
#define T2GEN_TESTS_EDITOR_LSP_PROCESS_H

#include <jansson.h>
#include <stdio.h>
#include <sys/types.h>

typedef struct ServerProcess {
    pid_t id;
    FILE *input, *output; /* as the server sees them */
} ServerProcess;

/* Runs a shell command that ends by an `exec` of the server, and initializes it. */
ServerProcess process_start(const char *command, const char *folder_uri);
/* It takes `params`. An `id` of 0 makes it a notification. */
void process_send(ServerProcess *process, int id, const char *method, json_t *params);
/* The caller owns these. The second passes over all other messages. */
json_t *process_receive(ServerProcess *process);
json_t *process_await_reply(ServerProcess *process, int id);
/* Closes its input, and returns its exit status. */
int process_end(ServerProcess *process);

#endif
