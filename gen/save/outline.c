/* The outlines of a state's body, timers and traits: see runtime/save/outlines.h. Saves hold them,
 * so what goes into an item must never change. */
#include "base/text.h"
#include "base/unreachable.h"
#include "save/hashes.h"
#include "save/names.h"
#include "save/tables.h"

/* The letters that only tell items apart. */
enum {
    LETTER_ASSIGN = '=',
    LETTER_CALL = '(',
    LETTER_BREAK = 'b',
    LETTER_CONTINUE = 'c',
    LETTER_GOTO = 'g',
    LETTER_POP = 'p',
    LETTER_THROW = 't',
    LETTER_PASS = 's',
    LETTER_TRAIT = 'w',
    LETTER_HEAD = '@'
};

typedef struct Outliner {
    SaveTables *tables;
    const IrState *state; /* NULL for a handler */
    HashedCode code;
    Text *items;
    SaveHash carried;     /* the arguments that the next `goto` takes out of a branch */
    bool is_in_run;       /* every item is continued */
    VEC(SaveHash) blocks; /* of the open conditions and loops, which their ends repeat */
    bool *is_bound;       /* by instruction: it sets the counter or the end of a loop */
} Outliner;

static void add_item(Outliner *outliner, uint32_t letter, SaveHash hash) {
    uint64_t form = save_combine(hash.form, letter & T2_SAVE_LETTER) & 0xFFFFFF;
    uint64_t exact = save_combine(hash.form, hash.exact);
    save_append_item(outliner->items, (outliner->is_in_run ? T2_SAVE_CONTINUED : 0) | letter |
                                          form << 8 | exact << 32);
}

/* The form of a plain statement is what it calls, sets or awaits, whatever the values are. */
static SaveHash named(const IrName *name, SaveHash values) {
    return (SaveHash){name ? save_name_hash(name) : 0, values.exact};
}

static const IrInstr *instr_at(const Outliner *outliner, uint32_t at) {
    return &outliner->code.code->instrs.items[at];
}

static SaveHash hash_value(const Outliner *outliner, const IrInstr *instr) {
    return instr->value ? save_hash_expr(&outliner->code, instr->value) : (SaveHash){0};
}

/* ---- Loops ---- */

/* The ASSIGN before the loop that gives one of its variables the first value. */
static uint32_t bound_at(const Outliner *outliner, const IrLoop *loop, const IrVar *var) {
    uint32_t at = loop->begin_at;
    while (instr_at(outliner, at)->target != var) {
        at--;
    }
    return at;
}

static const IrExpr *first_of(const Outliner *outliner, const IrLoop *loop) {
    return instr_at(outliner, bound_at(outliner, loop, loop->counter))->value;
}

static const IrExpr *end_of(const Outliner *outliner, const IrLoop *loop) {
    return loop->end ? instr_at(outliner, bound_at(outliner, loop, loop->end))->value
                     : instr_at(outliner, loop->begin_at + 1)->value->operands[1];
}

static void add_range(Outliner *outliner, const IrLoop *loop) {
    SaveTables *tables = outliner->tables;
    const IrExpr *first = first_of(outliner, loop);
    const IrExpr *end = end_of(outliner, loop);
    bool knows_first = first->op == IR_CONSTANT;
    bool knows_end = end->op == IR_CONSTANT;
    uint64_t hash = save_combine(knows_first ? 0 : save_hash_expr(&outliner->code, first).exact,
                                 knows_end ? 0 : save_hash_expr(&outliner->code, end).exact);
    IrRange bounds = {bound_at(outliner, loop, loop->counter), loop->begin_at};
    while (bounds.from > 0 && outliner->code.is_operand[bounds.from - 1]) {
        bounds.from--;
    }
    hash ^= save_hash_workings(tables->arena, &outliner->code, bounds, tables->function_hashes);
    tables->range_of[loop->counter->id] = tables->ranges.count;
    VEC_PUSH(tables->arena, tables->ranges,
             (t2_save_range){(uint32_t)(knows_first ? first->value.i : INT32_MIN),
                             (uint32_t)(knows_end ? end->value.i : INT32_MAX),
                             knows_first && knows_end ? 0 : (uint32_t)hash | 1});
}

static SaveHash hash_loop(const Outliner *outliner, const IrLoop *loop) {
    const HashedCode *code = &outliner->code;
    uint32_t test = loop->begin_at;
    switch (loop->kind) {
    case IR_LOOP_FOREVER: return (SaveHash){0};
    case IR_LOOP_REPEAT:
        return (SaveHash){'r', save_hash_expr(code, first_of(outliner, loop)).exact};
    case IR_LOOP_FOR:
        return named(&loop->counter->name,
                     save_hash_both(save_hash_expr(code, first_of(outliner, loop)),
                                    save_hash_expr(code, end_of(outliner, loop))));
    case IR_LOOP_WHILE:
        while (instr_at(outliner, test)->op != IR_WHILE) {
            test++;
        }
        return save_hash_both((SaveHash){'w', 'w'}, hash_value(outliner, instr_at(outliner, test)));
    }
    UNREACHABLE();
}

/* The IF of a `wait until`, which is lowered to a loop with an implicit BREAK; or NULL. */
static const IrInstr *until_test(const Outliner *outliner, const IrLoop *loop) {
    if (loop->end_at < loop->begin_at + 5) {
        return NULL;
    }
    const IrInstr *leaving = instr_at(outliner, loop->end_at - 2);
    return leaving->op == IR_BREAK && leaving->is_implicit ? leaving - 1 : NULL;
}

/* ---- Statements ---- */

static void open_block(Outliner *outliner, uint32_t letter, SaveHash hash) {
    VEC_PUSH(outliner->tables->arena, outliner->blocks, hash);
    add_item(outliner, letter, hash);
}

static void close_block(Outliner *outliner, uint32_t letter) {
    add_item(outliner, letter, outliner->blocks.items[--outliner->blocks.count]);
}

static void add_loop(Outliner *outliner, const IrLoop *loop) {
    open_block(outliner, loop->kind == IR_LOOP_REPEAT ? T2_SAVE_REPEAT : T2_SAVE_LOOP,
               hash_loop(outliner, loop));
    if (loop->kind == IR_LOOP_FOR && loop->counter->storage == IR_IN_FRAME) {
        add_range(outliner, loop);
    }
}

/* An item for each state, so that one that moves into a push or out of it is seen to. */
static void add_sequence(Outliner *outliner, uint32_t letter, IrSequence sequence) {
    VEC_EACH (const IrEntry, entry, sequence) {
        SaveHash values = save_hash_exprs(&outliner->code, entry->arguments);
        add_item(outliner, entry == &VEC_LAST(sequence) ? letter : letter | T2_SAVE_CONTINUED,
                 named(&entry->state->name, outliner->carried.exact
                                                ? save_hash_both(values, outliner->carried)
                                                : values));
    }
    outliner->carried = (SaveHash){0};
}

static void add_await(Outliner *outliner, const IrHandler *handler) {
    SaveHash hash = {0};
    for (uint32_t i = 0; i < handler->bindings.count; i++) {
        const IrVar *var = handler->bindings.items[i];
        hash = save_hash_both(hash, var ? save_hash_name(&var->name) : (SaveHash){0});
    }
    if (handler->condition) {
        const SaveTables *tables = outliner->tables;
        HashedCode code = save_hash_code(tables->arena, tables->machine, &handler->code);
        hash = save_hash_both(hash, save_hash_expr(&code, handler->condition));
    }
    add_item(outliner, T2_SAVE_AWAIT, named(&handler->event->name, hash));
}

/* `pop VALUE` has assigned the value just before. */
static void add_pop(Outliner *outliner, const IrInstr *pop) {
    const IrInstr *before = pop - (pop > instr_at(outliner, 0));
    bool has_value = before->target && before->target->role == IR_VAR_RESULT;
    if (!pop->is_implicit) {
        add_item(outliner, LETTER_POP,
                 named(NULL, has_value ? hash_value(outliner, before) : (SaveHash){0}));
    }
}

/* The branches' outlines have been made already. */
static void add_fork(Outliner *outliner, const IrFork *fork) {
    SaveHash hash = {0};
    VEC_EACH (const IrState *const, branch, fork->branches) {
        t2_save_outline outline = outliner->tables->spec.states[(*branch)->index].body[1];
        hash.exact = save_combine(
            hash.exact, t2_save_hash(outline.bytes, (size_t)outline.count * T2_SAVE_ITEM_SIZE));
    }
    add_item(outliner, fork->kind == IR_RACE ? T2_SAVE_RACE : T2_SAVE_TOGETHER, hash);
}

static void add_branches(Outliner *outliner, const IrFork *fork) {
    VEC_EACH (const IrState *const, branch, fork->branches) {
        t2_save_outline outline = outliner->tables->spec.states[(*branch)->index].body[1];
        add_item(outliner, T2_SAVE_BRANCH, (SaveHash){0});
        text_add_bytes(outliner->items, outline.bytes, (size_t)outline.count * T2_SAVE_ITEM_SIZE);
    }
    add_item(outliner, T2_SAVE_END_FORK, (SaveHash){0});
}

static void add_statement(Outliner *outliner, const IrInstr *instr);

/* A way out of a branch counts as the statement that it was written as. */
static void add_leave(Outliner *outliner, const IrInstr *leave) {
    const IrInstr *instr = leave;
    for (const IrState *from = outliner->state; instr->op == IR_LEAVE;
         from = from->branch_of->parent) {
        const IrFork *fork = from->branch_of;
        instr = &fork->parent->body.instrs.items[ir_fork_exit_at(fork, instr->exit)];
    }
    if (instr->op == IR_POP) {
        add_pop(outliner, leave);
    } else if (instr->op == IR_GOTO) {
        add_sequence(outliner, LETTER_GOTO, instr->sequence);
    } else {
        add_statement(outliner, instr);
    }
}

static void add_statement(Outliner *outliner, const IrInstr *instr) {
    const HashedCode *code = &outliner->code;
    SaveHash value = hash_value(outliner, instr);
    switch (instr->op) {
    case IR_ASSIGN:
        if (instr->target->role == IR_VAR_DECLARED &&
            !outliner->is_bound[instr - instr_at(outliner, 0)]) {
            add_item(outliner, LETTER_ASSIGN, named(&instr->target->name, value));
        } else if (instr->target->role == IR_VAR_CARRIED) {
            outliner->carried = save_hash_both(outliner->carried, value);
        }
        break;
    case IR_CALL:
        add_item(outliner, LETTER_CALL,
                 named(&instr->call.function->name, save_hash_exprs(code, instr->call.arguments)));
        break;
    case IR_INVOKE:
        add_item(
            outliner, LETTER_CALL,
            named(&instr->invoke.function->name, save_hash_exprs(code, instr->invoke.arguments)));
        break;
    case IR_IF: open_block(outliner, T2_SAVE_IF, value); break;
    case IR_ELSE: add_item(outliner, T2_SAVE_ELSE, VEC_LAST(outliner->blocks)); break;
    case IR_END_IF: close_block(outliner, T2_SAVE_END_IF); break;
    case IR_LOOP: add_loop(outliner, instr->loop); break;
    case IR_END_LOOP: close_block(outliner, T2_SAVE_END_LOOP); break;
    case IR_BREAK: add_item(outliner, LETTER_BREAK, value); break;
    case IR_CONTINUE: add_item(outliner, LETTER_CONTINUE, value); break;
    case IR_YIELD: add_item(outliner, T2_SAVE_YIELD, value); break;
    case IR_WAIT_TICKS: add_item(outliner, T2_SAVE_TICKS, named(NULL, value)); break;
    case IR_WAIT_SECONDS: add_item(outliner, T2_SAVE_SECONDS, named(NULL, value)); break;
    case IR_AWAIT: add_await(outliner, instr->handler); break;
    case IR_STAY: add_item(outliner, T2_SAVE_STAY, value); break;
    case IR_PUSH: add_sequence(outliner, T2_SAVE_PUSH, instr->sequence); break;
    case IR_GOTO: add_sequence(outliner, LETTER_GOTO, instr->sequence); break;
    case IR_POP: add_pop(outliner, instr); break;
    case IR_THROW: add_item(outliner, LETTER_THROW, save_hash_name(&instr->signal->name)); break;
    case IR_PASS: add_item(outliner, LETTER_PASS, value); break;
    case IR_FORK: add_fork(outliner, instr->fork); break;
    case IR_LEAVE: add_leave(outliner, instr); break;
    case IR_LEFT:
    case IR_ASSERT:
    case IR_ARM:
    case IR_WHILE:
    case IR_TURN:
    case IR_GUARD:
    case IR_END:
    case IR_RETURN: break;
    }
}

static Outliner outliner_new(SaveTables *tables, const IrCode *code, Text *items) {
    Outliner outliner = {.tables = tables,
                         .code = save_hash_code(tables->arena, tables->machine, code),
                         .items = items,
                         .is_bound = ARENA_ARRAY(tables->arena, bool, code->instrs.count)};
    VEC_EACH (const IrInstr, instr, code->instrs) {
        if (instr->op == IR_LOOP && instr->loop->counter) {
            outliner.is_bound[bound_at(&outliner, instr->loop, instr->loop->counter)] = true;
        }
    }
    return outliner;
}

/* `points` is NULL for a handler. */
static void add_code(Outliner *outliner, uint32_t from, t2_save_point *points) {
    for (uint32_t at = from; at < outliner->code.code->instrs.count; at++) {
        const IrInstr *instr = instr_at(outliner, at);
        const IrInstr *test = instr->op == IR_LOOP ? until_test(outliner, instr->loop) : NULL;
        if (test) {
            add_item(outliner, T2_SAVE_UNTIL, hash_value(outliner, test));
            at = instr->loop->end_at;
            instr++; /* to its wait */
        } else if (!outliner->code.is_operand[at]) {
            add_statement(outliner, instr);
        }
        if (points && ir_is_point(instr->op)) {
            points[instr->point].items[1] =
                (uint32_t)(outliner->items->length / T2_SAVE_ITEM_SIZE) - 1;
        }
        if (instr->op == IR_FORK) {
            add_branches(outliner, instr->fork);
            at = ir_fork_end_at(instr->fork) - 1;
        }
    }
}

/* ---- Timers and traits. `head` is for the state's body, whose head has their values ---- */

static const IrTraitUse *use_of(const IrState *state, const IrHandler *handler) {
    return handler->group > 0 ? state->traits.items[handler->group - 1] : NULL;
}

static void add_timer(Outliner *head, const IrState *state, const IrHandler *timer) {
    Outliner body = outliner_new(head->tables, &timer->code, head->items);
    body.is_in_run = true;
    add_code(&body, 0, NULL);
    const IrTraitUse *use = use_of(state, timer);
    SaveHash time = hash_value(head, instr_at(head, timer->arming.to - 1));
    time.exact = save_combine(time.exact, timer->trigger == IR_AFTER_TICKS ? 'T' : 'S');
    if (use) {
        time = save_hash_both(time, save_hash_exprs(&head->code, use->arguments));
    }
    add_item(head, LETTER_HEAD, named(use ? &use->trait : NULL, time));
}

static void add_traits(Outliner *head, const IrState *state) {
    bool has_variable = false;
    for (uint32_t i = 0; i < state->variables.count; i++) {
        has_variable |= state->variables.items[i]->use != NULL;
    }
    for (uint32_t i = 0; i < state->traits.count && has_variable; i++) {
        const IrTraitUse *use = state->traits.items[i];
        add_item(head, LETTER_TRAIT | T2_SAVE_CONTINUED, save_hash_name(&use->trait));
        add_item(head, LETTER_HEAD,
                 named(&use->trait, save_hash_exprs(&head->code, use->arguments)));
    }
}

/* The head is left out of the body's, and so are the bodies in which no frame can stand. */
void save_outline_state(SaveTables *tables, const IrState *state, SaveOutlines *outlines,
                        t2_save_point *points) {
    Text body = {.arena = tables->arena};
    Text timers = {.arena = tables->arena};
    Text traits = {.arena = tables->arena};
    Outliner outliner = outliner_new(tables, &state->body, &body);
    outliner.state = state;
    if (state->points.count > 0) {
        add_code(&outliner, state->head_length, points);
    }
    outliner.items = &timers;
    for (uint32_t i = 0; i < state->timers.count; i++) {
        add_timer(&outliner, state, state->timers.items[i]);
    }
    outliner.items = &traits;
    add_traits(&outliner, state);
    outlines->body[1] = save_outline_of(&body, T2_SAVE_ITEMS);
    outlines->timers[1] = save_outline_of(&timers, T2_SAVE_ITEMS);
    outlines->traits = save_outline_of(&traits, T2_SAVE_ITEMS);
}
