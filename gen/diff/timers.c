/* Each old timer is given its own number as its time, so a new one tells whose time it has got. */
#include "diff/differ.h"

#include <string.h>

/* Less would mean a timer that has run, or is due. */
enum { FIRST_TIME = 2 };

void choose_times(Probe *probe) {
    for (uint32_t i = 0; i < probe->row->timer_count; i++) {
        const t2_save_timer *timer = &probe->row->timers[i];
        uint32_t ticks = FIRST_TIME + i;
        double seconds = ticks;
        if (timer->kind == T2_SAVE_TICKS) {
            memcpy(probe->data + timer->offset, &ticks, sizeof ticks);
        } else {
            memcpy(probe->data + timer->offset, &seconds, sizeof seconds);
        }
    }
}

static uint32_t old_timer_of(const Probe *probe, uint32_t index) {
    union {
        uint32_t ticks;
        double seconds;
    } time = {0};
    if (!t2_save_read_timer(probe->heir_row, index, &probe->record, &time)) {
        return DIFF_NONE;
    }
    bool is_in_ticks = probe->heir_row->timers[index].kind == T2_SAVE_TICKS;
    return (is_in_ticks ? time.ticks : (uint32_t)time.seconds) - FIRST_TIME;
}

/* The items of each timer. */
static const t2_save_outline *runs_of(Arena *arena, const t2_save_state *row) {
    t2_save_outline *runs = ARENA_ARRAY(arena, t2_save_outline, row->timer_count);
    t2_save_outline all = row->timer_outline[T2_SAVE_FORMAT - 1];
    for (uint32_t i = 0, count = 0; i < all.count; i++) {
        if (!t2_save_is_continued(all, i)) {
            runs[count++] = t2_save_part(all, t2_save_run_start(all, i), i + 1);
        }
    }
    return runs;
}

void compare_timers(Probe *probe) {
    Differ *differ = probe->differ;
    uint32_t *heirs = differ->diff->states[probe->state->index].timers;
    for (uint32_t i = 0; i < probe->heir_row->timer_count; i++) {
        uint32_t old = old_timer_of(probe, i);
        if (old != DIFF_NONE) {
            heirs[old] = i;
        }
    }
    const t2_save_outline *old_runs = runs_of(differ->scratch, probe->row);
    const t2_save_outline *new_runs = runs_of(differ->scratch, probe->heir_row);
    for (uint32_t i = 0; i < probe->row->timer_count; i++) {
        const IrHandler *timer = probe->state->timers.items[i];
        const char *name = probe->state->name.text;
        DiffFinding finding = {DIFF_LOST_TIMER, probe->state, i, .span = timer->span};
        if (heirs[i] == DIFF_NONE) {
            add_finding(differ, finding, "the time of this timer of '%s' is lost", name);
            continue;
        }
        const IrHandler *heir = probe->heir->timers.items[heirs[i]];
        if (!(timer->label.text && heir->label.text) &&
            !t2_save_same_outline(old_runs[i], new_runs[heirs[i]])) {
            finding.kind = DIFF_EDITED_TIMER;
            finding.other = heir->span;
            finding.other_text = "its time goes to this one";
            add_finding(differ, finding, "this timer of '%s' is taken to have been edited", name);
        }
    }
}
