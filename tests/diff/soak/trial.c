#include "diff/soak/trial.h"

#include "diff/diff.h"
#include "diff/soak/playthrough.h"
#include "diff/soak/truth.h"
#include "sema/compile.h"
#include "support/compiled.h"

#include <string.h>

enum { DEPTH = 3, FAILURES_SHOWN = 5, MACHINES_IN_A_UNIT = 20 };

typedef struct Version {
    Script script;
    const IrMachine *machine;
} Version;

typedef struct Trial {
    Soak *soak;
    Arena *arena;
    uint32_t seed;
    Version old, now;
    const Diff *diff;
    const SaveTables *tables; /* of the new version, as are the next two */
    t2_save_spec spec;
    Sim *sim;
    Random *answers;
    Saves saves;
    bool has_failed;
} Trial;

static const EditKind *kind_of(const Trial *trial) {
    return &edit_kinds[trial->seed % EDIT_KIND_COUNT];
}

static void fail_at(Trial *trial, const char *what, uint32_t old_line, uint32_t new_line) {
    if (!trial->has_failed && trial->soak->failure_count++ < FAILURES_SHOWN) {
        text_printf(&trial->soak->failures, "seed %u, %s: %s (line %u to %u)\n%s---- became\n%s\n",
                    (unsigned)trial->seed, kind_of(trial)->name, what, (unsigned)old_line,
                    (unsigned)new_line, text_string(&trial->old.script.spec),
                    text_string(&trial->now.script.spec));
    }
    trial->has_failed = true;
}

/* ---- A scene and its edit ---- */

static bool compile_scene(Version *version) {
    Text spec = version->script.spec;
    Diagnostics unread = {.arena = spec.arena};
    version->machine =
        compile_bytes(spec.arena, &unread, &disk_reader, "scene.fsm", spec.bytes, spec.length);
    return version->machine != NULL;
}

/* Returns false if the edit changes nothing, or a version is invalid. */
static bool try_scene(Trial *trial, uint64_t attempt) {
    Scene scene = scene_new(trial->arena, attempt << 32 | trial->seed);
    trial->old.script = scene_write(&scene);
    kind_of(trial)->apply(&scene);
    trial->now.script = scene_write(&scene);
    return strcmp(trial->old.script.spec.bytes, trial->now.script.spec.bytes) != 0 &&
           compile_scene(&trial->old) && compile_scene(&trial->now);
}

static Trial trial_new(Soak *soak, Arena *arena, uint32_t seed) {
    Trial trial = {soak, arena, seed, .answers = ARENA_NEW(arena, Random)};
    for (uint64_t attempt = 0; !try_scene(&trial, attempt); attempt++) {
    }
    trial.diff = diff_versions(arena, (DiffVersion){trial.old.machine, DEPTH},
                               (DiffVersion){trial.now.machine, DEPTH}, T2_SAVE_FORMAT);
    trial.tables = save_tables_new(arena, trial.now.machine);
    trial.spec = save_spec_within(arena, trial.tables, DEPTH);
    trial.sim = sim_new(arena, trial.now.machine, random_game(trial.answers));
    trial.saves = play_through(arena, trial.old.machine, &(Random){seed});
    return trial;
}

/* ---- One load ---- */

/* `index` is DIFF_NONE for any. */
static bool is_told(const Trial *trial, DiffKind kind, const IrState *state, uint32_t index) {
    VEC_EACH (const DiffFinding, finding, trial->diff->findings) {
        uint32_t own = kind == DIFF_LOST_WORD ? finding->word : finding->index;
        if (finding->kind == kind && (!state || finding->state == state) &&
            (index == DIFF_NONE || own == index)) {
            return true;
        }
    }
    return false;
}

static bool is_foretold(const Trial *trial, const Save *save) {
    bool is = save->texts.count > 0 && is_told(trial, DIFF_LOST_STATE, NULL, DIFF_NONE);
    VEC_EACH (const Stand, stand, save->stands) {
        is |= is_told(trial, DIFF_LOST_PLACE, stand->state, stand->point) ||
              is_told(trial, DIFF_LOST_TURNS, stand->state, DIFF_NONE) ||
              is_told(trial, DIFF_LOST_DEPTH, stand->state, DIFF_NONE);
    }
    VEC_EACH (const uint32_t, text, save->texts) {
        is |= is_told(trial, DIFF_LOST_WORD, NULL, *text);
    }
    return is;
}

static uint32_t line_of(Stand stand) {
    return span_line(ir_point_instr(stand.state, stand.point)->span);
}

/* Each outweighs those before it. */
typedef enum Outcome { OUTCOME_KEPT, OUTCOME_TWIN, OUTCOME_RETEXTED, OUTCOME_LOST } Outcome;

static Outcome judge_move(Trial *trial, uint32_t old_line, uint32_t new_line, bool is_shown) {
    const Script *old = &trial->old.script;
    const Script *now = &trial->now.script;
    const Statement *from = statement_on(old, old_line);
    const Statement *to = statement_on(now, new_line);
    Landing landing = judge_landing(old, from, now, to);
    if (landing == LANDING_RIGHT) {
        return OUTCOME_KEPT;
    }
    if (landing == LANDING_TWIN && kind_of(trial)->mixes_twins) {
        return OUTCOME_TWIN;
    }
    if (!kind_of(trial)->mixes_twins || !could_be_retexted(old, from, now, to)) {
        fail_at(trial, "it goes on at a wrong place", old_line, new_line);
    } else if (!is_shown) {
        fail_at(trial, "diff does not show an edit that is in doubt", old_line, new_line);
    }
    return OUTCOME_RETEXTED;
}

static Outcome worse(Outcome a, Outcome b) {
    return a > b ? a : b;
}

/* The simulator must stand just where diff has said. */
static Outcome judge_places(Trial *trial, const Save *save) {
    Stands loaded = look_at(trial->arena, trial->sim).stands;
    Outcome outcome = OUTCOME_KEPT;
    VEC_EACH (const Stand, stand, save->stands) {
        const DiffState *told = &trial->diff->states[stand->state->index];
        uint32_t at = 0;
        while (at < loaded.count && !(loaded.items[at].state == told->heir &&
                                      loaded.items[at].point == told->points[stand->point])) {
            at++;
        }
        if (at == loaded.count || loaded.count != save->stands.count) {
            fail_at(trial, "it is not kept where diff says", line_of(*stand), 0);
            break;
        }
        bool is_shown = is_told(trial, DIFF_EDITED_PLACE, stand->state, stand->point);
        outcome =
            worse(outcome, judge_move(trial, line_of(*stand), line_of(loaded.items[at]), is_shown));
    }
    return outcome;
}

static Outcome judge_timers(Trial *trial, uint32_t lost) {
    const IrState *old = trial->old.machine->states.items[0];
    const IrState *now = trial->now.machine->states.items[0];
    Outcome outcome = OUTCOME_KEPT;
    for (uint32_t i = 0; i < old->timers.count; i++) {
        uint32_t heir = DIFF_NONE;
        for (uint32_t j = 0; j < now->timers.count; j++) {
            int32_t left = trial->sim->state.stack.timers.items[j].left.ticks;
            heir = left == (int32_t)(MARKED_TIME + i) ? j : heir;
        }
        uint32_t line = span_line(old->timers.items[i]->span);
        lost -= heir == DIFF_NONE;
        if (heir != trial->diff->states[0].timers[i] ||
            (heir == DIFF_NONE) != is_told(trial, DIFF_LOST_TIMER, old, i)) {
            fail_at(trial, "a timer does not go where diff says", line, 0);
        } else if (heir != DIFF_NONE) {
            outcome =
                worse(outcome, judge_move(trial, line, span_line(now->timers.items[heir]->span),
                                          is_told(trial, DIFF_EDITED_TIMER, old, i)));
        } else if (statement_with(&trial->now.script, statement_on(&trial->old.script, line)->id)) {
            outcome = OUTCOME_LOST;
        }
    }
    if (lost != 0) {
        fail_at(trial, "the count of lost timers is wrong", 0, 0);
    }
    return outcome;
}

static t2_status load(Trial *trial, const Save *save) {
    *trial->answers = (Random){trial->seed};
    return sim_load_within(trial->tables, trial->sim, DEPTH, save->bytes.bytes, save->bytes.length,
                           NULL);
}

static Outcome judge_load(Trial *trial, const Save *save) {
    t2_losses lost = t2_save_tell(&trial->spec, save->bytes.bytes, save->bytes.length, "", NULL, 0);
    uint32_t line = line_of(VEC_LAST(save->stands));
    if (load(trial, save) != T2_MIGRATED) {
        fail_at(trial, "the save is not migrated", line, 0);
        return OUTCOME_LOST;
    }
    if (lost.values > 0 && !is_told(trial, DIFF_LOST_VALUE, NULL, DIFF_NONE)) {
        fail_at(trial, "diff does not foretell a lost value", line, 0);
    }
    if (lost.begun_again + lost.dropped == 0) {
        Outcome outcome = judge_places(trial, save);
        return worse(outcome, judge_timers(trial, lost.timers));
    }
    if (!is_foretold(trial, save)) {
        fail_at(trial, "diff does not foretell a loss", line, 0);
    }
    return OUTCOME_LOST;
}

static void judge_loads(Trial *trial) {
    Tally *tally = &trial->soak->tallies[trial->seed % EDIT_KIND_COUNT];
    tally->edits++;
    VEC_EACH (const Save, save, trial->saves) {
        Outcome outcome = judge_load(trial, save);
        bool can_be_kept = true;
        VEC_EACH (const Stand, stand, save->stands) {
            uint32_t id = statement_on(&trial->old.script, line_of(*stand))->id;
            can_be_kept &= statement_with(&trial->now.script, id) != NULL;
        }
        trial->soak->loads++;
        tally->saves += can_be_kept;
        tally->kept += can_be_kept && outcome == OUTCOME_KEPT;
        tally->twins += outcome == OUTCOME_TWIN;
        tally->retexted += outcome == OUTCOME_RETEXTED;
    }
}

/* ---- In C ---- */

static void compare_with_c(Trial *trial, const PlayTarget *c) {
    VEC_EACH (const Save, save, trial->saves) {
        t2_status status = load(trial, save);
        Text expected = sim_save(trial->arena, trial->tables, trial->sim);
        Random answers = {trial->seed};
        SimGame game = random_game(&answers);
        bool agrees = c->load(c->self, &game, save->bytes.bytes, save->bytes.length) == status;
        Text saved = c->save(c->self, trial->arena);
        if (!agrees || !sim_keys_match(&saved, &expected) ||
            answers.state != trial->answers->state) {
            fail_at(trial, "the C and the simulator differ", line_of(VEC_LAST(save->stands)), 0);
        }
        trial->soak->loads_in_c++;
    }
}

static void soak_in_c(Soak *soak, const uint32_t *seeds, uint32_t count) {
    Arena arena = {0};
    Trial *trials = ARENA_ARRAY(&arena, Trial, count);
    CompiledSpec *specs = ARENA_ARRAY(&arena, CompiledSpec, count);
    for (uint32_t i = 0; i < count; i++) {
        trials[i] = trial_new(soak, &arena, seeds[i]);
        specs[i] = (CompiledSpec){.machine = trials[i].now.machine, .depth = DEPTH};
    }
    const char *error = NULL;
    CompiledOptions options = {"tcc", "", soak->folder, .has_saves = true};
    CompiledUnit *unit = compiled_build(&arena, specs, count, options, &error);
    if (unit) {
        for (uint32_t i = 0; i < count; i++) {
            compare_with_c(&trials[i], compiled_target(unit, i));
        }
        compiled_unload(unit);
    } else {
        fail_at(&trials[0], error, 0, 0);
    }
    arena_free(&arena);
}

void soak_edits(Soak *soak, uint32_t first_seed, uint32_t count, uint32_t c_stride) {
    uint32_t waiting[MACHINES_IN_A_UNIT];
    uint32_t waiting_count = 0;
    for (uint32_t i = 0; i < count; i++) {
        Arena arena = {0};
        Trial trial = trial_new(soak, &arena, first_seed + i);
        judge_loads(&trial);
        arena_free(&arena);
        if (i % c_stride == 0) {
            waiting[waiting_count++] = first_seed + i;
        }
        if (waiting_count == MACHINES_IN_A_UNIT || (waiting_count > 0 && i + 1 == count)) {
            soak_in_c(soak, waiting, waiting_count);
            waiting_count = 0;
        }
    }
}

void soak_judge_shares(Soak *soak) {
    for (uint32_t i = 0; i < EDIT_KIND_COUNT; i++) {
        const Tally *tally = &soak->tallies[i];
        if (UINT64_C(100) * tally->kept < (uint64_t)edit_kinds[i].least_percent * tally->saves) {
            soak->failure_count++;
            text_printf(&soak->failures, "%s: too few saves are kept\n", edit_kinds[i].name);
        }
    }
}

void soak_write_table(Text *out, const Soak *soak) {
    text_add(out, "| edit | saves | kept | taken for an edit | at a twin |\n"
                  "| --- | --- | --- | --- | --- |\n");
    for (uint32_t i = 0; i < EDIT_KIND_COUNT; i++) {
        const Tally *tally = &soak->tallies[i];
        text_printf(out, "| %s | %u | %.1f%% | %u | %u |\n", edit_kinds[i].name,
                    (unsigned)tally->saves, tally->saves ? 100.0 * tally->kept / tally->saves : 0,
                    (unsigned)tally->retexted, (unsigned)tally->twins);
    }
    text_printf(out, "%u loads, %u of them in C too; %u failures\n", (unsigned)soak->loads,
                (unsigned)soak->loads_in_c, (unsigned)soak->failure_count);
}
