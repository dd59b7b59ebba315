#include "check/values/paths/path.h"

#include "check/values/paths/order.h"

enum { MOST_ITEMS_APART = 32 }; /* of a table: each is a path of its own */

Path path_new(Arena *arena, const FlatProgram *program) {
    Path path = {.program = program,
                 .symbols = {.arena = arena, .work = program->exprs.count / 16}};
    VEC_EACH (const FlatExpr, expr, program->exprs) {
        path.symbols.tells_zeros_apart |=
            expr->op == FLAT_DIVIDE && expr->type == &ir_float &&
            program->exprs.items[expr->operands[1]].op != FLAT_CONSTANT;
    }
    return path;
}

void path_begin(Path *path) {
    symbols_clear(&path->symbols);
    path->values.count = path->outcomes.count = path->next_choice = 0;
    path->symbols.work++;
}

bool path_advance(Path *path) {
    while (path->choices.count > 0 &&
           ++VEC_LAST(path->choices).taken == VEC_LAST(path->choices).count) {
        path->choices.count--;
    }
    return path->choices.count > 0;
}

void path_start_over(Path *path) {
    path->choices.count = 0;
}

uint32_t path_choose(Path *path, uint32_t count) {
    if (count == 1 || path->symbols.is_impossible) {
        return 0;
    }
    if (path->next_choice == path->choices.count) {
        VEC_PUSH(path->symbols.arena, path->choices, (PathChoice){0, count});
    }
    /* A caller that has learnt something between two paths may meet other choices the next time. */
    uint32_t taken = path->choices.items[path->next_choice++].taken;
    return taken < count ? taken : count - 1;
}

/* ---- Variables ---- */

static PathValue *find_value(Path *path, uint32_t var) {
    path->symbols.work += path->values.count / 16;
    VEC_EACH (PathValue, value, path->values) {
        if (value->var == var) {
            return value;
        }
    }
    VEC_PUSH(path->symbols.arena, path->values, (PathValue){var, NONE, NONE});
    return &VEC_LAST(path->values);
}

uint32_t path_read(Path *path, uint32_t var) {
    const FlatVar *described = &path->program->vars.items[var];
    uint32_t count = path->values.count;
    PathValue *value = find_value(path, var);
    if (value->symbol == NONE) {
        value->symbol = symbol_unknown(&path->symbols, described->type == &ir_float,
                                       path->at_first ? path->at_first[var]
                                                      : known_of_range(var_range(described)));
    }
    value->first = path->values.count > count ? value->symbol : value->first;
    return value->symbol;
}

void path_write(Path *path, uint32_t var, uint32_t symbol) {
    find_value(path, var)->symbol = symbol;
}

void path_forget(Path *path, uint32_t kinds) {
    VEC_EACH (PathValue, value, path->values) {
        if (kinds >> path->program->vars.items[value->var].kind & 1) {
            value->symbol = NONE;
        }
    }
}

/* ---- Choices ---- */

void path_assume(Path *path, uint32_t a, Orders orders, uint32_t b) {
    orders &= order_of_symbols(&path->symbols, a, b);
    path->symbols.is_impossible |= orders == 0;
    if (!path->symbols.is_impossible) {
        symbols_assume(&path->symbols, (Relation){a, b, orders});
    }
}

bool path_decide(Path *path, uint32_t a, Orders orders, uint32_t b) {
    Orders possible = order_of_symbols(&path->symbols, a, b);
    if (!(possible & orders) || !(possible & ~orders)) {
        path->symbols.is_impossible |= possible == 0;
        return (possible & orders) != 0;
    }
    bool holds = path_choose(path, 2) == 0;
    symbols_assume(&path->symbols, (Relation){a, b, possible & (holds ? orders : ~orders)});
    return holds;
}

static bool compare(Path *path, uint32_t a, Orders orders, uint32_t b) {
    bool holds = path_decide(path, a, orders, b);
    VEC_PUSH(path->symbols.arena, path->outcomes, holds);
    return holds;
}

/* Takes one of the values of an int, where those past `least` or `most` count as that. */
static int32_t pick_value(Path *path, uint32_t symbol, int32_t least, int32_t most) {
    ValueRange range = symbol_range(&path->symbols, symbol);
    int32_t low = range.low < least ? least : range.low > most ? most : range.low;
    int32_t high = range.high < least ? least : range.high > most ? most : range.high;
    int32_t value = low + (int32_t)path_choose(path, (uint32_t)(high - low) + 1);
    ValueRange picked = {value == least ? INT32_MIN : value, value == most ? INT32_MAX : value,
                         false};
    symbols_narrow(&path->symbols, symbol, known_of_range(picked));
    return value;
}

/* ---- Expressions ---- */

static uint32_t look_up(Path *path, const IrTable *table, uint32_t index) {
    Symbols *symbols = &path->symbols;
    bool is_float = table->item_type == &ir_float;
    ValueRange range = symbol_range(symbols, index);
    if (table->items.count > MOST_ITEMS_APART &&
        (int64_t)range.high - range.low >= MOST_ITEMS_APART) {
        symbols->work += table->items.count / 4;
        return symbol_unknown(symbols, is_float, known_of_range(range_look_up(table, range)));
    }
    int32_t at = pick_value(path, index, 0, (int32_t)table->items.count - 1);
    return symbol_constant(symbols, is_float, table->items.items[at]);
}

/* `x % count` or `x & (count - 1)`. For an x from 0 to before twice the count, as in the step to
 * the next of a ring, that is x or x less the count. */
static uint32_t reduce(Path *path, IrExprOp op, uint32_t a, uint32_t b) {
    Symbols *symbols = &path->symbols;
    ValueRange x = symbol_range(symbols, a);
    ValueRange by = symbol_range(symbols, b);
    int64_t count = (int64_t)by.low + (op == IR_BIT_AND);
    bool is_ring = range_is_single(by) && count > 0 && count <= INT32_MAX &&
                   (op == IR_REMAINDER || (count & (count - 1)) == 0);
    if (!is_ring || x.low < (op == IR_REMAINDER ? 1 - count : 0) || x.high >= 2 * count) {
        return symbol_apply(symbols, op, a, b);
    }
    uint32_t whole = symbol_int(symbols, (int32_t)count);
    return path_decide(path, a, ORDER_LESS, whole) ? a
                                                   : symbol_apply(symbols, IR_SUBTRACT, a, whole);
}

static uint32_t shift(Path *path, IrExprOp op, uint32_t a, uint32_t b) {
    Symbols *symbols = &path->symbols;
    bool is_count = range_holds((ValueRange){0, 31, false}, symbol_range(symbols, b));
    uint32_t count = is_count ? b : symbol_apply(symbols, IR_BIT_AND, b, symbol_int(symbols, 31));
    return symbol_apply(symbols, op, a, symbol_int(symbols, pick_value(path, count, 0, 31)));
}

static uint32_t absolute(Path *path, uint32_t a) {
    Symbols *symbols = &path->symbols;
    Symbol symbol = symbol_at(symbols, a);
    bool is_negative =
        compare(path, a, ORDER_LESS, symbol_constant(symbols, symbol.is_float, (IrValue){0}));
    /* So that abs(x) and abs(-x) are one symbol where x is zero or NaN too. */
    if (!is_negative && symbol.op == IR_NEGATE && !symbols->tells_zeros_apart &&
        !path_decide(path, a, ORDER_GREATER,
                     symbol_constant(symbols, symbol.is_float, (IrValue){0}))) {
        return symbol.a;
    }
    return is_negative ? symbol_apply(symbols, IR_NEGATE, a, a) : a;
}

/* The symbol, without the constants that it is multiplied or divided by. */
static uint32_t unscaled(const Symbols *symbols, uint32_t index) {
    Symbol symbol = symbol_at(symbols, index);
    while ((symbol.op == IR_MULTIPLY || symbol.op == IR_DIVIDE) &&
           symbol_at(symbols, symbol.b).op == IR_CONSTANT) {
        index = symbol.a;
        symbol = symbol_at(symbols, index);
    }
    return index;
}

/* `4 * r * r` is no less than `r * r`, but for one reason if r is negative and for another if not.
 * So each is a path of its own. */
static uint32_t multiply(Path *path, uint32_t a, uint32_t b) {
    Symbols *symbols = &path->symbols;
    uint32_t root = unscaled(symbols, a);
    if (root == unscaled(symbols, b) && (a != root || b != root)) {
        path_decide(path, root, ORDER_LESS,
                    symbol_constant(symbols, symbol_at(symbols, root).is_float, (IrValue){0}));
    }
    return symbol_apply(symbols, IR_MULTIPLY, a, b);
}

static uint32_t to_member(Path *path, const IrType *type, uint32_t number) {
    uint32_t zero = symbol_int(&path->symbols, 0);
    uint32_t count = symbol_int(&path->symbols, (int32_t)type->members.count);
    bool is_member = !path_decide(path, number, ORDER_LESS, zero) &&
                     path_decide(path, number, ORDER_LESS, count);
    return is_member ? number : zero;
}

static uint32_t wrap(Path *path, const FlatExpr *expr) {
    Symbols *symbols = &path->symbols;
    uint32_t value = path_evaluate(path, expr->operands[0]);
    uint32_t least = path_evaluate(path, expr->operands[1]);
    uint32_t mask =
        symbol_apply(symbols, IR_SUBTRACT, path_evaluate(path, expr->operands[2]), least);
    uint32_t low_bits =
        reduce(path, IR_BIT_AND, symbol_apply(symbols, IR_SUBTRACT, value, least), mask);
    return symbol_apply(symbols, IR_ADD, low_bits, least);
}

static bool holds(Path *path, uint32_t condition) {
    uint32_t value = path_evaluate(path, condition);
    return compare(path, value, ORDER_GREATER, symbol_int(&path->symbols, 0));
}

static uint32_t operate(Path *path, const FlatExpr *expr) {
    IrExprOp op = (IrExprOp)expr->op;
    uint32_t a = path_evaluate(path, expr->operands[0]);
    uint32_t b = ir_operand_count(op) == 2 ? path_evaluate(path, expr->operands[1]) : a;
    if (ir_is_comparison(op)) {
        return symbol_int(&path->symbols, compare(path, a, orders_of_comparison(op), b));
    }
    if (op == IR_MIN || op == IR_MAX) {
        return compare(path, a, op == IR_MIN ? ORDER_LESS : ORDER_GREATER, b) ? a : b;
    }
    return op == IR_ABS                                  ? absolute(path, a)
           : op == IR_MULTIPLY                           ? multiply(path, a, b)
           : op == IR_REMAINDER || op == IR_BIT_AND      ? reduce(path, op, a, b)
           : op == IR_SHIFT_LEFT || op == IR_SHIFT_RIGHT ? shift(path, op, a, b)
                                                         : symbol_apply(&path->symbols, op, a, b);
}

/* Recurses as deep as the expression, which the front end caps. */
uint32_t path_evaluate(Path *path, uint32_t expr) {
    const FlatExpr *root = &path->program->exprs.items[expr];
    const uint32_t *operands = root->operands;
    Symbols *symbols = &path->symbols;
    bool is_float = root->type == &ir_float;
    if (flat_is_on_seconds(root->op) || symbols->is_impossible) {
        return symbol_unknown(symbols, is_float, known_of_range(range_of_type(root->type)));
    }
    if (root->op == FLAT_CONSTANT || root->op == FLAT_READ) {
        return root->op == FLAT_READ ? path_read(path, root->var)
                                     : symbol_constant(symbols, is_float, root->value);
    }
    if (root->op == FLAT_SELECT) {
        return path_evaluate(path, operands[holds(path, operands[0]) ? 1 : 2]);
    }
    if (root->op == FLAT_AND || root->op == FLAT_OR || root->op == FLAT_NOT) {
        bool first = holds(path, operands[0]);
        return symbol_int(symbols, root->op == FLAT_NOT   ? !first
                                   : root->op == FLAT_AND ? first && holds(path, operands[1])
                                                          : first || holds(path, operands[1]));
    }
    if (root->op == FLAT_TO_ORDINAL || root->op == FLAT_TO_MEMBER || root->op == FLAT_LOOKUP) {
        uint32_t number = path_evaluate(path, operands[0]);
        return root->op == FLAT_LOOKUP      ? look_up(path, expr_table(path->program, root), number)
               : root->op == FLAT_TO_MEMBER ? to_member(path, root->type, number)
                                            : number;
    }
    return root->op == FLAT_WRAP ? wrap(path, root) : operate(path, root);
}

/* ---- Operations ---- */

bool op_is_plain(const FlatOp *op) {
    return op->kind == OP_NOTE || op->kind == OP_CUTPOINT || op->kind == OP_REGION ||
           op->kind == OP_JUMP || op->kind == OP_TEST || op->kind == OP_ASSIGN ||
           op->kind == OP_TURN || op->kind == OP_CALL;
}

uint32_t path_run(Path *path, uint32_t at) {
    const FlatOp *op = &path->program->ops.items[at];
    path->symbols.work += op->weight;
    if (op->kind == OP_TEST) {
        uint32_t left = path_evaluate(path, op->left);
        uint32_t right = path_evaluate(path, op->right);
        return path_decide(path, left, op->orders, right) ? at + 1 : op->jump;
    }
    if (op->kind == OP_CALL) {
        path_forget(path, 1U << VAR_FIELD);
    }
    if (op->kind == OP_ASSIGN || op->kind == OP_TURN || (op->kind == OP_CALL && op->var != NONE)) {
        path_write(path, op->var, op->left == NONE ? NONE : path_evaluate(path, op->left));
    }
    return op->kind == OP_JUMP ? op->jump : at + 1;
}
