#include "soak/soak.h"

#include "soak/generate/generate.h"
#include "soak/isolate.h"
#include "soak/shrink.h"
#include "soak/trap.h"
#include "support/compiled.h"

/* The specs in one process and one compile. */
enum { BATCH_SIZE = 20 };

const char *const part_names[PART_COUNT] = {"check", "c", "saves"};

/* The soak would take hours with gcc or clang alone. tcc is thirty times as fast and shows any slip
 * in the emitter's logic, though it has slips of its own. For warnings the others need only parse.
 */
#define PARSED_BY(compiler) compiler " " COMPILED_STRICT_FLAGS " -fsyntax-only unit.c 2>&1 && tcc"

/* The seed decides, so that one spec alone meets the compiler that it met in a long soak. */
static Toolchain toolchain_of_seed(uint32_t seed) {
    uint32_t batch = seed / BATCH_SIZE;
    switch (batch % 250) {
    case 10: return (Toolchain){"gcc", "-O1 " GCC_SANITIZERS, NULL};
    case 20: return (Toolchain){"gcc", "-O2 -march=native -ffp-contract=fast", NULL};
    case 30: return (Toolchain){"clang", "-O2 -march=native", NULL};
    case 40:
    case 50:
        return (Toolchain){"clang", "-O0 -fsanitize=undefined -fsanitize-trap=undefined", NULL};
    default: break;
    }
    switch (batch % 10) {
    case 1: return (Toolchain){PARSED_BY("gcc"), "", "gcc"};
    case 2: return (Toolchain){PARSED_BY("clang"), "", "clang"};
    default: return (Toolchain){"tcc", "", "gcc"};
    }
}

Soak soak_new(Part part, uint32_t first_seed, uint32_t count, const char *folder, FILE *out) {
    Soak soak = {part,
                 first_seed,
                 count,
                 .jobs = 1,
                 .most_shown = 2,
                 .most_failures = 100,
                 .shrinks = true,
                 .folder = folder,
                 .out = out};
    for (Flaw flaw = 0; flaw < FLAW_COUNT; flaw++) {
        soak.shows[flaw] = flaw_is_failure(flaw);
    }
    return soak;
}

uint32_t soak_next_seed(const Soak *soak, uint32_t seed) {
    while (soak->additions != 0 && (additions_of_seed(seed) & soak->additions) == 0) {
        seed++;
    }
    return seed;
}

Case soak_case(Arena *arena, const Soak *soak, uint32_t seed) {
    if (soak->spec) {
        return (Case){.seed = seed, .spec = soak->spec};
    }
    return (Case){.seed = seed,
                  .spec = generate_spec(arena, seed),
                  .is_exact = flavour_of_seed(seed) == FLAVOUR_STRUCTURE};
}

/* ---- Showing a flaw ---- */

typedef struct Retrial {
    Trial trial;
    Ruling ruling; /* the last with the flaw */
} Retrial;

static Ruling judge_alone(Trial trial, const Case *test) {
    Ruling ruling;
    trial.cases = test;
    trial.count = 1;
    trial_finish(trial_start(trial), &ruling);
    return ruling;
}

static void confirm(Trial trial, const Case *test, Ruling *ruling) {
    if (trial.part == PART_CHECK || !trial.toolchain.confirmer || !flaw_is_failure(ruling->flaw)) {
        return;
    }
    trial.toolchain.compiler = trial.toolchain.confirmer;
    *ruling = judge_alone(trial, test);
    rule(ruling, FLAW_COMPILER_SLIP, "%s finds no fault\n", trial.toolchain.compiler);
}

static bool has_same_flaw(void *self, const Case *test) {
    Retrial *retrial = self;
    Ruling ruling = judge_alone(retrial->trial, test);
    if (ruling.flaw == retrial->ruling.flaw) {
        confirm(retrial->trial, test, &ruling);
    }
    if (ruling.flaw != retrial->ruling.flaw) {
        return false;
    }
    retrial->ruling = ruling;
    return true;
}

/* The script is written in this process, so the front end is first tried in another. */
static const char *script_to_shrink(Arena *arena, const Trial *trial, const Case *test) {
    if (trial->part == PART_CHECK ||
        judge_alone((Trial){.part = PART_CHECK}, test).flaw == FLAW_CRASH) {
        return NULL;
    }
    const IrMachine *machine = compile_text(arena, test->spec, NULL);
    return machine ? script_of(arena, test, machine) : NULL;
}

/* To confirm each step takes thirty times as long, so that is done only if the quick way has ended
 * at a slip of the compiler. */
static Case shrink_flaw(Arena *arena, Case test, Retrial *retrial) {
    Retrial quick = *retrial;
    quick.trial.toolchain.confirmer = NULL;
    if (retrial->ruling.flaw != FLAW_COMPILER_SLIP) {
        Case shrunk = shrink(arena, test, (FlawTest){&quick, has_same_flaw});
        if (has_same_flaw(retrial, &shrunk)) {
            return shrunk;
        }
    }
    return shrink(arena, test, (FlawTest){retrial, has_same_flaw});
}

static void show(const Soak *soak, const Trial *trial, Case test, const Ruling *ruling) {
    Arena arena = {0};
    Retrial retrial = {*trial, *ruling};
    fprintf(soak->out, "\n==== %s, seed %u (%s): %s\n", flaw_infos[ruling->flaw].name, test.seed,
            flavour_names[flavour_of_seed(test.seed)], flaw_infos[ruling->flaw].meaning);
    fflush(soak->out);
    if (ruling->flaw == FLAW_TRAP_MISSED) {
        test = with_trap(&arena, &test);
        retrial.ruling = judge_alone(*trial, &test);
    }
    /* Any edit keeps a spec invalid, and each try of one that does not finish takes long. */
    if (soak->shrinks && ruling->flaw != FLAW_INVALID && ruling->flaw != FLAW_TIMEOUT) {
        if (!test.script && ruling->flaw != FLAW_NO_COMPILE) {
            test.script = script_to_shrink(&arena, trial, &test);
        }
        test = shrink_flaw(&arena, test, &retrial);
    }
    fputs(test.spec, soak->out);
    if (test.script) {
        fprintf(soak->out, "---- script\n%s", test.script);
    }
    if (trial->part != PART_CHECK) {
        fprintf(soak->out, "---- %s %s\n", trial->toolchain.compiler, trial->toolchain.flags);
    }
    fprintf(soak->out, "----\n%s", retrial.ruling.detail);
    arena_free(&arena);
}

/* ---- Running and counting ---- */

static void count_ruling(Tally *tally, const Ruling *ruling) {
    tally->specs++;
    tally->flaws[ruling->flaw]++;
    tally->failures += flaw_is_failure(ruling->flaw);
    tally->needs_values += ruling->needs_values;
    tally->traps += ruling->has_trap;
    tally->decided_promises += ruling->has_decided_promise;
    tally->unproved_promises += ruling->has_decided_promise && ruling->verdict == VERDICT_UNPROVED;
    tally->calls += ruling->calls;
    tally->loads += ruling->loads;
    if (ruling->flaw != FLAW_INVALID && ruling->flaw < FLAW_CRASH) {
        tally->verdicts[ruling->verdict][ruling->truth]++;
    }
}

typedef struct Batch {
    Arena arena;
    RunningTrial running;
} Batch;

/* A batch ends at a multiple of the batch size, as a toolchain's seeds do. */
static uint32_t start_batch(const Soak *soak, Batch *batch, uint32_t *next_seed, uint32_t most) {
    uint32_t seed = *next_seed;
    uint32_t count = 0;
    Case *cases = ARENA_ARRAY(&batch->arena, Case, BATCH_SIZE);
    while (count < most && *next_seed / BATCH_SIZE == seed / BATCH_SIZE) {
        cases[count++] = soak_case(&batch->arena, soak, *next_seed);
        *next_seed = soak_next_seed(soak, *next_seed + 1);
    }
    Toolchain toolchain =
        soak->compiler ? (Toolchain){soak->compiler, "", NULL} : toolchain_of_seed(seed);
    batch->running = trial_start((Trial){soak->part, cases, count, toolchain, soak->folder});
    return count;
}

static void finish_batch(const Soak *soak, Batch *batch, Tally *tally) {
    const Trial *trial = &batch->running.trial;
    Ruling *rulings = ARENA_ARRAY(&batch->arena, Ruling, trial->count);
    trial_finish(batch->running, rulings);
    for (uint32_t i = 0; i < trial->count; i++) {
        confirm(*trial, &trial->cases[i], &rulings[i]);
        Flaw flaw = rulings[i].flaw;
        count_ruling(tally, &rulings[i]);
        if (soak->shows[flaw] && tally->flaws[flaw] <= soak->most_shown) {
            show(soak, trial, trial->cases[i], &rulings[i]);
        } else if (soak->shows[flaw]) {
            fprintf(soak->out, "%s, seed %u\n", flaw_infos[flaw].name, trial->cases[i].seed);
        }
    }
    arena_free(&batch->arena);
    batch->arena = (Arena){0};
}

/* Batches are finished in the order begun, so the output does not depend on their speed. */
Tally soak_run(const Soak *soak) {
    Arena arena = {0};
    Batch *ring = ARENA_ARRAY(&arena, Batch, soak->jobs);
    Tally tally = {0};
    uint32_t specs_begun = 0;
    uint32_t begun = 0;
    uint32_t next_seed = soak_next_seed(soak, soak->first_seed);
    for (uint32_t finished = 0;; finished++) {
        while (begun - finished < soak->jobs && specs_begun < soak->count &&
               tally.failures < soak->most_failures) {
            specs_begun += start_batch(soak, &ring[begun++ % soak->jobs], &next_seed,
                                       soak->count - specs_begun);
        }
        if (finished == begun) {
            break;
        }
        finish_batch(soak, &ring[finished % soak->jobs], &tally);
    }
    arena_free(&arena);
    return tally;
}

static uint32_t count_with_truth(const Tally *tally, Truth truth) {
    uint32_t count = 0;
    for (Verdict verdict = 0; verdict < VERDICT_INVALID; verdict++) {
        count += tally->verdicts[verdict][truth];
    }
    return count;
}

static void print_rejected(const Tally *tally, Truth truth, const char *words, FILE *out) {
    uint32_t all = count_with_truth(tally, truth);
    uint32_t unproved = tally->verdicts[VERDICT_UNPROVED][truth];
    fprintf(out, "%7u %s; %u of them (%.2f%%) are rejected as unproved\n", all, words, unproved,
            all > 0 ? 100.0 * unproved / all : 0);
}

static void print_verdicts(const Tally *tally, FILE *out) {
    fprintf(out, "%-10s", "explorer:");
    for (Truth truth = 0; truth < TRUTH_COUNT; truth++) {
        fprintf(out, "%10s", truth_names[truth]);
    }
    for (Verdict verdict = 0; verdict < VERDICT_INVALID; verdict++) {
        fprintf(out, "\n%-10s", verdict_name(verdict));
        for (Truth truth = 0; truth < TRUTH_COUNT; truth++) {
            fprintf(out, "%10u", tally->verdicts[verdict][truth]);
        }
    }
    fprintf(out, "\n%7u are wrongly safe, and %u have too small a depth\n",
            tally->flaws[FLAW_WRONGLY_SAFE] + tally->flaws[FLAW_SAFE_FAULTS] +
                tally->flaws[FLAW_PROVED_BREAKS] + tally->flaws[FLAW_GOAL_LOST],
            tally->flaws[FLAW_TOO_SHALLOW]);
    print_rejected(tally, TRUTH_BOUNDED, "the explorer proves bounded", out);
    print_rejected(tally, TRUTH_BOUNDED_SAMPLED, "it finds bounded for sample values", out);
    fprintf(out, "%7u that it decides have a goal or an assertion; %u of them are unproved\n",
            tally->decided_promises, tally->unproved_promises);
    fprintf(out, "%7u it cannot decide\n", count_with_truth(tally, TRUTH_UNDECIDED));
    fprintf(out, "%7u pass only thanks to their values\n", tally->needs_values);
    fprintf(out, "%7u that pass were given a trap; %u of them still pass\n", tally->traps,
            tally->flaws[FLAW_TRAP_MISSED]);
}

void tally_print(const Tally *tally, Part part, FILE *out) {
    fprintf(out, "\n%s: %u specs, %u failures\n", part_names[part], tally->specs, tally->failures);
    if (part == PART_CHECK) {
        print_verdicts(tally, out);
    } else {
        fprintf(out, "%llu calls compared\n", (unsigned long long)tally->calls);
    }
    if (part == PART_SAVES) {
        fprintf(out, "%llu saves of edited specs loaded\n", (unsigned long long)tally->loads);
    }
    for (Flaw flaw = FLAW_NONE + 1; flaw < FLAW_COUNT; flaw++) {
        if (tally->flaws[flaw] > 0) {
            fprintf(out, "%7u %s: %s\n", tally->flaws[flaw], flaw_infos[flaw].name,
                    flaw_infos[flaw].meaning);
        }
    }
}
