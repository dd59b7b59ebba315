#include "diff/renames.h"

#include "save/names.h"

#include <string.h>

/* Names are paired by the first clue that leaves no choice. */
enum { CLUE_COUNT = 3 };

typedef struct Named {
    const IrName *name;
    uint64_t clues[CLUE_COUNT];
    uint32_t partner; /* in the other list, or DIFF_NONE */
} Named;

typedef VEC(Named) NameList;

typedef struct Guesser {
    Arena *arena;
    Renames renames;
    const IrState *state;
} Guesser;

bool answers_to(const IrName *name, const char *text) {
    bool does = name->text && strcmp(name->text, text) == 0;
    for (uint32_t i = 0; i < name->former.count; i++) {
        does |= strcmp(name->former.items[i], text) == 0;
    }
    return does;
}

DiffEdit rename_edit(Arena *arena, const IrName *old, const IrName *now) {
    Text text = {.arena = arena};
    text_printf(&text, " was %s", old->text);
    VEC_EACH (const char *const, former, old->former) {
        if (!answers_to(now, *former)) {
            text_printf(&text, " was %s", *former);
        }
    }
    return (DiffEdit){span_end(now->span), text_string(&text)};
}

static void add_named(Arena *arena, NameList *list, const IrName *name, uint64_t kind,
                      uint64_t detail) {
    uint64_t close = save_combine(kind, detail);
    VEC_PUSH(arena, *list,
             (Named){name, {close, save_combine(close, list->count), kind}, DIFF_NONE});
}

/* The numbers of the names that a list has, or has had. */
static Map names_in(Arena *arena, NameList list, Indices *owners) {
    Map names = {0};
    for (uint32_t i = 0; i < list.count; i++) {
        const IrName *name = list.items[i].name;
        for (uint32_t j = 0; j <= name->former.count; j++) {
            const char *text = j == 0 ? name->text : name->former.items[j - 1];
            if (map_add(arena, &names, text, strlen(text), NULL) == owners->count) {
                VEC_PUSH(arena, *owners, i);
            }
        }
    }
    return names;
}

/* A save holds the first of its names. */
static void pair_by_name(Arena *arena, NameList old, NameList now) {
    Indices owners = {0};
    Map names = names_in(arena, now, &owners);
    for (uint32_t i = 0; i < old.count; i++) {
        const char *text = old.items[i].name->text;
        uint32_t found = map_find(&names, text, strlen(text));
        if (found != MAP_ABSENT) {
            old.items[i].partner = owners.items[found];
            now.items[owners.items[found]].partner = i;
        }
    }
    VEC_EACH (Named, namesake, now) { /* two blocks may use one name */
        const char *text = namesake->name->text;
        namesake->partner = now.items[owners.items[map_find(&names, text, strlen(text))]].partner;
    }
}

/* How many unpaired names of each list have a value of a clue, and the last of them. */
typedef struct Suitors {
    uint32_t count[2], last[2];
} Suitors;

static void pair_by_clue(Guesser *guesser, const NameList lists[2], uint32_t clue) {
    Map values = {0};
    VEC(Suitors) groups = {0};
    for (uint32_t side = 0; side < 2; side++) {
        for (uint32_t i = 0; i < lists[side].count; i++) {
            const Named *named = &lists[side].items[i];
            if (named->partner != DIFF_NONE) {
                continue;
            }
            uint32_t at =
                map_add(guesser->arena, &values, &named->clues[clue], sizeof(uint64_t), NULL);
            if (at == groups.count) {
                VEC_PUSH(guesser->arena, groups, (Suitors){{0}, {0}});
            }
            groups.items[at].count[side]++;
            groups.items[at].last[side] = i;
        }
    }
    VEC_EACH (const Suitors, group, groups) {
        if (group->count[0] == 1 && group->count[1] == 1) {
            Named *old = &lists[0].items[group->last[0]];
            Named *now = &lists[1].items[group->last[1]];
            old->partner = group->last[1];
            now->partner = group->last[0];
            VEC_PUSH(guesser->arena, guesser->renames,
                     (Rename){old->name, now->name, guesser->state,
                              rename_edit(guesser->arena, old->name, now->name)});
        }
    }
}

static void pair(Guesser *guesser, NameList old, NameList now) {
    pair_by_name(guesser->arena, old, now);
    for (uint32_t clue = 0; clue < CLUE_COUNT; clue++) {
        pair_by_clue(guesser, (NameList[]){old, now}, clue);
    }
}

/* ---- The lists ---- */

static void add_variables(Arena *arena, NameList *list, IrVars variables, uint32_t param_count) {
    for (uint32_t i = 0; i < variables.count; i++) {
        const IrVar *var = variables.items[i];
        if (var->role == IR_VAR_DECLARED) {
            uint64_t kind =
                save_combine(save_combine(var->storage, var->type->kind), i < param_count);
            add_named(arena, list, &var->name, kind, (uint32_t)var->first.i);
        }
    }
}

static NameList variables_of(Arena *arena, const IrState *state) {
    NameList list = {0};
    add_variables(arena, &list, state->variables, state->param_count);
    return list;
}

static NameList states_of(Arena *arena, const IrMachine *machine) {
    NameList list = {0};
    for (uint32_t i = 0; i < machine->declared_state_count; i++) {
        const IrState *state = machine->states.items[i];
        uint64_t shape = state->handlers.count;
        VEC_EACH (const IrInstr, instr, state->body.instrs) {
            shape = save_combine(shape, instr->op);
        }
        add_named(arena, &list, &state->name, state->param_count, shape);
    }
    return list;
}

static NameList types_of(Arena *arena, const IrMachine *machine) {
    NameList list = {0};
    VEC_EACH (const IrType *const, type, machine->types) {
        add_named(arena, &list, &(*type)->name, (*type)->kind, (*type)->members.count);
    }
    return list;
}

static NameList members_of(Arena *arena, const IrType *type) {
    NameList list = {0};
    VEC_EACH (const IrName, member, type->members) {
        add_named(arena, &list, member, 0, 0);
    }
    return list;
}

/* All else that an outline can have a hash of. */
static NameList others_of(Arena *arena, const IrMachine *machine) {
    NameList list = {0};
    add_variables(arena, &list, machine->variables, 0);
    VEC_EACH (const IrEvent *const, event, machine->events) {
        add_named(arena, &list, &(*event)->name, 'e', (*event)->params.count);
    }
    VEC_EACH (const IrEvent *const, signal, machine->signals) {
        add_named(arena, &list, &(*signal)->name, 's', (*signal)->params.count);
    }
    VEC_EACH (const IrGameFunction *const, function, machine->game_functions) {
        add_named(arena, &list, &(*function)->name, (*function)->result ? 'q' : 'a',
                  (*function)->params.count);
    }
    VEC_EACH (const IrFunction *const, function, machine->functions) {
        add_named(arena, &list, &(*function)->name, 'f', (*function)->param_count);
    }
    VEC_EACH (const IrTable *const, table, machine->tables) {
        add_named(arena, &list, &(*table)->name, 't', (*table)->items.count);
    }
    return list;
}

static NameList name_of(Arena *arena, const IrMachine *machine) {
    NameList list = {0};
    add_named(arena, &list, &machine->name, 0, 0);
    return list;
}

Renames guess_renames(Arena *arena, const IrMachine *old, const IrMachine *now) {
    Guesser guesser = {.arena = arena};
    pair(&guesser, name_of(arena, old), name_of(arena, now));
    pair(&guesser, others_of(arena, old), others_of(arena, now));
    NameList types = types_of(arena, old);
    pair(&guesser, types, types_of(arena, now));
    for (uint32_t i = 0; i < types.count; i++) {
        if (types.items[i].partner != DIFF_NONE) {
            pair(&guesser, members_of(arena, old->types.items[i]),
                 members_of(arena, now->types.items[types.items[i].partner]));
        }
    }
    NameList states = states_of(arena, old);
    pair(&guesser, states, states_of(arena, now));
    for (uint32_t i = 0; i < states.count; i++) {
        guesser.state = old->states.items[i];
        if (states.items[i].partner != DIFF_NONE) {
            pair(&guesser, variables_of(arena, guesser.state),
                 variables_of(arena, now->states.items[states.items[i].partner]));
        }
    }
    return guesser.renames;
}
