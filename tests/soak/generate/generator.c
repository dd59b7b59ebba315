#include "soak/generate/generator.h"

#include <string.h>

const char *const kind_names[KIND_COUNT] = {"bool", "int", "float", "Mode", "Thing", "string"};

bool chance(Generator *g, uint32_t percent) {
    return random_chance(&g->random, percent);
}

uint32_t below(Generator *g, uint32_t bound) {
    return random_below(&g->random, bound);
}

bool slips(Generator *g) {
    return chance(g, g->risk);
}

void line(Generator *g, const char *format, ...) {
    if (format[0] == '}') {
        g->indent--;
    }
    text_printf(&g->text, "%*s", (int)g->indent * 4, "");
    va_list values;
    va_start(values, format);
    text_vprintf(&g->text, format, values);
    va_end(values);
    text_add_char(&g->text, '\n');
    if (format[strlen(format) - 1] == '{') {
        g->indent++;
    }
}

void aside(Generator *g, const char *format, ...) {
    va_list values;
    va_start(values, format);
    text_vprintf(&g->asides, format, values);
    va_end(values);
}

void note_addition(Generator *g, Addition addition) {
    g->additions |= 1U << addition;
}

bool adds(Generator *g, Addition addition, uint32_t percent) {
    bool does = g->may_add[addition] && chance(g, percent);
    if (does) {
        note_addition(g, addition);
    }
    return does;
}

const char *when_clause(Generator *g, uint32_t percent) {
    return chance(g, percent) ? arena_printf(g->arena, " when (%s)", condition(g)) : "";
}

const char *fresh_name(Generator *g, const char *stem) {
    return arena_printf(g->arena, "%s%u", stem, g->name_count++);
}

void add_to_scope(Generator *g, Variable variable) {
    VEC_PUSH(g->arena, g->scope, variable);
}

const char *former_name(Generator *g) {
    return chance(g, 3) ? fresh_name(g, " was old") : "";
}

uint32_t count_bound(Generator *g) {
    return random_between(&g->random, 1, g->greatest_count);
}

Kind random_kind(Generator *g) {
    uint32_t weights[KIND_COUNT] = {2, 4, 3, 1, 1, 1};
    for (Kind kind = 0; kind < KIND_COUNT; kind++) {
        weights[kind] *= g->has_kind[kind];
    }
    return (Kind)random_weighted(&g->random, weights, KIND_COUNT);
}

Kind steering_kind(Generator *g) {
    Kind kind = random_kind(g);
    return kind == KIND_THING ? KIND_BOOL : kind;
}

Signature signature(Generator *g, Kind (*choose_kind)(Generator *), uint32_t percent) {
    Signature params = {0};
    while (params.count < MOST_PARAMS && chance(g, g->has_values ? percent : 5)) {
        params.kinds[params.count++] = choose_kind(g);
    }
    return params;
}

const char *parameters(Generator *g, const Signature *params, bool are_writable) {
    Text list = {.arena = g->arena};
    for (uint32_t i = 0; i < params->count; i++) {
        Variable param = {fresh_name(g, "p"), params->kinds[i], are_writable,
                          .may_be_constant = !are_writable};
        param.steers = g->has_values && param.kind != KIND_THING;
        text_printf(&list, "%s%s %s", i == 0 ? "(" : ", ", kind_names[param.kind], param.name);
        add_to_scope(g, param);
    }
    text_add(&list, params->count > 0 ? ")" : "");
    return text_string(&list);
}

static bool meets(const Generator *g, const Variable *variable, Kind kind, unsigned needs) {
    unsigned has = (variable->is_writable ? NEED_WRITABLE : NEED_ANY) |
                   (variable->steers ? NEED_STEERING : NEED_DATA) |
                   (variable->may_be_constant ? NEED_ANY : NEED_VARYING) |
                   (variable->width ? NEED_NARROW : NEED_ANY) |
                   (variable - g->scope.items < g->global_count ? NEED_GLOBAL : NEED_ANY);
    return (kind == KIND_COUNT || variable->kind == kind) && (needs & has) == needs;
}

Variable pick_variable(Generator *g, Kind kind, unsigned needs) {
    Variable picked = {0};
    uint32_t seen = 0;
    VEC_EACH (Variable, variable, g->scope) {
        if (meets(g, variable, kind, needs) && below(g, ++seen) == 0) {
            picked = *variable;
        }
    }
    return picked;
}
