/* The public functions that only look at a machine. They also work from inside a call. */
#include "emit/c/sections.h"

#include "emit/c/expr.h"
#include "emit/c/names.h"

static void emit_getters(Emitter *e) {
    for (uint32_t i = 0; i < e->machine->variables.count; i++) {
        const IrVar *var = e->machine->variables.items[i];
        const char *value = c_variable(e, var);
        put(e->out, "%s {\nreturn %s;\n}\n", c_getter(e, var),
            var->type == &ir_string ? spell(e->out, "$_strings[%s]", value) : value);
    }
}

static void emit_names(Emitter *e) {
    put(e->out, "const char *$_name($_state state) {\n"
                "static const char *const names[] = {\n"
                "\"\",");
    for (uint32_t i = 0; i < e->machine->states.count; i++) {
        put(e->out, "\"%s\",", e->machine->states.items[i]->name.text);
    }
    put(e->out, "};\n"
                "return (size_t)state < sizeof names / sizeof names[0] ? names[state] : \"\";\n"
                "}\n");
}

void emit_questions(Emitter *e) {
    put(e->out, "/* ---- Questions ---- */\n\n"
                "t2_status $_status(const $ *m) {\n"
                "return t2_mode_status(m->mode);\n"
                "}\n\n"
                "int $_depth(const $ *m) {\n"
                "return m->depth;\n"
                "}\n\n"
                "$_state $_top(const $ *m) {\n"
                "return ($_state)$_places[m->depth > 0 ? m->places[m->depth - 1] : 0].state;\n"
                "}\n\n"
                "bool $_in(const $ *m, $_state state) {\n"
                "for (int level = m->depth; level > 0; level--) {\n"
                "if (($_state)$_places[m->places[level - 1]].state == state && !($_flags(m, level) "
                "& T2_PENDING)) return true;\n"
                "}\n"
                "return false;\n"
                "}\n");
    emit_names(e);
    put(e->out, "size_t $_stack_text(const $ *m, char *text, size_t capacity) {\n"
                "size_t length = t2_append(text, capacity, 0, \"\");\n"
                "for (int level = 1; level <= m->depth; level++) {\n"
                "const bool is_pending = ($_flags(m, level) & T2_PENDING) != 0;\n"
                "length = t2_append(text, capacity, length, level > 1 ? \" \" : \"\");\n"
                "length = t2_append(text, capacity, length, is_pending ? \"(\" : \"\");\n"
                "length = t2_append(text, capacity, length, "
                "$_name(($_state)$_places[m->places[level - 1]].state));\n"
                "length = t2_append(text, capacity, length, is_pending ? \")\" : \"\");\n"
                "}\n"
                "return length;\n"
                "}\n");
    emit_getters(e);
}
