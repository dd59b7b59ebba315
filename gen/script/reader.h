/* The pieces of a script's line, for script.c: words and marks (script_reader.c), the spec's names
 * (script_names.c) and values (script_values.c).
 *
 * A line gets one error. After it, nothing more is accepted and the results mean nothing, so a
 * caller need test `has_failed` only before it relies on one. */
#ifndef T2GEN_SCRIPT_READER_H
#define T2GEN_SCRIPT_READER_H

#include "script/script.h"

typedef struct Reader {
    ScriptNames *names;
    Diagnostics *diagnostics;
    const Source *source;
    uint32_t at; /* just past what was last taken */
    bool has_failed;
    Diagnostic ignored; /* stands in for a line's further errors */
} Reader;

/* The rest of the source, from the next character that is no blank. */
const char *reader_peek(const Reader *reader);
/* The place of the first `length` bytes of that. */
Span reader_ahead(const Reader *reader, size_t length);
Span reader_take(Reader *reader, size_t length);
/* From the start of `first` to what was last taken. */
Span reader_since(const Reader *reader, Span first);

/* The length of the word that comes next, or 0. */
size_t reader_word_length(const Reader *reader);
/* Whether only a comment is left of the line. */
bool reader_at_line_end(const Reader *reader);

/* Each takes a word or a mark if that comes next. The second fails if it does not. */
bool reader_accept(Reader *reader, const char *text);
void reader_expect(Reader *reader, const char *text);

Diagnostic *reader_fail(Reader *reader, Span span, const char *name, const char *format, ...)
    PRINTF_LIKE(4, 5);
/* Fails at whatever comes next, which is not `wanted`. */
Diagnostic *reader_fail_expecting(Reader *reader, const char *wanted);

/* Each is NULL after an error. */
const IrEvent *reader_event(Reader *reader);
const IrGameFunction *reader_function(Reader *reader);
const IrVar *reader_external(Reader *reader);
/* `12` or `12:5`, where `query` must be called. */
ScriptPlace reader_place(Reader *reader, const IrGameFunction *query);
/* `Side.Left`, as the member's index. */
int32_t reader_member(Reader *reader, const IrType *type);

IrValue reader_value(Reader *reader, const IrType *type);
uint32_t reader_count(Reader *reader, int32_t least);
/* `a, b, repeat(c, d)`. Without a `repeat`, it ends in gaps if it may have them, and else in its
 * last value. */
ScriptList reader_list(Reader *reader, const IrType *type, bool may_have_gaps);

/* In play_save.c: a word, or any text in double quotes. */
void parse_save_path(Reader *reader, ScriptCommand *command);

#endif
