#include "emit/c/unused.h"

#include "emit/c/definitions.h"

#include <string.h>

/* ---- Functions and tables ---- */

typedef struct Reach {
    const CDefinitions *source;
    bool *is_named;  /* by static name */
    Indices pending; /* named, and not yet read */
} Reach;

static void note_statics(Reach *reach, const CLine *from, const CLine *end) {
    for (const CLine *line = from; line < end; line++) {
        if (!line->text || is_comment(line->text)) {
            continue;
        }
        for (CWord word = next_name(line->text); word.start; word = next_name(word.end)) {
            uint32_t name = static_number(reach->source, word);
            if (name != MAP_ABSENT && !reach->is_named[name]) {
                reach->is_named[name] = true;
                VEC_PUSH(reach->source->scratch, reach->pending, name);
            }
        }
    }
}

static void drop_unnamed(const CDefinitions *source) {
    uint32_t count = source->statics.keys.count;
    Reach reach = {.source = source, .is_named = ARENA_ARRAY(source->scratch, bool, count)};
    const CDefinition **bodies = ARENA_ARRAY(source->scratch, const CDefinition *, count);
    const CLine *from = source->lines.items;
    VEC_EACH (const CDefinition, definition, source->all) {
        if (definition->name != MAP_ABSENT) {
            note_statics(&reach, from, definition->head);
            from = definition->last + 1;
            bodies[definition->name] = definition; /* it comes after any prototype */
        }
    }
    note_statics(&reach, from, source->lines.items + source->lines.count);
    while (reach.pending.count > 0) {
        const CDefinition *body = bodies[reach.pending.items[--reach.pending.count]];
        note_statics(&reach, body->head, body->last + 1);
    }
    VEC_EACH (const CDefinition, definition, source->all) {
        if (definition->name != MAP_ABSENT && !reach.is_named[definition->name]) {
            for (CLine *line = definition->first; line <= definition->last; line++) {
                line->text = NULL;
            }
        }
    }
}

/* A prototype goes if nothing names its function between it and the definition. */
static void drop_early_prototypes(const CDefinitions *source) {
    uint32_t count = source->statics.keys.count;
    Reach reach = {.source = source, .is_named = ARENA_ARRAY(source->scratch, bool, count)};
    CLine **prototypes = ARENA_ARRAY(source->scratch, CLine *, count);
    const CLine *from = source->lines.items;
    VEC_EACH (const CDefinition, definition, source->all) {
        if (definition->name == MAP_ABSENT || !definition->list) {
            continue;
        }
        note_statics(&reach, from, definition->head);
        from = definition->head + 1;
        if (definition->last == definition->head) {
            prototypes[definition->name] = definition->head;
        } else if (prototypes[definition->name] && !reach.is_named[definition->name]) {
            prototypes[definition->name]->text = NULL;
        }
    }
}

/* ---- Locals. A function is read from its end, so a name's uses come before its declaration. ----
 */

typedef enum LocalUse { USE_NONE, USE_NAMED, USE_READ } LocalUse;

typedef struct Locals {
    const CDefinitions *source;
    Arena *arena; /* for sequels */
    bool casts;   /* whether to cast to void, or else to drop */
    Map names;
    VEC(LocalUse) uses; /* by name */
} Locals;

static LocalUse *use_of(Locals *locals, CWord word) {
    Arena *scratch = locals->source->scratch;
    uint32_t name =
        map_add(scratch, &locals->names, word.start, (size_t)(word.end - word.start), NULL);
    if (name == locals->uses.count) {
        VEC_PUSH(scratch, locals->uses, USE_NONE);
    }
    return &locals->uses.items[name];
}

/* `most` is USE_NAMED for a line that may not be compiled. */
static void note_locals(Locals *locals, const char *text, LocalUse most) {
    for (CWord word = next_name(text); word.start; word = next_name(word.end)) {
        if (is_word(word, locals->source->macro)) {
            note_locals(locals, locals->source->macro_uses, most);
        } else if (*word.end != '(') {
            bool is_set =
                word.start == text && (starts_with(word.end, " = ") || starts_with(word.end, "++"));
            LocalUse *use = use_of(locals, word);
            *use = *use == USE_READ ? USE_READ : is_set ? USE_NAMED : most;
        }
    }
}

/* The last of two or more words that begin a statement, and that `=`, `;` or `[` follows. */
static CWord declared_name(const char *text) {
    CWord name = {text, skip_token(text)};
    if (!is_in_word(*text) || is_word(name, "return") || is_word(name, "goto") ||
        is_word(name, "else")) {
        return (CWord){0};
    }
    for (const char *next = name.end + strspn(name.end, " *"); is_in_word(*next);
         next = name.end + strspn(name.end, " *")) {
        name = (CWord){next, skip_token(next)};
    }
    bool declares = starts_with(name.end, " = ") || *name.end == ';' || *name.end == '[';
    return name.start != text && declares ? name : (CWord){0};
}

/* Ends the name's scope at the line that declares it, and returns how it is used there. */
static LocalUse declare(Locals *locals, CLine *line, CWord name) {
    LocalUse *kept = use_of(locals, name);
    LocalUse use = *kept;
    *kept = USE_NONE;
    if (use != USE_READ && locals->casts) {
        line->sequel =
            arena_printf(locals->arena, "%s(void)%.*s;\n", line->sequel ? line->sequel : "",
                         (int)(name.end - name.start), name.start);
    }
    return use;
}

/* Returns whether the line is a statement, which a label may stand before. */
static bool sweep_line(Locals *locals, CLine *line, LocalUse most) {
    const char *text = line->text;
    CWord name = declared_name(text);
    if (!name.start) {
        note_locals(locals, text, most);
        name = starts_with(text, "for (") ? declared_name(text + strlen("for (")) : name;
        if (name.start) {
            *use_of(locals, name) = USE_NONE;
        }
        return text[0] != '}';
    }
    if (!ends_with(text, "{") && declare(locals, line, name) == USE_NONE && !locals->casts &&
        !strchr(text, '(') && !strstr(text, "++") && !strstr(text, "--")) {
        line->text = NULL;
    } else {
        note_locals(locals, name.end, most);
    }
    return false;
}

static void sweep_function(Locals *locals, const CDefinition *function) {
    uint32_t conditions = 0;
    bool precedes_statement = false;
    for (CLine *line = function->last - 1; line > function->head; line--) {
        if (!line->text || !*line->text || is_comment(line->text)) {
            continue;
        }
        if (line->text[0] == '#') {
            conditions += starts_with(line->text, "#endif");
            conditions -= starts_with(line->text, "#if");
            precedes_statement = false;
            continue;
        }
        if (precedes_statement && strcmp(skip_token(line->text), ":;") == 0) {
            *strchr(line->text, ';') = '\0';
        }
        precedes_statement = sweep_line(locals, line, conditions > 0 ? USE_NAMED : USE_READ);
    }
    for (const char *at = function->list; at && !starts_with(at, "void)");) {
        CWord name = parameter_name(at);
        declare(locals, function->head, name);
        at = *name.end == ',' ? name.end + 1 : NULL;
    }
}

static void sweep_functions(Locals *locals) {
    VEC_EACH (const CDefinition, definition, locals->source->all) {
        if (definition->list && definition->last > definition->head && definition->head->text) {
            sweep_function(locals, definition);
        }
    }
}

static void drop_empty_sections(CLines lines) {
    CLine *heading = NULL;
    VEC_EACH (CLine, line, lines) {
        if (!line->text || !*line->text) {
            continue;
        }
        bool is_heading = starts_with(line->text, "/* ---- ");
        if (is_heading && heading) {
            heading->text = NULL;
        }
        heading = is_heading ? line : NULL;
    }
}

void drop_unused(CWriter *writer, const char *macro, const char *macro_uses) {
    Arena scratch = arena_scratch(writer->arena);
    CDefinitions source = {.scratch = &scratch,
                           .lines = writer->lines,
                           .prefix = writer->prefix,
                           .macro = macro,
                           .macro_uses = macro_uses};
    Locals locals = {.source = &source, .arena = writer->arena};
    find_definitions(&source);
    sweep_functions(&locals);
    drop_unnamed(&source);
    drop_early_prototypes(&source);
    drop_unused_parameters(&source);
    locals.casts = true;
    sweep_functions(&locals);
    drop_empty_sections(writer->lines);
    arena_free(&scratch);
}
