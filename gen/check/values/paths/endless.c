#include "check/values/paths/endless.h"

#include "base/budget.h"
#include "check/values/paths/order.h"
#include "check/values/paths/path.h"

enum {
    ENDLESS_BUDGET = BUDGET(2000000),
    EXACT_JOINS = 4 /* at one cutpoint; after those, a range that grows is widened */
};

typedef struct Station {
    Known *known; /* by variable; NULL until a path comes here */
    uint32_t joins;
    bool is_pending;
} Station;

typedef struct EndlessProof {
    Arena *arena;
    const FlatProgram *program;
    const IrValue *answers;
    Path path;
    Station *stations; /* by operation */
    Indices pending;
} EndlessProof;

/* Steps are lost in rounding long before this, so a float that counts stays within it. */
#define FAR_FLOAT 1e20F

static ValueRange widened(const IrType *type, ValueRange old, ValueRange grown) {
    int32_t far = rank_of_float(FAR_FLOAT);
    ValueRange wide = range_of_type(type);
    if (type == &ir_float && grown.low >= -far && grown.high <= far) {
        wide.low = grown.low < old.low ? -far : grown.low;
        wide.high = grown.high > old.high ? far : grown.high;
    }
    wide.has_nan = grown.has_nan;
    return wide;
}

static void arrive(EndlessProof *proof, uint32_t at, const Known *known) {
    const FlatProgram *program = proof->program;
    Station *station = &proof->stations[at];
    bool is_news = !station->known;
    if (is_news) {
        station->known = arena_copy(proof->arena, known, program->vars.count, sizeof *known);
    }
    for (uint32_t var = 0; var < program->vars.count; var++) {
        Known *old = &station->known[var];
        Known joined = known_join(*old, known[var]);
        if (!known_equals(joined, *old)) {
            if (!range_holds(old->range, joined.range) && station->joins >= EXACT_JOINS) {
                joined.range = widened(program->vars.items[var].type, old->range, joined.range);
            }
            *old = joined;
            is_news = true;
        }
    }
    station->joins += is_news;
    proof->path.symbols.work += program->vars.count;
    if (is_news && !station->is_pending) {
        station->is_pending = true;
        VEC_PUSH(proof->arena, proof->pending, at);
    }
}

static void write_constant(EndlessProof *proof, uint32_t var, IrValue value) {
    bool is_float = proof->program->vars.items[var].type == &ir_float;
    path_write(&proof->path, var, symbol_constant(&proof->path.symbols, is_float, value));
}

/* Returns where it leads, or NONE if more happens on the way than that one state begins. */
static uint32_t run_goto(EndlessProof *proof, const FlatOp *op) {
    const FlatProgram *program = proof->program;
    const FlatSequence *sequence = &program->sequences.items[op->sequence];
    bool is_plain =
        !op->handler && sequence->entries.count == 1 && program->machine->steps_limit.value == 0;
    VEC_EACH (const FlatHandler, handler, program->states.items[op->state].handlers) {
        is_plain = is_plain && !(handler->cause == CAUSE_EXIT && handler->event == 0);
    }
    if (!is_plain) {
        return NONE;
    }
    const FlatState *state = &program->states.items[sequence->entries.items[0].state];
    uint32_t *arguments = ARENA_ARRAY(proof->arena, uint32_t, sequence->arguments.count);
    for (uint32_t i = 0; i < sequence->arguments.count; i++) {
        arguments[i] = path_evaluate(&proof->path, sequence->arguments.items[i]);
    }
    for (uint32_t i = 0; i < state->var_count; i++) {
        if (i < sequence->arguments.count) {
            path_write(&proof->path, state->first_var + i, arguments[i]);
        } else {
            write_constant(proof, state->first_var + i, (IrValue){0});
        }
    }
    return state->entry;
}

/* Returns the next cutpoint, or NONE if the call may come to an end. */
static uint32_t run_path(EndlessProof *proof, uint32_t at) {
    const FlatOp *ops = proof->program->ops.items;
    do {
        const FlatOp *op = &ops[at];
        if (op->kind == OP_GOTO) {
            return run_goto(proof, op);
        }
        if (!op_is_plain(op) || (op->kind == OP_TURN && op->left == NONE)) {
            return NONE;
        }
        if (op->kind == OP_CALL && op->var != NONE) {
            write_constant(proof, op->var, proof->answers[at]);
        }
        at = op->kind == OP_CALL ? at + 1 : path_run(&proof->path, at);
    } while (ops[at].kind != OP_CUTPOINT && !proof->path.symbols.is_impossible);
    return at;
}

static bool stays_within(EndlessProof *proof, uint32_t from) {
    Path *path = &proof->path;
    uint32_t count = proof->program->vars.count;
    Arena scratch = arena_scratch(proof->arena);
    path->at_first = arena_copy(&scratch, proof->stations[from].known, count, sizeof(Known));
    Known *known = ARENA_ARRAY(&scratch, Known, count);
    bool stays = true;
    do {
        path_begin(path);
        uint32_t to = run_path(proof, from);
        bool is_possible = order_is_possible(&path->symbols);
        stays = (to != NONE || !is_possible) && path->symbols.work <= ENDLESS_BUDGET;
        for (uint32_t var = 0; var < count; var++) {
            known[var] = path->at_first[var];
        }
        VEC_EACH (const PathValue, value, path->values) {
            known[value->var] = symbol_at(&path->symbols, value->symbol).known;
        }
        if (stays && is_possible) {
            arrive(proof, to, known);
        }
    } while (stays && path_advance(path));
    arena_free(&scratch);
    return stays;
}

bool endless_is_certain(Arena *arena, const FlatProgram *program, Snapshot snapshot) {
    if (snapshot.at == NONE) {
        return false;
    }
    EndlessProof proof = {.arena = arena,
                          .program = program,
                          .answers = snapshot.answers,
                          .path = path_new(arena, program),
                          .stations = ARENA_ARRAY(arena, Station, program->ops.count)};
    Known *known = ARENA_ARRAY(arena, Known, program->vars.count);
    for (uint32_t var = 0; var < program->vars.count; var++) {
        const IrType *type = program->vars.items[var].type;
        Known exact = known_of_range(range_of_value(type, snapshot.values[var]));
        known[var] = known_meet(type == &ir_float, exact, exact);
    }
    arrive(&proof, snapshot.at, known);
    bool stays = true;
    while (stays && proof.pending.count > 0) {
        uint32_t from = proof.pending.items[--proof.pending.count];
        proof.stations[from].is_pending = false;
        stays = stays_within(&proof, from);
    }
    return stays;
}
