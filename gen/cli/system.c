/* The only file that knows the operating system. */
#ifndef _XOPEN_SOURCE
#define _XOPEN_SOURCE 700 /* NOLINT(bugprone-reserved-identifier): POSIX gives it that name */
#endif

#include "cli/system.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#if defined(_WIN32)

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

#define lstat stat
#define mkdir(path, mode) mkdir(path)
#define realpath(path, buffer) _fullpath(buffer, path, 0)

static const char SEPARATORS[] = "/\\";

void system_start(void) {}

bool system_shows_colour(FILE *stream) {
    HANDLE console = (HANDLE)_get_osfhandle(fileno(stream));
    DWORD mode = 0;
    return GetConsoleMode(console, &mode) && (mode & ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

bool system_replace_file(const char *from, const char *to) {
    errno = EACCES;
    return MoveFileExA(from, to, MOVEFILE_REPLACE_EXISTING);
}

void system_hold_signals(bool hold) {
    SetConsoleCtrlHandler(NULL, hold);
}

#else

enum { O_BINARY = 0 };

static const char SEPARATORS[] = "/";

void system_start(void) {
    signal(SIGXFSZ, SIG_IGN);
}

bool system_shows_colour(FILE *stream) {
    const char *terminal = getenv("TERM");
    return system_is_terminal(stream) && !(terminal && strcmp(terminal, "dumb") == 0);
}

bool system_replace_file(const char *from, const char *to) {
    return rename(from, to) == 0;
}

void system_hold_signals(bool hold) {
    static const int endings[] = {SIGHUP, SIGINT, SIGPIPE, SIGQUIT, SIGTERM};
    sigset_t signals;
    sigemptyset(&signals);
    for (size_t i = 0; i < sizeof endings / sizeof *endings; i++) {
        sigaddset(&signals, endings[i]);
    }
    sigprocmask(hold ? SIG_BLOCK : SIG_UNBLOCK, &signals, NULL);
}

#endif

bool system_is_terminal(FILE *stream) {
    return isatty(fileno(stream));
}

bool system_is_separator(char character) {
    return character != '\0' && strchr(SEPARATORS, character);
}

const char *system_file_name(const char *path) {
    const char *name = path + strlen(path);
    while (name != path && !system_is_separator(name[-1])) {
        name--;
    }
    return name;
}

FileKind system_file_kind(const char *path) {
    struct stat status;
    if (lstat(path, &status) != 0) {
        return errno == ENOENT ? FILE_ABSENT : FILE_UNKNOWN;
    }
    if (stat(path, &status) != 0) {
        return FILE_SPECIAL;
    }
    if (S_ISDIR(status.st_mode)) {
        return FILE_FOLDER;
    }
    return S_ISREG(status.st_mode) ? FILE_REGULAR : FILE_SPECIAL;
}

const char *system_real_path(Arena *arena, const char *path) {
    char *real = realpath(path, NULL);
    if (!real) {
        return NULL;
    }
    const char *copy = arena_string(arena, real, strlen(real));
    free(real);
    return copy;
}

bool system_make_folder(const char *path) {
    if (mkdir(path, 0777) == 0) {
        return true;
    }
    int cause = errno;
    bool is_there = system_file_kind(path) == FILE_FOLDER;
    errno = cause;
    return is_there;
}

FILE *system_create_file(const char *path) {
    int descriptor = open(path, O_WRONLY | O_CREAT | O_EXCL | O_BINARY, 0666);
    return descriptor < 0 ? NULL : fdopen(descriptor, "wb");
}
