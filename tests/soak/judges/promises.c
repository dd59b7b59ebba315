#include "soak/judges/promises.h"

#include "save/save.h"

void rule_with_way(const Hearing *hearing, Flaw flaw, const char *way) {
    rule(hearing->ruling, flaw, "%s\n%s", hearing->summary, way);
}

/* A witness is played on a simulator of the judge's own, to see where it ends. */
typedef struct Replay {
    Sim *sim;
    const SaveTables *tables;
    GoalSet met;
    bool has_other_calls; /* than a goal considers */
    uint32_t inits;
} Replay;

static void note_goal(void *self, const SimNote *note) {
    Replay *replay = self;
    if (note->kind == SIM_NOTE_BEGIN) {
        replay->met |= goals_met_by(replay->sim->machine, note->state);
    }
}

static t2_status replay_call(void *self, const SimGame *game, const SimCall *call) {
    Replay *replay = self;
    replay->inits += call->kind == SIM_INIT;
    replay->has_other_calls |=
        call->kind == SIM_STOP || call->kind == SIM_RESTART || replay->inits > 1;
    replay->sim->game = *game;
    replay->sim->game.write_key = NULL;
    return sim_call(replay->sim, call);
}

static Text replay_save(void *self, Arena *arena) {
    const Replay *replay = self;
    return sim_save(arena, replay->tables, replay->sim);
}

static t2_status replay_load(void *self, const SimGame *game, const void *bytes, size_t size) {
    Replay *replay = self;
    replay->has_other_calls = true;
    replay->sim->game = *game;
    replay->sim->game.write_key = NULL;
    return sim_load(replay->tables, replay->sim, bytes, size, NULL);
}

static const char *no_stack(void *self) {
    (void)self;
    return "";
}

static bool replays(const Hearing *hearing, const char *witness, Replay *replay) {
    replay->sim = sim_new(hearing->arena, hearing->machine, (SimGame){0});
    replay->sim->observer = (SimObserver){replay, note_goal};
    replay->tables = save_tables_new(hearing->arena, hearing->machine);
    PlayTarget target = {replay, replay_call, no_stack, replay_save, replay_load};
    PlayOptions options = {.target = &target};
    return play_text(hearing->arena, hearing->machine, witness, options).ending == PLAY_FINE &&
           replay->sim->halt == SIM_NOT_HALTED;
}

static bool shows_verdict(const Hearing *hearing, const char *witness) {
    Replay replay = {0};
    if (!witness || !replays(hearing, witness, &replay)) {
        return false;
    }
    const SimState *end = &replay.sim->state;
    if (hearing->checked.verdict == VERDICT_REFUTED) {
        return end->fault == T2_ASSERTION;
    }
    GoalSet met =
        replay.met | goals_in_reach(hearing->arena, end, hearing->machine, hearing->capacity);
    return end->fault == T2_OK && !replay.has_other_calls && met != all_goals(hearing->machine);
}

static bool is_proved(const Hearing *hearing, uint32_t assertion) {
    return hearing->checked.proved_assertions && hearing->checked.proved_assertions[assertion];
}

void hold_to_goals_and_assertions(const Hearing *hearing) {
    const Exploration *seen = &hearing->seen;
    Verdict verdict = hearing->checked.verdict;
    for (uint32_t i = 0; i < hearing->machine->assertions.count; i++) {
        if (seen->ways_to_break[i] && is_proved(hearing, i)) {
            rule_with_way(hearing, FLAW_PROVED_BREAKS, seen->ways_to_break[i]);
        }
    }
    if (verdict_passes(verdict) && seen->way_to_stuck && seen->values_cover_all) {
        rule_with_way(hearing, FLAW_GOAL_LOST, seen->way_to_stuck);
    }
    if (verdict == VERDICT_REFUTED || verdict == VERDICT_STUCK) {
        Findings findings = hearing->checked.findings;
        const char *witness = findings.count > 0 ? findings.items[0].witness : NULL;
        if (!shows_verdict(hearing, witness)) {
            rule_with_way(hearing, FLAW_BAD_WITNESS, witness ? witness : "there is none\n");
        }
    }
}

Flaw open_promise(const Hearing *hearing) {
    const Exploration *seen = &hearing->seen;
    if (!verdict_passes(hearing->checked.verdict)) {
        return FLAW_NONE;
    }
    if (seen->way_to_stuck) {
        return FLAW_STUCK_ON_SAMPLES;
    }
    for (uint32_t i = 0; i < hearing->machine->assertions.count; i++) {
        if (!is_proved(hearing, i) && (seen->ways_to_break[i] || seen->truth == TRUTH_BOUNDED)) {
            return FLAW_OPEN_ASSERTION;
        }
    }
    return FLAW_NONE;
}
