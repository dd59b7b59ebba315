/* How branches are paired hangs on the labels at which they stand. So the loader is asked with as
 * few labels as a save can have, and then with each other label in turn. */
#include "diff/differ.h"

typedef struct Pairer {
    Probe *probe;
    const IrFork *old, *now;
    t2_save_fork fork;
    uint32_t *claims; /* by old branch: the new one that has its label, or T2_SAVE_NONE */
    bool is_certain;
} Pairer;

static uint32_t claim_at(const Pairer *pairer, uint32_t branch, uint32_t point) {
    const t2_save_state *row =
        &pairer->probe->differ->old->states[pairer->old->branches.items[branch]->index];
    return t2_save_branch_labelled(&pairer->fork, t2_save_until(row->points[point].names, ' '));
}

/* A branch of a `together` may have ended. */
static uint32_t least_claim(const Pairer *pairer, uint32_t branch) {
    uint32_t claim = T2_SAVE_NONE;
    uint32_t count = pairer->old->branches.items[branch]->points.count;
    for (uint32_t point = 0; point < count && pairer->old->kind == IR_RACE; point++) {
        claim = claim_at(pairer, branch, point);
        if (claim == T2_SAVE_NONE) {
            break;
        }
    }
    return claim;
}

static void try_claims(Pairer *pairer) {
    t2_save_pairing pairs = {0};
    for (uint32_t i = 0; i < pairer->old->branches.count; i++) {
        t2_save_join(&pairs, i, pairer->claims[i]);
    }
    if (!t2_save_pair_branches(&pairer->fork, false, &pairs)) {
        pairer->is_certain = false;
        return;
    }
    for (uint32_t i = 0; i < pairer->old->branches.count; i++) {
        DiffState *own =
            &pairer->probe->differ->diff->states[pairer->old->branches.items[i]->index];
        const IrState *heir = pairer->now->branches.items[t2_save_new_of(&pairs, i)];
        pairer->is_certain &= !own->heir || own->heir == heir;
        own->heir = own->heir ? own->heir : heir;
    }
}

static void try_labels_of(Pairer *pairer, uint32_t branch) {
    uint32_t least = pairer->claims[branch];
    for (uint32_t point = 0; point < pairer->old->branches.items[branch]->points.count; point++) {
        uint32_t claim = claim_at(pairer, branch, point);
        if (claim != least && claim != pairer->claims[branch]) {
            pairer->claims[branch] = claim;
            try_claims(pairer);
        }
    }
    pairer->claims[branch] = least;
}

static void compare_room(Differ *differ, const IrState *branch, t2_save_space old,
                         t2_save_space now) {
    differ->has_less_room |= old.frames > now.frames || old.stacks > now.stacks;
    if (old.height > now.height) {
        add_finding(differ, (DiffFinding){DIFF_LOST_DEPTH, branch, .span = branch->span},
                    "a save may hold %u state%s in this branch, but there is room for %u",
                    (unsigned)old.height - 1, old.height == 2 ? "" : "s", (unsigned)now.height - 1);
    }
}

bool pair_branches(Probe *probe, const IrFork *fork) {
    Differ *differ = probe->differ;
    uint32_t count = fork->branches.count;
    const t2_save_point *was = &probe->row->points[probe->place - T2_SAVE_POINTS];
    const t2_save_point *is = t2_save_point_of(&differ->now, &probe->frame);
    t2_save_record holder = probe->record; /* its stacks read as empty */
    holder.branch_count = count;
    Pairer pairer = {probe,
                     fork,
                     ir_point_instr(probe->heir, probe->frame.place - T2_SAVE_POINTS)->fork,
                     {&differ->now, &holder, probe->heir_row->body[T2_SAVE_FORMAT - 1],
                      differ->now.branches + is->detail, is->takes},
                     ARENA_ARRAY(differ->scratch, uint32_t, count),
                     true};
    for (uint32_t i = 0; i < count; i++) {
        pairer.claims[i] = least_claim(&pairer, i);
    }
    try_claims(&pairer);
    for (uint32_t i = 0; i < count; i++) {
        try_labels_of(&pairer, i);
    }
    for (uint32_t i = 0; i < count; i++) {
        const IrState *heir = differ->diff->states[fork->branches.items[i]->index].heir;
        if (heir) {
            compare_room(differ, fork->branches.items[i],
                         differ->old->branches[was->detail + i].space,
                         pairer.fork.branches[heir->branch_index].space);
        }
    }
    return pairer.is_certain;
}
