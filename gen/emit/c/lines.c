#include "emit/c/lines.h"

#include <string.h>

bool starts_with(const char *text, const char *start) {
    return text[0] == start[0] && strncmp(text, start, strlen(start)) == 0;
}

bool ends_with(const char *text, const char *end) {
    size_t length = strlen(text);
    return length >= strlen(end) && strcmp(text + length - strlen(end), end) == 0;
}

bool is_comment(const char *line) {
    return starts_with(line, "/*") || starts_with(line, " *");
}

const char *skip_token(const char *at) {
    if (is_in_word(*at)) {
        while (is_in_word(*at)) {
            at++;
        }
        return at;
    }
    if (at[0] == '/' && at[1] == '*') {
        const char *end = strstr(at + 2, "*/");
        return end ? end + 2 : at + strlen(at);
    }
    if (*at != '"') {
        return at + 1;
    }
    for (at++; *at && *at != '"'; at++) {
        at += at[0] == '\\' && at[1];
    }
    return at + (*at == '"');
}

CWord next_name(const char *at) {
    for (bool is_member = false; *at;) {
        const char *end = is_in_word(*at) || *at == '/' || *at == '"' ? skip_token(at) : at + 1;
        if (*at > '9' && is_in_word(*at) && !is_member) {
            return (CWord){at, end};
        }
        bool is_arrow = at[0] == '-' && at[1] == '>';
        is_member = is_arrow || *at == '.';
        at = end + is_arrow;
    }
    return (CWord){0};
}

const char *end_of_item(const char *at) {
    for (uint32_t depth = 0; *at; at = skip_token(at)) {
        bool closes = *at == ')' || *at == ']' || *at == '}';
        if (depth == 0 && (closes || *at == ',')) {
            break;
        }
        depth += *at == '(' || *at == '[' || *at == '{';
        depth -= closes;
    }
    return at;
}
