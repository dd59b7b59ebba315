#include "emit/c/long_body.h"

#include "emit/c/code.h"
#include "emit/c/expr.h"
#include "emit/c/names.h"

enum { NUMBERS_PER_LINE = 16 };

static void emit_bookmark(Emitter *e, const IrState *state, const Chapters *chapters) {
    const char *word = c_state_word(e, state);
    put_origin(e->out, (Span){0});
    put(e->out,
        "/* Where the body goes on when a chapter returns T2_STEP_DECLINED, and with what. */\n"
        "typedef struct $_bookmark_%s {\nuint32_t chapter, entry;",
        word);
    VEC_EACH (const IrVar *const, var, chapters->shared) {
        put(e->out, "%s %s;", c_type(e, (*var)->type), c_member(e, *var));
    }
    put(e->out, "} $_bookmark_%s;\n", word);
}

/* The entry 0, or a pending place, is the top of the chapter. */
static void emit_entries(const CFunction *function, IrRange range) {
    Emitter *e = function->e;
    put(e->out, "switch (bookmark->entry) {");
    for (uint32_t at = range.from; at < range.to; at++) {
        const IrInstr *instr = &function->code->instrs.items[at];
        put_if(e->out, function->chapters->is_entry[at], "case %u: goto t2_at_%u;",
               entry_number(e, at), at);
        if (is_resumed(instr->op)) {
            put(e->out, "case %s: goto %s;",
                c_place(e, function->state, PLACE_POINTS + instr->point),
                c_resumption(function, instr->point));
        }
    }
    put(e->out, "default: break;\n}");
}

static void emit_flat_instr(const CFunction *function, uint32_t at) {
    Emitter *e = function->e;
    const IrInstr *instr = &function->code->instrs.items[at];
    put_origin(e->out, instr->span);
    if (instr->op == IR_IF || instr->op == IR_WHILE) {
        put(e->out, "if (!(%s)) {\n%s\n}", c_expr(e, instr->value), c_flat_jump(function, at));
    } else if (ir_op_has(instr->op, IR_JUMPS)) {
        if (instr->target) {
            put(e->out, "%s;", c_step(e, instr));
        }
        put(e->out, "%s", c_flat_jump(function, at));
    }
}

/* As in any loop, a turn is paid for behind a test that stands first. */
static bool begins_turn(const CFunction *function, uint32_t at) {
    const IrInstr *instrs = function->code->instrs.items;
    uint32_t head = at > 1 && instrs[at - 1].op == IR_WHILE ? at - 2 : at - 1;
    return at > 0 && instrs[at].op != IR_WHILE && instrs[head].op == IR_LOOP &&
           function->chapters->is_flat[head];
}

static void emit_statements(const CFunction *function, IrRange range) {
    Emitter *e = function->e;
    const IrInstr *instrs = function->code->instrs.items;
    for (uint32_t at = range.from, end = 0; at < range.to; at = end) {
        bool is_flat = function->chapters->is_flat[at];
        end = is_flat ? at + 1 : statement_end(instrs, at);
        put_if(e->out, function->chapters->is_target[at], "t2_at_%u:;", at);
        if (e->layout.has_saves && begins_turn(function, at)) {
            emit_turn_budget(function, instrs[at - 1 - (instrs[at - 1].op == IR_WHILE)].span);
        }
        if (!is_flat) {
            emit_instrs(function, at, end);
        } else if (!is_omitted(&e->usage->omissions, &instrs[at])) {
            emit_flat_instr(function, at);
        }
    }
}

static void emit_chapter(const CFunction *function, uint32_t number) {
    Emitter *e = function->e;
    const Chapter *chapter = &function->chapters->all.items[number];
    const char *word = c_state_word(e, function->state);
    put_origin(e->out, function->code->instrs.items[chapter->range.from].span);
    put(e->out,
        "static T2_NOINLINE t2_step $_chapter_%u_%s(%s, int level, $_bookmark_%s *bookmark) {",
        number + 1, word, e->parameters, word);
    emit_frame_pointers(function);
    VEC_EACH (const IrVar *const, var, chapter->locals) {
        emit_local(e, *var);
    }
    emit_entries(function, chapter->range);
    if (number == 0) {
        emit_body_beginning(function);
    }
    emit_statements(function, chapter->range);
    put_if(e->out, number + 1 < function->chapters->all.count, "%s", c_page_turn(e, number + 1, 0));
    put(e->out, "}\n");
}

static void emit_contents(Emitter *e, const IrState *state, const Chapters *chapters) {
    put(e->out,
        "/* The chapter of each place of the state. */\nstatic const %s $_contents_%s[] = {",
        c_unsigned(chapters->all.count), c_state_word(e, state));
    Text line = {.arena = e->arena};
    uint32_t count = PLACE_POINTS + state->points.count;
    for (uint32_t place = 0; place < count; place++) {
        uint32_t at = place < PLACE_POINTS ? 0 : state->points.items[place - PLACE_POINTS].at;
        text_printf(&line, "%s%u,", line.length > 0 ? " " : "", chapters->numbers[at] + 1);
        if ((place + 1) % NUMBERS_PER_LINE == 0 || place + 1 == count) {
            put(e->out, "%s", text_string(&line));
            text_truncate(&line, 0);
        }
    }
    put(e->out, "};\n");
}

static void emit_reading(Emitter *e, const IrState *state, const Chapters *chapters) {
    const char *word = c_state_word(e, state);
    put_origin(e->out, (Span){0});
    emit_contents(e, state, chapters);
    put(e->out,
        "static %st2_step $_run_%s(%s, int level, unsigned place) {\n"
        "$_bookmark_%s bookmark;\n"
        "t2_clear(&bookmark, sizeof bookmark);\n"
        "bookmark.chapter = $_contents_%s[place - %s];\n"
        "bookmark.entry = place;\n"
        "t2_step step = T2_STEP_DECLINED;\n"
        "while (step == T2_STEP_DECLINED) {\n"
        "switch (bookmark.chapter) {",
        e->is_small ? "inline " : "", word, e->parameters, word, word,
        c_place(e, state, PLACE_PENDING));
    for (uint32_t number = 1; number <= chapters->all.count; number++) {
        put(e->out, "%s: step = $_chapter_%u_%s(m, ctx, call, level, &bookmark); break;",
            number < chapters->all.count ? spell(e->out, "case %u", number) : "default", number,
            word);
    }
    put(e->out, "}\n}\nreturn step;\n}\n");
}

static void mark_shared(Emitter *e, IrVars shared, bool is_in_bookmark) {
    VEC_EACH (const IrVar *const, var, shared) {
        e->is_in_bookmark[(*var)->id] = is_in_bookmark;
    }
}

void emit_long_body(Emitter *e, const IrState *state, const Chapters *chapters) {
    CFunction function = {.e = e,
                          .state = state,
                          .code = &state->body,
                          .level = e->layout.states[state->index].level,
                          .chapters = chapters};
    emit_bookmark(e, state, chapters);
    mark_shared(e, chapters->shared, true);
    for (uint32_t number = 0; number < chapters->all.count; number++) {
        emit_chapter(&function, number);
    }
    mark_shared(e, chapters->shared, false);
    emit_reading(e, state, chapters);
}
