#include "check/goals/junctions.h"

#include "ir/walk.h"
#include "sim/engine.h"

#include <string.h>

enum { BYTES_PER_WORK = 16, KEPT_BYTES_PER_WORK = 2 };

/* The first and the last in Relevance.codes that read a field. */
typedef struct Readers {
    const CodeRelevance *first, *last;
} Readers;

/* An instruction that is about to run, or that waits for a function to return. */
typedef struct Place {
    const CodeRelevance *code;
    uint32_t next; /* the first instruction that is yet to read its operands */
    IrVars live_temporaries;
    Indices spent_fields;      /* slots */
    bool is_within_expression; /* and so runs have yet to meet */
} Place;

struct Junctions {
    Map place_numbers; /* by the slice's instruction */
    VEC(Place *) places;
    Map codes;        /* numbers the slice's as the real ones are, by their instructions */
    bool *is_plain;   /* by id: the variables that hold a count of the simulator's, and no term */
    Readers *readers; /* by the slot of the field */
    const CodeRelevance *surveyed;
    Indices written; /* the terms in the key so far */
};

/* ---- What the text tells ---- */

static void note_plain(Junctions *junctions, IrVars vars) {
    VEC_EACH (const IrVar *const, var, vars) {
        junctions->is_plain[(*var)->id] =
            (*var)->role == IR_VAR_LIMITED_TURNS || (*var)->role == IR_VAR_KEPT;
    }
}

static void note_readers(void *self, const IrExpr *expr) {
    Junctions *junctions = self;
    for (uint32_t i = 0; i < ir_operand_count(expr->op); i++) {
        note_readers(self, expr->operands[i]);
    }
    if (expr->op == IR_READ &&
        (expr->var->storage == IR_IN_FIELD || expr->var->storage == IR_IN_CONST_FIELD)) {
        Readers *readers = &junctions->readers[expr->var->slot];
        readers->first = readers->first ? readers->first : junctions->surveyed;
        readers->last = junctions->surveyed;
    }
}

Junctions *junctions_new(Stepper *stepper) {
    Arena *arena = stepper->arena;
    const Slice *slice = stepper->question.slice;
    Junctions *junctions = ARENA_NEW(arena, Junctions);
    *junctions = (Junctions){.is_plain = ARENA_ARRAY(arena, bool, slice->real->variable_id_count),
                             .readers = ARENA_ARRAY(arena, Readers, slice->real->externals.count)};
    for (uint32_t i = 0; i < slice->relevance->codes.count; i++) {
        const CodeRelevance *code = junctions->surveyed = &slice->relevance->codes.items[i];
        map_add(arena, &junctions->codes, &slice->instrs[i], sizeof(const IrInstr *), NULL);
        note_plain(junctions, code->code->temporaries);
        if (code->state && !code->handler) {
            note_plain(junctions, code->state->variables);
        }
        for (uint32_t at = 0; at < code->code->instrs.count; at++) {
            if (code->matters[at]) {
                ir_visit_operands(&code->code->instrs.items[at], note_readers, junctions);
            }
        }
        *stepper->question.work -= code->code->instrs.count;
    }
    stepper->sim->steering = junctions->is_plain;
    return junctions;
}

/* ---- The code that is running ---- */

static bool holds_term(const Stepper *stepper, const IrVar *var) {
    return stepper->question.slice->relevance->vars[var->id] &&
           !stepper->junctions->is_plain[var->id];
}

/* A guess: if the call does read the field again, fate says what is in it. */
static bool is_done_with(const Stepper *stepper, const CodeRelevance *code, uint32_t next,
                         const IrVar *field) {
    Readers readers = stepper->junctions->readers[field->slot];
    return readers.first && readers.first->state == code->state &&
           !readers.first->handler == !code->handler && readers.last <= code &&
           (readers.last < code ||
            !relevance_may_read(stepper->question.slice->relevance, code, next, field));
}

static Place *survey_place(Stepper *stepper, SimCaller running, bool is_caller) {
    Relevance *relevance = stepper->question.slice->relevance;
    const IrInstr *instrs = running.code->instrs.items;
    const CodeRelevance *code =
        &relevance->codes
             .items[map_find(&stepper->junctions->codes, &instrs, sizeof(const IrInstr *))];
    const IrVar *result = is_caller ? running.invoke->target : NULL;
    Place *place = ARENA_NEW(stepper->arena, Place);
    *place = (Place){.code = code, .next = (uint32_t)(running.invoke - instrs) + is_caller};
    VEC_EACH (const IrVar *const, var, code->code->temporaries) {
        if (holds_term(stepper, *var) && !(result && result->id == (*var)->id) &&
            relevance_may_read(relevance, code, place->next, *var)) {
            VEC_PUSH(stepper->arena, place->live_temporaries, *var);
            place->is_within_expression |= (*var)->role == IR_VAR_OPERAND;
        }
    }
    VEC_EACH (const IrVar *const, field, stepper->question.slice->real->externals) {
        if (is_done_with(stepper, code, place->next, *field)) {
            VEC_PUSH(stepper->arena, place->spent_fields, (*field)->slot);
        }
    }
    *relevance->work -= code->code->temporaries.count + relevance->machine->externals.count;
    return place;
}

/* Depth 0 is the body or the handler, and the number of callers is the innermost function. */
static SimCaller running_at(const Stepper *stepper, uint32_t depth) {
    const SimEngine *engine = stepper->sim->engine;
    const SimProgress *now = &engine->progress;
    return depth < engine->callers.count
               ? engine->callers.items[depth]
               : (SimCaller){now->code, now->running.instr, now->temporaries_at};
}

static const Place *place_at(Stepper *stepper, uint32_t depth) {
    Junctions *junctions = stepper->junctions;
    SimCaller running = running_at(stepper, depth);
    bool is_new = false;
    uint32_t number = map_add(stepper->arena, &junctions->place_numbers, &running.invoke,
                              sizeof(const IrInstr *), &is_new);
    if (is_new) {
        Place *place = survey_place(stepper, running, depth < stepper->sim->engine->callers.count);
        VEC_PUSH(stepper->arena, junctions->places, place);
    }
    return junctions->places.items[number];
}

/* ---- Forgetting ---- */

static bool is_forgettable(const Stepper *stepper, const IrVar *var) {
    return var->type == &ir_bool && holds_term(stepper, var) &&
           !stepper->focus->subjects[var->id].is_followed;
}

/* Fate will say what it was, so the player may no longer choose what it was made of. */
static void forget_value(Stepper *stepper, IrValue *value) {
    if ((TermId)value->i != FORGOTTEN_TERM) {
        term_hand_over(&stepper->terms, (TermId)value->i);
    }
    value->i = (int32_t)FORGOTTEN_TERM;
}

static void forget_in_frames(Stepper *stepper, const SimStack *stack) {
    VEC_EACH (const SimFrame, frame, stack->frames) {
        VEC_EACH (const IrVar *const, var, frame->state->variables) {
            if (is_forgettable(stepper, *var)) {
                forget_value(stepper, &stack->values.items[frame->values_at + (*var)->slot]);
            }
        }
    }
    *stepper->question.work -= stack->values.count / 16;
    for (uint32_t i = 0; i < stack->branch_count; i++) {
        forget_in_frames(stepper, stack->branches.items[i]);
    }
}

static void forget(Stepper *stepper) {
    const IrMachine *machine = stepper->question.slice->real;
    memset(stepper->terms.flags, 0, stepper->focus->flag_count);
    stepper->terms.ragged_test = NULL;
    VEC_EACH (const IrVar *const, var, machine->variables) {
        if (holds_term(stepper, *var) && !stepper->focus->subjects[(*var)->id].is_followed) {
            forget_value(stepper, &stepper->sim->state.variables.items[(*var)->slot]);
        }
    }
    if (stepper->focus->has_loose_frames) {
        forget_in_frames(stepper, &stepper->sim->state.stack);
    }
    const Place *outer = place_at(stepper, 0);
    VEC_EACH (const uint32_t, slot, outer->spent_fields) {
        if (stepper->given_up_in[*slot] != stepper->call_epoch) {
            stepper->given_up_in[*slot] = stepper->call_epoch;
            FieldValue *field = &stepper->fields[*slot];
            if (field->epoch == stepper_epoch_of(stepper, machine->externals.items[*slot])) {
                term_hand_over(&stepper->terms, field->term);
            }
            field->epoch = 0;
        }
    }
    *stepper->question.work -= 1 + (machine->variables.count + machine->externals.count) / 16;
}

/* ---- The key ---- */

#define WRITE_WORDS(stepper, ...)                                                                  \
    text_add_bytes(&(stepper)->key, (uint32_t[]){__VA_ARGS__}, sizeof((uint32_t[]){__VA_ARGS__}))

/* By what it is and not by its number, which depends on the run. Recurses at most MOST_TERM_SIZE
 * deep. */
static void write_term(Stepper *stepper, TermId id) {
    enum { TERM_SEEN = TERM_OPERATION + 1 };
    if (id == FORGOTTEN_TERM) {
        WRITE_WORDS(stepper, FORGOTTEN_TERM);
        return;
    }
    const Term *term = &stepper->terms.all.items[id];
    Indices *written = &stepper->junctions->written;
    if (term->kind == TERM_CONSTANT) {
        WRITE_WORDS(stepper, TERM_CONSTANT, (uint32_t)term->value.i, term->type->kind);
        return;
    }
    if (term->kind == TERM_BITS) {
        WRITE_WORDS(stepper, TERM_BITS, (uint32_t)term->value.i, term->subject, term->unread,
                    (uint32_t)term->shift);
        return;
    }
    for (uint32_t i = 0; i < written->count; i++) {
        if (written->items[i] == id) {
            WRITE_WORDS(stepper, TERM_SEEN, i);
            return;
        }
    }
    VEC_PUSH(stepper->arena, *written, id);
    WRITE_WORDS(stepper, term->kind, id < stepper->start_terms.count ? id : 0, term->type->kind,
                (uint32_t)term->range.low, (uint32_t)term->range.high, term->range.has_nan,
                term->subject, term->is_players, term->op);
    if (term->kind == TERM_OPERATION) {
        text_add_bytes(&stepper->key, &term->expr, sizeof(const IrExpr *));
        write_term(stepper, term->operands[0]);
        write_term(stepper, term->operands[1]);
    }
}

static void write_terms(Stepper *stepper, SimValues values) {
    WRITE_WORDS(stepper, values.count);
    VEC_EACH (const IrValue, value, values) {
        write_term(stepper, (TermId)value->i);
    }
}

static void write_frames(Stepper *stepper, const SimStack *stack, const Place *outer) {
    Relevance *relevance = stepper->question.slice->relevance;
    for (uint32_t level = 1; level <= stack->frames.count; level++) {
        const SimFrame *frame = sim_frame(stack, level);
        bool is_running = !outer->code->handler && stack == sim_stack(stepper->sim) &&
                          level == stepper->sim->engine->progress.running.level;
        VEC_EACH (const IrVar *const, var, frame->state->variables) {
            if (holds_term(stepper, *var) &&
                (!is_running || relevance->is_shared[(*var)->id] ||
                 relevance_may_read(relevance, outer->code, outer->next, *var))) {
                write_term(stepper, (TermId)stack->values.items[frame->values_at + (*var)->slot].i);
            }
        }
        for (uint32_t i = 0; i < frame->branch_count; i++) {
            write_frames(stepper, sim_branch(stack, level, i), outer);
        }
    }
}

static void write_variables(Stepper *stepper) {
    const SimEngine *engine = stepper->sim->engine;
    const IrMachine *machine = stepper->question.slice->real;
    VEC_EACH (const IrVar *const, var, machine->variables) {
        if (holds_term(stepper, *var) && stepper->focus->subjects[(*var)->id].is_followed) {
            write_term(stepper, (TermId)stepper->sim->state.variables.items[(*var)->slot].i);
        }
    }
    write_frames(stepper, &stepper->sim->state.stack, place_at(stepper, 0));
    for (uint32_t depth = 0; depth <= engine->callers.count; depth++) {
        const Place *place = place_at(stepper, depth);
        uint32_t first = running_at(stepper, depth).temporaries_at;
        VEC_EACH (const IrVar *const, var, place->live_temporaries) {
            write_term(stepper, (TermId)engine->temporaries.items[first + (*var)->slot].i);
        }
    }
    write_terms(stepper, engine->results);
    write_terms(stepper, engine->state_arguments);
    write_terms(stepper, stepper->arguments);
}

static void write_fields(Stepper *stepper) {
    VEC_EACH (const IrVar *const, var, stepper->question.slice->real->externals) {
        const FieldValue *field = &stepper->fields[(*var)->slot];
        bool is_held = field->epoch == stepper_epoch_of(stepper, *var);
        bool is_given_up = stepper->given_up_in[(*var)->slot] == stepper->call_epoch;
        text_add_char(&stepper->key,
                      (char)((is_held ? 1 + field->may_have_changed : 0) + 3 * is_given_up));
        if (is_held) {
            write_term(stepper, field->term);
        }
    }
}

static void write_clocks(Stepper *stepper) {
    const Clocks *clocks = &stepper->clocks;
    write_term(stepper, clocks->dt);
    WRITE_WORDS(stepper, clocks->all.count, clocks->has_chosen_dt, clocks->is_leaping,
                clocks->is_overshoot_known);
    text_add_bytes(&stepper->key, &clocks->overshoot, sizeof clocks->overshoot);
    VEC_EACH (const RunningClock, running, clocks->all) {
        text_add_bytes(&stepper->key, &running->clock, sizeof running->clock);
        WRITE_WORDS(stepper, running->subject, running->is_new, running->is_counted,
                    running->is_over);
    }
}

static void write_key(Stepper *stepper) {
    text_truncate(&stepper->key, 0);
    stepper->junctions->written.count = 0;
    /* No shape has the first number. */
    WRITE_WORDS(stepper, UINT32_MAX, stepper->node, stepper->call.kind, stepper->has_assigned,
                stepper->outcome.begun.count > 0, stepper->terms.sampled_count,
                stepper->terms.has_handed_over, stepper->has_uncovered, stepper->sim->capacity,
                stepper->piles.count);
    VEC_EACH (const Pile, pile, stepper->piles) {
        WRITE_WORDS(stepper, pile->first, pile->last);
    }
    sim_write_call_key(&stepper->key, stepper->sim);
    write_variables(stepper);
    write_fields(stepper);
    write_clocks(stepper);
}

/* ---- Stopping ---- */

static void close_junction(Stepper *stepper) {
    bool is_new = false;
    write_key(stepper);
    stepper->outcome.node =
        map_add(stepper->arena, &stepper->nodes, stepper->key.bytes, stepper->key.length, &is_new);
    *stepper->question.work -=
        (int64_t)stepper->key.length / (is_new ? KEPT_BYTES_PER_WORK : BYTES_PER_WORK);
    if (is_new) {
        Approach approach = {.origin = stepper->node};
        VEC_EACH (const Choice, choice, stepper->choices.made) {
            VEC_PUSH(stepper->arena, approach.choices, choice->taken);
        }
        VEC_PUSH(stepper->arena, stepper->approaches, approach);
    }
}

bool stop_at_junction(Stepper *stepper, const Hook *hook) {
    uint32_t made_count = stepper->choices.made.count;
    IrOp op = hook->instr->op;
    /* Others may have several hooks, or stand where the simulator's key does not tell. */
    bool is_plain =
        op == IR_IF || op == IR_WHILE || op == IR_GUARD || op == IR_ASSIGN || op == IR_CALL;
    if (made_count == stepper->made_at_junction || !is_plain || hook->kind == HOOK_MAY_CALL ||
        stepper->sim->halt ||
        place_at(stepper, stepper->sim->engine->callers.count)->is_within_expression) {
        return false;
    }
    stepper->made_at_junction = made_count;
    forget(stepper);
    if (made_count > stepper->made_before_node) {
        close_junction(stepper);
    }
    return made_count > stepper->made_before_node;
}
