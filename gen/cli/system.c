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

#include <io.h>

#define mkdir(path, mode) mkdir(path)

static const char SEPARATORS[] = "/\\";

enum { STREAM_BUFFER_BYTES = 16 * 1024 };

static HANDLE handle_of(FILE *stream) {
    return (HANDLE)_get_osfhandle(fileno(stream));
}

/* The console outlives the program, so a second call gives it its own code page back. */
static void swap_console_code_page(void) {
    static UINT other = CP_UTF8;
    UINT present = GetConsoleOutputCP();
    fflush(NULL);
    SetConsoleOutputCP(other);
    other = present;
}

/* t2gen.manifest makes arguments and paths UTF-8. A stream in text mode would write CRLF, and end
 * at a Ctrl-Z, which only someone who types means. One with no buffer would hand a character to the
 * console byte by byte. */
void system_start(void) {
    setmode(fileno(stdout), O_BINARY);
    setmode(fileno(stderr), O_BINARY);
    setvbuf(stdout, NULL, _IOFBF, STREAM_BUFFER_BYTES);
    setvbuf(stderr, NULL, _IOFBF, STREAM_BUFFER_BYTES);
    if (!system_is_terminal(stdin)) {
        setmode(fileno(stdin), O_BINARY);
    }
    if (system_is_terminal(stdout) || system_is_terminal(stderr)) {
        swap_console_code_page();
        atexit(swap_console_code_page);
    }
}

/* isatty would take NUL for one. */
bool system_is_terminal(FILE *stream) {
    DWORD mode = 0;
    return GetConsoleMode(handle_of(stream), &mode);
}

bool system_shows_colour(FILE *stream) {
    DWORD mode = 0;
    return GetConsoleMode(handle_of(stream), &mode) && (mode & ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

/* Opens a file or a folder and lets other programs do so too. An `access` of 0 is enough to ask
 * about it. */
static HANDLE open_shared(const char *path, DWORD access) {
    HANDLE handle =
        CreateFileA(path, access, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, NULL,
                    OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, NULL);
    if (handle == INVALID_HANDLE_VALUE) {
        DWORD cause = GetLastError();
        errno = cause == ERROR_FILE_NOT_FOUND || cause == ERROR_PATH_NOT_FOUND ? ENOENT
                : cause == ERROR_INVALID_NAME                                  ? EINVAL
                                                                               : EACCES;
    }
    return handle;
}

FileKind system_file_kind(const char *path) {
    HANDLE handle = open_shared(path, 0);
    if (handle == INVALID_HANDLE_VALUE) {
        return errno == ENOENT ? FILE_ABSENT : FILE_UNKNOWN;
    }
    FileKind kind = FILE_SPECIAL;
    BY_HANDLE_FILE_INFORMATION facts;
    if (GetFileType(handle) == FILE_TYPE_DISK && GetFileInformationByHandle(handle, &facts)) {
        kind = facts.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY ? FILE_FOLDER : FILE_REGULAR;
    }
    CloseHandle(handle);
    return kind;
}

const char *system_real_path(Arena *arena, const char *path) {
    char *real = _fullpath(NULL, path, 0);
    if (!real) {
        return NULL;
    }
    const char *copy = arena_string(arena, real, strlen(real));
    free(real);
    return copy;
}

static bool identify(const char *path, BY_HANDLE_FILE_INFORMATION *facts) {
    HANDLE handle = open_shared(path, 0);
    if (handle == INVALID_HANDLE_VALUE) {
        return false;
    }
    bool is_known = GetFileInformationByHandle(handle, facts);
    CloseHandle(handle);
    return is_known;
}

bool system_is_same_file(const char *path, const char *other_path) {
    BY_HANDLE_FILE_INFORMATION one;
    BY_HANDLE_FILE_INFORMATION other;
    return identify(path, &one) && identify(other_path, &other) &&
           one.dwVolumeSerialNumber == other.dwVolumeSerialNumber &&
           one.nFileIndexHigh == other.nFileIndexHigh && one.nFileIndexLow == other.nFileIndexLow;
}

/* msvcrt's fopen has no "x". */
FILE *system_create_file(const char *path) {
    int descriptor = open(path, O_WRONLY | O_CREAT | O_EXCL | O_BINARY, 0666);
    return descriptor < 0 ? NULL : fdopen(descriptor, "wb");
}

/* fopen would fail while another run renames its draft over the file. */
FILE *system_open_file(const char *path) {
    HANDLE handle = open_shared(path, GENERIC_READ);
    return handle == INVALID_HANDLE_VALUE
               ? NULL
               : fdopen(_open_osfhandle((intptr_t)handle, O_RDONLY), "rb");
}

bool system_is_read_only(const char *path) {
    DWORD attributes = GetFileAttributesA(path);
    return attributes != INVALID_FILE_ATTRIBUTES && (attributes & FILE_ATTRIBUTE_READONLY);
}

/* A new file inherits the permissions of its folder, as the old one did. */
bool system_copy_permissions(const char *from, FILE *to) {
    (void)from;
    (void)to;
    return true;
}

/* No file can be replaced while it is open, as a runtime header often is in a parallel build. */
bool system_replace_file(const char *from, const char *to) {
    enum { TRIES = 200, PAUSE_MILLISECONDS = 25 };
    for (int i = 0; i < TRIES; i++) {
        if (MoveFileExA(from, to, MOVEFILE_REPLACE_EXISTING)) {
            return true;
        }
        if (system_file_kind(to) == FILE_FOLDER) {
            errno = EISDIR;
            return false;
        }
        Sleep(PAUSE_MILLISECONDS);
    }
    errno = EACCES;
    return false;
}

void system_hold_signals(bool hold) {
    SetConsoleCtrlHandler(NULL, hold);
}

#else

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

bool system_is_terminal(FILE *stream) {
    return isatty(fileno(stream));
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

bool system_is_same_file(const char *path, const char *other_path) {
    struct stat one;
    struct stat other;
    return stat(path, &one) == 0 && stat(other_path, &other) == 0 && one.st_dev == other.st_dev &&
           one.st_ino == other.st_ino;
}

FILE *system_open_file(const char *path) {
    return fopen(path, "rb");
}

FILE *system_create_file(const char *path) {
    return fopen(path, "wbx");
}

bool system_is_read_only(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && !(status.st_mode & S_IWUSR);
}

bool system_copy_permissions(const char *from, FILE *to) {
    struct stat status;
    return stat(from, &status) == 0 &&
           (fchown(fileno(to), status.st_uid, status.st_gid) == 0 || errno == EPERM) &&
           fchmod(fileno(to), status.st_mode & 0777) == 0;
}

#endif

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

bool system_make_folder(const char *path) {
    if (mkdir(path, 0777) == 0) {
        return true;
    }
    int cause = errno;
    bool is_there = system_file_kind(path) == FILE_FOLDER;
    errno = cause;
    return is_there;
}
