/* A place is never guessed: it is found where it truly went, or not at all. */
#include "save/tables.h"
#include "soak/random.h"
#include "support/spec.h"
#include "support/suite.h"

#include <stdio.h>
#include <string.h>

/* ---- Short outlines, full of twins ---- */

enum { KINDS = 4, LENGTH = 6 };

/* Two waits that differ only in their numbers, another wait, and a call. */
static const unsigned char kinds[KINDS][T2_SAVE_ITEM_SIZE] = {
    {'T'}, {'T', [4] = 1}, {'Y', 1}, {'(', 2}};

typedef struct Edit {
    unsigned char whole[LENGTH][T2_SAVE_ITEM_SIZE], part[LENGTH][T2_SAVE_ITEM_SIZE];
    uint32_t part_length;
    uint32_t in_part[LENGTH]; /* of each item of the whole, or T2_SAVE_NONE */
} Edit;

/* `items` has a digit for each item, and `kept` a bit. */
static Edit edit_of(uint32_t items, uint32_t kept) {
    Edit edit = {0};
    for (uint32_t i = 0; i < LENGTH; i++, items /= KINDS) {
        memcpy(edit.whole[i], kinds[items % KINDS], T2_SAVE_ITEM_SIZE);
        edit.in_part[i] = kept >> i & 1 ? edit.part_length : T2_SAVE_NONE;
        if (kept >> i & 1) {
            memcpy(edit.part[edit.part_length++], edit.whole[i], T2_SAVE_ITEM_SIZE);
        }
    }
    return edit;
}

typedef struct Tally {
    uint32_t right, wrong, unsure;
} Tally;

static void count(Tally *tally, uint32_t found, uint32_t truth) {
    ++*(found == truth ? &tally->right : found == T2_SAVE_NONE ? &tally->unsure : &tally->wrong);
}

START_TEST(adding_or_removing_leads_to_no_wrong_place) {
    Tally tally = {0};
    /* A stride that shares no factor with their number gives a fair sample of the edits. */
    for (uint32_t number = 0; number < 1U << 3 * LENGTH; number += 11) {
        Edit edit = edit_of(number >> LENGTH, number);
        t2_save_outline whole = {(const unsigned char *)edit.whole, LENGTH, T2_SAVE_ITEMS};
        t2_save_outline part = {(const unsigned char *)edit.part, edit.part_length, T2_SAVE_ITEMS};
        for (uint32_t i = 0; i < LENGTH; i++) {
            count(&tally, t2_save_follow(whole, i, part), edit.in_part[i]);
            if (edit.in_part[i] != T2_SAVE_NONE) {
                count(&tally, t2_save_follow(part, edit.in_part[i], whole), i);
            }
        }
    }
    ck_assert_uint_eq(tally.wrong, 0);
    ck_assert_uint_gt(tally.right, tally.unsure);
}
END_TEST

/* ---- Scenes as a game has them, with one line edited ---- */

enum { SCENES = 300, LEAST_LINES = 8, MOST_LINES = 24 };

/* Each has one place at most. A # is a number, and a $ the number of a text. */
static const char *const line_kinds[] = {"say(\"text $\"); await ok;",
                                         "say(\"text $\"); await ok;",
                                         "push Say(\"text $\");",
                                         "push Say(\"text $\"), Walk(#);",
                                         "push Walk(#);",
                                         "wait # ticks;",
                                         "play(#);",
                                         "hp += #;",
                                         "if (hp > #) { play(#); wait # ticks; }",
                                         "repeat (#) { play(#); yield; }",
                                         "for (i in 0..#) push Walk(i);",
                                         "wait until (hp > #);"};

typedef struct Line {
    const char *kind;
    uint32_t number, text; /* each later # in the line is one more */
    uint32_t origin;       /* its index before the edit */
} Line;

typedef VEC(Line) Scene;

static Line random_line(Random *random, uint32_t origin) {
    Line line = {.kind = RANDOM_PICK(random, line_kinds), .text = origin, .origin = origin};
    line.number = random_between(random, 1, 20);
    return line;
}

/* The scene's first line is the spec's second. */
static const SaveTables *tables_of(Scene scene) {
    Text spec = {.arena = test_arena()};
    text_add(&spec,
             "machine m; action say(string), play(int); event ok; int hp; start A; state A { "
             "play(0);\n");
    VEC_EACH (const Line, line, scene) {
        uint32_t number = line->number;
        for (const char *at = line->kind; *at; at++) {
            if (*at == '#' || *at == '$') {
                text_printf(&spec, "%u", (unsigned)(*at == '#' ? number++ : line->text));
            } else {
                text_add_char(&spec, *at);
            }
        }
        text_add_char(&spec, '\n');
    }
    text_add(&spec, "} state Say(string text) { yield; } state Walk(int x) { yield; }");
    return save_tables_new(test_arena(), spec_from_text(text_string(&spec)));
}

/* The index of the line whose place ends at that item. */
static uint32_t line_at(const SaveTables *tables, uint32_t item) {
    const t2_save_state *state = &tables->spec.states[0];
    uint32_t point = 0;
    while (state->points[point].items[T2_SAVE_FORMAT - 1] != item) {
        ck_assert_uint_lt(++point, state->point_count);
    }
    return span_line(ir_point_instr(tables->machine->states.items[0], point)->span) - 2;
}

static void change_line(Random *random, Scene *scene, uint32_t at) {
    scene->items[at].number += random_between(random, 1, 5);
    scene->items[at].text += 1000;
}

static void change_every_text(Random *random, Scene *scene, uint32_t at) {
    (void)random, (void)at;
    VEC_EACH (Line, line, *scene) {
        line->text += 1000;
    }
}

static void add_line(Random *random, Scene *scene, uint32_t at) {
    Line added = random_line(random, scene->count);
    VEC_PUSH(test_arena(), *scene, added);
    memmove(&scene->items[at + 1], &scene->items[at], (scene->count - 1 - at) * sizeof added);
    scene->items[at] = added;
}

static void cut_line(Random *random, Scene *scene, uint32_t at) {
    (void)random;
    memmove(&scene->items[at], &scene->items[at + 1], (--scene->count - at) * sizeof(Line));
}

static const struct {
    const char *name;
    void (*edit)(Random *random, Scene *scene, uint32_t at);
    uint32_t least_percent;
} line_edits[] = {{"a line changed", change_line, 95},
                  {"every text changed", change_every_text, 95},
                  {"a line added", add_line, 95},
                  {"a line cut", cut_line, 85}};

START_TEST(an_edited_scene_keeps_its_places) {
    Tally tally = {0};
    for (uint64_t seed = 0; seed < SCENES; seed++) {
        Random random = {seed};
        Scene scene = {0};
        for (uint32_t length = random_between(&random, LEAST_LINES, MOST_LINES);
             scene.count < length;) {
            Line line = random_line(&random, scene.count);
            VEC_PUSH(test_arena(), scene, line);
        }
        const SaveTables *old = tables_of(scene);
        line_edits[_i].edit(&random, &scene, random_below(&random, scene.count));
        const SaveTables *now = tables_of(scene);
        const t2_save_state *state = &old->spec.states[0];
        for (uint32_t i = 0; i < state->point_count; i++) {
            uint32_t item = state->points[i].items[T2_SAVE_FORMAT - 1];
            uint32_t found = t2_save_follow(state->body[T2_SAVE_FORMAT - 1], item,
                                            now->spec.states[0].body[T2_SAVE_FORMAT - 1]);
            count(&tally, found == T2_SAVE_NONE ? found : scene.items[line_at(now, found)].origin,
                  line_at(old, item));
        }
    }
    printf("%s: %u places kept, %u not\n", line_edits[_i].name, (unsigned)tally.right,
           (unsigned)tally.unsure);
    ck_assert_uint_eq(tally.wrong, 0);
    ck_assert_uint_ge(100 * tally.right / (tally.right + tally.unsure),
                      line_edits[_i].least_percent);
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("save/follow");
    TCase *tests = suite_add_case(suite, "follow");
    tcase_add_test(tests, adding_or_removing_leads_to_no_wrong_place);
    tcase_add_loop_test(tests, an_edited_scene_keeps_its_places, 0, COUNT_OF(line_edits));
    return suite;
}
