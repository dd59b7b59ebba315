/* Each map numbers its names as the machine's list does. */
#include "script/names.h"

#include "diag/suggest.h"

#include <string.h>

static void add_name(ScriptNames *names, Map *map, const IrName *name) {
    map_add(names->arena, map, name->text, strlen(name->text), NULL);
}

static void reject_name(ScriptReader *reader, const Map *map, Span span, const char *noun) {
    Suggestion nearest = {.typed = span_text(reader->names->arena, span)};
    VEC_EACH (const MapKey, key, map->keys) {
        suggestion_consider(&nearest, key->bytes);
    }
    Diagnostic *error = reader_fail(reader, span, "unknown-name", "the spec has no %s '%.64s'",
                                    noun, nearest.typed);
    diag_suggest(error, span, &nearest);
}

/* The name's number, or MAP_ABSENT after an error. */
static uint32_t read_name(ScriptReader *reader, const Map *map, const char *noun) {
    size_t length = reader_path_length(reader);
    if (length == 0 || reader->has_failed) {
        reader_fail_expecting(reader,
                              arena_printf(reader->names->arena, "the name of the %s", noun));
        return MAP_ABSENT;
    }
    uint32_t number = map_find(map, reader_peek(reader), length);
    Span span = reader_take(reader, length);
    if (number == MAP_ABSENT) {
        reject_name(reader, map, span, noun);
    }
    return number;
}

static void reject_signal(ScriptReader *reader) {
    const IrMachine *machine = reader->names->machine;
    Span span = reader_ahead(reader, reader_word_length(reader));
    for (uint32_t i = 0; i < machine->signals.count; i++) {
        const char *name = machine->signals.items[i]->name.text;
        if (reader_accept(reader, name)) {
            reader_fail(reader, span, "wrong-kind",
                        "'%s' is a signal: a state throws it, and the game cannot send it", name);
        }
    }
}

const IrEvent *reader_event(ScriptReader *reader) {
    ScriptNames *names = reader->names;
    for (uint32_t i = names->events.keys.count; i < names->machine->events.count; i++) {
        add_name(names, &names->events, &names->machine->events.items[i]->name);
    }
    if (map_find(&names->events, reader_peek(reader), reader_word_length(reader)) == MAP_ABSENT) {
        reject_signal(reader);
    }
    uint32_t index = read_name(reader, &names->events, "event");
    return index == MAP_ABSENT ? NULL : names->machine->events.items[index];
}

/* Reports a name that the spec keeps to itself, where the game's is needed. */
static void reject_own(ScriptReader *reader, const IrName *own, const char *what,
                       const char *advice) {
    Span span = reader_ahead(reader, reader_path_length(reader));
    if (span.length == strlen(own->text) && reader_accept(reader, own->text)) {
        Diagnostic *error = reader_fail(reader, span, "wrong-kind", "'%s' is %s", own->text, what);
        diag_note(error, own->span, "it is declared here");
        diag_help(error, "%s", advice);
    }
}

bool reader_is_at_function(ScriptReader *reader) {
    ScriptNames *names = reader->names;
    for (uint32_t i = names->functions.keys.count; i < names->machine->game_functions.count; i++) {
        add_name(names, &names->functions, &names->machine->game_functions.items[i]->name);
    }
    return map_find(&names->functions, reader_peek(reader), reader_path_length(reader)) !=
           MAP_ABSENT;
}

const IrGameFunction *reader_function(ScriptReader *reader) {
    ScriptNames *names = reader->names;
    if (!reader_is_at_function(reader)) {
        for (uint32_t i = 0; i < names->machine->functions.count; i++) {
            reject_own(reader, &names->machine->functions.items[i]->name,
                       "a function of the spec, and a script stands in only for the game",
                       "name an action or a query that it calls");
        }
    }
    uint32_t index = read_name(reader, &names->functions, "action or query");
    return index == MAP_ABSENT ? NULL : names->machine->game_functions.items[index];
}

const IrVar *reader_external(ScriptReader *reader) {
    ScriptNames *names = reader->names;
    for (uint32_t i = names->externals.keys.count; i < names->machine->externals.count; i++) {
        add_name(names, &names->externals, &names->machine->externals.items[i]->name);
    }
    if (map_find(&names->externals, reader_peek(reader), reader_path_length(reader)) ==
        MAP_ABSENT) {
        for (uint32_t i = 0; i < names->machine->variables.count; i++) {
            reject_own(reader, &names->machine->variables.items[i]->name,
                       "a machine variable, and a script sets only what the game owns",
                       "send the events that lead to that value, or make it a 'field'");
        }
    }
    uint32_t index = read_name(reader, &names->externals, "field or constant of C");
    return index == MAP_ABSENT ? NULL : names->machine->externals.items[index];
}

const IrState *reader_state(ScriptReader *reader) {
    ScriptNames *names = reader->names;
    for (uint32_t i = names->states.keys.count; i < names->machine->declared_state_count; i++) {
        add_name(names, &names->states, &names->machine->states.items[i]->name);
    }
    uint32_t index = read_name(reader, &names->states, "state");
    return index == MAP_ABSENT ? NULL : names->machine->states.items[index];
}

static const IrVar *shared_variable(const IrMachine *machine, uint32_t number) {
    uint32_t own = machine->variables.count;
    return number < own ? machine->variables.items[number] : machine->externals.items[number - own];
}

static void reject_state_variable(ScriptReader *reader) {
    const IrMachine *machine = reader->names->machine;
    for (uint32_t i = 0; i < machine->states.count; i++) {
        IrVars variables = machine->states.items[i]->variables;
        for (uint32_t j = 0; j < variables.count; j++) {
            if (variables.items[j]->role == IR_VAR_DECLARED) {
                reject_own(reader, &variables.items[j]->name,
                           "a state's own, and a script sees only machine variables and fields",
                           "expect an action that is given its value");
            }
        }
    }
}

const IrVar *reader_variable(ScriptReader *reader) {
    ScriptNames *names = reader->names;
    const IrMachine *machine = names->machine;
    uint32_t count = machine->variables.count + machine->externals.count;
    for (uint32_t i = names->variables.keys.count; i < count; i++) {
        add_name(names, &names->variables, &shared_variable(machine, i)->name);
    }
    if (map_find(&names->variables, reader_peek(reader), reader_path_length(reader)) ==
        MAP_ABSENT) {
        reject_state_variable(reader);
    }
    uint32_t number = read_name(reader, &names->variables, "machine variable or field");
    return number == MAP_ABSENT ? NULL : shared_variable(machine, number);
}

int32_t reader_member(ScriptReader *reader, const IrType *type) {
    ScriptNames *names = reader->names;
    if (!names->members) {
        names->members = ARENA_ARRAY(names->arena, Map, names->machine->types.count);
    }
    Map *members = &names->members[type->index];
    for (uint32_t i = members->keys.count; i < type->members.count; i++) {
        add_name(names, members, &type->members.items[i]);
    }
    if (!reader_accept(reader, type->name.text)) {
        uint32_t bare = map_find(members, reader_peek(reader), reader_word_length(reader));
        const IrName *example = &type->members.items[bare == MAP_ABSENT ? 0 : bare];
        reader_fail_expecting(reader, arena_printf(names->arena, "a value such as '%s.%s'",
                                                   type->name.text, example->text));
    }
    reader_expect(reader, ".");
    uint32_t index = read_name(reader, members, "enum member");
    return index == MAP_ABSENT ? 0 : (int32_t)index;
}
