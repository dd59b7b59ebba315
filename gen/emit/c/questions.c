/* The public functions that only look at a machine. They also work from inside a call. */
#include "emit/c/sections.h"

#include "emit/c/expr.h"
#include "emit/c/names.h"

static void emit_getters(Emitter *e) {
    for (uint32_t i = 0; i < e->machine->variables.count; i++) {
        const IrVar *var = e->machine->variables.items[i];
        const char *value = c_read(e, var);
        put(e->out, "%s {\nreturn %s;\n}\n", c_getter(e, var),
            var->type == &ir_string ? spell(e->out, "$_strings[%s]", value) : value);
    }
}

static void emit_names(Emitter *e) {
    Text list = {.arena = e->arena};
    for (uint32_t i = 0; i < e->machine->declared_state_count; i++) {
        text_printf(&list, ", \"%s\"", e->machine->states.items[i]->name.text);
    }
    put(e->out,
        "const char *$_name($_state state) {\n"
        "static const char *const names[] = {\"\"%s};\n"
        "return (size_t)state < sizeof names / sizeof names[0] ? names[state] : \"\";\n"
        "}\n",
        text_string(&list));
}

static void emit_search(Emitter *e) {
    put(e->out, "bool $_in(const $ *m, $_state state) {");
    put(e->out,
        e->uses->branches
            ? "for (const $_stack *stack = m->stacks; stack < m->stacks + @_MAX_STACKS; stack++) "
              "{\n"
              "for (int level = stack->top; level > 0 && level >= stack->bottom; level--) {\n"
              "if (!($_flags(m, level) & (T2_PENDING | T2_BRANCH)) && "
              "$_who(m, level) == state) return true;\n"
              "}"
            : "for (int level = m->depth; level > 0; level--) {\n"
              "if ($_who(m, level) == state && !($_flags(m, level) & "
              "T2_PENDING)) return true;");
    put(e->out, "}\nreturn false;\n}\n");
}

/* Appends the state at `level`, after a space if `is_above` holds. */
static void emit_state_text(Emitter *e, const char *is_above) {
    put(e->out,
        "length = t2_append_state(text, capacity, length, %s, $_name($_who(m, level)), "
        "$_flags(m, level));",
        is_above);
}

static void emit_stack_text(Emitter *e) {
    put(e->out, "size_t $_stack_text(const $ *m, char *text, size_t capacity) {\n"
                "size_t length = t2_append(text, capacity, 0, \"\");\n"
                "for (int level = 1; level <= m->depth; level++) {");
    emit_state_text(e, "level > 1");
    put(e->out, "}\nreturn length;\n}\n");
}

static void emit_stack_text_with_branches(Emitter *e) {
    put(e->out, "static size_t $_append_stack(const $ *m, const $_stack *stack, char *text, size_t "
                "capacity, size_t length) {\n"
                "const size_t start = length;\n"
                "for (int level = stack->bottom; level > 0 && level <= stack->top; level++) {\n"
                "if (!($_flags(m, level) & T2_BRANCH)) {");
    emit_state_text(e, "length > start");
    put(e->out,
        "}\n"
        "if (!m->forks[level - 1]) continue;\n"
        "const $_stack *const first = &m->stacks[m->forks[level - 1]];\n"
        "for (int i = 0; i < first->count; i++) {\n"
        "length = t2_append(text, capacity, length, i > 0 ? \" | \" : length > start ? \" {\" : "
        "\"{\");\n"
        "const size_t end = $_append_stack(m, &first[i], text, capacity, length);\n"
        "length = end > length ? end : t2_append(text, capacity, length, first[i].top > 0 ? \".\" "
        ": \"-\");\n"
        "}\n"
        "length = t2_append(text, capacity, length, \"}\");\n"
        "}\n"
        "return length;\n"
        "}\n\n"
        "size_t $_stack_text(const $ *m, char *text, size_t capacity) {\n"
        "return $_append_stack(m, m->stacks, text, capacity, t2_append(text, capacity, 0, \"\"));\n"
        "}\n");
}

/* A branch that has ended still has its row. */
static void emit_frame_list(Emitter *e) {
    put(e->out,
        "static size_t $_list_stack(const $ *m, const $_stack *stack, int beneath, $_frame "
        "*frames, size_t capacity, size_t count) {\n"
        "for (int level = stack->bottom; level == stack->bottom || level <= stack->top; level++) "
        "{\n"
        "const unsigned flags = $_flags(m, level);\n"
        "$_frame frame = {$_no_state, beneath, @_MAX_DEPTH - stack->headroom + level - "
        "stack->bottom, false, stack->top == 0};\n"
        "if (!(flags & T2_BRANCH)) {\n"
        "frame.state = $_who(m, level);\n"
        "frame.is_pending = (flags & T2_PENDING) != 0;\n"
        "}\n"
        "if (count < capacity) frames[count] = frame;\n"
        "beneath = (int)count++;\n"
        "const $_stack *const first = &m->stacks[m->forks[level - 1]];\n"
        "for (int i = 0; m->forks[level - 1] && i < first->count; i++) {\n"
        "count = $_list_stack(m, &first[i], beneath, frames, capacity, count);\n"
        "}\n"
        "}\n"
        "return count;\n"
        "}\n\n"
        "size_t $_frames(const $ *m, $_frame *frames, size_t capacity) {\n"
        "return m->stacks[0].top > 0 ? $_list_stack(m, m->stacks, -1, frames, capacity, 0) : 0;\n"
        "}\n");
}

void emit_questions(Emitter *e) {
    put(e->out,
        "/* ---- Questions ---- */\n\n"
        "t2_status $_status(const $ *m) {\n"
        "return t2_mode_status(m->mode);\n"
        "}\n\n"
        "int $_depth(const $ *m) {\n"
        "return %s;\n"
        "}\n\n"
        "$_state $_top(const $ *m) {\n"
        "return %s > 0 ? $_who(m, %s) : $_no_state;\n"
        "}\n",
        e->depth, e->depth, e->depth);
    emit_search(e);
    emit_names(e);
    if (e->uses->branches) {
        emit_stack_text_with_branches(e);
        emit_frame_list(e);
    } else {
        emit_stack_text(e);
    }
    emit_getters(e);
}
