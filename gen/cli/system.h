/* What ISO C cannot do with files and terminals, for POSIX and for Windows. A function that returns
 * false or NULL has set errno. */
#ifndef T2GEN_CLI_SYSTEM_H
#define T2GEN_CLI_SYSTEM_H

#include "base/arena.h"

#include <stdbool.h>
#include <stdio.h>

typedef enum FileKind {
    FILE_ABSENT,
    FILE_REGULAR,
    FILE_FOLDER,
    FILE_SPECIAL, /* a device, a pipe, or a link that leads nowhere */
    FILE_UNKNOWN  /* errno tells why */
} FileKind;

/* Makes the standard streams carry UTF-8 as it is, and a write past the file size limit fail where
 * it would end the program. */
void system_start(void);

bool system_is_terminal(FILE *stream);
bool system_shows_colour(FILE *stream);

bool system_is_separator(char character);
/* The part of `path` after its last separator. */
const char *system_file_name(const char *path);

FileKind system_file_kind(const char *path);
/* Whether both exist and are one, however they are spelt. */
bool system_is_same_file(const char *path, const char *other_path);
/* The absolute path of something that exists; under POSIX, through any links. */
const char *system_real_path(Arena *arena, const char *path);

/* Succeeds if the folder is there afterwards, whoever made it. Its parent must exist. */
bool system_make_folder(const char *path);
/* Opens a file for reading, even while another run replaces it. */
FILE *system_open_file(const char *path);
/* Opens a file for writing, and fails with EEXIST if it is not new. */
FILE *system_create_file(const char *path);
/* Whether its owner has marked it as not to be written, as some version control systems do. */
bool system_is_read_only(const char *path);
/* Gives an open file the permissions of another and, if the system allows it, its owner. */
bool system_copy_permissions(const char *from, FILE *to);
/* Renames a file in one step, over any that has the new name. */
bool system_replace_file(const char *from, const char *to);

/* While signals are held, Ctrl-C and a plain kill wait. */
void system_hold_signals(bool hold);

#endif
