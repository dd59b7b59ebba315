#include "check/goals/clocks.h"

#include "base/unreachable.h"
#include "check/goals/decide.h"
#include "parts/seconds.h"

#include <math.h>

enum { MOST_EXACT_TICKS = 200000, FEW_TICKS = 3 };

static void inherit_doubt(Terms *terms, uint32_t subject, TermId length) {
    Unknowns unknowns = term_unknowns(terms, length);
    for (uint32_t i = 0; i < unknowns.count; i++) {
        if (terms->all.items[unknowns.ids[i]].subject != NO_SUBJECT) {
            focus_add_source(terms->focus, subject, terms->all.items[unknowns.ids[i]].subject);
        }
    }
    term_hand_over(terms, length);
}

uint32_t clocks_start(Clocks *clocks, uint32_t subject, const IrType *type, TermId length,
                      bool is_late) {
    Terms *terms = clocks->terms;
    bool is_followed = terms->focus->subjects[subject].is_followed;
    IrValue value = {0};
    length = term_read_bits(terms, length);
    if (is_followed && type == &ir_int && range_size(term_range(terms, length)) <= FEW_VALUES) {
        term_settle(terms, length, &value);
    }
    bool is_known = term_is_known(terms, length, &value);
    inherit_doubt(terms, subject, length);
    Clock clock = {.kind = CLOCK_SOME_TICKS};
    if (type == &ir_int) {
        if (is_known &&
            value.i <= (!is_followed                                ? 1
                        : terms->focus->subjects[subject].is_coarse ? INT32_MAX
                                                                    : MOST_EXACT_TICKS)) {
            clock = (Clock){.kind = CLOCK_TICKS, .left = t2_max(value.i, 1)};
        }
    } else if (is_known && (is_followed ? !is_late || clocks->is_overshoot_known
                                        : !is_late && value.f > 0 && !terms->focus->is_frugal)) {
        clock = (Clock){.kind = CLOCK_SECONDS,
                        .left = (double)value.f - (is_late ? clocks->overshoot : 0)};
    } else {
        clock = (Clock){.kind = CLOCK_SOME_SECONDS,
                        .left = (double)float_of_rank(term_range(terms, length).high)};
    }
    VEC_PUSH(terms->arena, clocks->all,
             (RunningClock){clock, .is_followed = is_followed,
                            .is_coarse = terms->focus->subjects[subject].is_coarse, .is_new = true,
                            .subject = subject});
    return clocks->all.count - 1;
}

/* ---- Counting ---- */

static bool fate_ends(Clocks *clocks, const RunningClock *running) {
    choices_blame(clocks->terms->choices, (Blame){.subject = running->subject});
    return choices_make(clocks->terms->choices, CHOOSER_FATE, 2, 0) == 0;
}

static void fix_dt(Term *dt, float length) {
    dt->kind = TERM_CONSTANT;
    dt->value.f = t2_clean_dt(length);
    dt->range = range_of_value(&ir_float, dt->value);
}

/* Where clocks race, the player may want a tick that lasts just until one of them ends, or one that
 * takes no time. The last way leaves every length open. */
static void choose_dt(Clocks *clocks) {
    Term *dt = &clocks->terms->all.items[clocks->dt];
    float lengths[FEW_VALUES];
    uint32_t count = 0;
    bool is_race = false;
    bool can_hold = false;
    for (uint32_t i = 0; i <= clocks->all.count && count < FEW_VALUES; i++) {
        const RunningClock *running = i < clocks->all.count ? &clocks->all.items[i] : NULL;
        if (running && (!clock_is_in_seconds(running->clock) || isnan(running->clock.left))) {
            continue;
        }
        is_race |= running && running->is_followed;
        can_hold |= running && running->clock.kind == CLOCK_SECONDS;
        lengths[count] = running ? (float)running->clock.left : 0;
        int32_t rank = rank_of_float(lengths[count]);
        count += rank >= dt->range.low && rank <= dt->range.high;
    }
    if (!dt->is_players || dt->kind == TERM_CONSTANT) {
        return;
    }
    if (is_race) {
        uint32_t taken = choices_make(clocks->terms->choices, CHOOSER_PLAYER, count + 1, 0);
        if (taken < count) {
            fix_dt(dt, lengths[taken]);
        }
    } else if (can_hold && dt->range.low <= 0 && dt->range.high > 0 &&
               choices_make(clocks->terms->choices, CHOOSER_PLAYER, 2, 0) == 1) {
        fix_dt(dt, 0);
    }
}

/* Whether the tick is long enough to use up that many seconds. */
static bool tick_covers(Clocks *clocks, double seconds) {
    int32_t too_short = -1;
    int32_t enough = range_of_dt().high + 1;
    while (enough - too_short > 1) {
        int32_t middle = too_short + (enough - too_short) / 2;
        *(t2_time_is_left(seconds - (double)float_of_rank(middle)) ? &too_short : &enough) = middle;
    }
    IrValue least = {.f = float_of_rank(enough)};
    return term_decide(clocks->terms,
                       term_operate(clocks->terms, IR_GREATER_EQUAL, clocks->dt, least));
}

static bool count_some_seconds(Clocks *clocks, const RunningClock *running) {
    Clock clock = running->clock;
    VEC_EACH (const RunningClock, other, clocks->all) {
        if (clock.group != 0 && other->clock.group == clock.group && other->is_counted &&
            (other->is_over ? clock.left <= other->clock.left : clock.left >= other->clock.left)) {
            return other->is_over;
        }
    }
    if (tick_covers(clocks, clock.left)) {
        return true;
    }
    /* One with a group has outlasted a tick, and so some of its time is left. */
    if (clock.group != 0 && term_range(clocks->terms, clocks->dt).high == 0) {
        return false;
    }
    term_hand_over(clocks->terms, clocks->dt);
    return fate_ends(clocks, running);
}

static bool count(Clocks *clocks, RunningClock *running) {
    switch ((ClockKind)running->clock.kind) {
    case CLOCK_TICKS: return --running->clock.left <= 0;
    case CLOCK_SOME_TICKS: clocks->is_leaping = false; return fate_ends(clocks, running);
    case CLOCK_SECONDS: return tick_covers(clocks, running->clock.left);
    case CLOCK_SOME_SECONDS: return count_some_seconds(clocks, running);
    }
    UNREACHABLE();
}

bool clocks_count(Clocks *clocks, uint32_t index) {
    RunningClock *running = &clocks->all.items[index];
    if (clock_is_in_seconds(running->clock) && !clocks->has_chosen_dt) {
        clocks->has_chosen_dt = true;
        choose_dt(clocks);
    }
    running->is_over = count(clocks, running);
    running->is_counted = true;
    if (running->is_over) {
        IrValue dt = {0};
        clocks->is_overshoot_known =
            running->clock.kind == CLOCK_SECONDS && term_is_known(clocks->terms, clocks->dt, &dt);
        clocks->overshoot = t2_overshoot(running->clock.left - (double)dt.f, dt.f);
    }
    return running->is_over;
}

static bool is_long(const RunningClock *running) {
    return running->is_coarse && running->clock.kind == CLOCK_TICKS &&
           running->clock.left > FEW_TICKS;
}

bool clocks_can_leap(const Clocks *clocks) {
    VEC_EACH (const RunningClock, running, clocks->all) {
        if (is_long(running)) {
            return true;
        }
    }
    return false;
}

uint32_t clocks_leap(Clocks *clocks) {
    double least = INFINITY;
    VEC_EACH (const RunningClock, running, clocks->all) {
        if (running->is_new || running->is_over) {
            return 0;
        }
        if (running->is_counted && !clock_is_in_seconds(running->clock)) {
            least = fmin(least, running->clock.kind == CLOCK_TICKS ? running->clock.left : 1);
        }
    }
    VEC_EACH (RunningClock, running, clocks->all) {
        if (running->is_counted && running->clock.kind == CLOCK_TICKS) {
            running->clock.left -= least - 1;
        }
    }
    return isinf(least) ? 0 : (uint32_t)least - 1;
}

/* ---- Between calls ---- */

static uint32_t number_group(Clocks *clocks, Indices *groups, uint32_t group) {
    for (uint32_t i = 0; i < groups->count; i++) {
        if (groups->items[i] == group) {
            return i + 1;
        }
    }
    VEC_PUSH(clocks->terms->arena, *groups, group);
    return groups->count;
}

Clock clocks_finish(Clocks *clocks, uint32_t index, Indices *groups) {
    const RunningClock *running = &clocks->all.items[index];
    Clock clock = running->clock;
    IrValue dt = {0};
    if (is_long(running) && running->is_counted && !clocks->is_leaping) {
        return (Clock){.kind = CLOCK_SOME_TICKS};
    }
    if (clock.kind == CLOCK_SECONDS && running->is_counted) {
        if (term_is_known(clocks->terms, clocks->dt, &dt) && (running->is_followed || dt.f == 0)) {
            clock.left -= (double)dt.f;
        } else {
            clock.kind = CLOCK_SOME_SECONDS;
            clock.group = running->is_followed ? number_group(clocks, groups, 0) : 0;
        }
    } else if (clock.group != 0) {
        /* Those that this tick has passed by fall behind the others. */
        clock.group = number_group(clocks, groups, 2 * clock.group + running->is_counted);
    }
    return clock;
}

bool clock_stands_for(Clock clock, SimCountdown real) {
    switch ((ClockKind)clock.kind) {
    case CLOCK_TICKS: return real.ticks == (int32_t)clock.left;
    case CLOCK_SOME_TICKS: return true;
    case CLOCK_SECONDS:
        return real.seconds == clock.left || (isnan(real.seconds) && isnan(clock.left));
    case CLOCK_SOME_SECONDS:
        return !(real.seconds > clock.left) && (clock.group == 0 || t2_time_is_left(real.seconds));
    }
    UNREACHABLE();
}
