#include "emit/c/fields.h"

#include "base/unreachable.h"
#include "emit/c/macros.h"
#include "emit/c/names.h"

#include <string.h>

const char *c_sanitized(Emitter *e, const IrType *type, const char *value) {
    switch (type->kind) {
    case IR_TYPE_ENUM:
        return spell(e->out, "(%s)t2_member((int64_t)%s, %u)", c_type(e, type), value,
                     type->members.count);
    case IR_TYPE_FLOAT: return spell(e->out, "t2_narrow(%s)", value);
    case IR_TYPE_BOOL:
    case IR_TYPE_INT:
    case IR_TYPE_STRING:
    case IR_TYPE_FOREIGN: return value;
    }
    UNREACHABLE();
}

const char *c_converted(Emitter *e, const IrType *type, const char *value) {
    switch (type->kind) {
    case IR_TYPE_ENUM:
    case IR_TYPE_FOREIGN: return c_sanitized(e, type, value);
    case IR_TYPE_FLOAT: return c_sanitized(e, type, spell(e->out, "(float)%s", value));
    case IR_TYPE_BOOL:
    case IR_TYPE_INT:
    case IR_TYPE_STRING: return spell(e->out, "(%s)%s", c_type(e, type), value);
    }
    UNREACHABLE();
}

/* ---- Fields ---- */

static const char *c_member_value(Emitter *e, const IrVar *var, const char *member) {
    if (var->width && var->width->bits == 32) {
        return spell(e->out, "t2_wrap(%s)", member);
    }
    return c_converted(e, var->type, member);
}

static const char *c_member_assignment(Emitter *e, const IrVar *var, const char *member,
                                       const char *value) {
    if (var->width) {
        return var->width->is_signed
                   ? spell(e->out, "%s = t2_to_int%u(%s);", member, var->width->bits, value)
                   : spell(e->out, "%s = (%s)(%s);", member, var->width->name, value);
    }
    switch (var->type->kind) {
    case IR_TYPE_BOOL: return spell(e->out, "T2_SET_BOOL(%s, %s);", member, value);
    case IR_TYPE_INT: return spell(e->out, "T2_SET_INT(%s, %s);", member, value);
    case IR_TYPE_ENUM: return spell(e->out, "T2_SET_INT(%s, (int32_t)(%s));", member, value);
    case IR_TYPE_FLOAT:
    case IR_TYPE_FOREIGN: return spell(e->out, "%s = %s;", member, value);
    case IR_TYPE_STRING: break; /* no field is one */
    }
    UNREACHABLE();
}

/* The game may mean a macro by the field's name, such as `#define level stats.level`. If a macro of
 * that name is hidden from the states' code, they reach the field through a function. */
static bool has_accessors(const IrVar *var) {
    for (const char *rest = var->name.text; var->storage == IR_IN_FIELD && *rest;) {
        size_t length = strcspn(rest, ".");
        if (is_own_name(rest, length)) {
            return true;
        }
        rest += length + (rest[length] == '.');
    }
    return false;
}

const char *c_field(Emitter *e, const IrVar *var) {
    if (has_accessors(var)) {
        return spell(e->out, "$_read_%s(ctx)", c_field_word(e, var));
    }
    return c_member_value(e, var, spell(e->out, "ctx->%s", var->name.text));
}

const char *c_field_assignment(Emitter *e, const IrVar *var, const char *value) {
    if (has_accessors(var)) {
        return spell(e->out, "$_write_%s(ctx, %s);", c_field_word(e, var), value);
    }
    return c_member_assignment(e, var, spell(e->out, "ctx->%s", var->name.text), value);
}

/* ---- Where the game's macros are seen, so that all names of our own are prefixed ---- */

/* A constant expression that tells whether the member holds every value of the field, or NULL. */
static const char *c_field_test(Emitter *e, const IrVar *var) {
    const char *member = spell(e->out, "((%s *)0)->%s", e->context, var->name.text);
    switch (var->type->kind) {
    case IR_TYPE_INT: return spell(e->out, "T2_HOLDS_INT(%s)", member);
    case IR_TYPE_FLOAT: return spell(e->out, "T2_HOLDS_FLOAT(%s)", member);
    case IR_TYPE_ENUM:
        return spell(e->out, "T2_HOLDS_ENUM(%s, %u)", member, var->type->members.count);
    case IR_TYPE_BOOL:
    case IR_TYPE_FOREIGN: return NULL;
    case IR_TYPE_STRING: break; /* no field is one */
    }
    UNREACHABLE();
}

/* The check has relied on the range of a narrow field, even if the spec only reads it. */
static void emit_width_check(Emitter *e, const IrVar *var) {
    put_origin(e->out, var->name.span);
    put(e->out, "typedef char $_field_%s_must_be_%s[T2_IS_EXACTLY(((%s *)0)->%s, %s) ? 1 : -1];",
        c_field_word(e, var), var->width->name, e->context, var->name.text, var->width->name);
}

/* A member that the spec writes must give back what it was given. */
static void emit_field_checks(Emitter *e) {
    for (uint32_t i = 0; i < e->machine->externals.count; i++) {
        const IrVar *var = e->machine->externals.items[i];
        const IrType *type = var->type;
        bool is_written = e->usage->is_written[var->id];
        if (var->width && (is_written || e->usage->is_read[var->id])) {
            emit_width_check(e, var);
            continue;
        }
        const char *test = is_written ? c_field_test(e, var) : NULL;
        if (!test) {
            continue;
        }
        put_origin(e->out, var->name.span);
        put(e->out, "typedef char $_field_%s_must_hold_every_%s[%s ? 1 : -1];",
            c_field_word(e, var), type->kind == IR_TYPE_ENUM ? "member" : type->name.text, test);
    }
    put_origin(e->out, (Span){0});
}

static void emit_accessors(Emitter *e, const IrVar *var) {
    const char *type = c_type(e, var->type);
    const char *member = spell(e->out, "$_ctx->%s", var->name.text);
    put_if(e->out, e->usage->is_read[var->id],
           "static inline %s $_read_%s(%s *$_ctx) {\nreturn %s;\n}", type, c_field_word(e, var),
           e->context, c_member_value(e, var, member));
    put_if(e->out, e->usage->is_written[var->id],
           "static inline void $_write_%s(%s *$_ctx, %s $_to) {\n%s\n}", c_field_word(e, var),
           e->context, type, c_member_assignment(e, var, member, spell(e->out, "$_to")));
}

static void emit_constant_reads(Emitter *e) {
    put(e->out, "static inline void $_read_constants(%s *$_ctx, $_call *$_to) {", e->context);
    for (uint32_t i = 0; i < e->machine->externals.count; i++) {
        const IrVar *var = e->machine->externals.items[i];
        if (is_read_per_call(&e->layout, var)) {
            const char *name = var->name.text;
            put(e->out, "$_to->%s = %s;", c_member(e, var),
                c_member_value(e, var,
                               var->storage == IR_IN_C_CONSTANT
                                   ? spell(e->out, "(%s)", name)
                                   : spell(e->out, "$_ctx->%s", name)));
        }
    }
    put(e->out, "}");
}

void emit_game_names(Emitter *e) {
    if (e->machine->externals.count == 0) {
        return;
    }
    put_restore_macros(e->out);
    emit_field_checks(e);
    for (uint32_t i = 0; i < e->machine->externals.count; i++) {
        if (has_accessors(e->machine->externals.items[i])) {
            emit_accessors(e, e->machine->externals.items[i]);
        }
    }
    if (e->uses->constants) {
        emit_constant_reads(e);
    }
    put_hide_macros(e->out);
}
