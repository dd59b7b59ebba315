#include "save/tables.h"

#include "analysis/interrupts.h"
#include "analysis/levels.h"
#include "analysis/rooms.h"
#include "base/unreachable.h"
#include "save/names.h"
#include "save/strings.h"

#include <string.h>

static void index_states(SaveTables *tables) {
    VEC(t2_save_pair) pairs = {0};
    for (uint32_t i = 0; i < tables->machine->declared_state_count; i++) {
        const IrName *name = &tables->machine->states.items[i]->name;
        VEC_PUSH(tables->arena, pairs, (t2_save_pair){save_text_hash(name->text), i});
        for (uint32_t j = 0; j < name->former.count; j++) {
            VEC_PUSH(tables->arena, pairs,
                     (t2_save_pair){save_text_hash(name->former.items[j]), i});
        }
    }
    save_sort_pairs(pairs.items, pairs.count);
    tables->spec.state_names = pairs.items;
    tables->spec.state_name_count = pairs.count;
}

static void list_types(SaveTables *tables) {
    Arena *arena = tables->arena;
    t2_save_type *rows = ARENA_ARRAY(arena, t2_save_type, tables->machine->types.count);
    for (uint32_t i = 0; i < tables->machine->types.count; i++) {
        const IrType *type = tables->machine->types.items[i];
        const char **members = ARENA_ARRAY(arena, const char *, type->members.count);
        for (uint32_t j = 0; j < type->members.count; j++) {
            members[j] = save_names(arena, &type->members.items[j]);
        }
        rows[i] = (t2_save_type){save_names(arena, &type->name), members, type->members.count};
    }
    tables->spec.types = rows;
}

/* ---- States ---- */

static char point_kind(const IrInstr *point) {
    switch (point->op) {
    case IR_FORK: return point->fork->kind == IR_RACE ? T2_SAVE_RACE : T2_SAVE_TOGETHER;
    case IR_YIELD: return T2_SAVE_YIELD;
    case IR_WAIT_TICKS: return T2_SAVE_TICKS;
    case IR_WAIT_SECONDS: return T2_SAVE_SECONDS;
    case IR_AWAIT: return T2_SAVE_AWAIT;
    case IR_STAY: return T2_SAVE_STAY;
    case IR_PUSH: return T2_SAVE_PUSH;
    case IR_LEFT:
    case IR_LEAVE:
    case IR_ASSERT:
    case IR_ASSIGN:
    case IR_CALL:
    case IR_INVOKE:
    case IR_ARM:
    case IR_IF:
    case IR_ELSE:
    case IR_END_IF:
    case IR_LOOP:
    case IR_WHILE:
    case IR_TURN:
    case IR_END_LOOP:
    case IR_BREAK:
    case IR_CONTINUE:
    case IR_GOTO:
    case IR_POP:
    case IR_THROW:
    case IR_GUARD:
    case IR_PASS:
    case IR_END:
    case IR_RETURN: break;
    }
    UNREACHABLE();
}

static char timer_kind(IrTrigger trigger) {
    switch (trigger) {
    case IR_AFTER_TICKS: return T2_SAVE_TICKS;
    case IR_AFTER_SECONDS: return T2_SAVE_SECONDS;
    case IR_ON_EVENT:
    case IR_ON_SIGNAL:
    case IR_ON_AWAITED:
    case IR_WHEN:
    case IR_ON_EXIT:
    case IR_ON_TICK:
    case IR_ON_DRAW:
    case IR_ON_INTERRUPTED:
    case IR_ON_LOADED:
    case IR_ON_RESUMED: break;
    }
    UNREACHABLE();
}

static uint32_t point_detail(const IrInstr *instr) {
    if (!ir_has_sequence(instr->op)) {
        return instr->value && instr->value->op == IR_CONSTANT ? (uint32_t)instr->value->value.i
                                                               : 0;
    }
    uint32_t bits = 0;
    VEC_EACH (const IrEntry, entry, instr->sequence) {
        uint64_t hash = save_name_hash(&entry->state->name);
        bits |= 1U << (hash & 7) | 1U << (8 + (hash >> 3 & 7)) | 1U << (16 + (hash >> 6 & 7)) |
                1U << (24 + (hash >> 9 & 7));
    }
    return bits;
}

/* A trait's label can be in a state twice, and then tells nothing. */
static const char *timer_names(Arena *arena, const IrState *state, const IrHandler *timer) {
    for (uint32_t i = 0; i < state->timers.count && timer->label.text; i++) {
        const IrHandler *other = state->timers.items[i];
        if (other != timer && other->label.text &&
            strcmp(other->label.text, timer->label.text) == 0) {
            return "";
        }
    }
    return save_names(arena, &timer->label);
}

static const t2_save_timer *list_timers(SaveTables *tables, const IrState *state) {
    t2_save_timer *rows = ARENA_ARRAY(tables->arena, t2_save_timer, state->timers.count);
    for (uint32_t i = 0; i < state->timers.count; i++) {
        const IrHandler *timer = state->timers.items[i];
        rows[timer->timer] = (t2_save_timer){
            .names = timer_names(tables->arena, state, timer),
            .kind = timer_kind(timer->trigger),
            .offset = state->variables.count * sizeof(IrValue) + timer->timer * sizeof(double),
            .initializer = save_add_initializer(tables, state, timer->arming)};
    }
    return rows;
}

static uint32_t result_number(const IrType *type) {
    enum { KINDS = IR_TYPE_FOREIGN + 1 };
    return type ? 1 + type->kind + KINDS * type->index : 0;
}

static uint32_t point_takes(const IrInstr *instr) {
    if (instr->takes_result) {
        return result_number(VEC_LAST(instr->sequence).state->result);
    }
    return instr->op == IR_AWAIT && instr->handler->event->is_kept;
}

static bool pushes_on_signal(const IrState *state) {
    for (uint32_t i = 0; i < state->handlers.count; i++) {
        const IrHandler *handler = state->handlers.items[i];
        if (handler->trigger == IR_ON_SIGNAL && ir_code_has(&handler->code, IR_PUSH)) {
            return true;
        }
    }
    return false;
}

static t2_save_flag describe_flag(const IrVar *flag) {
    return flag ? (t2_save_flag){flag->slot * (uint32_t)sizeof(IrValue), sizeof(IrValue)}
                : (t2_save_flag){0};
}

static t2_save_state describe_state(SaveTables *tables, const IrState *state) {
    t2_save_point *points = ARENA_ARRAY(tables->arena, t2_save_point, state->points.count);
    for (uint32_t i = 0; i < state->points.count; i++) {
        const IrInstr *instr = &state->body.instrs.items[state->points.items[i].at];
        points[i].names = save_names(tables->arena, &state->points.items[i].label);
        points[i].kind = point_kind(instr);
        points[i].detail = point_detail(instr);
        points[i].takes = point_takes(instr);
        if (instr->op == IR_FORK) {
            points[i].detail = tables->row_of[instr->fork->branches.items[0]->index];
            points[i].takes = instr->fork->branches.count;
        }
    }
    t2_save_state row = {.names = save_names(tables->arena, &state->name),
                         .points = points,
                         .point_count = state->points.count,
                         .timers = list_timers(tables, state),
                         .timer_count = state->timers.count,
                         .result = result_number(state->result),
                         .pushes_on_signal = pushes_on_signal(state),
                         .signalled = describe_flag(state->signalled),
                         .kept = describe_flag(state->kept)};
    SaveOutlines *outlines = ARENA_NEW(tables->arena, SaveOutlines);
    save_outline_format_1(tables, state, outlines, points);
    save_outline_state(tables, state, outlines, points);
    row.body = outlines->body;
    row.timer_outline = outlines->timers;
    row.traits = &outlines->traits;
    return row;
}

static void list_branches(SaveTables *tables) {
    const IrMachine *machine = tables->machine;
    tables->row_of = ARENA_ARRAY(tables->arena, uint32_t, machine->states.count);
    VEC_EACH (const IrState *const, state, machine->states) {
        VEC_EACH (const IrFork *const, fork, (*state)->forks) {
            VEC_EACH (const IrState *const, branch, (*fork)->branches) {
                tables->row_of[(*branch)->index] = tables->branch_count++;
            }
        }
    }
}

/* Of the text, and so the same for every t2gen. Editors differ about the last newline. */
static uint64_t fingerprint(const IrMachine *machine) {
    uint64_t hash = 0;
    for (uint32_t i = 0; i < machine->sources.count; i++) {
        const Source *source = machine->sources.items[i];
        uint32_t length = source->length;
        length -= length > 0 && source->text[length - 1] == '\n';
        hash = t2_save_mix(hash, t2_save_hash(source->text, length));
    }
    return hash;
}

const SaveTables *save_tables_new(Arena *arena, const IrMachine *machine) {
    SaveTables *tables = ARENA_NEW(arena, SaveTables);
    *tables =
        (SaveTables){.arena = arena,
                     .machine = machine,
                     .range_of = ARENA_ARRAY(arena, uint32_t, machine->variable_id_count),
                     .function_hashes = ARENA_ARRAY(arena, uint64_t, machine->functions.count),
                     .is_stored = ARENA_ARRAY(arena, bool, machine->types.count)};
    t2_save_state *states = ARENA_ARRAY(arena, t2_save_state, machine->states.count);
    tables->spec.states = states;
    list_branches(tables);
    /* A holder's outline takes in its branches'. */
    for (uint32_t i = machine->states.count; i-- > machine->declared_state_count;) {
        states[i] = describe_state(tables, machine->states.items[i]);
    }
    for (uint32_t i = 0; i < machine->declared_state_count; i++) {
        states[i] = describe_state(tables, machine->states.items[i]);
        VEC_EACH (const IrHandler *const, handler, machine->states.items[i]->handlers) {
            tables->spec.has_loaded_hooks |= (*handler)->trigger == IR_ON_LOADED;
        }
    }
    IrName name = machine->name; /* as the spec has it, whatever prefix the C is given */
    name.text = span_text(arena, name.span);
    tables->spec.machine.body = tables->spec.machine.timer_outline = tables->spec.machine.traits =
        ARENA_ARRAY(arena, t2_save_outline, T2_SAVE_FORMAT);
    tables->spec.machine.names = save_names(arena, &name);
    tables->spec.fingerprint = fingerprint(machine);
    tables->spec.ranges = tables->ranges.items;
    index_states(tables);
    list_types(tables);
    save_list_variables(tables, states);
    if (tables->stores_strings) {
        save_list_strings(arena, machine, &tables->spec);
    }
    return tables;
}

const IrVar *save_variable_of(IrVars variables, const t2_save_variable *row) {
    return variables.items[row->offset / sizeof(IrValue)];
}

static t2_save_space space_of(StackRoom room) {
    return (t2_save_space){room.height,
                           room.whole.frames == ROOM_MOST ? T2_SAVE_NONE
                                                          : room.whole.frames - room.height,
                           room.whole.stacks == ROOM_MOST ? T2_SAVE_NONE : room.whole.stacks - 1};
}

t2_save_spec save_spec_within(Arena *arena, const SaveTables *tables, uint32_t depth) {
    const IrMachine *machine = tables->machine;
    t2_save_spec spec = tables->spec;
    spec.space.height = depth;
    if (tables->branch_count > 0) {
        bool can_nest = interrupts_can_nest(arena, machine, unknown_levels(arena, machine));
        Rooms rooms = find_rooms(arena, machine, depth, can_nest);
        t2_save_branch *rows = ARENA_ARRAY(arena, t2_save_branch, tables->branch_count);
        for (uint32_t i = machine->declared_state_count; i < machine->states.count; i++) {
            rows[tables->row_of[i]] = (t2_save_branch){i, space_of(rooms.branches[i])};
        }
        spec.branches = rows;
        spec.space = space_of(rooms.outermost);
    }
    return spec;
}
