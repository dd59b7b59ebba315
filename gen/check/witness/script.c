#include "check/witness/script.h"

#include "ir/value_text.h"

#include <string.h>

/* The answers of one query, or of one place that asks it. */
typedef struct AnswerList {
    const char *name;
    const char *standing; /* what it goes on answering; NULL if that is not known */
    uint32_t written_in;  /* 1 + the last call that it was written for */
} AnswerList;

typedef struct WitnessWriter {
    Arena *arena;
    const Walk *walk;
    const IrMachine *machine;
    const Interaction *interactions;
    uint32_t period_at; /* the first interaction that is repeated */
    bool *varies;       /* by variable: the game changes it in the period */
    uint32_t *list_of;  /* by interaction: the list that its answer is in, or NONE */
    VEC(AnswerList) lists;
    bool do_lists_go_round;
    uint32_t *changed_in; /* by variable: 1 + the last call that has a `change` for it */
    WitnessLines *commands;
} WitnessWriter;

/* The interactions of one call. Those from `repeat_at` on are repeated without end. */
typedef struct CallSpan {
    uint32_t at, repeat_at, end;
} CallSpan;

static const char *spell(const WitnessWriter *writer, const IrType *type, IrValue value) {
    Text text = {.arena = writer->arena};
    value_write_exact(&text, writer->machine, type, value);
    return text_string(&text);
}

static const char *spell_term(const WitnessWriter *writer, uint32_t index) {
    const SolverTerm *term = &writer->walk->solver.terms.items[index];
    return spell(writer, term->type, term->value);
}

static bool is_change(const Walk *walk, const Supply *supply) {
    const SolverTerm *terms = walk->solver.terms.items;
    return terms[supply->term].value.i != terms[supply->replaced].value.i;
}

/* In the period, the old value may be another the next time round. */
static bool is_needed(const WitnessWriter *writer, uint32_t at, const Supply *supply) {
    return at >= writer->period_at ? writer->varies[supply->var] : is_change(writer->walk, supply);
}

static const Supply *supply_at(const Walk *walk, uint32_t index) {
    return index == NONE ? NULL : &walk->supplies.items[index];
}

static const char *name_of_var(const WitnessWriter *writer, uint32_t var) {
    return writer->walk->program->vars.items[var].declared->name.text;
}

/* ---- Lists of answers and changes ---- */

/* The items from `once` on are repeated. */
static void add_list(WitnessWriter *writer, const char *verb, const char *name, WitnessLines items,
                     uint32_t once) {
    Text line = {.arena = writer->arena};
    text_printf(&line, "%s %s =", verb, name);
    /* `a, b, repeat(c, b)` is `a, repeat(b, c)`. */
    while (once > 0 && once < items.count && strcmp(items.items[once - 1], VEC_LAST(items)) == 0) {
        once--;
        items.count--;
    }
    for (uint32_t i = 0; i < items.count; i++) {
        text_printf(&line, "%s %s%s", i > 0 ? "," : "", i == once ? "repeat(" : "", items.items[i]);
    }
    text_add(&line, once < items.count ? ")" : "");
    VEC_PUSH(writer->arena, *writer->commands, text_string(&line));
}

/* How many of the items are left once the run of equal ones at their end is one item. */
static uint32_t without_repeats(WitnessLines items) {
    uint32_t count = items.count;
    while (count > 1 && strcmp(items.items[count - 2], items.items[count - 1]) == 0) {
        count--;
    }
    return count;
}

static void write_answers(WitnessWriter *writer, CallSpan call, uint32_t index) {
    AnswerList *list = &writer->lists.items[index];
    WitnessLines items = {0};
    uint32_t once = 0;
    VEC_RESERVE(writer->arena, items, 1);
    for (uint32_t at = call.at + 1; at < call.end; at++) {
        if (writer->list_of[at] == index) {
            VEC_PUSH(writer->arena, items, spell_term(writer, writer->interactions[at].term));
            once += at < call.repeat_at;
        }
    }
    if (writer->do_lists_go_round && without_repeats(items) > 1) {
        add_list(writer, "answer", list->name, items, 0);
        list->standing = NULL;
        return;
    }
    if (without_repeats(items) <= once + 1) {
        once = items.count = without_repeats(items); /* the last answer repeats by itself */
    }
    if (items.count > 1 || !list->standing || strcmp(list->standing, items.items[0]) != 0) {
        add_list(writer, "answer", list->name, items, once);
    }
    list->standing = VEC_LAST(items);
}

static void write_changes(WitnessWriter *writer, CallSpan call, uint32_t var) {
    WitnessLines items = {0};
    uint32_t needed = 0;
    for (uint32_t at = call.at + 1; at < call.end; at++) {
        VEC_PUSH(writer->arena, items, "_");
        for (const Supply *supply = supply_at(writer->walk, writer->interactions[at].first_supply);
             supply; supply = supply_at(writer->walk, supply->next)) {
            if (supply->var == var && is_needed(writer, at, supply)) {
                VEC_LAST(items) = spell_term(writer, supply->term);
                needed = items.count;
            }
        }
    }
    uint32_t once = call.repeat_at - call.at - 1;
    items.count = needed <= once ? needed : items.count;
    if (needed > 0) {
        add_list(writer, "change", name_of_var(writer, var), items, once);
    }
}

static bool is_first_in(CallSpan call, uint32_t *last_call) {
    bool is_new = *last_call != call.at + 1;
    *last_call = call.at + 1;
    return is_new;
}

/* ---- Calls ---- */

static const char *spell_call(const WitnessWriter *writer, const Interaction *call) {
    if (call->kind == INTERACTION_INIT) {
        return "init";
    }
    if (call->kind == INTERACTION_SWEEP) {
        return call->index == SWEEP_STOP   ? "stop"
               : call->index == SWEEP_DRAW ? "draw"
                                           : "load \"witness.sav\"";
    }
    if (call->kind == INTERACTION_TICK) {
        bool is_usual = writer->walk->solver.terms.items[call->term].value.f == USUAL_DT;
        return is_usual ? "tick"
                        : arena_printf(writer->arena, "tick dt %s", spell_term(writer, call->term));
    }
    const IrEvent *event = writer->machine->events.items[call->index];
    Text line = {.arena = writer->arena};
    text_printf(&line, "send %s", event->name.text);
    for (uint32_t i = 0; i < event->params.count; i++) {
        text_printf(&line, "%s%s", i == 0 ? "(" : ", ", spell_term(writer, call->term + i));
    }
    text_add(&line, event->params.count > 0 ? ")" : "");
    return text_string(&line);
}

static void write_call(WitnessWriter *writer, CallSpan call) {
    for (uint32_t at = call.at; at < call.end; at++) {
        const Interaction *interaction = &writer->interactions[at];
        uint32_t list = writer->list_of[at];
        if (list != NONE && is_first_in(call, &writer->lists.items[list].written_in)) {
            write_answers(writer, call, list);
        }
        for (const Supply *supply = supply_at(writer->walk, interaction->first_supply); supply;
             supply = supply_at(writer->walk, supply->next)) {
            if (at == call.at && is_needed(writer, at, supply)) {
                VEC_PUSH(writer->arena, *writer->commands,
                         arena_printf(writer->arena, "set %s = %s",
                                      name_of_var(writer, supply->var),
                                      spell_term(writer, supply->term)));
            } else if (at > call.at && is_first_in(call, &writer->changed_in[supply->var])) {
                write_changes(writer, call, supply->var);
            }
        }
    }
    const Interaction *outer = &writer->interactions[call.at];
    if (outer->kind == INTERACTION_SWEEP && outer->index == SWEEP_LOAD) {
        VEC_PUSH(writer->arena, *writer->commands, "save \"witness.sav\"");
    }
    VEC_PUSH(writer->arena, *writer->commands, spell_call(writer, outer));
}

static uint32_t next_call(const Walk *walk, uint32_t at) {
    while (at < walk->interactions.count &&
           walk->interactions.items[at].kind == INTERACTION_FUNCTION) {
        at++;
    }
    return at;
}

static bool is_call(const char *command) {
    return strncmp(command, "tick", 4) == 0 || strncmp(command, "send", 4) == 0;
}

/* Counts equal calls in a row, and leaves out an `init` that is implied. */
static WitnessLines shortened(Arena *arena, WitnessLines commands) {
    WitnessLines kept = {0};
    for (uint32_t i = 0, count = 1; i < commands.count; i += count) {
        const char *command = commands.items[i];
        for (count = 1;
             i + count < commands.count && strcmp(command, commands.items[i + count]) == 0;) {
            count++;
        }
        if (count > 1) {
            command = strcmp(command, "tick") == 0 || strncmp(command, "tick dt", 7) == 0
                          ? arena_printf(arena, "tick %u%s", (unsigned)count, command + 4)
                          : arena_printf(arena, "repeat %u { %s }", (unsigned)count, command);
        }
        if (strcmp(command, "init") != 0 || i + 1 == commands.count ||
            !is_call(commands.items[i + 1])) {
            VEC_PUSH(arena, kept, command);
        }
    }
    return kept;
}

/* The calls that begin from `at` to before `end`. */
static WitnessLines write_calls(WitnessWriter *writer, uint32_t at, uint32_t repeat_at,
                                uint32_t end) {
    WitnessLines commands = {0};
    writer->commands = &commands;
    while (at < end) {
        uint32_t next = next_call(writer->walk, at + 1);
        write_call(writer,
                   next < end ? (CallSpan){at, next, next} : (CallSpan){at, repeat_at, end});
        at = next;
    }
    writer->commands = NULL;
    return shortened(writer->arena, commands);
}

/* ---- The whole ---- */

static void find_varying(WitnessWriter *writer) {
    const Walk *walk = writer->walk;
    for (uint32_t at = writer->period_at; at < walk->interactions.count; at++) {
        for (const Supply *supply = supply_at(walk, writer->interactions[at].first_supply); supply;
             supply = supply_at(walk, supply->next)) {
            writer->varies[supply->var] = writer->varies[supply->var] || is_change(walk, supply);
        }
    }
}

/* A round cannot rely on an answer that it changes. */
static void forget_changing_answers(WitnessWriter *writer, uint32_t end) {
    for (uint32_t at = writer->period_at; at < end; at++) {
        AnswerList *list =
            writer->list_of[at] == NONE ? NULL : &writer->lists.items[writer->list_of[at]];
        if (list && list->standing &&
            strcmp(list->standing, spell_term(writer, writer->interactions[at].term)) != 0) {
            list->standing = NULL;
        }
    }
}

static void sort_answers(WitnessWriter *writer, AnswerLists lists) {
    const Walk *walk = writer->walk;
    Map keys = {0};
    writer->do_lists_go_round = lists == BY_PLACE_IN_TURN;
    writer->list_of = indices_of_none(writer->arena, walk->interactions.count);
    for (uint32_t at = 0; at < walk->interactions.count; at++) {
        if (writer->interactions[at].kind != INTERACTION_FUNCTION ||
            writer->interactions[at].term == NONE) {
            continue;
        }
        const IrInstr *call = walk->program->ops.items[writer->interactions[at].index].instr;
        const IrGameFunction *query = call->call.function;
        bool is_newest = lists == BY_PLACE_AND_AGE && writer->interactions[at].is_of_newest;
        uint32_t key[] = {query->index, lists == BY_QUERY ? 0 : call->span.offset, is_newest};
        writer->list_of[at] = map_add(writer->arena, &keys, key, sizeof key, NULL);
        if (writer->list_of[at] == writer->lists.count) {
            AnswerList list = {query->name.text, spell(writer, query->result, (IrValue){0}), 0};
            if (lists != BY_QUERY) {
                list.standing = is_newest ? NULL : list.standing;
                list.name = arena_printf(
                    writer->arena, "%s at %u:%u%s", list.name, (unsigned)span_line(call->span),
                    (unsigned)span_column(call->span), is_newest ? " newest" : "");
            }
            VEC_PUSH(writer->arena, writer->lists, list);
        }
    }
}

static const char *join(Arena *arena, const WitnessScript *script, bool repeats) {
    Text text = {.arena = arena};
    VEC_EACH (const char *, command, script->lead_in) {
        if (repeats && script->round.count == 0 && command == &VEC_LAST(script->lead_in)) {
            text_add(&text, "# This call goes round and round.\n");
        }
        text_printf(&text, "%s\n", *command);
    }
    if (script->round.count > 0) {
        text_add(&text, "# Each round leaves the stack higher.\nforever {\n");
        VEC_EACH (const char *, command, script->round) {
            text_printf(&text, "    %s\n", *command);
        }
        text_add(&text, "}\n");
    }
    return text_string(&text);
}

WitnessScript script_of_walk(Arena *arena, const Walk *walk, Period period) {
    const IrMachine *machine = walk->program->machine;
    uint32_t from =
        period.count ? walk->round_starts.items[period.first] : walk->interactions.count;
    uint32_t end = period.count ? walk->round_starts.items[period.first + period.count] : from;
    /* A round begins in the middle of a call. If it holds calls, it is made of whole ones. */
    bool has_calls = next_call(walk, from) < end;
    WitnessWriter writer = {.arena = arena,
                            .walk = walk,
                            .machine = machine,
                            .interactions = walk->interactions.items,
                            .period_at = has_calls ? next_call(walk, from) : from,
                            .varies = ARENA_ARRAY(arena, bool, walk->program->vars.count),
                            .changed_in = ARENA_ARRAY(arena, uint32_t, walk->program->vars.count)};
    sort_answers(&writer, period.lists);
    find_varying(&writer);
    WitnessScript script = {
        .lead_in = write_calls(&writer, 0, writer.period_at, has_calls ? writer.period_at : end)};
    if (has_calls) {
        end = next_call(walk, end);
        forget_changing_answers(&writer, end);
        script.round = write_calls(&writer, writer.period_at, end, end);
    }
    script.text = join(arena, &script, period.count > 0);
    return script;
}

WitnessScript script_of_commands(Arena *arena, WitnessLines lead_in, WitnessLines round,
                                 bool repeats) {
    WitnessScript script = {shortened(arena, lead_in), shortened(arena, round), NULL};
    script.text = join(arena, &script, repeats);
    return script;
}
