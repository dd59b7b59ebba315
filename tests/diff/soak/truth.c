#include "diff/soak/truth.h"

#include <string.h>

const Statement *statement_on(const Script *script, uint32_t line) {
    const Statement *statement = script->statements.items;
    while (statement->line != line) {
        statement++;
    }
    return statement;
}

const Statement *statement_with(const Script *script, uint32_t id) {
    VEC_EACH (const Statement, statement, script->statements) {
        if (statement->id == id) {
            return statement;
        }
    }
    return NULL;
}

static const Statement *parent_of(const Script *script, const Statement *statement) {
    return statement->parent > 0 ? &script->statements.items[statement->parent - 1] : NULL;
}

/* A labelled `together` or `race` takes the places in its branches along, wherever it goes. */
static bool is_anchor(const Statement *statement) {
    return statement->kind == NODE_FORK && statement->has_label;
}

static bool shares_anchor(const Script *script, const Statement *other, const Statement *place) {
    while (place && !is_anchor(place)) {
        place = parent_of(script, place);
    }
    while (other && other != place) {
        other = parent_of(script, other);
    }
    return other == place;
}

typedef bool Likeness(const Statement *a, const Statement *b);

static bool is_same(const Statement *a, const Statement *b) {
    return a->id == b->id;
}

static bool is_identical(const Statement *a, const Statement *b) {
    return a->id == b->id || strcmp(a->text, b->text) == 0;
}

/* The patterns differ within their first word, but for the sequence of a `push`. */
static bool is_of_one_kind(const Statement *a, const Statement *b) {
    return strncmp(a->text, b->text, strcspn(a->text, " (") + 1) == 0;
}

static bool nests_alike(const Script *old, const Statement *from, const Script *now,
                        const Statement *to, Likeness *is_like) {
    while (from && to && is_like(from, to)) {
        if (is_anchor(from) && from->id == to->id) {
            return true;
        }
        const Statement *around = parent_of(old, from);
        if (from->arm != to->arm && (is_like == is_same || !around || around->kind != NODE_FORK)) {
            return false;
        }
        from = around;
        to = parent_of(now, to);
    }
    return !from && !to;
}

/* -1 before the place, 1 after it, and 0 within it or in a branch beside it. */
static int side_of(const Script *script, const Statement *other, const Statement *place) {
    for (const Statement *a = other; a; a = parent_of(script, a)) {
        const Statement *fork = parent_of(script, a);
        for (const Statement *b = place; b && fork && fork->kind == NODE_FORK;
             b = parent_of(script, b)) {
            if (b->parent == a->parent && b->arm != a->arm) {
                return 0;
            }
        }
        if (a == place) {
            return 0;
        }
    }
    return other < place ? -1 : 1;
}

/* A `push` may have gained or lost a state, so one that ends as this does is a second. */
static bool is_unique(const Script *script, const char *text) {
    const char *pushed = strncmp(text, "push ", strlen("push ")) == 0 ? text + strlen("push ") : "";
    uint32_t count = 0;
    VEC_EACH (const Statement, statement, script->statements) {
        const char *rest = strstr(statement->text, ", ");
        count += strcmp(statement->text, text) == 0 ||
                 (rest && strcmp(rest + strlen(", "), pushed) == 0);
    }
    return count == 1;
}

static bool keeps_order(const Script *old, const Statement *from, const Script *now,
                        const Statement *to) {
    VEC_EACH (const Statement, was, old->statements) {
        const Statement *is = was->kind == NODE_TIMER ? NULL : statement_with(now, was->id);
        if (is && shares_anchor(old, was, from) &&
            side_of(old, was, from) * side_of(now, is, to) < 0 &&
            strcmp(was->text, is->text) == 0 && is_unique(old, was->text) &&
            is_unique(now, is->text)) {
            return false;
        }
    }
    return true;
}

Landing judge_landing(const Script *old, const Statement *from, const Script *now,
                      const Statement *to) {
    if (from->has_label || from->kind == NODE_TIMER) {
        return is_same(from, to)        ? LANDING_RIGHT
               : is_identical(from, to) ? LANDING_TWIN
                                        : LANDING_ELSEWHERE;
    }
    if (!keeps_order(old, from, now, to)) {
        return LANDING_ELSEWHERE;
    }
    return nests_alike(old, from, now, to, is_same)        ? LANDING_RIGHT
           : nests_alike(old, from, now, to, is_identical) ? LANDING_TWIN
                                                           : LANDING_ELSEWHERE;
}

/* A statement that both versions have unchanged, and only once, is no edit of another. */
static bool is_unchanged(const Statement *statement, const Script *own, const Script *other) {
    const Statement *there = statement_with(other, statement->id);
    return there && strcmp(there->text, statement->text) == 0 && is_unique(own, statement->text) &&
           is_unique(other, statement->text);
}

bool could_be_retexted(const Script *old, const Statement *from, const Script *now,
                       const Statement *to) {
    if (!is_same(from, to) && (is_unchanged(from, old, now) || is_unchanged(to, now, old))) {
        return false;
    }
    return from->kind == NODE_TIMER ||
           (keeps_order(old, from, now, to) && nests_alike(old, from, now, to, is_of_one_kind));
}
