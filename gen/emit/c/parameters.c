/* Drops each parameter of a static function that is only ever handed on to another such, with its
 * argument in every call. */
#include "emit/c/definitions.h"

#include <string.h>

/* Only these may go, as the spec's own values are worth seeing in a debugger. */
static const char *const plumbing[] = {"m", "ctx", "call", "level", "line", "place", "dt"};

enum { MOST_PARAMETERS = 8 }; /* those behind them stay */

/* A *slot* is a function's number times MOST_PARAMETERS, plus a parameter's index. */
typedef struct Slot {
    bool can_go, is_needed;
    Indices sources; /* the slots that its arguments name */
} Slot;

typedef struct Needs {
    const CDefinitions *source;
    Slot *slots;
    Indices needed; /* and not yet followed */
    /* Of the function in hand, or MAP_ABSENT. */
    uint32_t own_slots[COUNT_OF(plumbing)];
} Needs;

static uint32_t plumbing_index(CWord word) {
    uint32_t index = 0;
    while (index < COUNT_OF(plumbing) && !is_word(word, plumbing[index])) {
        index++;
    }
    return index;
}

static void need(Needs *needs, uint32_t slot) {
    if (!needs->slots[slot].is_needed) {
        needs->slots[slot].is_needed = true;
        VEC_PUSH(needs->source->scratch, needs->needed, slot);
    }
}

static void enter_function(Needs *needs, const CDefinition *function) {
    memset(needs->own_slots, UINT8_MAX, sizeof needs->own_slots);
    const char *at = function && function->name != MAP_ABSENT ? function->list : NULL;
    for (uint32_t i = 0; at && i < MOST_PARAMETERS; i++) {
        CWord name = parameter_name(at);
        uint32_t index = plumbing_index(name);
        if (index < COUNT_OF(plumbing)) {
            needs->own_slots[index] = (function->name * MOST_PARAMETERS) + i;
            needs->slots[needs->own_slots[index]].can_go = true;
        }
        at = *name.end == ',' ? name.end + 1 : NULL;
    }
}

static bool is_plain(const char *at, const char *end) {
    for (; at < end; at++) {
        if (*at == '(' || *at == '[' || ((*at == '+' || *at == '-') && at[1] == *at)) {
            return false;
        }
    }
    return true;
}

static const char *note_call(Needs *needs, uint32_t function, const char *at);

/* The text up to `end` is needed if the slot `user` is, or in any case for MAP_ABSENT. */
static void note_uses(Needs *needs, const char *at, const char *end, uint32_t user) {
    const CDefinitions *source = needs->source;
    for (CWord word = next_name(at); word.start && word.start < end; word = next_name(at)) {
        uint32_t function = static_number(source, word);
        uint32_t index = plumbing_index(word);
        uint32_t slot = index < COUNT_OF(plumbing) ? needs->own_slots[index] : MAP_ABSENT;
        at = word.end;
        if (function != MAP_ABSENT) {
            at = note_call(needs, function, at);
        } else if (is_word(word, source->macro)) {
            note_uses(needs, source->macro_uses, strchr(source->macro_uses, '\0'), MAP_ABSENT);
        } else if (slot != MAP_ABSENT && user == MAP_ABSENT) {
            need(needs, slot);
        } else if (slot != MAP_ABSENT) {
            VEC_PUSH(source->scratch, needs->slots[user].sources, slot);
        }
    }
}

/* `at` is behind the function's name. Without arguments, its address is taken. Returns how far it
 * has read. */
static const char *note_call(Needs *needs, uint32_t function, const char *at) {
    bool is_call = *at == '(';
    for (uint32_t i = 0; i < MOST_PARAMETERS && (!is_call || *at == '(' || *at == ','); i++) {
        uint32_t slot = (function * MOST_PARAMETERS) + i;
        const char *end = is_call ? end_of_item(at + 1) : at;
        if (!is_call || !needs->slots[slot].can_go || !is_plain(at + 1, end)) {
            need(needs, slot);
        }
        if (is_call) {
            note_uses(needs, at + 1, end, needs->slots[slot].is_needed ? MAP_ABSENT : slot);
        }
        at = end;
    }
    return at;
}

static void find_needs(Needs *needs) {
    const CDefinitions *source = needs->source;
    const CDefinition *next = source->all.items;
    const CLine *last = NULL;
    enter_function(needs, NULL);
    VEC_EACH (const CLine, line, source->lines) {
        if (next < source->all.items + source->all.count && line == next->head) {
            last = next->last;
            enter_function(needs, line->text ? next : NULL);
            if (next++->list) {
                continue;
            }
        } else if (last && line > last) {
            last = NULL;
            enter_function(needs, NULL);
        }
        if (line->text && !is_comment(line->text)) {
            note_uses(needs, line->text, strchr(line->text, '\0'), MAP_ABSENT);
        }
    }
    while (needs->needed.count > 0) {
        const Slot *slot = &needs->slots[needs->needed.items[--needs->needed.count]];
        VEC_EACH (const uint32_t, other, slot->sources) {
            need(needs, *other);
        }
    }
}

/* Shortens the list of parameters or arguments at `list`, in place. A head that has lost all its
 * parameters has room for `void`. */
static void shorten_list(const Slot *slots, char *list, bool is_head) {
    char *at = list;
    for (uint32_t i = 0; i < MOST_PARAMETERS && *at != ')'; i++) {
        char *end = at + (end_of_item(at) - at);
        char *next = *end == ',' ? end + strlen(", ") : end;
        if (!slots[i].can_go || slots[i].is_needed) {
            at = next;
        } else if (*end == ',') {
            memmove(at, next, strlen(next) + 1);
        } else {
            const char *filler = at == list && is_head ? "void" : "";
            at -= at == list ? 0 : strlen(", ");
            while (*filler) {
                *at++ = *filler++;
            }
            memmove(at, end, strlen(end) + 1);
        }
    }
}

void drop_unused_parameters(const CDefinitions *source) {
    Needs needs = {.source = source,
                   .slots = ARENA_ARRAY(source->scratch, Slot,
                                        (size_t)source->statics.keys.count * MOST_PARAMETERS)};
    find_needs(&needs);
    VEC_EACH (const CLine, line, source->lines) {
        if (!line->text || is_comment(line->text)) {
            continue;
        }
        for (CWord word = next_name(line->text); word.start; word = next_name(word.end)) {
            uint32_t function = *word.end == '(' ? static_number(source, word) : MAP_ABSENT;
            if (function != MAP_ABSENT) {
                shorten_list(&needs.slots[(size_t)function * MOST_PARAMETERS],
                             line->text + (word.end + 1 - line->text),
                             line->depth == 0 && starts_with(line->text, "static "));
            }
        }
    }
}
