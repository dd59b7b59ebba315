#include "editor/lsp_process.h"

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static void require(bool holds, const char *trouble) {
    if (!holds) {
        fprintf(stderr, "%s\n", trouble);
        abort();
    }
}

ServerProcess process_start(const char *command, const char *folder_uri) {
    int input[2];
    int output[2];
    require(pipe(input) == 0 && pipe(output) == 0, "cannot make a pipe");
    pid_t id = fork();
    require(id >= 0, "cannot start the server");
    if (id == 0) {
        dup2(input[0], STDIN_FILENO);
        dup2(output[1], STDOUT_FILENO);
        close(input[1]);
        close(output[0]);
        close(output[1]);
        execl("/bin/sh", "sh", "-c", command, (char *)NULL);
        _exit(127);
    }
    close(input[0]);
    close(output[1]);
    ServerProcess process = {id, fdopen(input[1], "w"), fdopen(output[0], "r")};
    process_send(&process, -1, "initialize",
                 json_pack("{ss? s{}}", "rootUri", folder_uri, "capabilities"));
    json_decref(process_await_reply(&process, -1));
    return process;
}

void process_send(ServerProcess *process, int id, const char *method, json_t *params) {
    json_t *message = json_pack("{ss so* ss so*}", "jsonrpc", "2.0", "id",
                                id ? json_integer(id) : NULL, "method", method, "params", params);
    char *body = json_dumps(message, 0);
    require(body != NULL, "cannot spell a message");
    fprintf(process->input, "Content-Length: %zu\r\n\r\n%s", strlen(body), body);
    require(fflush(process->input) == 0, "the server does not listen");
    free(body);
    json_decref(message);
}

json_t *process_receive(ServerProcess *process) {
    char header[64];
    require(fgets(header, sizeof header, process->output) != NULL, "the server has gone");
    size_t size = strtoul(header + strlen("Content-Length:"), NULL, 10) + strlen("\r\n");
    char *body = malloc(size);
    require(body && fread(body, 1, size, process->output) == size, "a message is cut short");
    json_t *message = json_loadb(body, size, 0, NULL);
    require(message != NULL, "a message is no JSON");
    free(body);
    return message;
}

json_t *process_await_reply(ServerProcess *process, int id) {
    json_t *message = process_receive(process);
    while (json_integer_value(json_object_get(message, "id")) != id) {
        json_decref(message);
        message = process_receive(process);
    }
    return message;
}

int process_end(ServerProcess *process) {
    int status = 0;
    fclose(process->input);
    while (fgetc(process->output) != EOF) {
    }
    fclose(process->output);
    require(waitpid(process->id, &status, 0) == process->id, "cannot wait for the server");
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}
