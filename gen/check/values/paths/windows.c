#include "check/values/paths/windows.h"

#include "base/components.h"
#include "base/unreachable.h"
#include "check/values/graph/size_change.h"
#include "check/values/paths/laps.h"
#include "check/values/paths/order.h"

#include <string.h>

enum {
    MOST_MEASURES = 48,
    LONGEST_WINDOW = 34, /* more laps than an int has bits */
    SYMBOLS_PER_WORK = 2 /* work on symbols is that much cheaper than the graph's */
};

/* Each has finitely many values, in an order with no cycle. NaN is never taken to move. */
typedef enum MeasureKind {
    MEASURE_VALUE,
    MEASURE_BITS,       /* as a set */
    MEASURE_DIFFERENCE, /* of two ints that are compared */
    /* The same, read as unsigned. Counting it down by 1 is a move unless it is 0, so this measures
     * `while (i != end) i++;` through the wrap-around too. */
    MEASURE_WAY_LEFT
} MeasureKind;

typedef struct Measure {
    MeasureKind kind;
    uint32_t first, second; /* a variable; or two expressions, each a variable or a constant */
} Measure;

typedef struct Window {
    Arc arc;      /* from all its laps but the last, to all but the first */
    uint32_t lap; /* the one in which its measures move as in `moves` */
    uint8_t moves[MOST_MEASURES];
} Window;

typedef struct WindowSearch {
    Arena *arena;
    Laps laps;
    uint64_t work_limit;
    Measure measures[MOST_MEASURES];
    uint32_t measure_count;
    bool *recurs; /* by lap: a run may take it again and again. NULL until that is known. */
    uint32_t known_laps;
    /* Of one length. */
    uint32_t length;
    Map ends, numbers;
    VEC(Window) windows;
} WindowSearch;

/* ---- Measures ---- */

static void add_measure(WindowSearch *search, Measure measure) {
    for (uint32_t i = 0; i < search->measure_count; i++) {
        if (memcmp(&search->measures[i], &measure, sizeof measure) == 0) {
            return;
        }
    }
    if (search->measure_count < MOST_MEASURES) {
        search->measures[search->measure_count++] = measure;
    }
}

static bool is_plain_int(const ValueGraph *graph, uint32_t index) {
    const FlatExpr *expr = &graph->program->exprs.items[index];
    return expr->type == &ir_int &&
           (expr->op == FLAT_CONSTANT ||
            (expr->op == FLAT_READ && precision_follows(graph->stepper.precision, expr->var)));
}

static void add_measures_of_test(WindowSearch *search, const FlatOp *test) {
    const ValueGraph *graph = search->laps.graph;
    Indices reads = {0};
    op_add_reads(search->arena, graph->program, test, &reads);
    VEC_EACH (uint32_t, var, reads) {
        const FlatVar *described = &graph->program->vars.items[*var];
        if (precision_follows(graph->stepper.precision, *var) && described->kind != VAR_FACT &&
            described->kind != VAR_CONST_FIELD) {
            add_measure(search, (Measure){MEASURE_VALUE, *var, NONE});
            if (described->type == &ir_int) {
                add_measure(search, (Measure){MEASURE_BITS, *var, NONE});
            }
        }
    }
    bool asks_equality = !(test->orders & ORDER_LESS) == !(test->orders & ORDER_GREATER);
    if (asks_equality && is_plain_int(graph, test->left) && is_plain_int(graph, test->right)) {
        for (MeasureKind kind = MEASURE_DIFFERENCE; kind <= MEASURE_WAY_LEFT; kind++) {
            add_measure(search, (Measure){kind, test->left, test->right});
            add_measure(search, (Measure){kind, test->right, test->left});
        }
    }
}

/* A test reads what counts, or else a copy of it. */
static void find_measures(WindowSearch *search, Indices part) {
    ValueGraph *graph = search->laps.graph;
    VEC_EACH (uint32_t, link, part) {
        const FlatOp *op = graph_op(graph, graph->links.items[*link].from);
        if (op && op->kind == OP_TEST) {
            add_measures_of_test(search, op);
        }
    }
    VEC_EACH (uint32_t, link, part) {
        graph_trace(graph, *link, &search->laps.moves);
        VEC_EACH (const LinkMove, move, search->laps.moves) {
            if (move->kind == MOVE_SIZE_CHANGE && move->what < graph->program->vars.count &&
                precision_follows(graph->stepper.precision, move->what)) {
                add_measure(search, (Measure){MEASURE_VALUE, move->what, NONE});
            }
        }
    }
}

typedef struct Reading {
    uint32_t first, second; /* symbols */
} Reading;

static void take_readings(WindowSearch *search, Reading *readings) {
    Path *path = &search->laps.path;
    for (uint32_t i = 0; i < search->measure_count; i++) {
        Measure measure = search->measures[i];
        bool is_pair = measure.second != NONE;
        readings[i].first = (is_pair ? path_evaluate : path_read)(path, measure.first);
        readings[i].second = is_pair ? path_evaluate(path, measure.second) : NONE;
    }
}

/* What has been added to an int; false if that is not a known constant. */
static bool find_step(const Symbols *symbols, uint32_t before, uint32_t after, uint32_t *step) {
    SymbolOffset from = symbol_offset(symbols, before);
    SymbolOffset to = symbol_offset(symbols, after);
    *step = to.by - from.by;
    return from.base == to.base;
}

static Orders move_of_way_left(Symbols *symbols, Reading before, Reading after) {
    uint32_t first = 0;
    uint32_t second = 0;
    bool is_known = find_step(symbols, before.first, after.first, &first) &&
                    find_step(symbols, before.second, after.second, &second);
    return is_known && first - second == UINT32_MAX &&
                   !(order_of_symbols(symbols, before.first, before.second) & ORDER_EQUAL)
               ? ORDER_LESS
               : ORDER_ANY;
}

static Orders move_of(Symbols *symbols, MeasureKind kind, Reading before, Reading after) {
    if (before.first == after.first && before.second == after.second) {
        return ORDER_EQUAL;
    }
    switch (kind) {
    case MEASURE_VALUE: return order_of_symbols(symbols, after.first, before.first);
    case MEASURE_BITS: return order_of_bits(symbols, after.first, before.first);
    case MEASURE_DIFFERENCE: {
        uint32_t old = symbol_apply(symbols, IR_SUBTRACT, before.first, before.second);
        return order_of_symbols(symbols,
                                symbol_apply(symbols, IR_SUBTRACT, after.first, after.second), old);
    }
    case MEASURE_WAY_LEFT: return move_of_way_left(symbols, before, after);
    }
    UNREACHABLE();
}

/* ---- Finding windows ---- */

static bool has_work_left(const WindowSearch *search) {
    return search->laps.path.symbols.work <= search->work_limit;
}

static void add_window(WindowSearch *search, const uint32_t *laps, uint32_t measured,
                       const Reading *before, const Reading *after) {
    size_t size = (search->length - 1) * sizeof *laps;
    bool is_new = false;
    uint32_t number = map_add(search->arena, &search->numbers, laps, size + sizeof *laps, &is_new);
    if (is_new) {
        Arc arc = {map_add(search->arena, &search->ends, laps, size, NULL), 0};
        arc.to = map_add(search->arena, &search->ends, laps + 1, size, NULL);
        VEC_PUSH(search->arena, search->windows, (Window){.arc = arc, .lap = laps[measured]});
    }
    for (uint32_t i = 0; i < search->measure_count; i++) {
        search->windows.items[number].moves[i] |= (uint8_t)move_of(
            &search->laps.path.symbols, search->measures[i].kind, before[i], after[i]);
    }
}

/* The last lap but one is measured: most is known of what comes before it, and that it is not the
 * last. */
static void run_window(WindowSearch *search, uint32_t head) {
    uint32_t laps[LONGEST_WINDOW];
    Reading readings[2][MOST_MEASURES];
    uint32_t measured = search->length - 2;
    laps_begin(&search->laps, head);
    for (uint32_t i = 0; i < search->length; i++) {
        if (i >= measured) {
            take_readings(search, readings[i - measured]);
        }
        laps[i] = laps_run(&search->laps, &head);
        if (laps[i] == NONE ||
            (search->recurs && (laps[i] >= search->known_laps || !search->recurs[laps[i]]))) {
            return;
        }
    }
    if (order_is_possible(&search->laps.path.symbols)) {
        add_window(search, laps, measured, readings[0], readings[1]);
    }
}

static bool find_windows(WindowSearch *search) {
    search->ends = search->numbers = (Map){0};
    search->windows.count = 0;
    VEC_EACH (uint32_t, head, search->laps.heads) {
        do {
            if (!has_work_left(search)) {
                return false;
            }
            run_window(search, *head);
        } while (path_advance(&search->laps.path));
    }
    return true;
}

/* ---- Ranking them ---- */

/* Drops the windows that are on no cycle, or that move a measure which no window of their
 * component moves back. Returns whether there were any. */
static bool drop_finite_windows(WindowSearch *search) {
    Arena scratch = arena_scratch(search->arena);
    uint32_t count = search->windows.count;
    Window *windows = search->windows.items;
    Arc *arcs = ARENA_ARRAY(&scratch, Arc, count);
    for (uint32_t i = 0; i < count; i++) {
        arcs[i] = windows[i].arc;
    }
    uint32_t component_count = 0;
    const uint32_t *component =
        components_find(&scratch, search->ends.keys.count, arcs, count, &component_count);
    Window *all = ARENA_ARRAY(&scratch, Window, component_count);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t own = component[arcs[i].from];
        for (uint32_t j = 0; j < search->measure_count && own == component[arcs[i].to]; j++) {
            all[own].moves[j] |= windows[i].moves[j];
        }
    }
    search->windows.count = 0;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t own = component[arcs[i].from];
        bool is_finite = own != component[arcs[i].to];
        for (uint32_t j = 0; j < search->measure_count && !is_finite; j++) {
            is_finite = orders_chained(all[own].moves[j], ORDER_EQUAL) != ORDER_ANY &&
                        !(windows[i].moves[j] & ORDER_EQUAL);
        }
        windows[search->windows.count] = windows[i];
        search->windows.count += !is_finite;
    }
    search->laps.path.symbols.work += 4 * (uint64_t)count;
    arena_free(&scratch);
    return search->windows.count < count;
}

static bool search_windows(WindowSearch *search) {
    for (search->length = 2; find_windows(search);) {
        while (search->windows.count > 0 && drop_finite_windows(search) && has_work_left(search)) {
        }
        if (search->windows.count == 0 || search->length == LONGEST_WINDOW) {
            return search->windows.count == 0;
        }
        search->known_laps = search->laps.names.keys.count;
        search->recurs = ARENA_ARRAY(search->arena, bool, search->known_laps);
        VEC_EACH (const Window, window, search->windows) {
            search->recurs[window->lap] = true;
        }
        search->length += search->length / 2;
        search->length = search->length < LONGEST_WINDOW ? search->length : LONGEST_WINDOW;
    }
    return false;
}

bool windows_prove_end(ValueGraph *graph, Indices part, uint64_t work) {
    Arena scratch = arena_scratch(graph->arena);
    WindowSearch search = {.arena = &scratch,
                           .laps = laps_new(&scratch, graph, part),
                           .work_limit = work * SYMBOLS_PER_WORK};
    find_measures(&search, part);
    bool ends = search_windows(&search);
    graph->stepper.work += search.laps.path.symbols.work / SYMBOLS_PER_WORK;
    arena_free(&search.laps.of_path);
    arena_free(&scratch);
    return ends;
}
