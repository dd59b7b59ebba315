/* Waits and timers. One that is followed is exact for as long as the ticks' lengths are. Of any
 * other it is only known that it ends: fate chooses in which tick. A wait in seconds is sure to end
 * in a tick that is as long as the whole wait. It also stays exact until time first passes, so the
 * player can *hold* it with ticks of no length while waits in ticks run out.
 *
 * A timer of 3600 ticks over a wait of 60 has 216,000 exact states. So ticks are at first followed
 * only coarsely: an ordinary tick makes them vague, but the player may also *leap*, that is, tick
 * on until the first of them is about to end. */
#ifndef T2GEN_CHECK_GOALS_CLOCKS_H
#define T2GEN_CHECK_GOALS_CLOCKS_H

#include "check/goals/terms.h"
#include "sim/state.h"

typedef enum ClockKind {
    CLOCK_TICKS,       /* `left` ticks */
    CLOCK_SOME_TICKS,  /* one or more */
    CLOCK_SECONDS,     /* `left` seconds */
    CLOCK_SOME_SECONDS /* at most `left` */
} ClockKind;

/* It has no padding, so its bytes can be a key. */
typedef struct Clock {
    double left;
    uint32_t kind;
    /* Unless 0: of two clocks with this number, the one with the lower `left` ends no later. */
    uint32_t group;
} Clock;

typedef struct RunningClock {
    Clock clock;
    bool is_followed, is_coarse, is_new, is_counted, is_over;
    uint32_t subject;
} RunningClock;

typedef struct Clocks {
    Terms *terms;
    VEC(RunningClock) all;
    TermId dt;
    bool has_chosen_dt, is_leaping;
    bool is_overshoot_known; /* that of the last wait that ended */
    double overshoot;
} Clocks;

/* Returns its index in `all`. `is_late` if the overshoot is taken off it. */
uint32_t clocks_start(Clocks *clocks, uint32_t subject, const IrType *type, TermId length,
                      bool is_late);
/* Counts a tick, and tells whether that ends it. */
bool clocks_count(Clocks *clocks, uint32_t index);
/* Whether a leap is of any use. */
bool clocks_can_leap(const Clocks *clocks);
/* For a leap whose first tick has changed nothing else. Counts the further ticks, and returns how
 * many they are. */
uint32_t clocks_leap(Clocks *clocks);
/* What it is after the call. `groups` is empty at first, and numbers them in order. */
Clock clocks_finish(Clocks *clocks, uint32_t index, Indices *groups);

static inline bool clock_is_in_seconds(Clock clock) {
    return clock.kind == CLOCK_SECONDS || clock.kind == CLOCK_SOME_SECONDS;
}

bool clock_stands_for(Clock clock, SimCountdown real);

#endif
