/* Random expressions. The tame ones keep to a few values; the others go for the edges. */
#include "base/unreachable.h"
#include "soak/generate/generator.h"

static const char *const comparisons[] = {"<", "<=", ">", ">=", "==", "!="};

static const char *binary(Generator *g, const char *left, const char *op, const char *right) {
    return arena_printf(g->arena, "(%s %s %s)", left, op, right);
}

/* A C type has no literal: its values come from the game. */
const char *tame_literal(Generator *g, Kind kind) {
    static const char *const literals[KIND_COUNT][4] = {
        [KIND_BOOL] = {"false", "true", "false", "true"},
        [KIND_INT] = {"0", "1", "2", "3"},
        [KIND_FLOAT] = {"0.0", "0.5", "1.0", "2.0f"},
        [KIND_MODE] = {"Mode.A", "Mode.B", "Mode.C", "Mode.A"},
        [KIND_THING] = {"get_Thing()", "get_Thing()", "get_Thing()", "get_Thing()"},
        [KIND_STRING] = {"\"\"", "\"a\"", "\"b\"", "\"a\""},
    };
    return RANDOM_PICK(&g->random, literals[kind]);
}

const char *literal(Generator *g, Kind kind) {
    static const char *const ints[] = {"(-1)",
                                       "(-2)",
                                       "(-7)",
                                       "5",
                                       "31",
                                       "32",
                                       "33",
                                       "0xFF",
                                       "'y'",
                                       "256",
                                       "65536",
                                       "16777217",
                                       "2147483646",
                                       "0x7FFFFFFF",
                                       "(-2147483647)",
                                       "(-2147483647 - 1)",
                                       "FEW"};
    static const char *const floats[] = {
        "(-0.0)", "(-1.5)",     "0.1",          "0.0001",          "3.0",
        "1e-3f",  "16777216.0", "2147483648.0", "(-2147483648.0)", "1e20",
        "3e38",   "(-3e38)",    "1.2e-38",      "(1.0 / 0.0)",     "(0.0 / 0.0)",
        "HALF"};
    static const char *const strings[] = {"\"100%d\"", "\"*/ ?\?! \\\\\"", "\"\\\"quoted\\\"\"",
                                          "\"こんにちは\"", "\"tab\\there\""};
    if (!g->has_arithmetic || chance(g, 40)) {
        return tame_literal(g, kind);
    }
    switch (kind) {
    case KIND_INT: return RANDOM_PICK(&g->random, ints);
    case KIND_FLOAT: return RANDOM_PICK(&g->random, floats);
    case KIND_STRING: return RANDOM_PICK(&g->random, strings);
    case KIND_BOOL:
    case KIND_MODE:
    case KIND_THING: return tame_literal(g, kind);
    case KIND_COUNT: break;
    }
    UNREACHABLE();
}

static const char *query(Generator *g, Kind kind) {
    return arena_printf(g->arena, "get_%s()", kind_names[kind]);
}

/* `depth` is that of a wild operand. */
static const char *enum_conversion(Generator *g, Kind kind, bool is_tame, uint32_t depth) {
    if ((kind != KIND_INT && kind != KIND_MODE) || !adds(g, ADD_ENUM, 100)) {
        return NULL;
    }
    Kind from = kind == KIND_INT ? KIND_MODE : KIND_INT;
    const char *operand = is_tame ? tame_value(g, from) : expression(g, from, depth);
    if (kind == KIND_MODE && chance(g, 30)) {
        operand = binary(g, operand, chance(g, 70) ? "+" : "-", "1");
    }
    return arena_printf(g->arena, "(%s(%s))", kind_names[kind], operand);
}

/* A call, an item of a table or a conversion; mostly NULL. */
static const char *added_value(Generator *g, Kind kind, bool is_tame) {
    const char *value = chance(g, 20) ? function_call(g, kind, is_tame) : NULL;
    value = !value && chance(g, 20) ? table_item(g, kind, is_tame) : value;
    return !value && chance(g, kind == KIND_MODE ? 25 : 8) ? enum_conversion(g, kind, is_tame, 1)
                                                           : value;
}

const char *tame_value(Generator *g, Kind kind) {
    const char *added = added_value(g, kind, true);
    if (added) {
        return added;
    }
    Variable source = pick_variable(g, kind, NEED_STEERING);
    if (source.name && chance(g, 30)) {
        return source.name;
    }
    if (kind != KIND_STRING && g->has_values && chance(g, kind == KIND_BOOL ? 20 : 6)) {
        return query(g, kind);
    }
    return tame_literal(g, kind);
}

static const char *leaf(Generator *g, Kind kind) {
    const char *added = added_value(g, kind, false);
    if (added) {
        return added;
    }
    Variable variable = pick_variable(g, kind, NEED_ANY);
    if (variable.name && chance(g, 60)) {
        return variable.name;
    }
    if (kind != KIND_STRING && chance(g, 20)) {
        return query(g, kind);
    }
    return kind == KIND_FLOAT && chance(g, 15) ? "dt" : literal(g, kind);
}

static const char *prefixed(Generator *g, const char *prefix, Kind kind, uint32_t depth) {
    const char *operand = expression(g, kind, depth);
    return arena_printf(g->arena, "(%s(%s))", prefix, operand);
}

static const char *infixed(Generator *g, const char *op, Kind kind, uint32_t depth) {
    const char *left = expression(g, kind, depth);
    bool widens = kind == KIND_FLOAT && chance(g, 20);
    return binary(g, left, op, expression(g, widens ? KIND_INT : kind, depth));
}

static const char *number(Generator *g, Kind kind, uint32_t depth) {
    static const char *const operators[] = {"+", "-",  "*",  "/", "+", "-",
                                            "%", "<<", ">>", "&", "|", "^"};
    static const char *const prefixes[] = {"-", "abs", "+", "~"};
    bool is_int = kind == KIND_INT;
    uint32_t form = below(g, 10);
    if (form == 0) {
        return prefixed(g, prefixes[below(g, is_int ? 4 : 3)], kind, depth);
    }
    if (form == 1 && g->has_kind[KIND_FLOAT]) {
        return prefixed(g, kind_names[kind], is_int ? KIND_FLOAT : KIND_INT, depth);
    }
    if (form <= 3) {
        const char *function = chance(g, 50) ? "min" : "max";
        const char *left = expression(g, kind, depth);
        return arena_printf(g->arena, "(%s(%s, %s))", function, left, expression(g, kind, depth));
    }
    return infixed(g, operators[below(g, is_int ? COUNT_OF(operators) : 4)], kind, depth);
}

static const char *comparison_for(Generator *g, Kind kind) {
    bool is_ordered =
        kind == KIND_INT || kind == KIND_FLOAT || (kind == KIND_MODE && adds(g, ADD_ENUM, 60));
    return comparisons[is_ordered ? below(g, 6) : 4 + below(g, 2)];
}

const char *test_of(Generator *g, const char *value, Kind kind) {
    const char *op = kind == KIND_THING ? "==" : comparison_for(g, kind);
    return binary(g, value, op, tame_literal(g, kind));
}

static const char *truth(Generator *g, uint32_t depth) {
    switch (below(g, 8)) {
    case 0: return prefixed(g, "!", KIND_BOOL, depth);
    case 1: return infixed(g, "&&", KIND_BOOL, depth);
    case 2: return infixed(g, "||", KIND_BOOL, depth);
    case 3: return arena_printf(g->arena, "(test(%s))", expression(g, KIND_INT, depth));
    default: {
        Kind kind = steering_kind(g);
        return infixed(g, comparison_for(g, kind), kind, depth);
    }
    }
}

const char *expression(Generator *g, Kind kind, uint32_t depth) {
    if (depth == 0 || chance(g, 15)) {
        return leaf(g, kind);
    }
    if (chance(g, 10)) {
        const char *test = expression(g, KIND_BOOL, depth - 1);
        const char *first = expression(g, kind, depth - 1);
        const char *second = expression(g, kind, depth - 1);
        return arena_printf(g->arena, "(%s ? %s : %s)", test, first, second);
    }
    switch (kind) {
    case KIND_BOOL: return truth(g, depth - 1);
    case KIND_INT:
    case KIND_FLOAT: return number(g, kind, depth - 1);
    case KIND_MODE:
    case KIND_THING:
    case KIND_STRING: return leaf(g, kind);
    case KIND_COUNT: break;
    }
    UNREACHABLE();
}

static const char *simple_condition(Generator *g) {
    if (adds(g, ADD_POINTER, 15)) {
        return infixed(g, comparison_for(g, KIND_THING), KIND_THING, 0);
    }
    Kind kind = steering_kind(g);
    const char *added = g->has_values ? added_value(g, kind, true) : NULL;
    if (added) {
        return kind == KIND_BOOL ? added : test_of(g, added, kind);
    }
    Variable variable = pick_variable(g, KIND_COUNT, NEED_STEERING);
    if (!g->has_values || !variable.name || chance(g, 20)) {
        variable = (Variable){.name = "get_bool()", .kind = KIND_BOOL};
    }
    if (variable.kind == KIND_BOOL) {
        return chance(g, 60) ? variable.name : arena_printf(g->arena, "(!%s)", variable.name);
    }
    const char *op = comparison_for(g, variable.kind);
    const char *other =
        chance(g, 85) ? tame_literal(g, variable.kind) : tame_value(g, variable.kind);
    return chance(g, 85) ? binary(g, variable.name, op, other)
                         : binary(g, other, op, variable.name);
}

const char *condition(Generator *g) {
    if (g->has_arithmetic && chance(g, g->flavour == FLAVOUR_ARITHMETIC ? 60 : 5)) {
        return truth(g, random_between(&g->random, 0, 2));
    }
    const char *first = simple_condition(g);
    if (chance(g, 80)) {
        return first;
    }
    const char *op = chance(g, 60) ? "&&" : "||";
    return binary(g, first, op, simple_condition(g));
}

const char *duration(Generator *g) {
    static const char *const ticks[] = {"1 tick",  "1 tick",  "2 ticks",
                                        "2 ticks", "3 ticks", "0 ticks"};
    static const char *const seconds[] = {"0.5 seconds", "1 second", "0.5 seconds", "0 seconds"};
    /* Just within and just past what a narrow countdown holds. */
    static const char *const long_times[] = {"127 ticks",   "128 ticks",    "255 ticks",
                                             "256 ticks",   "257 ticks",    "65535 ticks",
                                             "65536 ticks", "0.02 seconds", "4.3 seconds"};
    if (g->has_long_times && chance(g, 40)) {
        return RANDOM_PICK(&g->random, long_times);
    }
    bool in_seconds = g->has_seconds && chance(g, 50);
    if (g->has_values && chance(g, 15)) {
        Kind kind = in_seconds && g->has_kind[KIND_FLOAT] ? KIND_FLOAT : KIND_INT;
        bool is_wild = g->has_arithmetic && chance(g, 40);
        return arena_printf(g->arena, "%s %s",
                            is_wild ? expression(g, kind, 1) : tame_value(g, kind),
                            in_seconds ? "seconds" : "ticks");
    }
    return in_seconds ? RANDOM_PICK(&g->random, seconds) : RANDOM_PICK(&g->random, ticks);
}

const char *arguments(Generator *g, const Signature *params, bool are_constant) {
    Text list = {.arena = g->arena};
    for (uint32_t i = 0; i < params->count; i++) {
        Kind kind = params->kinds[i];
        bool is_wild = g->flavour == FLAVOUR_ARITHMETIC && chance(g, 50);
        text_add(&list, i == 0 ? "(" : ", ");
        text_add(&list, are_constant ? tame_literal(g, kind)
                        : is_wild    ? expression(g, kind, 2)
                                     : tame_value(g, kind));
    }
    text_add(&list, params->count > 0 ? ")" : "");
    return text_string(&list);
}

const char *varying_value(Generator *g, Kind kind) {
    Variable source =
        pick_variable(g, kind, NEED_VARYING | (chance(g, 85) ? NEED_STEERING : NEED_ANY));
    if (source.name) {
        return source.name;
    }
    if (kind == KIND_STRING || (kind == KIND_INT && chance(g, 60))) {
        const char *first = tame_literal(g, kind);
        return arena_printf(g->arena, "(get_bool() ? %s : %s)", first, tame_literal(g, kind));
    }
    return query(g, kind);
}

const char *varying_arguments(Generator *g, const Signature *params) {
    Text list = {.arena = g->arena};
    for (uint32_t i = 0; i < params->count; i++) {
        text_add(&list, i == 0 ? "(" : ", ");
        text_add(&list, (i == 0 ? varying_value : tame_value)(g, params->kinds[i]));
    }
    text_add(&list, params->count > 0 ? ")" : "");
    return text_string(&list);
}

const char *bindings(Generator *g, const Signature *params) {
    if (params->count == 0 || chance(g, 15)) {
        return "";
    }
    Text list = {.arena = g->arena};
    for (uint32_t i = 0; i < params->count; i++) {
        Variable bound = {.name = "_", .kind = params->kinds[i]};
        if (chance(g, 85)) {
            bound.name = fresh_name(g, "got");
            bound.steers = g->has_values && bound.kind != KIND_THING && chance(g, 70);
            add_to_scope(g, bound);
        }
        text_printf(&list, "%s%s", i == 0 ? "(" : ", ", bound.name);
    }
    text_add(&list, ")");
    return text_string(&list);
}
