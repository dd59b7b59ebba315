#include "soak/judges/judge.h"

#include "diag/render.h"
#include "ir/verify.h"
#include "sema/compile.h"
#include "soak/generate/generate.h"

#include <string.h>

enum { SCRIPT_CALLS = 100 };

const FlawInfo flaw_infos[FLAW_COUNT] = {
    [FLAW_NONE] = {"none", ""},
    [FLAW_FALSE_ALARM] = {"false-alarm", "rejected, though the explorer proves it bounded"},
    [FLAW_LIKELY_FALSE_ALARM] = {"likely-false-alarm",
                                 "unproved, and bounded for the explorer's samples"},
    [FLAW_LOOSE_DEPTH] = {"loose-depth", "the depth is larger than the true one"},
    [FLAW_NEEDLESS_GUARD] = {"needless-guard", "guarded, though the explorer reaches no limit"},
    [FLAW_NO_WITNESS] = {"no-witness",
                         "only unproved, though the explorer sees it hang or outgrow"},
    [FLAW_BRANCH_ORDER] =
        {"branch-order",
         "inexact on structure alone, as the check gave up on the order of its branches"},
    [FLAW_OPEN_ASSERTION] = {"open-assertion",
                             "an assertion is only guarded, though the explorer decides it"},
    [FLAW_STUCK_ON_SAMPLES] = {"stuck-on-samples",
                               "a goal is proved, but the explorer's samples do not lead there"},
    [FLAW_COMPILER_SLIP] = {"tcc-slip", "it fails under tcc, but not under gcc or clang"},
    [FLAW_INVALID] = {"invalid", "a generated spec or script is refused"},
    [FLAW_WRONGLY_SAFE] = {"wrongly-safe", "it passes the check, but a call hangs"},
    [FLAW_TRAP_MISSED] = {"trap-missed", "it still passes with a trap that a script springs"},
    [FLAW_TOO_SHALLOW] = {"too-shallow", "the stack passes the proved depth"},
    [FLAW_SAFE_FAULTS] = {"safe-faults", "called safe, but it reaches a limit"},
    [FLAW_PROVED_BREAKS] = {"proved-breaks", "an assertion is called proved, but a run breaks it"},
    [FLAW_GOAL_LOST] = {"goal-lost", "a goal is called proved, but the player can get stuck"},
    [FLAW_GROWTH_HANGS] = {"growth-hangs", "called growth, but a call hangs"},
    [FLAW_BAD_WITNESS] = {"bad-witness",
                          "a witness is missing, does not replay, or refutes the explorer"},
    [FLAW_INEXACT] = {"inexact",
                      "a spec of structure alone does not get its exact verdict and depth"},
    [FLAW_NO_COMPILE] = {"no-compile", "the C does not compile without a warning"},
    [FLAW_TRACE] = {"trace", "the C and the simulator differ"},
    [FLAW_TICK_ALL] = {"tick-all", "tick_all differs from tick"},
    [FLAW_ROLLBACK] = {"rollback", "a machine that memcpy has put back goes on differently"},
    [FLAW_BYTES] = {"bytes", "the same calls give other bytes"},
    [FLAW_SAVE_BYTES] = {"save-bytes", "a save does not load, or is saved again as other bytes"},
    [FLAW_SAVE_TRACE] = {"save-trace", "saving and loading between calls changes the trace"},
    [FLAW_SAVE_LOST] = {"save-lost", "an edit that changes nothing loses part of a save"},
    [FLAW_SAVE_REFUSED] = {"save-refused", "a save of an earlier version is called bad"},
    [FLAW_MIGRATION] = {"migration", "after a migration the C and the simulator differ"},
    [FLAW_CRASH] = {"crash", "a crash, or a sanitizer's report"},
    [FLAW_TIMEOUT] = {"timeout", "it does not finish"},
};

bool flaw_is_failure(Flaw flaw) {
    return flaw >= FLAW_INVALID;
}

void rule(Ruling *ruling, Flaw flaw, const char *format, ...) {
    if (ruling->flaw == FLAW_NONE) {
        ruling->flaw = flaw;
        va_list arguments;
        va_start(arguments, format);
        vsnprintf(ruling->detail, sizeof ruling->detail, format, arguments);
        va_end(arguments);
    }
}

void compare_traces(Ruling *ruling, Flaw flaw, const char *actual, const char *expected) {
    size_t line_start = 0;
    size_t call_start = 0;
    for (size_t at = 0; actual[at] == expected[at]; at++) {
        if (actual[at] == '\0') {
            return;
        }
        line_start = actual[at] == '\n' ? at + 1 : line_start;
        call_start = at == line_start && actual[at] == '>' ? at : call_start;
    }
    const char *got = actual + line_start;
    const char *wanted = expected + line_start;
    size_t shared = line_start - call_start < 1000 ? line_start - call_start : 1000;
    rule(ruling, flaw, "%.*s     got: %.*s\nexpected: %.*s\n", (int)shared, got - shared,
         (int)strcspn(got, "\n"), got, (int)strcspn(wanted, "\n"), wanted);
}

static FileContents read_import(void *context, Arena *arena, const char *path) {
    (void)arena, (void)path;
    return (FileContents){.bytes = context, .length = strlen(context)};
}

const IrMachine *compile_text(Arena *arena, const char *spec, Ruling *ruling) {
    Diagnostics diagnostics = {.arena = arena};
    for (int warning = 0; warning < WARNING_COUNT; warning++) {
        diagnostics.warnings.is_off[warning] = true;
    }
    const char *marker = strstr(spec, IMPORT_MARKER);
    size_t length = marker ? (size_t)(marker - spec) : strlen(spec);
    FileReader reader = {read_import, arena_string(arena, spec + length, strlen(spec + length))};
    const IrMachine *machine =
        compile_bytes(arena, &diagnostics, &reader, "soak.fsm", spec, length);
    if (machine) {
        ir_assert_valid(arena, machine);
    } else if (ruling) {
        Text messages = {.arena = arena};
        diag_render_text(&messages, &diagnostics, false);
        rule(ruling, FLAW_INVALID, "%s", text_string(&messages));
    }
    return machine;
}

CheckResult check_quietly(Arena *arena, const IrMachine *machine) {
    Diagnostics diagnostics = {.arena = arena};
    return check_machine(arena, &diagnostics, machine, (CheckOptions){0});
}

const char *script_of(Arena *arena, const Case *test, const IrMachine *machine) {
    return test->script ? test->script : generate_script(arena, machine, test->seed, SCRIPT_CALLS);
}
