/* A cursor over a script's line, which takes words and punctuation.
 *
 * A line gets one error. After it, nothing more is accepted and the results mean nothing, so a
 * caller need test `has_failed` only before it relies on one. */
#ifndef T2GEN_SCRIPT_READER_H
#define T2GEN_SCRIPT_READER_H

#include "diag/diagnostics.h"
#include "script/script.h"

typedef struct ScriptReader {
    ScriptNames *names;
    Diagnostics *diagnostics;
    const Source *source;
    uint32_t at; /* just past what was last taken */
    bool has_failed;
    Diagnostic ignored; /* stands in for a line's further errors */
} ScriptReader;

/* The rest of the source, from the next character that is no blank. */
const char *reader_peek(const ScriptReader *reader);
/* The place of the first `length` bytes of that. */
Span reader_ahead(const ScriptReader *reader, size_t length);
Span reader_take(ScriptReader *reader, size_t length);
/* From the start of `first` to what was last taken. */
Span reader_since(const ScriptReader *reader, Span first);

/* The length of the word that comes next, or 0. */
size_t reader_word_length(const ScriptReader *reader);
/* The same for words with dots between them, as in `speed.x`. */
size_t reader_path_length(const ScriptReader *reader);
/* Whether only a comment is left of the line. */
bool reader_at_line_end(const ScriptReader *reader);

/* Each takes a word or a sign if that comes next. The second fails if it does not. */
bool reader_accept(ScriptReader *reader, const char *text);
void reader_expect(ScriptReader *reader, const char *text);

Diagnostic *reader_fail(ScriptReader *reader, Span span, const char *name, const char *format, ...)
    PRINTF_LIKE(4, 5);
/* Fails at whatever comes next, which is not `wanted`. */
Diagnostic *reader_fail_expecting(ScriptReader *reader, const char *wanted);

#endif
