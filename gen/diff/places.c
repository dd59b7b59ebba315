#include "diff/differ.h"

static DiffFinding finding_at(const Probe *probe, DiffKind kind, uint32_t point) {
    return (DiffFinding){kind, probe->state, point,
                         .span = ir_point_instr(probe->state, point)->span};
}

/* ---- A place that is kept ---- */

static t2_save_outline run_at(t2_save_outline outline, uint32_t last) {
    return t2_save_part(outline, t2_save_run_start(outline, last), last + 1);
}

/* Of several like waits, such as each `await ok;` of a dialogue, the statement before tells which
 * one this is. */
static bool follows_edit(t2_save_outline old, uint32_t in_old, t2_save_outline now,
                         uint32_t in_now) {
    uint64_t own = t2_save_item(old, in_old);
    in_old = t2_save_run_start(old, in_old);
    in_now = t2_save_run_start(now, in_now);
    if (in_old == 0 || in_now == 0 || t2_save_count(old, own, T2_SAVE_EXACT) == 1) {
        return false;
    }
    uint64_t was = t2_save_item(old, in_old - 1);
    uint64_t is = t2_save_item(now, in_now - 1);
    return t2_save_alike(was, is, T2_SAVE_FORM) &&
           t2_save_is_spare(t2_save_part(old, in_old - 1, in_old), old, now) &&
           t2_save_is_spare(t2_save_part(now, in_now - 1, in_now), now, old);
}

static bool is_in_edited_block(t2_save_outline old, uint32_t in_old, t2_save_outline now,
                               uint32_t in_now) {
    do {
        in_old = t2_save_enclosing(old, in_old, 0);
        in_now = t2_save_enclosing(now, in_now, 0);
        if (in_old == T2_SAVE_NONE || in_now == T2_SAVE_NONE) {
            return in_old != in_now;
        }
    } while (t2_save_item(old, in_old) == t2_save_item(now, in_now));
    return true;
}

/* The loader takes these for changed texts and numbers, but they may be other statements. */
static void tell_if_edited(Probe *probe, uint32_t point, uint32_t new_point) {
    const t2_save_point *was = &probe->row->points[point];
    const t2_save_point *is = &probe->heir_row->points[new_point];
    bool is_latest = probe->format == T2_SAVE_FORMAT;
    t2_save_outline old = is_latest ? probe->body : probe->row->body[T2_SAVE_FORMAT - 1];
    t2_save_outline now = probe->heir_row->body[T2_SAVE_FORMAT - 1];
    uint32_t in_old = was->items[T2_SAVE_FORMAT - 1];
    uint32_t in_now = is->items[T2_SAVE_FORMAT - 1];
    if ((was->names[0] && is->names[0]) || t2_save_same_outline(old, now)) {
        return;
    }
    /* An edit within a branch is shown at that branch's own places. */
    bool is_edited = !t2_save_is_fork((uint32_t)was->kind) &&
                     !t2_save_same_outline(run_at(old, in_old), run_at(now, in_now));
    const char *what = is_edited                                      ? "its statement"
                       : follows_edit(old, in_old, now, in_now)       ? "the statement before it"
                       : is_in_edited_block(old, in_old, now, in_now) ? "a block around it"
                                                                      : NULL;
    if (what) {
        DiffFinding finding = finding_at(probe, DIFF_EDITED_PLACE, point);
        finding.other = ir_point_instr(probe->heir, new_point)->span;
        finding.other_text = "a save goes on here";
        add_finding(probe->differ, finding, "this place in '%s' is kept, though %s was edited",
                    probe->state->name.text, what);
    }
}

/* The last state of the sequence stands on the pusher, or one that has taken its spot. Returns one
 * that does not give the result, or NULL. */
static const IrState *state_without_result(Probe *probe, uint32_t point, uint32_t result) {
    Differ *differ = probe->differ;
    Arena scratch = arena_scratch(differ->scratch);
    bool *can_stand = ARENA_ARRAY(&scratch, bool, differ->stacks.count);
    can_stand[VEC_LAST(ir_point_instr(probe->state, point)->sequence).state->index] = true;
    stacks_spread(&scratch, &differ->stacks, differ->stacks.from, LINK_LAST_GOTO, can_stand);
    const IrState *found = NULL;
    for (uint32_t i = 0; i < differ->stacks.count && !found; i++) {
        const IrState *heir = differ->diff->states[i].heir;
        if (can_stand[i] && heir && differ->new_rows[heir->index].result != result) {
            found = differ->diff->old.machine->states.items[i];
        }
    }
    arena_free(&scratch);
    return found;
}

/* ---- A place that is lost ---- */

static const char *why_lost(Probe *probe, uint32_t new_point) {
    const t2_save_point *point = &probe->heir_row->points[new_point];
    if (!t2_save_fits_news(probe->heir_row, point, &probe->record)) {
        return point->kind == T2_SAVE_PUSH ? "the result could be that of a signal's handler"
                                           : "the 'await' has changed";
    }
    const char *variable =
        lacking_variable(probe, t2_save_scope(&probe->record, T2_SAVE_POINTS + new_point));
    return variable ? arena_printf(probe->differ->arena, "no value is certain for '%s'", variable)
                    : "the turn of a loop around it cannot be kept";
}

static void tell_lost(Probe *probe, uint32_t point, uint32_t new_point, const char *when,
                      const char *why) {
    DiffFinding finding = finding_at(probe, DIFF_LOST_PLACE, point);
    if (new_point != T2_SAVE_NONE) {
        finding.other = ir_point_instr(probe->heir, new_point)->span;
        finding.other_text = "it is here now";
    }
    add_finding(probe->differ, finding, "'%s' begins again from this place%s: %s",
                probe->state->name.text, when, why);
}

/* Returns the new point, or tells why there is none. */
static uint32_t judge_place(Probe *probe, uint32_t point, const char *when) {
    if (probe_judge(probe, T2_SAVE_POINTS + point) == T2_SAVE_KEPT) {
        return probe->frame.place - T2_SAVE_POINTS;
    }
    uint32_t found = t2_save_find_point(false, probe->heir_row, &probe->record);
    if (found == T2_SAVE_NONE) {
        tell_lost(probe, point, found, when, "it cannot be found for certain");
    } else if (fit_turns(probe, found) &&
               probe_judge(probe, T2_SAVE_POINTS + point) == T2_SAVE_KEPT) {
        return found;
    } else {
        tell_lost(probe, point, found, when, why_lost(probe, found));
    }
    return DIFF_NONE;
}

/* ---- Each place ---- */

static void compare_with_news(Probe *probe, uint32_t point) {
    const t2_save_state *row = probe->row;
    bool is_push = row->points[point].kind == T2_SAVE_PUSH;
    t2_save_flag flag = is_push ? row->signalled : row->kept;
    if (t2_save_is_fork((uint32_t)row->points[point].kind) || !row->points[point].takes ||
        flag.size == 0 || (is_push && !row->pushes_on_signal)) {
        return;
    }
    t2_save_store(probe->data + flag.offset, flag.size, 1);
    if (judge_place(probe, point,
                    is_push ? " if a signal has ended the push" : " if it has kept its event") !=
        DIFF_NONE) {
        compare_values(probe);
    }
    t2_save_store(probe->data + flag.offset, flag.size, 0);
}

static void compare_result(Probe *probe, uint32_t point, uint32_t new_point) {
    const t2_save_point *is = &probe->heir_row->points[new_point];
    const IrState *state = is->kind == T2_SAVE_PUSH && is->takes
                               ? state_without_result(probe, point, is->takes)
                               : NULL;
    if (state) {
        tell_lost(probe, point, new_point, "",
                  arena_printf(probe->differ->scratch,
                               "'%s' does not give the result that is taken", state->name.text));
    }
}

/* Recurses as deep as the statements nest, which the front end caps. */
static void compare_branches(Probe *probe, uint32_t point, uint32_t new_point) {
    Differ *differ = probe->differ;
    const IrFork *fork = ir_point_instr(probe->state, point)->fork;
    if (!pair_branches(probe, fork)) {
        tell_lost(probe, point, new_point, "", "its branches cannot be paired for certain");
    }
    VEC_EACH (const IrState *const, branch, fork->branches) {
        const IrState *heir = differ->diff->states[(*branch)->index].heir;
        if (heir) {
            Probe inner = probe_new(differ, *branch, heir);
            choose_values(&inner);
            compare_places(&inner);
        }
    }
}

void compare_places(Probe *probe) {
    uint32_t *heirs = probe->differ->diff->states[probe->state->index].points;
    bool has_compared_timers = false;
    choose_times(probe);
    for (uint32_t point = 0; point < probe->row->point_count; point++) {
        heirs[point] = judge_place(probe, point, "");
        if (heirs[point] == DIFF_NONE) {
            continue;
        }
        compare_values(probe);
        if (!has_compared_timers) {
            compare_timers(probe);
            has_compared_timers = true;
        }
        if (ir_point_instr(probe->state, point)->op == IR_FORK) {
            compare_branches(probe, point, heirs[point]);
        }
        compare_with_news(probe, point);
        compare_result(probe, point, heirs[point]);
        tell_if_edited(probe, point, heirs[point]);
    }
}
