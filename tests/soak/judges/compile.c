#include "soak/judges/compile.h"

#include "check/structure/structure.h"
#include "emit/c/size.h"
#include "soak/edit.h"

#include <string.h>

/* The commands before the first that fails or takes long on the simulator: compiled C cannot be
 * halted. NULL if there are none. */
static const char *finishing_part(Arena *arena, const IrMachine *machine, const char *script) {
    Texts lines = split_lines(arena, script);
    Player *player = player_new(arena, machine, (PlayOptions){.work_budget = SCRIPT_WORK});
    Diagnostics diagnostics = {.arena = arena};
    uint32_t finished = 0;
    for (; finished < lines.count; finished++) {
        const char *line = lines.items[finished];
        if (player_play(player, &diagnostics,
                        source_new(arena, "soak.script", line, strlen(line))) != PLAY_FINE) {
            break;
        }
    }
    /* A script with no call still has its implied init, and the budget is tested between calls. */
    for (; finished > 0; finished--) {
        const char *part = join_lines(arena, lines, 0, finished);
        PlayResult played = play_text(arena, machine, part, (PlayOptions){0});
        if (played.ending == PLAY_FINE && played.work <= SCRIPT_WORK) {
            return part;
        }
        finished = (finished + 1) / 2;
    }
    return NULL;
}

enum { LONGEST_SEQUENCE = 8 }; /* no generated push has more states */

/* The C of a rejected spec must be right too, and the value pass takes long. So where structure
 * alone gives no bound, the stack gets just the room that the script needs. */
static uint32_t capacity_for(Arena *arena, const IrMachine *machine, const char *script) {
    uint32_t depth = structure_check(arena, machine).depth;
    if (machine->depth_limit.value > 0 && depth > (uint32_t)machine->depth_limit.value) {
        depth = (uint32_t)machine->depth_limit.value;
    } else if (depth > IR_MAX_DEPTH) {
        PlayResult played = play_text(arena, machine, script ? script : "", (PlayOptions){0});
        /* An interrupt needs its room before the hook that breaks an assertion runs. */
        depth = played.greatest_depth + (played.has_broken_assertion ? LONGEST_SEQUENCE : 0);
    }
    return depth > 0 ? depth : 1;
}

const char *small_budget_flags(Arena *arena, uint32_t count) {
    Text flags = {.arena = arena};
    for (uint32_t i = 0; i < count; i++) {
        text_printf(&flags, " -DM%u_FSM_BUDGET=%d", i, SCRIPT_WORK);
    }
    return text_string(&flags);
}

static CompiledOptions options_of(Arena *arena, const Trial *trial) {
    return (CompiledOptions){.compiler = trial->toolchain.compiler,
                             .flags = arena_printf(arena, "%s%s", trial->toolchain.flags,
                                                   small_budget_flags(arena, trial->count)),
                             .folder = trial->folder,
                             .has_saves = trial->part == PART_SAVES};
}

void compile_and_hear(const Trial *trial, Ruling *rulings,
                      void (*hear)(Arena *arena, const Entrant *entrant)) {
    Arena arena = {0};
    CompiledSpec *specs = ARENA_ARRAY(&arena, CompiledSpec, trial->count);
    VEC(Entrant) entrants = {0};
    for (uint32_t i = 0; i < trial->count; i++) {
        const Case *test = &trial->cases[i];
        const IrMachine *machine = compile_text(&arena, test->spec, &rulings[i]);
        if (machine) {
            const char *script = finishing_part(&arena, machine, script_of(&arena, test, machine));
            uint32_t index = entrants.count;
            specs[index] = (CompiledSpec){machine, capacity_for(&arena, machine, script), NULL};
            Diagnostics refusal = {.arena = &arena}; /* t2gen would write no C for such a one */
            if (emit_c_fits(&refusal, machine, specs[index].depth, trial->part == PART_SAVES)) {
                VEC_PUSH(&arena, entrants,
                         (Entrant){test, specs[index], script, NULL, index, &rulings[i]});
            }
        }
    }
    const char *error = NULL;
    CompiledUnit *unit = entrants.count > 0 ? compiled_build(&arena, specs, entrants.count,
                                                             options_of(&arena, trial), &error)
                                            : NULL;
    VEC_EACH (Entrant, entrant, entrants) {
        entrant->unit = unit;
        if (!unit) {
            rule(entrant->ruling, FLAW_NO_COMPILE, "%s", error);
        } else if (entrant->script) {
            Arena scratch = {0};
            hear(&scratch, entrant);
            arena_free(&scratch);
        }
    }
    if (unit) {
        compiled_unload(unit);
    }
    arena_free(&arena);
}
