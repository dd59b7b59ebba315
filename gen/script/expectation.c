#include "script/expectation.h"

#include "script/names.h"
#include "script/values.h"

#include <ctype.h>
#include <string.h>

/* The character after the name that comes next, past any blanks. */
static char peek_past_name(const ScriptReader *reader) {
    const char *rest = reader_peek(reader) + reader_path_length(reader);
    return rest[strspn(rest, " \t")];
}

/* A keyword counts only before a name, so a spec may have an action `status` or a variable `top`.
 */
static bool accept_keyword(ScriptReader *reader, const char *word) {
    char next = peek_past_name(reader);
    return (isalpha((unsigned char)next) || next == '_') && reader_accept(reader, word);
}

static t2_status read_status(ScriptReader *reader) {
    static const t2_status of_outer_calls[] = {T2_OK,      T2_IGNORED,   T2_DONE,    T2_OVERFLOW,
                                               T2_RUNAWAY, T2_ASSERTION, T2_MIGRATED};
    Text wanted = {.arena = reader->names->arena};
    for (size_t i = 0; i < COUNT_OF(of_outer_calls); i++) {
        if (reader_accept(reader, t2_status_name(of_outer_calls[i]))) {
            return of_outer_calls[i];
        }
    }
    for (size_t i = 0; i < COUNT_OF(of_outer_calls); i++) {
        text_add(&wanted, i == 0 ? "" : i + 1 < COUNT_OF(of_outer_calls) ? ", " : " or ");
        text_printf(&wanted, "'%s'", t2_status_name(of_outer_calls[i]));
    }
    reader_fail_expecting(reader, text_string(&wanted));
    return T2_OK;
}

static ExpectedValue read_expected(ScriptReader *reader, const IrType *type) {
    return type == &ir_string ? (ExpectedValue){.text = reader_string(reader)}
                              : (ExpectedValue){.value = reader_value(reader, type)};
}

static void read_arguments(ScriptReader *reader, Expectation *expectation, Span name) {
    const IrGameFunction *function = expectation->function;
    uint32_t count = function->params.count;
    ExpectedValue *values = ARENA_ARRAY(reader->names->arena, ExpectedValue, count);
    uint32_t given = 0;
    bool has_more = *reader_peek(reader) != ')';
    for (; has_more && given < count; has_more = reader_accept(reader, ",")) {
        values[given] = reader_accept(reader, "_")
                            ? (ExpectedValue){.is_any = true}
                            : read_expected(reader, function->params.items[given].type);
        given++;
    }
    if (!has_more) {
        reader_expect(reader, ")");
    }
    if (has_more || given < count) {
        Diagnostic *error =
            reader_fail(reader, name, "argument-count", "'%s' takes %u argument%s",
                        function->name.text, (unsigned)count, count == 1 ? "" : "s");
        diag_note(error, function->name.span, "it is declared here");
        diag_help(error, "'_' stands for any one argument, and the name alone for any call");
    }
    expectation->arguments = count > 0 ? values : NULL;
}

static void read_call(ScriptReader *reader, Expectation *expectation) {
    Span name = reader_ahead(reader, reader_path_length(reader));
    expectation->kind = EXPECT_CALL;
    expectation->function = reader_function(reader);
    reader->names->has_expected_calls = true;
    if (expectation->function && reader_accept(reader, "(")) {
        read_arguments(reader, expectation, name);
    }
}

static void read_comparison(ScriptReader *reader, Expectation *expectation) {
    expectation->kind = EXPECT_VALUE;
    expectation->variable = reader_variable(reader);
    if (!expectation->variable) {
        return;
    }
    Span sign = reader_ahead(reader, strspn(reader_peek(reader), "=!<>"));
    if (sign.length != 1 || !reader_accept(reader, "=")) {
        diag_help(reader_fail(reader, sign, "expected", "expected '=', not '%.2s'",
                              span_text(reader->names->arena, sign)),
                  "write 'expect NAME = VALUE', or 'expect not NAME = VALUE'");
    }
    expectation->value = read_expected(reader, expectation->variable->type);
}

void parse_expectation(ScriptReader *reader, ScriptCommand *command) {
    Expectation *expectation = ARENA_NEW(reader->names->arena, Expectation);
    command->expectation = expectation;
    expectation->is_negated = accept_keyword(reader, "no") || accept_keyword(reader, "not");
    char next = peek_past_name(reader);
    if (accept_keyword(reader, "top")) {
        expectation->kind = EXPECT_TOP;
        expectation->state = reader_state(reader);
    } else if (accept_keyword(reader, "in")) {
        expectation->kind = EXPECT_IN;
        expectation->state = reader_state(reader);
    } else if (accept_keyword(reader, "status")) {
        expectation->kind = EXPECT_STATUS;
        expectation->status = read_status(reader);
    } else if (next && strchr("=!<>", next)) {
        read_comparison(reader, expectation);
    } else if (next == '(' || reader_is_at_function(reader)) {
        read_call(reader, expectation);
    } else if (reader_accept(reader, "top") || reader_accept(reader, "in")) {
        reader_state(reader); /* which says that one is missing */
    } else if (reader_accept(reader, "status")) {
        read_status(reader);
    } else {
        diag_help(reader_fail_expecting(reader, "something to expect"),
                  "write 'top STATE', 'in STATE', 'status STATUS', an action of the spec such as "
                  "'log' or 'log(1)', or a value such as 'gold = 3'");
    }
}
