#include "emit/c/chapters.h"

#include "emit/c/names.h"
#include "ir/walk.h"

uint32_t statement_end(const IrInstr *instrs, uint32_t at) {
    if (instrs[at].op == IR_LOOP) {
        return instrs[at].loop->end_at + 1;
    }
    if (instrs[at].op != IR_IF && instrs[at].op != IR_LEFT) {
        return at + 1;
    }
    const IrInstr *before_target = &instrs[instrs[at].jump - 1];
    return (before_target->op == IR_ELSE ? before_target->jump : instrs[at].jump) + 1;
}

static void cut(Arena *arena, Chapters *chapters, const IrCode *body) {
    const IrInstr *instrs = body->instrs.items;
    for (uint32_t at = 0, end = 0; at < body->instrs.count; at = end) {
        end = statement_end(instrs, at);
        chapters->is_flat[at] = end - at > CHAPTER_LENGTH || instrs[at].op == IR_ELSE ||
                                instrs[at].op == IR_END_IF || instrs[at].op == IR_END_LOOP;
        end = chapters->is_flat[at] ? at + 1 : end;
        if (at == 0 || at - VEC_LAST(chapters->all).range.from >= CHAPTER_LENGTH) {
            VEC_PUSH(arena, chapters->all, (Chapter){.range.from = at});
        }
        VEC_LAST(chapters->all).range.to = end;
        for (uint32_t i = at; i < end; i++) {
            chapters->numbers[i] = chapters->all.count - 1;
        }
    }
}

static void note_jumps(const Emitter *e, Chapters *chapters, const IrCode *body) {
    for (uint32_t at = 0; at < body->instrs.count; at++) {
        const IrInstr *instr = &body->instrs.items[at];
        if (!ir_op_has(instr->op, IR_JUMPS) || is_omitted(&e->usage->omissions, instr)) {
            continue;
        }
        if (ir_op_has(instr->op, IR_OF_LOOP)) {
            chapters->is_flat[at] = chapters->is_flat[instr->loop->begin_at];
        }
        if (chapters->is_flat[at]) {
            chapters->is_target[instr->jump] = true;
            chapters->is_entry[instr->jump] |=
                chapters->numbers[instr->jump] != chapters->numbers[at];
        }
    }
}

/* ---- Locals ---- */

/* A *stretch* ends with its chapter, and where a flat loop begins. A local is set before it is
 * used, so one that a single stretch names need not outlast a call of the chapter. */
typedef struct Mention {
    const IrVar *var;
    uint32_t stretch, chapter;
    bool is_shared;
} Mention;

typedef struct LocalSearch {
    const Emitter *e;
    Map numbers; /* of an IrVar.id, in `mentions` */
    VEC(Mention) mentions;
    uint32_t stretch, chapter;
} LocalSearch;

static void mention(LocalSearch *search, const IrVar *var) {
    if (!var || (var->storage != IR_IN_TEMPORARY && !is_body_local(&search->e->layout, var))) {
        return;
    }
    Arena *arena = search->e->arena;
    uint32_t number = map_add(arena, &search->numbers, &var->id, sizeof var->id, NULL);
    if (number == search->mentions.count) {
        VEC_PUSH(arena, search->mentions, (Mention){var, search->stretch, search->chapter, false});
    }
    Mention *first = &search->mentions.items[number];
    first->is_shared |= first->stretch != search->stretch;
}

/* Recurses as deep as the expression, which the front end caps. */
static void mention_reads(void *self, const IrExpr *expr) {
    if (expr->op == IR_READ) {
        mention(self, expr->var);
    }
    for (uint32_t i = 0; i < ir_operand_count(expr->op); i++) {
        mention_reads(self, expr->operands[i]);
    }
}

static void place_locals(const Emitter *e, Chapters *chapters, const IrState *state) {
    LocalSearch search = {.e = e};
    VEC_EACH (const IrVar *const, var, state->variables) {
        if ((*var)->initializer.from == (*var)->initializer.to) {
            mention(&search, *var);
        }
    }
    for (uint32_t at = 0; at < state->body.instrs.count; at++) {
        const IrInstr *instr = &state->body.instrs.items[at];
        search.stretch += search.chapter != chapters->numbers[at] ||
                          (instr->op == IR_LOOP && chapters->is_flat[at]);
        search.chapter = chapters->numbers[at];
        if (!is_omitted(&e->usage->omissions, instr)) {
            ir_visit_operands(instr, mention_reads, &search);
            mention(&search, instr->op == IR_TURN ? instr->loop->limited_turns : instr->target);
        }
    }
    VEC_EACH (const Mention, item, search.mentions) {
        IrVars *list =
            item->is_shared ? &chapters->shared : &chapters->all.items[item->chapter].locals;
        VEC_PUSH(e->arena, *list, item->var);
    }
}

const Chapters *cut_into_chapters(const Emitter *e, const IrState *state) {
    uint32_t count = state->body.instrs.count;
    if (count <= (e->is_small ? 8 : 2) * CHAPTER_LENGTH) {
        return NULL;
    }
    Chapters *chapters = ARENA_NEW(e->arena, Chapters);
    chapters->numbers = ARENA_ARRAY(e->arena, uint32_t, count);
    chapters->is_flat = ARENA_ARRAY(e->arena, bool, count);
    chapters->is_target = ARENA_ARRAY(e->arena, bool, count);
    chapters->is_entry = ARENA_ARRAY(e->arena, bool, count);
    cut(e->arena, chapters, &state->body);
    note_jumps(e, chapters, &state->body);
    place_locals(e, chapters, state);
    return chapters;
}

uint32_t entry_number(const Emitter *e, uint32_t at) {
    return e->layout.place_count + at;
}

const char *c_page_turn(Emitter *e, uint32_t chapter, uint32_t entry) {
    return spell(e->out, "bookmark->chapter = %u;\nbookmark->entry = %u;\nreturn T2_STEP_DECLINED;",
                 chapter + 1, entry);
}

const char *c_flat_jump(const CFunction *function, uint32_t at) {
    Emitter *e = function->e;
    uint32_t target = function->code->instrs.items[at].jump;
    uint32_t chapter = function->chapters->numbers[target];
    if (chapter == function->chapters->numbers[at]) {
        return spell(e->out, "goto t2_at_%u;", target);
    }
    return c_page_turn(e, chapter, entry_number(e, target));
}
