#include "script/parse.h"

#include "diag/suggest.h"
#include "ir/walk.h"
#include "script/expectation.h"
#include "script/names.h"
#include "script/values.h"

#include <string.h>

typedef struct ScriptParser {
    ScriptReader reader;
    Script script;
    Indices open_blocks; /* the indices of their first commands */
    Span ended_forever;  /* no place until a `forever` has been closed */
} ScriptParser;

/* ---- Calls ---- */

static const float DEFAULT_DT = 1.0F / 60;

static bool at_command_end(const ScriptReader *reader) {
    return reader_at_line_end(reader) || *reader_peek(reader) == '}';
}

static void parse_tick(ScriptReader *reader, ScriptCommand *command) {
    command->call = (SimCall){.kind = SIM_TICK, .dt = DEFAULT_DT};
    if (command->op == SCRIPT_CALL && strspn(reader_peek(reader), "-.0123456789") > 0) {
        command->count = reader_count(reader, 1);
    }
    if (reader_accept(reader, "dt")) {
        command->call.dt = reader_value(reader, &ir_float).f;
    }
}

static void reject_value_count(ScriptReader *reader, const IrEvent *event, Span name) {
    uint32_t count = event->params.count;
    Diagnostic *error = reader_fail(reader, name, "argument-count", "'%s' has %u value%s",
                                    event->name.text, (unsigned)count, count == 1 ? "" : "s");
    diag_note(error, event->name.span, "it is declared here");
}

static void parse_send(ScriptReader *reader, ScriptCommand *command) {
    Span name = reader_ahead(reader, reader_word_length(reader));
    const IrEvent *event = reader_event(reader);
    if (!event) {
        return;
    }
    IrValue *values = ARENA_ARRAY(reader->names->arena, IrValue, event->params.count);
    command->call = (SimCall){.kind = SIM_SEND, .event = event, .arguments = values};
    if (event->params.count == 0 && at_command_end(reader)) {
        return;
    }
    if (at_command_end(reader)) {
        reject_value_count(reader, event, name);
    }
    reader_expect(reader, "(");
    uint32_t given = 0;
    bool has_more = *reader_peek(reader) != ')';
    for (; has_more && given < event->params.count; has_more = reader_accept(reader, ",")) {
        values[given] = reader_value(reader, event->params.items[given].type);
        given++;
    }
    if (!has_more) {
        reader_expect(reader, ")");
    }
    if (has_more || given < event->params.count) {
        reject_value_count(reader, event, name);
    }
}

/* Any call but `init`, which the game must not make from inside another. */
static bool accept_call(ScriptReader *reader, ScriptCommand *command) {
    if (reader_accept(reader, "tick")) {
        parse_tick(reader, command);
    } else if (reader_accept(reader, "send")) {
        parse_send(reader, command);
    } else if (reader_accept(reader, "draw")) {
        command->call.kind = SIM_DRAW;
    } else if (reader_accept(reader, "stop")) {
        command->call.kind = SIM_STOP;
    } else if (reader_accept(reader, "restart")) {
        command->call.kind = SIM_RESTART;
    } else {
        return false;
    }
    return true;
}

static void parse_init(ScriptReader *reader, ScriptCommand *command) {
    (void)reader;
    command->call.kind = SIM_INIT;
}

/* ---- What the game does ---- */

static void parse_during(ScriptReader *reader, ScriptCommand *command) {
    const IrGameFunction *function = reader_function(reader);
    command->index = function ? function->index : 0;
    if (!accept_call(reader, command)) {
        reader_fail_expecting(reader, "'send', 'stop', 'restart', 'tick' or 'draw'");
    }
}

static void check_width(ScriptReader *reader, const IrVar *field, IrValue value, Span name) {
    const IrWidth *width = field->width;
    if (width && (value.i < width->least || value.i > width->most)) {
        reader_fail(reader, reader_since(reader, name), "out-of-range",
                    "%d does not fit '%s', whose type '%s' goes from %d to %d", (int)value.i,
                    field->name.text, width->name, (int)width->least, (int)width->most);
    }
}

static void parse_assignment(ScriptReader *reader, ScriptCommand *command) {
    Span name = reader_ahead(reader, reader_word_length(reader));
    const IrVar *external = reader_external(reader);
    if (!external) {
        return;
    }
    command->index = external->slot;
    reader_expect(reader, "=");
    if (command->op == SCRIPT_SET) {
        command->value = reader_value(reader, external->type);
        check_width(reader, external, command->value, name);
    } else if (external->storage == IR_IN_C_CONSTANT) {
        reader_fail(reader, name, "wrong-kind", "'%s' is a constant of C; give it with 'set'",
                    external->name.text);
    } else {
        command->list = reader_list(reader, external->type, true);
        VEC_EACH (const ScriptItem, item, command->list.items) {
            check_width(reader, external, item->value, name);
        }
    }
}

static void add_query_place(void *self, const IrInstr *instr) {
    ScriptNames *names = self;
    if (instr->op == IR_CALL && instr->call.function->result) {
        uint32_t key[] = {instr->call.function->index, span_line(instr->span), 0};
        map_add(names->arena, &names->query_places, key, sizeof key, NULL);
        key[2] = span_column(instr->span);
        map_add(names->arena, &names->query_places, key, sizeof key, NULL);
    }
}

/* `12` or `12:5`, where `query` must be called. */
static ScriptPlace parse_place(ScriptReader *reader, const IrGameFunction *query) {
    ScriptNames *names = reader->names;
    if (names->query_places.keys.count == 0) {
        ir_walk(names->machine, add_query_place, names);
    }
    Span start = reader_ahead(reader, 0);
    ScriptPlace place = {.line = reader_count(reader, 1)};
    place.column = reader_accept(reader, ":") ? reader_count(reader, 1) : 0;
    uint32_t key[] = {query->index, place.line, place.column};
    if (map_find(&names->query_places, key, sizeof key) == MAP_ABSENT) {
        reader_fail(reader, reader_since(reader, start), "unknown-place",
                    "the spec does not call '%s' there", query->name.text);
    }
    return place;
}

static void parse_answer(ScriptReader *reader, ScriptCommand *command) {
    Span name = reader_ahead(reader, reader_word_length(reader));
    const IrGameFunction *function = reader_function(reader);
    if (function && !function->result) {
        reader_fail(reader, name, "wrong-kind", "'%s' is an action, and only a query has answers",
                    function->name.text);
    } else if (function) {
        command->index = function->index;
        ScriptPlace place = {0};
        if (reader_accept(reader, "at")) {
            place = parse_place(reader, function);
            place.is_for_newest = reader_accept(reader, "newest");
        }
        reader_expect(reader, "=");
        command->list = reader_list(reader, function->result, false);
        command->list.place = place;
    }
}

/* A word, or any text in double quotes. */
static void parse_save_path(ScriptReader *reader, ScriptCommand *command) {
    const char *rest = reader_peek(reader);
    bool is_quoted = *rest == '"';
    size_t length = is_quoted ? strcspn(rest + 1, "\"\n") : strcspn(rest, " \t\n#}");
    if (length == 0) {
        reader_fail_expecting(reader, "the name of a file");
        return;
    }
    command->path = arena_string(reader->names->arena, rest + is_quoted, length);
    reader_take(reader, is_quoted + length);
    if (is_quoted) {
        reader_expect(reader, "\"");
    }
}

static void parse_block_head(ScriptReader *reader, ScriptCommand *command) {
    if (command->op == SCRIPT_REPEAT) {
        command->count = reader_count(reader, 0);
    }
}

/* ---- Commands ---- */

static const struct {
    const char *word;
    ScriptOp op;
    void (*parse)(ScriptReader *reader, ScriptCommand *command);
} verbs[] = {
    {"init", SCRIPT_CALL, parse_init},           {"set", SCRIPT_SET, parse_assignment},
    {"answer", SCRIPT_ANSWER, parse_answer},     {"change", SCRIPT_CHANGE, parse_assignment},
    {"during", SCRIPT_DURING, parse_during},     {"save", SCRIPT_SAVE, parse_save_path},
    {"load", SCRIPT_LOAD, parse_save_path},      {"expect", SCRIPT_EXPECT, parse_expectation},
    {"repeat", SCRIPT_REPEAT, parse_block_head}, {"forever", SCRIPT_FOREVER, parse_block_head},
};

static void reject_verb(ScriptReader *reader) {
    static const char *const calls[] = {"tick", "send", "draw", "stop", "restart"};
    Span word = reader_ahead(reader, reader_word_length(reader));
    if (word.length == 0) {
        reader_fail_expecting(reader, "a command");
        return;
    }
    Suggestion nearest = {.typed = span_text(reader->names->arena, word)};
    Text all = {.arena = reader->names->arena};
    for (size_t i = 0; i < COUNT_OF(calls) + COUNT_OF(verbs); i++) {
        const char *known = i < COUNT_OF(calls) ? calls[i] : verbs[i - COUNT_OF(calls)].word;
        suggestion_consider(&nearest, known);
        text_printf(&all, i == 0 ? "%s" : ", %s", known);
    }
    Diagnostic *error =
        reader_fail(reader, word, "unknown-command", "there is no command '%.64s'", nearest.typed);
    if (!diag_suggest(error, word, &nearest)) {
        diag_help(error, "the commands are %s", text_string(&all));
    }
}

static void parse_verb(ScriptReader *reader, ScriptCommand *command) {
    if (accept_call(reader, command)) {
        return;
    }
    for (size_t i = 0; i < COUNT_OF(verbs); i++) {
        if (reader_accept(reader, verbs[i].word)) {
            command->op = verbs[i].op;
            verbs[i].parse(reader, command);
            return;
        }
    }
    reject_verb(reader);
}

static void open_block(ScriptParser *parser, const ScriptCommand *command) {
    if (command->op == SCRIPT_FOREVER && parser->open_blocks.count > 0) {
        reader_fail(&parser->reader, command->span, "misplaced",
                    "'forever' never ends, so it cannot stand in another block");
    }
    reader_expect(&parser->reader, "{");
    if (!parser->reader.has_failed) {
        VEC_PUSH(parser->reader.names->arena, parser->open_blocks, parser->script.count);
    }
}

static void close_block(ScriptParser *parser, ScriptCommand *end) {
    end->op = SCRIPT_END;
    if (parser->open_blocks.count == 0) {
        reader_fail(&parser->reader, end->span, "misplaced", "this '}' closes no block");
        return;
    }
    end->index = parser->open_blocks.items[--parser->open_blocks.count];
    ScriptCommand *head = &parser->script.items[end->index];
    head->index = parser->script.count;
    if (head->op == SCRIPT_FOREVER && parser->open_blocks.count == 0) {
        parser->ended_forever = head->span;
    }
}

static void parse_command(ScriptParser *parser) {
    ScriptReader *reader = &parser->reader;
    ScriptCommand command = {.op = SCRIPT_CALL, .count = 1, .span = reader_ahead(reader, 1)};
    if (reader_accept(reader, "}")) {
        close_block(parser, &command);
    } else {
        parse_verb(reader, &command);
        command.span = reader_since(reader, command.span);
        if (parser->ended_forever.source && command.op != SCRIPT_EXPECT) {
            diag_note(reader_fail(reader, command.span, "misplaced", "this command can never run"),
                      parser->ended_forever, "this never ends");
            parser->ended_forever = (Span){0};
        }
    }
    if (command.op == SCRIPT_REPEAT || command.op == SCRIPT_FOREVER) {
        open_block(parser, &command);
    } else if (!at_command_end(reader)) {
        reader_fail_expecting(reader, "the end of the line");
    }
    VEC_PUSH(reader->names->arena, parser->script, command);
}

/* The closing quote of the string at `text`, or the last character of a line that has none. */
static const char *end_of_string(const char *text) {
    const char *at = text + 1;
    while (*at && *at != '\n' && *at != '"') {
        at += at[0] == '\\' && at[1] && at[1] != '\n' ? 2 : 1;
    }
    return *at == '"' ? at : at - 1;
}

int32_t script_blocks_opened(const char *text) {
    int32_t opened = 0;
    for (; *text && *text != '\n' && *text != '#'; text++) {
        if (text[0] == '\'' && text[1] >= ' ' && text[2] == '\'') {
            text += 2;
        } else if (*text == '"') {
            text = end_of_string(text);
            continue;
        }
        opened += (*text == '{') - (*text == '}');
    }
    return opened;
}

/* The braces in the rest of a faulty line still count, so that their partners are no errors. */
static void skip_faulty_line(ScriptParser *parser) {
    int32_t opened = script_blocks_opened(reader_peek(&parser->reader));
    if (opened > 0) {
        VEC_PUSH(parser->reader.names->arena, parser->open_blocks, parser->script.count - 1);
    } else if (opened < 0 && parser->open_blocks.count > 0) {
        parser->open_blocks.count--;
    }
}

static bool is_too_long(ScriptParser *parser) {
    if (parser->script.count < SCRIPT_MAX_COMMANDS) {
        return false;
    }
    reader_fail(&parser->reader, reader_ahead(&parser->reader, 1), "too-many",
                "the script has more than the limit of %d commands", SCRIPT_MAX_COMMANDS);
    return true;
}

bool script_parse(ScriptNames *names, Diagnostics *diagnostics, const Source *source,
                  Script *script) {
    ScriptParser parser = {.reader = {names, diagnostics, source, 0, false, {0}}};
    ScriptReader *reader = &parser.reader;
    bool is_valid = true;
    VEC_EACH (const uint32_t, line_start, source->line_starts) {
        reader->at = *line_start;
        reader->has_failed = false;
        while (!reader->has_failed && !reader_at_line_end(reader)) {
            if (is_too_long(&parser)) {
                return false;
            }
            parse_command(&parser);
        }
        if (reader->has_failed) {
            is_valid = false;
            skip_faulty_line(&parser);
            if (diag_is_full(diagnostics)) {
                break;
            }
        }
    }
    if (is_valid && parser.open_blocks.count > 0) {
        is_valid = false;
        diag_error(diagnostics, parser.script.items[VEC_LAST(parser.open_blocks)].span, "unclosed",
                   "this block has no '}'");
    }
    *script = parser.script;
    return is_valid;
}
