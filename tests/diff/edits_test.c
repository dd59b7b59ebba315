/* The findings for each edit in edits.cases, held against what real saves lose. */
#include "check/check.h"
#include "diag/render.h"
#include "diff/diff.h"
#include "save/save.h"
#include "support/files.h"
#include "support/spec.h"
#include "support/suite.h"

#include <string.h>

typedef struct Case {
    const char *title, *spec;
} Case;

static VEC(Case) cases;

/* The text up to `end`, or all of it. `*text` moves past both. */
static const char *take_until(const char **text, const char *end) {
    const char *found = strstr(*text, end);
    size_t length = found ? (size_t)(found - *text) : strlen(*text);
    const char *part = arena_string(test_arena(), *text, length);
    *text += length + (found ? strlen(end) : 0);
    return part;
}

static void read_cases(void) {
    const char *path = find_files("tests/diff/edits.cases").items[0];
    FileContents file = disk_reader.read(disk_reader.context, test_arena(), path);
    const char *text = arena_string(test_arena(), file.bytes, file.length);
    take_until(&text, "\n== ");
    while (*text) {
        Case next = {.title = take_until(&text, "\n")};
        next.spec = take_until(&text, "\n== ");
        VEC_PUSH(test_arena(), cases, next);
    }
}

static DiffVersion version_of(const char *marked, bool is_new) {
    Text spec = {.arena = test_arena()};
    text_add(&spec, "machine m; action a(), b(), c(), show(int), say(string); query int roll(); "
                    "event ok;\n");
    for (bool is_skipped = false; *marked; marked++) {
        bool opens = strncmp(marked, "[-", 2) == 0 || strncmp(marked, "{+", 2) == 0;
        if (opens || strncmp(marked, "-]", 2) == 0 || strncmp(marked, "+}", 2) == 0) {
            is_skipped = opens && *marked == (is_new ? '[' : '{');
            marked++;
        } else if (!is_skipped) {
            text_add_char(&spec, *marked);
        }
    }
    Diagnostics messages = {.arena = test_arena()};
    const IrMachine *machine = compile_bytes(test_arena(), &messages, &disk_reader,
                                             is_new ? "new" : "old", spec.bytes, spec.length);
    ck_assert_msg(machine, "%s: %s", spec.bytes, messages.items.items[0]->text);
    CheckResult result = check_machine(test_arena(), &messages, machine, (CheckOptions){0});
    ck_assert_msg(verdict_passes(result.verdict), "%s", spec.bytes);
    uint32_t reserved = (uint32_t)machine->reserved_depth.value;
    return (DiffVersion){machine, reserved > result.depth ? reserved : result.depth};
}

static Diff *diff_of(const Case *edit) {
    Diff *diff = diff_versions(test_arena(), version_of(edit->spec, false),
                               version_of(edit->spec, true), T2_SAVE_FORMAT);
    diff_advise(test_arena(), diff);
    return diff;
}

START_TEST(the_messages_are_as_expected) {
    Text all = {.arena = test_arena()};
    VEC_EACH (const Case, edit, cases) {
        Diagnostics messages = {.arena = test_arena()};
        diff_report(&messages, diff_of(edit));
        text_printf(&all, "== %s\n", edit->title);
        diag_render_text(&all, &messages, false);
    }
    assert_matches_file(text_string(&all), "tests/diff/edits.expected");
}
END_TEST

static IrValue answer_zero(void *self, const IrGameFunction *function, const IrValue *arguments) {
    (void)self, (void)function, (void)arguments;
    return (IrValue){0};
}

/* How many saves lose something, along a run of ticks and of every event. */
static uint32_t count_lossy_saves(DiffVersion old, DiffVersion now) {
    enum { CALLS = 60 };
    const SaveTables *tables = save_tables_new(test_arena(), old.machine);
    t2_save_spec spec =
        save_spec_within(test_arena(), save_tables_new(test_arena(), now.machine), now.depth);
    Sim *sim = sim_new(test_arena(), old.machine, (SimGame){.call = answer_zero});
    uint32_t count = 0;
    for (uint32_t i = 0; i < CALLS; i++) {
        SimCall call = {.kind = i == 0 ? SIM_INIT : i % 2 ? SIM_TICK : SIM_SEND};
        call.event = old.machine->events.items[i / 2 % old.machine->events.count];
        call.arguments = &(IrValue){.i = 2};
        sim_call(sim, &call);
        Text save = sim_save(test_arena(), tables, sim);
        t2_losses lost = t2_save_tell(&spec, save.bytes, save.length, "", NULL, 0);
        count += lost.begun_again + lost.dropped + lost.values + lost.timers > 0;
    }
    return count;
}

START_TEST(where_nothing_is_told_no_save_loses) {
    uint32_t clean = 0;
    uint32_t confirmed = 0;
    VEC_EACH (const Case, edit, cases) {
        const Diff *diff = diff_of(edit);
        bool loses = count_lossy_saves(diff->old, diff->now) > 0;
        ck_assert_msg(!loses || diff->loss_count > 0, "%s", edit->title);
        clean += diff->loss_count == 0;
        confirmed += loses;
    }
    ck_assert_uint_gt(clean, 0);
    ck_assert_uint_gt(confirmed, cases.count / 2);
}
END_TEST

/* Returns false unless each loss has advice. */
static bool take_advice(const Diff *diff, DiffVersion *old, DiffVersion *now) {
    VEC(DiffEdit) edits = {0};
    VEC_EACH (const DiffFinding, finding, diff->findings) {
        if (diff_is_loss(finding->kind) && finding->advice.count == 0) {
            return false;
        }
        VEC_EACH (const DiffAdvice, advice, finding->advice) {
            VEC_PUSH(test_arena(), edits, advice->in_new);
            VEC_PUSH(test_arena(), edits, advice->in_old.text ? advice->in_old : advice->in_new);
        }
    }
    old->machine = diff_apply(test_arena(), old->machine, edits.items, edits.count);
    now->machine = diff_apply(test_arena(), now->machine, edits.items, edits.count);
    return edits.count > 0;
}

START_TEST(advice_keeps_real_saves) {
    uint32_t advised = 0;
    VEC_EACH (const Case, edit, cases) {
        const Diff *diff = diff_of(edit);
        DiffVersion old = diff->old;
        DiffVersion now = diff->now;
        if (take_advice(diff, &old, &now)) {
            ck_assert_msg(count_lossy_saves(diff->old, diff->now) > 0, "%s", edit->title);
            ck_assert_msg(count_lossy_saves(old, now) == 0, "%s", edit->title);
            advised++;
        }
    }
    ck_assert_uint_ge(advised, 8);
}
END_TEST

Suite *test_suite(void) {
    read_cases();
    Suite *suite = suite_create("diff/edits");
    TCase *tests = suite_add_case(suite, "edits");
    tcase_add_test(tests, the_messages_are_as_expected);
    tcase_add_test(tests, where_nothing_is_told_no_save_loses);
    tcase_add_test(tests, advice_keeps_real_saves);
    return suite;
}
