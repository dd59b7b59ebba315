/* Spreads levels and sets of interrupters along each push and goto until none changes. */
#include "editor/lsp/standing.h"

#include "analysis/interrupts.h"

enum {
    STANDING_BUDGET = 8 * 1000 * 1000, /* in words of sets */
    /* A level that still rises after this many sweeps is taken to rise to the bound. */
    PATIENT_SWEEPS = 64
};

/* What is beneath a state, or beneath the frames that an interrupt pushes. */
typedef struct Footing {
    uint32_t level;
    uint64_t *offered; /* the interrupters that get an input if this state lets it by */
    uint64_t *outside; /* those around its branch, which no state within it can shield from */
} Footing;

typedef struct Survey {
    Arena *arena;
    uint32_t depth, words, sweeps;
    int64_t budget;
    bool has_changed;
    VEC(Interrupter) interrupters;
    Footing *of_state, *of_interrupt;
} Survey;

static bool has(const uint64_t *set, uint32_t member) {
    return set[member / 64] >> member % 64 & 1;
}

static Footing new_footing(const Survey *survey) {
    return (Footing){0, ARENA_ARRAY(survey->arena, uint64_t, survey->words),
                     ARENA_ARRAY(survey->arena, uint64_t, survey->words)};
}

static void unite(Survey *survey, uint64_t *set, const uint64_t *more) {
    survey->budget -= survey->words;
    for (uint32_t i = 0; i < survey->words; i++) {
        survey->has_changed |= (more[i] & ~set[i]) != 0;
        set[i] |= more[i];
    }
}

static void raise_level(Survey *survey, Footing *to, uint32_t level) {
    level = level < survey->depth ? level : survey->depth;
    if (level > to->level) {
        to->level = to->level > 0 && survey->sweeps > PATIENT_SWEEPS ? survey->depth : level;
        survey->has_changed = true;
    }
}

static void spread(Survey *survey, Footing *to, Footing from, uint32_t rise) {
    raise_level(survey, to, from.level + rise);
    unite(survey, to->offered, from.offered);
    unite(survey, to->outside, from.outside);
}

/* The last of a sequence lands `rise` above `from`. */
static void enter(Survey *survey, IrSequence sequence, Footing from, uint32_t rise) {
    for (uint32_t i = 0; i < sequence.count; i++) {
        spread(survey, &survey->of_state[sequence.items[i].state->index], from,
               rise + sequence.count - 1 - i);
    }
}

static void follow(Survey *survey, const IrCode *code, IrOp op, Footing from) {
    survey->budget -= code->instrs.count;
    VEC_EACH (const IrInstr, instr, code->instrs) {
        if (instr->op == op) {
            enter(survey, instr->sequence, from, op == IR_PUSH);
        }
    }
}

static bool lets_by(const IrState *state, const IrHandler *beneath) {
    bool is_taken = state->is_modal;
    for (uint32_t i = 0; beneath->trigger == IR_ON_EVENT && i < state->handlers.count; i++) {
        const IrHandler *own = state->handlers.items[i];
        if (own->trigger == IR_ON_EVENT && own->event == beneath->event) {
            if (ir_code_has(&own->code, IR_PASS)) {
                return true;
            }
            is_taken |= !own->condition;
        }
    }
    return !is_taken;
}

/* Fills `top` with what is beneath a frame that is pushed onto the state. */
static void find_top(Survey *survey, const IrState *state, Footing *top) {
    Footing own = survey->of_state[state->index];
    top->level = own.level;
    for (uint32_t i = 0; i < survey->words; i++) {
        top->offered[i] = 0;
        top->outside[i] = own.outside[i];
    }
    survey->budget -= survey->interrupters.count;
    for (uint32_t i = 0; i < survey->interrupters.count; i++) {
        Interrupter interrupter = survey->interrupters.items[i];
        bool is_live = interrupter.owner == state ||
                       (has(own.offered, i) && lets_by(state, interrupter.handler));
        top->offered[i / 64] |= (uint64_t)is_live << i % 64;
    }
}

static void spread_from(Survey *survey, const IrState *state, Footing *top) {
    bool can_wait = false;
    VEC_EACH (const IrInstr, instr, state->body.instrs) {
        can_wait |= ir_is_wait(instr->op);
    }
    find_top(survey, state, top);
    for (uint32_t i = 0; i < ir_code_count(state); i++) {
        const IrCode *code = ir_state_code(state, i);
        follow(survey, code, IR_GOTO, survey->of_state[state->index]);
        if (i == 0 || !handler_interrupts(state->handlers.items[i - 1])) {
            follow(survey, code, IR_PUSH, *top);
        }
    }
    VEC_EACH (const IrFork *const, fork, state->forks) {
        VEC_EACH (const IrState *const, branch, (*fork)->branches) {
            Footing *footing = &survey->of_state[(*branch)->index];
            spread(survey, footing, (Footing){top->level, footing->offered, top->offered}, 0);
            unite(survey, footing->outside, top->outside);
        }
    }
    for (uint32_t i = 0; i < survey->interrupters.count; i++) {
        /* An interrupt lands on the top state, and suspends all that stand above its owner. */
        Footing *footing = &survey->of_interrupt[i];
        if (survey->interrupters.items[i].owner == state) {
            unite(survey, footing->offered, top->offered);
            unite(survey, footing->outside, top->outside);
        }
        if (can_wait && has(top->offered, i)) {
            raise_level(survey, footing, top->level);
        }
    }
}

static Footing *new_footings(const Survey *survey, uint32_t count) {
    Footing *footings = ARENA_ARRAY(survey->arena, Footing, count);
    for (uint32_t i = 0; i < count; i++) {
        footings[i] = new_footing(survey);
    }
    return footings;
}

Standing find_standing(Arena *arena, const IrMachine *machine, const IrState *state,
                       uint32_t depth) {
    Survey survey = {.arena = arena, .depth = depth, .has_changed = true};
    VEC_EACH (const IrState *const, owner, machine->states) {
        VEC_EACH (const IrHandler *const, handler, (*owner)->handlers) {
            if (handler_interrupts(*handler)) {
                VEC_PUSH(arena, survey.interrupters, (Interrupter){*owner, *handler});
            }
        }
    }
    uint32_t count = survey.interrupters.count;
    survey.words = count / 64 + 1;
    survey.budget = STANDING_BUDGET - (int64_t)(machine->states.count + count) * 2 * survey.words;
    if (survey.budget < 0) {
        return (Standing){0};
    }
    survey.of_state = new_footings(&survey, machine->states.count);
    survey.of_interrupt = new_footings(&survey, count);
    Footing top = new_footing(&survey);
    enter(&survey, machine->start, top, 1);
    for (; survey.has_changed && survey.budget >= 0; survey.sweeps++) {
        survey.has_changed = false;
        for (uint32_t i = 0; i < machine->states.count && survey.budget >= 0; i++) {
            if (survey.of_state[i].level > 0) {
                spread_from(&survey, machine->states.items[i], &top);
            }
        }
        for (uint32_t i = 0; i < count; i++) {
            if (survey.of_interrupt[i].level > 0) {
                follow(&survey, &survey.interrupters.items[i].handler->code, IR_PUSH,
                       survey.of_interrupt[i]);
            }
        }
    }
    Standing standing = {.is_known = survey.budget >= 0,
                         .level = survey.of_state[state->index].level};
    find_top(&survey, state, &top);
    for (uint32_t i = 0; i < count; i++) {
        if (has(top.offered, i) || has(top.outside, i)) {
            VEC_PUSH(arena, standing.interrupters, survey.interrupters.items[i]);
        }
    }
    return standing;
}
