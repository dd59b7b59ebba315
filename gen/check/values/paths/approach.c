#include "check/values/paths/approach.h"

#include "check/values/paths/order.h"

enum { FEW_STARTS = 10, MANY_STARTS = 500, MOST_STEPS = 4000, WORK_PER_START = 1000000 };

Approaches approaches_new(Arena *arena, const FlatProgram *program, uint64_t work) {
    uint32_t count = program->ops.count;
    Approaches approaches = {.path = path_new(arena, program),
                             .work_limit = work,
                             .first_source = ARENA_ARRAY(arena, uint32_t, count),
                             .last_source = ARENA_ARRAY(arena, uint32_t, count),
                             .settled_for = ARENA_ARRAY(arena, uint32_t, count)};
    for (uint32_t at = 0; at < count; at++) {
        approaches.first_source[at] = approaches.last_source[at] = at;
    }
    for (uint32_t at = 0; at < count; at++) {
        const FlatOp *op = &program->ops.items[at];
        if (op->kind == OP_JUMP || op->kind == OP_TEST ||
            (op->kind == OP_FAIL && op->jump != NONE)) {
            uint32_t *first = &approaches.first_source[op->jump];
            *first = at < *first ? at : *first;
            uint32_t *last = &approaches.last_source[op->jump];
            *last = at > *last ? at : *last;
        } else if (op->kind == OP_JOIN) {
            /* It goes on at the jump to any of its arms too: see forks.h. */
            for (uint32_t i = 0; i < program->forks.items[op->fork].declared->exit_count; i++) {
                approaches.first_source[at + 2 + i] = at;
            }
        }
    }
    return approaches;
}

/* Whether no run goes on from it to the next operation. */
static bool ends_code(const FlatOp *op) {
    return op->kind == OP_GOTO || op->kind == OP_POP || op->kind == OP_THROW ||
           op->kind == OP_PASS || op->kind == OP_FAIL || (op->kind == OP_PUSH && op->handler);
}

/* Whether a run can come to the operation from other code, or after other code has run. */
static bool is_entrance(const FlatProgram *program, uint32_t at) {
    const FlatOp *op = &program->ops.items[at];
    return at == 0 || op[-1].state != op->state || op[-1].handler != op->handler ||
           !(op_is_plain(op - 1) || ends_code(op - 1));
}

static bool begins_statement(const FlatOp *op) {
    return op->kind == OP_REGION || op->kind == OP_CUTPOINT ||
           (op->kind == OP_TEST && op[-1].kind != OP_TEST && op[-1].kind != OP_REGION);
}

static bool goes_back_before(const FlatProgram *program, uint32_t start, uint32_t end) {
    for (const FlatOp *op = &program->ops.items[start]; op < &program->ops.items[end]; op++) {
        if (op->kind == OP_JUMP && op->jump < start) {
            return true;
        }
    }
    return false;
}

typedef struct Approach {
    uint32_t start, end;
    Claim *claim;
    void *self;
} Approach;

/* A run that leaves the stretch comes to its end only by way of its start again. A path that comes
 * to a later start which is settled need go no further, so a row of tests does not multiply. */
static bool holds_on_path(Approaches *approaches, const Approach *approach) {
    Path *path = &approaches->path;
    path_begin(path);
    uint32_t at = approach->start;
    for (uint32_t steps = 0; at != approach->end; steps++) {
        if (steps == MOST_STEPS) {
            return false;
        }
        if (!op_is_plain(&path->program->ops.items[at])) {
            return true;
        }
        at = path_run(path, at);
        if (at <= approach->start || at > approach->end || path->symbols.is_impossible ||
            approaches->settled_for[at] == approaches->question_count) {
            return true;
        }
    }
    return approach->claim(approach->self, path) || !order_is_possible(&path->symbols);
}

static bool holds_on_all_paths(Approaches *approaches, const Approach *approach) {
    Path *path = &approaches->path;
    uint64_t enough = path->symbols.work + WORK_PER_START;
    path_start_over(path);
    do {
        if (path->symbols.work > enough || path->symbols.work > approaches->work_limit ||
            !holds_on_path(approaches, approach)) {
            return false;
        }
    } while (path_advance(path));
    return true;
}

bool approach_proves(Approaches *approaches, uint32_t at, ApproachLength length, Claim *claim,
                     void *self) {
    const FlatProgram *program = approaches->path.program;
    uint32_t starts_left = length == APPROACH_SHORT ? FEW_STARTS : MANY_STARTS;
    /* Every run to `at` passes `start` if no jump from outside lands between them. */
    uint32_t first_source = at;
    approaches->question_count++;
    for (uint32_t start = at; starts_left > 0; start--) {
        bool is_last = is_entrance(program, start) || approaches->last_source[start] > at;
        bool is_passed = first_source >= start;
        if (is_last || start == at || begins_statement(&program->ops.items[start])) {
            starts_left--;
            if (holds_on_all_paths(approaches, &(Approach){start, at, claim, self})) {
                if (is_passed) {
                    return true;
                }
                /* A jump back to before it could still lead to `at`, with the claim untried. */
                approaches->settled_for[start] =
                    goes_back_before(program, start, at) ? 0 : approaches->question_count;
            }
        }
        if (is_last) {
            break;
        }
        first_source = approaches->first_source[start] < first_source
                           ? approaches->first_source[start]
                           : first_source;
        approaches->path.symbols.work++;
    }
    return false;
}
