#ifndef _XOPEN_SOURCE
#define _XOPEN_SOURCE 700 /* NOLINT(bugprone-reserved-identifier): POSIX gives it that name */
#endif

#include "cli/lsp_system.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

size_t read_some(int descriptor, char *bytes, size_t room) {
    ssize_t size = 0;
    do {
        size = read(descriptor, bytes, (unsigned)room);
    } while (size < 0 && errno == EINTR);
    return size < 0 ? 0 : (size_t)size;
}

static bool write_all(int descriptor, const char *text) {
    for (size_t left = strlen(text); left > 0;) {
        ssize_t size = write(descriptor, text, (unsigned)left);
        if (size <= 0) {
            return false;
        }
        text += size;
        left -= (size_t)size;
    }
    return true;
}

#if defined(_WIN32)

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

#include <io.h>

enum { PIPE_BYTES = 64 * 1024, PAUSE_MILLISECONDS = 5 };

static HANDLE handle_of(int descriptor) {
    return (HANDLE)_get_osfhandle(descriptor);
}

static bool spawn(Worker *worker, int input, int output) {
    static const DWORD inherit = HANDLE_FLAG_INHERIT;
    char program[4 * MAX_PATH];
    char call[] = "t2gen lsp --worker";
    STARTUPINFOA startup = {.cb = sizeof startup,
                            .dwFlags = STARTF_USESTDHANDLES,
                            .hStdInput = handle_of(input),
                            .hStdOutput = handle_of(output),
                            .hStdError = GetStdHandle(STD_ERROR_HANDLE)};
    PROCESS_INFORMATION started;
    if (!GetModuleFileNameA(NULL, program, sizeof program) ||
        !SetHandleInformation(startup.hStdInput, inherit, inherit) ||
        !SetHandleInformation(startup.hStdOutput, inherit, inherit) ||
        !CreateProcessA(program, call, NULL, NULL, TRUE, CREATE_NO_WINDOW, NULL, NULL, &startup,
                        &started)) {
        return false;
    }
    CloseHandle(started.hThread);
    worker->process = (intptr_t)started.hProcess;
    return true;
}

bool worker_start(Worker *worker, Arena *arena, const FileReader *reader, const char *job) {
    (void)arena;
    (void)reader;
    int input[2];
    int output[2];
    if (_pipe(input, PIPE_BYTES, O_BINARY | O_NOINHERIT) != 0) {
        return false;
    }
    if (_pipe(output, PIPE_BYTES, O_BINARY | O_NOINHERIT) == 0) {
        worker->is_running = spawn(worker, input[0], output[1]);
        worker->output = output[0];
        close(output[1]);
        if (!worker->is_running) {
            close(output[0]);
        }
    }
    close(input[0]);
    if (worker->is_running && !write_all(input[1], job)) {
        worker_stop(worker);
    }
    close(input[1]);
    return worker->is_running;
}

void worker_stop(Worker *worker) {
    TerminateProcess((HANDLE)worker->process, 1);
    CloseHandle((HANDLE)worker->process);
    close(worker->output);
    *worker = (Worker){0};
}

/* What is no pipe, such as a file, cannot tell. It is read only while no check runs. */
static bool is_ready(int descriptor) {
    DWORD size = 0;
    return PeekNamedPipe(handle_of(descriptor), NULL, 0, NULL, &size, NULL)
               ? size > 0
               : GetLastError() == ERROR_BROKEN_PIPE;
}

/* Windows cannot wait for two such pipes, so it looks at them in turn while a check runs. */
Readiness await_input(const Worker *worker, bool may_wait) {
    for (;; Sleep(PAUSE_MILLISECONDS)) {
        if (is_ready(STDIN_FILENO) || (may_wait && !worker->is_running)) {
            return READY_CLIENT;
        }
        if (worker->is_running && is_ready(worker->output)) {
            return READY_WORKER;
        }
        if (!may_wait) {
            return READY_NEITHER;
        }
    }
}

#else

#include <poll.h>
#include <signal.h>
#include <sys/wait.h>

bool worker_start(Worker *worker, Arena *arena, const FileReader *reader, const char *job) {
    int output[2];
    if (pipe(output) != 0) {
        return false;
    }
    pid_t process = fork();
    if (process == 0) {
        /* The client waits for these to close, should the server be killed. */
        close(STDIN_FILENO);
        dup2(output[1], STDOUT_FILENO);
        close(output[0]);
        const char *result = lsp_run_check(arena, reader, job);
        _exit(!result || !write_all(STDOUT_FILENO, result));
    }
    close(output[1]);
    if (process < 0) {
        close(output[0]);
        return false;
    }
    *worker = (Worker){true, process, output[0]};
    return true;
}

void worker_stop(Worker *worker) {
    kill((pid_t)worker->process, SIGKILL);
    waitpid((pid_t)worker->process, NULL, 0);
    close(worker->output);
    *worker = (Worker){0};
}

Readiness await_input(const Worker *worker, bool may_wait) {
    struct pollfd inputs[] = {{STDIN_FILENO, POLLIN, 0}, {worker->output, POLLIN, 0}};
    int count = 0;
    do {
        count = poll(inputs, worker->is_running ? 2 : 1, may_wait ? -1 : 0);
    } while (count < 0 && errno == EINTR);
    return count == 0                       ? READY_NEITHER
           : count < 0 || inputs[0].revents ? READY_CLIENT
                                            : READY_WORKER;
}

#endif
