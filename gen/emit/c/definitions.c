#include "emit/c/definitions.h"

#include <string.h>

bool is_word(CWord word, const char *text) {
    size_t length = (size_t)(word.end - word.start);
    return word.start[0] == text[0] && strncmp(word.start, text, length) == 0 && !text[length];
}

uint32_t static_number(const CDefinitions *source, CWord word) {
    return starts_with(word.start, source->prefix)
               ? map_find(&source->statics, word.start, (size_t)(word.end - word.start))
               : MAP_ABSENT;
}

CWord parameter_name(const char *at) {
    CWord name = {.end = end_of_item(at)};
    for (name.start = name.end; name.start > at && is_in_word(name.start[-1]);) {
        name.start--;
    }
    return name;
}

static CWord defined_name(const CDefinitions *source, const char *text) {
    CWord word = next_name(text);
    while (word.start &&
           !(starts_with(word.start, source->prefix) &&
             (*word.end == '(' || *word.end == '[' || starts_with(word.end, " = ")))) {
        word = next_name(word.end);
    }
    return word;
}

static void add_definition(CDefinitions *source, CLine *head, CLine *last) {
    CWord name = defined_name(source, head->text);
    name = name.start ? name : defined_name(source, last->text);
    if (!name.start) {
        return;
    }
    CDefinition definition = {head, last, head, MAP_ABSENT, *name.end == '(' ? name.end + 1 : NULL};
    while (definition.first > source->lines.items && is_comment(definition.first[-1].text)) {
        definition.first--;
    }
    if (starts_with(head->text, "static ")) {
        definition.name = map_add(source->scratch, &source->statics, name.start,
                                  (size_t)(name.end - name.start), NULL);
    }
    VEC_PUSH(source->scratch, source->all, definition);
}

void find_definitions(CDefinitions *source) {
    VEC_EACH (CLine, line, source->lines) {
        CLine *head = line;
        if (ends_with(head->text, "{")) {
            do {
                line++;
            } while (line->depth > 0);
        }
        if (starts_with(head->text, "static ") || ends_with(head->text, ") {")) {
            add_definition(source, head, line);
        }
    }
}
