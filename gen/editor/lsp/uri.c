#include "editor/lsp/uri.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#if defined(_WIN32)
enum { IS_WINDOWS = 1 };
#else
enum { IS_WINDOWS = 0 };
#endif

static bool has_drive(const char *path) {
    return isalpha((unsigned char)path[0]) && path[1] == ':' &&
           (!path[2] || path[2] == '/' || path[2] == '\\');
}

bool path_is_on_disk(const char *path) {
    return path[0] == '/' || (IS_WINDOWS && (path[0] == '\\' || has_drive(path)));
}

const char *path_folder(Arena *arena, const char *path) {
    const char *slash = strrchr(path, '/');
    return arena_string(arena, path, slash ? (size_t)(slash - path) : 0);
}

const char *path_made_plain(Arena *arena, const char *path) {
    if (!path_is_on_disk(path)) {
        return path;
    }
    const char *separators = IS_WINDOWS ? "/\\" : "/";
    Text plain = {.arena = arena};
    if (has_drive(path + (path[0] == '/'))) {
        path += path[0] == '/';
        text_printf(&plain, "%s%c:", IS_WINDOWS ? "" : "/", tolower((unsigned char)path[0]));
        path += 2;
    } else if (strspn(path, separators) == 2) {
        text_add_char(&plain, '/'); /* a host's name follows */
    }
    size_t root = plain.length;
    while (*(path += strspn(path, separators))) {
        size_t length = strcspn(path, separators);
        if (length == 2 && memcmp(path, "..", 2) == 0) {
            if (plain.length > root) {
                text_truncate(&plain, (size_t)(strrchr(plain.bytes, '/') - plain.bytes));
            }
        } else if (length > 1 || path[0] != '.') {
            text_printf(&plain, "/%.*s", (int)length, path);
        }
        path += length;
    }
    text_add(&plain, plain.length == root ? "/" : "");
    return text_string(&plain);
}

static const char *in_lower_case(Arena *arena, const char *text, size_t length) {
    char *copy = arena_string(arena, text, length);
    for (char *at = copy; *at; at++) {
        *at = (char)tolower((unsigned char)*at);
    }
    return copy;
}

const char *path_key(Arena *arena, const char *path) {
    return IS_WINDOWS ? in_lower_case(arena, path, strlen(path)) : path;
}

const char *path_of_uri(Arena *arena, const char *uri) {
    if (strcmp(in_lower_case(arena, uri, strcspn(uri, "/")), "file:") != 0) {
        return uri;
    }
    const char *at = strchr(uri, ':') + 1;
    if (strncmp(at, "//localhost/", strlen("//localhost/")) == 0) {
        at += strlen("//localhost");
    } else if (strncmp(at, "///", 3) == 0 || (strncmp(at, "//", 2) == 0 && has_drive(at + 2))) {
        at += at[2] == '/' ? 2 : 1;
    }
    Text path = {.arena = arena};
    while (*at) {
        if (at[0] == '%' && isxdigit((unsigned char)at[1]) && isxdigit((unsigned char)at[2])) {
            text_add_char(&path, (char)strtol((char[]){at[1], at[2], '\0'}, NULL, 16));
            at += 3;
        } else {
            text_add_char(&path, *at++);
        }
    }
    return path_made_plain(arena, text_string(&path));
}

const char *uri_of_path(Arena *arena, const char *path) {
    if (!path_is_on_disk(path)) {
        return path;
    }
    Text uri = {.arena = arena};
    text_add(&uri, has_drive(path) ? "file:///" : path[1] == '/' ? "file:" : "file://");
    for (const char *at = path; *at; at++) {
        if (isalnum((unsigned char)*at) || strchr("/:-._~", *at)) {
            text_add_char(&uri, *at);
        } else {
            text_printf(&uri, "%%%02X", (unsigned char)*at);
        }
    }
    return text_string(&uri);
}
