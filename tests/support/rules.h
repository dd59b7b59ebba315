/* The cases of tests/behaviour/.
 *
 * In a .rules file, `=== TITLE` begins a case: a spec, and then its trace. Derive that from
 * docs/language.md, never from a run. The trace is also the script: its `> ` lines are the calls,
 * and the lines that say what the game does stand between them. Each spec has the declarations of
 * RULE_PRELUDE, and starts in Main unless it says otherwise. */
#ifndef T2GEN_TESTS_SUPPORT_RULES_H
#define T2GEN_TESTS_SUPPORT_RULES_H

#include "base/text.h"
#include "base/vec.h"

#include <stdbool.h>

#define RULE_PRELUDE                                                                               \
    "machine rule; action say(string text); action num(int n); action real(float x); "             \
    "action flag(bool b); context Game;"

typedef struct Rule {
    const char *title;
    Text spec, script, trace;
    bool has_start;
} Rule;

typedef VEC(Rule) Rules;

/* Appends those of one file. It needs no running test. */
void read_rules(Arena *arena, Rules *rules, const char *path);
/* The whole spec, with the prelude. */
const char *rule_spec(const Rule *rule);

#endif
