/* The judges: each takes a spec and holds one part of t2gen against another. */
#ifndef T2GEN_TESTS_SOAK_JUDGES_JUDGE_H
#define T2GEN_TESTS_SOAK_JUDGES_JUDGE_H

#include "check/check.h"
#include "script/play.h"
#include "soak/explore/explore.h"

/* A script that takes more, in the units of Sim.work, is cut short. */
enum { SCRIPT_WORK = 200000 };

typedef enum Part { PART_CHECK, PART_C, PART_SAVES, PART_COUNT } Part;

typedef struct Case {
    uint32_t seed;
    const char *spec;
    const char *script; /* NULL for the seed's own */
    bool is_exact;      /* the check owes it the exact verdict and depth */
} Case;

typedef enum Flaw {
    FLAW_NONE,
    /* The check could be sharper, but has kept its word. */
    FLAW_FALSE_ALARM,
    FLAW_LIKELY_FALSE_ALARM,
    FLAW_LOOSE_DEPTH,
    FLAW_NEEDLESS_GUARD,
    FLAW_NO_WITNESS,
    FLAW_BRANCH_ORDER,
    FLAW_OPEN_ASSERTION,
    FLAW_STUCK_ON_SAMPLES,
    FLAW_COMPILER_SLIP, /* not t2gen's */
    /* Failures. */
    FLAW_INVALID,
    FLAW_WRONGLY_SAFE,
    FLAW_TRAP_MISSED,
    FLAW_TOO_SHALLOW,
    FLAW_SAFE_FAULTS,
    FLAW_PROVED_BREAKS,
    FLAW_GOAL_LOST,
    FLAW_GROWTH_HANGS,
    FLAW_BAD_WITNESS,
    FLAW_INEXACT,
    FLAW_NO_COMPILE,
    FLAW_TRACE,
    FLAW_TICK_ALL,
    FLAW_ROLLBACK,
    FLAW_BYTES,
    FLAW_SAVE_BYTES,
    FLAW_SAVE_TRACE,
    FLAW_SAVE_LOST,
    FLAW_SAVE_REFUSED,
    FLAW_MIGRATION,
    FLAW_CRASH,
    FLAW_TIMEOUT,
    FLAW_COUNT
} Flaw;

typedef struct FlawInfo {
    const char *name, *meaning;
} FlawInfo;

extern const FlawInfo flaw_infos[FLAW_COUNT];

bool flaw_is_failure(Flaw flaw);

/* Plain data, so that it can come from another process. */
typedef struct Ruling {
    Flaw flaw;
    Verdict verdict;
    Truth truth;
    bool needs_values;        /* it passes, but would not by its structure alone */
    bool has_trap;            /* see soak/trap.h */
    bool has_decided_promise; /* a goal or an assertion, and the explorer knows all its runs */
    uint32_t calls;           /* how many were compared */
    uint32_t loads;           /* of saves from other versions */
    char detail[4000];
} Ruling;

/* The first flaw stands. */
void rule(Ruling *ruling, Flaw flaw, const char *format, ...) PRINTF_LIKE(3, 4);
/* Rules `flaw`, and shows the first line that differs, unless the traces are the same. */
void compare_traces(Ruling *ruling, Flaw flaw, const char *actual, const char *expected);

/* NULL, with the messages in `ruling` unless that is NULL, if the spec has an error. */
const IrMachine *compile_text(Arena *arena, const char *spec, Ruling *ruling);
CheckResult check_quietly(Arena *arena, const IrMachine *machine);
const char *script_of(Arena *arena, const Case *test, const IrMachine *machine);

typedef struct Toolchain {
    const char *compiler, *flags;
    const char *confirmer; /* NULL, or the compiler that a failure must also show under */
} Toolchain;

/* Each writes a ruling for each case. Only those that compile C use a toolchain and a folder. */
typedef struct Trial {
    Part part;
    const Case *cases;
    uint32_t count;
    Toolchain toolchain;
    const char *folder;
} Trial;

void judge_check(const Trial *trial, Ruling *rulings);
void judge_c(const Trial *trial, Ruling *rulings);
void judge_saves(const Trial *trial, Ruling *rulings);

#endif
