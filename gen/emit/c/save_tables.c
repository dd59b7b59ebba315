/* Each kind of row has one array, in which the states' rows follow each other. */
#include "emit/c/save.h"

#include "emit/c/names.h"

/* The rows of an array that is not yet written. */
typedef struct TableRows {
    const char *type, *name;
    Text lines;
    uint32_t count;
} TableRows;

typedef struct TableWriter {
    Emitter *e;
    TableRows variables, points, timers, items, outlines, states;
} TableWriter;

static TableRows rows_new(Emitter *e, const char *type, const char *name) {
    return (TableRows){.type = type, .name = name, .lines.arena = e->arena};
}

static void add_row(TableRows *rows, const char *row) {
    text_printf(&rows->lines, "%s,\n", row);
    rows->count++;
}

/* A pointer to the rows from `first` on. C has no empty array. */
static const char *rows_from(Emitter *e, const TableRows *rows, uint32_t first) {
    if (first == rows->count) {
        return "NULL";
    }
    return first == 0 ? spell(e->out, "$_saved_%s", rows->name)
                      : spell(e->out, "$_saved_%s + %u", rows->name, first);
}

static void emit_rows(Emitter *e, const TableRows *rows) {
    put_if(e->out, rows->count > 0, "static const %s $_saved_%s[] = {\n%s};\n", rows->type,
           rows->name, text_string(&rows->lines));
}

static const char *c_number(Emitter *e, uint32_t number) {
    if (number == T2_SAVE_NONE) {
        return "T2_SAVE_NONE";
    }
    return number > INT16_MAX ? spell(e->out, "%uU", number) : spell(e->out, "%u", number);
}

/* ---- States ---- */

/* `holder` is the struct that they are members of. */
static const char *add_variables(TableWriter *writer, const t2_save_state *state, IrVars variables,
                                 const char *holder) {
    Emitter *e = writer->e;
    uint32_t first = writer->variables.count;
    for (uint32_t i = 0; i < state->variable_count; i++) {
        const t2_save_variable *row = &state->variables[i];
        const IrVar *var = save_variable_of(variables, row);
        add_row(
            &writer->variables,
            arena_printf(e->arena,
                         "{\"%s\", '%c', offsetof(%s, %s), sizeof(%s), %s, %s, %s, %s, %s, %s, %s}",
                         row->names, row->kind, holder, c_member(e, var), c_type(e, var->type),
                         c_number(e, row->type), c_number(e, row->use), c_number(e, row->from),
                         c_number(e, row->to), c_number(e, row->bound_at), c_number(e, row->first),
                         c_number(e, row->initializer)));
    }
    return rows_from(e, &writer->variables, first);
}

static const char *add_points(TableWriter *writer, const t2_save_state *state) {
    Emitter *e = writer->e;
    uint32_t first = writer->points.count;
    for (uint32_t i = 0; i < state->point_count; i++) {
        const t2_save_point *row = &state->points[i];
        add_row(&writer->points,
                arena_printf(e->arena, "{\"%s\", '%c', {%s, %s}, %s, %s}", row->names, row->kind,
                             c_number(e, row->items[0]), c_number(e, row->items[1]),
                             c_number(e, row->detail), c_number(e, row->takes)));
    }
    return rows_from(e, &writer->points, first);
}

static const char *add_timers(TableWriter *writer, const t2_save_state *state, const char *holder) {
    Emitter *e = writer->e;
    uint32_t first = writer->timers.count;
    for (uint32_t i = 0; i < state->timer_count; i++) {
        const t2_save_timer *row = &state->timers[i];
        add_row(&writer->timers,
                arena_printf(e->arena, "{\"%s\", '%c', offsetof(%s, t2_timer_%u), %s}", row->names,
                             row->kind, holder, (unsigned)i, c_number(e, row->initializer)));
    }
    return rows_from(e, &writer->timers, first);
}

static const char *add_outline(TableWriter *writer, t2_save_outline outline) {
    enum { BYTES_PER_LINE = 2 * T2_SAVE_ITEM_SIZE };
    TableRows *rows = &writer->items;
    uint32_t first = rows->count;
    uint32_t size = outline.count * T2_SAVE_ITEM_SIZE;
    for (uint32_t i = 0; i < size; i++) {
        bool ends_line = i + 1 == size || (i + 1) % BYTES_PER_LINE == 0;
        text_printf(&rows->lines, "%u,%c", outline.bytes[i], ends_line ? '\n' : ' ');
    }
    rows->count += size;
    return spell(writer->e->out, "{%s, %u, %u}", rows_from(writer->e, rows, first), outline.count,
                 outline.spelling);
}

/* The table begins with empty ones, which most states can share. */
static const char *add_outlines(TableWriter *writer, const t2_save_outline *outlines, int count) {
    uint32_t first = writer->outlines.count;
    bool is_empty = outlines[0].count == 0 && outlines[count - 1].count == 0;
    for (int i = 0; i < count && !is_empty; i++) {
        add_row(&writer->outlines, add_outline(writer, outlines[i]));
    }
    return rows_from(writer->e, &writer->outlines, is_empty ? 0 : first);
}

static const char *c_flag(Emitter *e, t2_save_flag flag, IrVars variables, const char *holder) {
    return flag.size == 0 ? "{0, 0}"
                          : spell(e->out, "{offsetof(%s, %s), sizeof(bool)}", holder,
                                  c_member(e, variables.items[flag.offset / sizeof(IrValue)]));
}

static const char *c_state(TableWriter *writer, const t2_save_state *state, IrVars variables,
                           const char *holder) {
    Emitter *e = writer->e;
    const char *own_variables = add_variables(writer, state, variables, holder);
    const char *points = add_points(writer, state);
    const char *timers = add_timers(writer, state, holder);
    const char *body = add_outlines(writer, state->body, T2_SAVE_FORMAT);
    const char *timer_outline = add_outlines(writer, state->timer_outline, T2_SAVE_FORMAT);
    const char *traits = add_outlines(writer, state->traits, 1);
    return spell(e->out, "{\"%s\", %s, %s, %s, %u, %u, %u, %u, %s, %s, %s, %s, %s, %s}",
                 state->names, own_variables, points, timers, state->variable_count,
                 state->point_count, state->timer_count, state->result, body, timer_outline, traits,
                 state->pushes_on_signal ? "true" : "false",
                 c_flag(e, state->signalled, variables, holder),
                 c_flag(e, state->kept, variables, holder));
}

/* Returns the members of the spec that they fill. */
static const char *emit_state_tables(Emitter *e, const t2_save_spec *spec) {
    TableWriter writer = {e,
                          rows_new(e, "t2_save_variable", "variables"),
                          rows_new(e, "t2_save_point", "points"),
                          rows_new(e, "t2_save_timer", "timers"),
                          rows_new(e, "unsigned char", "items"),
                          rows_new(e, "t2_save_outline", "outlines"),
                          rows_new(e, "t2_save_state", "states")};
    for (int i = 0; i < T2_SAVE_FORMAT; i++) {
        add_row(&writer.outlines, add_outline(&writer, (t2_save_outline){0}));
    }
    const char *own = c_state(&writer, &spec->machine, e->machine->variables, spell(e->out, "$"));
    for (uint32_t i = 0; i < e->machine->states.count; i++) {
        const IrState *state = e->machine->states.items[i];
        add_row(&writer.states, c_state(&writer, &spec->states[i], state->variables,
                                        spell(e->out, "$_data_%s", c_state_word(e, state))));
    }
    emit_rows(e, &writer.variables);
    emit_rows(e, &writer.points);
    emit_rows(e, &writer.timers);
    emit_rows(e, &writer.items);
    emit_rows(e, &writer.outlines);
    emit_rows(e, &writer.states);
    return arena_printf(e->arena, "%s,\nUINT64_C(0x%08x%08x),\n%s", own,
                        (unsigned)(spec->fingerprint >> 32), (unsigned)spec->fingerprint,
                        rows_from(e, &writer.states, 0));
}

/* ---- The others. Each returns its member of the spec. ---- */

static const char *emit_pairs(Emitter *e, const char *name, const t2_save_pair *pairs,
                              uint32_t count) {
    TableRows rows = rows_new(e, "t2_save_pair", name);
    for (uint32_t i = 0; i < count; i++) {
        add_row(&rows, spell(e->out, "{%uU, %u}", pairs[i].hash, pairs[i].index));
    }
    emit_rows(e, &rows);
    return rows_from(e, &rows, 0);
}

static const char *emit_type_tables(Emitter *e, const SaveTables *tables) {
    TableRows members = rows_new(e, "char *const", "members");
    TableRows types = rows_new(e, "t2_save_type", "types");
    for (uint32_t i = 0; i < e->machine->types.count; i++) {
        const t2_save_type *type = &tables->spec.types[i];
        uint32_t first = members.count;
        for (uint32_t j = 0; j < type->member_count && tables->is_stored[i]; j++) {
            add_row(&members, spell(e->out, "\"%s\"", type->members[j]));
        }
        add_row(&types, spell(e->out, "{\"%s\", %s, %u}", type->names,
                              rows_from(e, &members, first), members.count - first));
    }
    emit_rows(e, &members);
    emit_rows(e, &types);
    return rows_from(e, &types, 0);
}

static const char *emit_range_table(Emitter *e, const SaveTables *tables) {
    TableRows rows = rows_new(e, "t2_save_range", "ranges");
    VEC_EACH (const t2_save_range, range, tables->ranges) {
        add_row(&rows, spell(e->out, "{%uU, %uU, %uU}", range->first, range->end, range->hash));
    }
    emit_rows(e, &rows);
    return rows_from(e, &rows, 0);
}

static const char *emit_string_table(Emitter *e, const t2_save_spec *spec) {
    TableRows rows = rows_new(e, "t2_save_string", "strings");
    for (uint32_t i = 0; i < spec->string_count; i++) {
        const t2_save_string *string = &spec->strings[i];
        Text clues = {.arena = e->arena};
        for (int j = 0; j < T2_SAVE_CLUES; j++) {
            text_printf(&clues, "%s%s", j > 0 ? ", " : "", c_number(e, string->clues[j]));
        }
        add_row(&rows, spell(e->out, "{%s, %uU, {%s}}", c_literal(e->arena, string->text),
                             string->hash, text_string(&clues)));
    }
    emit_rows(e, &rows);
    return rows_from(e, &rows, 0);
}

static const char *c_space(Emitter *e, t2_save_space space) {
    return spell(e->out, "{%s, %s, %s}", c_number(e, space.height), c_number(e, space.frames),
                 c_number(e, space.stacks));
}

static const char *emit_branch_table(Emitter *e, const t2_save_spec *spec, uint32_t count) {
    TableRows rows = rows_new(e, "t2_save_branch", "branches");
    for (uint32_t i = 0; i < count; i++) {
        add_row(&rows, spell(e->out, "{%u, %s}", spec->branches[i].state,
                             c_space(e, spec->branches[i].space)));
    }
    emit_rows(e, &rows);
    return rows_from(e, &rows, 0);
}

void emit_save_tables(Emitter *e, const SaveTables *tables) {
    t2_save_spec with_room = save_spec_within(e->arena, tables, e->layout.depth);
    const t2_save_spec *spec = &with_room;
    const char *states = emit_state_tables(e, spec);
    const char *names = emit_pairs(e, "state_names", spec->state_names, spec->state_name_count);
    const char *types = emit_type_tables(e, tables);
    const char *ranges = emit_range_table(e, tables);
    const char *strings = emit_string_table(e, spec);
    const char *uses = emit_pairs(e, "uses", spec->uses, spec->use_count);
    const char *branches = emit_branch_table(e, spec, tables->branch_count);
    put(e->out,
        "static const t2_save_spec $_saved_spec = {\n%s,\n%s,\n%s,\n%s,\n%s,\n%s,\n%s,\n%u, %u, "
        "%u, %s, %s,\n};\n",
        states, names, types, ranges, strings, uses, branches, spec->state_name_count,
        spec->string_count, spec->use_count, c_space(e, spec->space),
        spec->has_loaded_hooks ? "true" : "false");
}
