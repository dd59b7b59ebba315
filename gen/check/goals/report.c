#include "check/goals/report.h"

#include "check/goals/node.h"
#include "ir/value_text.h"
#include "script/trace.h"

#include <string.h>

enum { MOST_CLUES = 4, MOST_STATES = 12, FIRST_LINES = 24, LAST_LINES = 8 };

static const char *stack_text(Arena *arena, const SimState *state) {
    Text text = {.arena = arena};
    trace_write_stack(&text, state, MOST_STATES);
    return state->stack.frames.count > 0 ? text_string(&text) : NULL;
}

static const char *goal_text(Arena *arena, const IrGoal *goal) {
    Text text = {.arena = arena};
    for (uint32_t i = 0; i < goal->states.count; i++) {
        const char *joint = i == 0 ? "" : i + 1 < goal->states.count ? ", " : " or ";
        text_printf(&text, "%s'%s'", joint, goal->states.items[i]->name.text);
    }
    return text_string(&text);
}

/* ---- The values that matter ---- */

/* By slot: whether it differs in the nearest machine of the same shape that is not lost. */
static bool *find_differences(StateGraph *graph, const Set *lost, const LeadIn *lead_in,
                              const Layout *layout) {
    uint32_t flag_room = graph->stepper->focus->flag_count + 1;
    bool *flags = ARENA_ARRAY(graph->arena, bool, flag_room);
    bool *differs = ARENA_ARRAY(graph->arena, bool, layout->slots.count + 1);
    bool *fewest = ARENA_ARRAY(graph->arena, bool, layout->slots.count + 1);
    uint32_t fewest_count = UINT32_MAX;
    for (uint32_t node = NODE_BEFORE_INIT + 1; node < graph->nodes.count; node++) {
        Set hopeful = nodes_share_shape(graph->stepper, node, lead_in->node)
                          ? set_minus(&graph->sets, graph->reached.items[node], lost[node])
                          : SET_NONE;
        if (hopeful == SET_NONE) {
            continue;
        }
        memcpy(flags, lead_in->flags, flag_room);
        set_enter(&graph->sets, hopeful, flags);
        node_compare(graph->stepper, node, flags, layout, differs);
        uint32_t count = 0;
        for (uint32_t i = 0; i < layout->slots.count; i++) {
            count += differs[i];
        }
        if (count < fewest_count) {
            fewest_count = count;
            memcpy(fewest, differs, layout->slots.count);
        }
    }
    return fewest;
}

static bool stays_as_it_is(StateGraph *graph, const Set *future, const LeadIn *lead_in, Slot slot) {
    const Following *following = &graph->stepper->focus->subjects[slot.var->id];
    if (slot.var->storage != IR_IN_MACHINE) {
        return false;
    }
    Set same = SET_ALL;
    for (uint32_t bit = 0; bit < 32; bit++) {
        if (following->bits >> bit & 1U) {
            uint32_t flag = following->flags[bit];
            same =
                set_and(&graph->sets, same, set_of_flag(&graph->sets, flag, lead_in->flags[flag]));
        }
    }
    for (uint32_t node = NODE_BEFORE_INIT + 1; node < graph->nodes.count; node++) {
        if (future[node] == SET_NONE || stepper_is_junction(graph->stepper, node)) {
            continue;
        }
        Held held = following->bits ? (Held){.low = slot.value->i, .is_exact = true}
                                    : node_held(graph->stepper, node, slot.var);
        if (!held.is_exact || held.low != slot.value->i ||
            set_minus(&graph->sets, future[node], same) != SET_NONE) {
            return false;
        }
    }
    return *graph->work >= 0;
}

static Clue clue_of(Arena *arena, const Stepper *stepper, Slot slot, bool stays) {
    Text text = {.arena = arena};
    text_printf(&text, "'%s' is ", slot.var->name.text);
    value_write_short(&text, stepper->question.slice->real, slot.var->type, *slot.value);
    text_add(&text, stays ? ", and stays so whatever the input" : "");
    Clue clue = {.text = text_string(&text)};
    VEC_EACH (const IrInstr *const, assignment, stepper->assignments) {
        clue.span = (*assignment)->target == slot.var ? (*assignment)->span : clue.span;
    }
    return clue;
}

/* Whether the edge, with those flags, may lead out of what is lost. */
static bool may_lead_out(StateGraph *graph, const Set *lost, const Edge *edge, Set flags) {
    if (flags == SET_NONE || edge->ending != ENDING_NODE) {
        return flags != SET_NONE && edge->ending == ENDING_GOAL;
    }
    Set after = set_after(&graph->sets, flags, edge->writes);
    Set hopeful = set_minus(&graph->sets, graph->reached.items[edge->to], lost[edge->to]);
    return set_and(&graph->sets, after, hopeful) != SET_NONE;
}

/* How surely a variable stands in the way. */
typedef enum Bar {
    BAR_NONE,
    BAR_OF_UNTRIED, /* another value would open a way that no run takes */
    BAR_OF_WAY_OUT  /* it would lead to the goal, or to a machine that can still win */
} Bar;

/* The flags that differ from those in the set only in the variable's. */
static Set with_other_value(Sets *sets, Set set, const Following *following) {
    Set others = set;
    for (uint32_t bit = 0; set != SET_NONE && bit < 32; bit++) {
        for (int value = 0; (following->bits >> bit & 1U) && value < 2; value++) {
            Set write = set_of_flag(sets, following->flags[bit], value == 1);
            others = set_or(sets, others, set_after(sets, others, write));
        }
    }
    return set_minus(sets, others, set);
}

static Bar bar_of_flags(StateGraph *graph, const Set *lost, const Set *future,
                        const Following *following) {
    Sets *sets = &graph->sets;
    Bar bar = BAR_NONE;
    for (uint32_t node = NODE_BEFORE_INIT + 1; node < graph->nodes.count; node++) {
        Set others = with_other_value(sets, future[node], following);
        if (others == SET_NONE) {
            continue;
        }
        EACH_EDGE_OUT(number, graph, node) {
            const Edge *edge = &graph->edges.items[number];
            if (set_and(sets, edge->guard, future[node]) == SET_NONE &&
                may_lead_out(graph, lost, edge, set_and(sets, edge->guard, others))) {
                return BAR_OF_WAY_OUT;
            }
        }
        for (uint32_t way = graph->nodes.items[node].first_untried; way != GRAPH_NONE;
             way = graph->ways.items[way].untried.next) {
            if (set_and(sets, graph->ways.items[way].untried.guard, others) != SET_NONE) {
                bar = BAR_OF_UNTRIED;
            }
        }
    }
    return bar;
}

/* Adds the variables that the machine waits in vain to see change. */
static void find_bars(Arena *arena, StateGraph *graph, const Set *lost, const Set *future,
                      const LeadIn *lead_in, const Layout *layout, DeadEnd *dead_end) {
    Bar *bars = ARENA_ARRAY(graph->arena, Bar, layout->slots.count + 1);
    Bar surest = BAR_OF_UNTRIED;
    for (uint32_t i = 0; i < layout->slots.count; i++) {
        Slot slot = layout->slots.items[i];
        const Following *following = &graph->stepper->focus->subjects[slot.var->id];
        if (slot.var->role == IR_VAR_DECLARED && following->is_followed &&
            stays_as_it_is(graph, future, lead_in, slot)) {
            /* Unless it is made of flags, it keeps a value only while it may be read. */
            bars[i] =
                following->bits ? bar_of_flags(graph, lost, future, following) : BAR_OF_UNTRIED;
            surest = bars[i] > surest ? bars[i] : surest;
        }
    }
    for (uint32_t i = 0; i < layout->slots.count && dead_end->clues.count < MOST_CLUES; i++) {
        if (bars[i] == surest) {
            VEC_PUSH(arena, dead_end->clues,
                     clue_of(arena, graph->stepper, layout->slots.items[i], true));
        }
    }
}

/* Those that the last call has changed for good, and those that set the machine apart from one that
 * can still win. If none of these stays as it is, the cause is older than the last call. */
static void find_clues(Arena *arena, StateGraph *graph, const Set *lost, const LeadIn *lead_in,
                       DeadEnd *dead_end) {
    Layout layout = {.arena = graph->arena,
                     .slice = graph->stepper->question.slice,
                     .has_piles = graph->stepper->layout.has_piles};
    layout_read(&layout, lead_in->state);
    const bool *differs = find_differences(graph, lost, lead_in, &layout);
    const Set *future = graph_future(graph, lead_in->node, lead_in->flags);
    graph_run_call(graph, (Indices){&(uint32_t){lead_in->last_edge}, 1, 0});
    bool has_cause = false;
    for (uint32_t i = 0; i < layout.slots.count && dead_end->clues.count < MOST_CLUES; i++) {
        Slot slot = layout.slots.items[i];
        bool is_new = slot.var->storage == IR_IN_MACHINE &&
                      (dead_end->is_from_start ||
                       lead_in->values_before.items[slot.var->slot].i != slot.value->i);
        if (slot.var->role == IR_VAR_DECLARED && (is_new || differs[i]) &&
            graph->stepper->focus->subjects[slot.var->id].is_followed) {
            bool stays = stays_as_it_is(graph, future, lead_in, slot);
            has_cause |= stays;
            if (stays || differs[i]) {
                VEC_PUSH(arena, dead_end->clues, clue_of(arena, graph->stepper, slot, stays));
            }
        }
    }
    if (!has_cause) {
        find_bars(arena, graph, lost, future, lead_in, &layout, dead_end);
    }
}

DeadEnd describe_dead_end(Arena *arena, StateGraph *graph, const Set *lost, const LeadIn *lead_in) {
    DeadEnd dead_end = {.stack = stack_text(arena, lead_in->state),
                        .is_from_start = lead_in->node_before == NODE_BEFORE_INIT,
                        .last_transfer = lead_in->last_transfer};
    VEC_EACH (const char *const, line, lead_in->lines) {
        VEC_PUSH(arena, dead_end.lines, arena_string(arena, *line, strlen(*line)));
    }
    if (dead_end.stack) {
        find_clues(arena, graph, lost, lead_in, &dead_end);
    }
    return dead_end;
}

const char *dead_end_script(Arena *arena, const DeadEnd *dead_end) {
    Text script = {.arena = arena};
    VEC_EACH (const char *const, line, dead_end->lines) {
        text_printf(&script, "%s\n", *line);
    }
    text_add(&script, "# From here, no input reaches the goal.\n");
    return text_string(&script);
}

/* ---- Messages ---- */

void report_input(Diagnostic *message, const char *title, ScriptLines lines) {
    diag_note(message, (Span){0}, "%s:", title);
    for (uint32_t i = 0; i < lines.count; i++) {
        if (i < FIRST_LINES || i + LAST_LINES >= lines.count ||
            lines.count == FIRST_LINES + LAST_LINES + 1) {
            diag_line(message, "%s", lines.items[i]);
        } else if (i == FIRST_LINES) {
            diag_line(message, "... %u more ...",
                      (unsigned)(lines.count - FIRST_LINES - LAST_LINES));
        }
    }
}

void report_dead_end(Diagnostics *diagnostics, const IrGoal *goal, const DeadEnd *dead_end) {
    const char *names = goal_text(diagnostics->arena, goal);
    Diagnostic *message =
        dead_end->is_from_start
            ? diag_error(diagnostics, goal->span, "stuck",
                         "the player can be stuck from the start, with no way to %s", names)
            : diag_error(diagnostics, goal->span, "stuck",
                         "the player can get stuck, with no way to %s", names);
    report_input(message, "after this input, no input reaches the goal", dead_end->lines);
    if (dead_end->is_turning_point) {
        diag_note(message, (Span){0}, "until the last call of '%s', some input does",
                  VEC_LAST(dead_end->lines));
    }
    bool has_place = false;
    VEC_EACH (const Clue, clue, dead_end->clues) {
        diag_note(message, clue->span, "%s", clue->text);
        has_place |= clue->span.source != NULL;
    }
    Span place = has_place || dead_end->is_from_start ? (Span){0} : dead_end->last_transfer;
    if (dead_end->stack) {
        diag_note(message, place, "the stack is then %s", dead_end->stack);
    } else {
        diag_note(message, place, "the machine is then done");
        diag_help(message, "if that is a fair ending, give it a state and add that to the goal");
    }
}

Doubt describe_doubt(Arena *arena, const StateGraph *graph, uint32_t node, Blames blames) {
    const Slice *slice = graph->stepper->question.slice;
    bool *is_named = ARENA_ARRAY(graph->arena, bool, slice->subject_count);
    Doubt doubt = {0};
    if (node != GRAPH_NONE) {
        doubt.stack = stack_text(arena, &node_shape(graph->stepper, node)->state);
    }
    VEC_EACH (const Blame, blame, blames) {
        if (is_named[blame->subject] || doubt.clues.count == MOST_CLUES) {
            continue;
        }
        is_named[blame->subject] = true;
        if (blame->subject >= slice->real->variable_id_count) {
            VEC_PUSH(arena, doubt.clues,
                     (Clue){"it depends on when this time is up",
                            slice_clock_instr(slice, blame->subject)->span});
        } else if (slice->relevance->vars[blame->subject]->role == IR_VAR_DECLARED) {
            IrName name = slice->relevance->vars[blame->subject]->name;
            const char *text = arena_printf(
                arena, "it depends on '%s', which has more values than the check follows",
                name.text);
            VEC_PUSH(arena, doubt.clues, (Clue){text, name.span});
        }
    }
    return doubt;
}

void report_doubt(Diagnostics *diagnostics, const IrGoal *goal, const Doubt *doubt) {
    Diagnostic *message =
        diag_error(diagnostics, goal->span, "unproved-goal",
                   "cannot prove that some input always leads to %s, nor that none does",
                   goal_text(diagnostics->arena, goal));
    if (doubt->stack) {
        diag_note(message, (Span){0}, "no sure way was found from the stack %s", doubt->stack);
    }
    VEC_EACH (const Clue, clue, doubt->clues) {
        diag_note(message, clue->span, "%s", clue->text);
    }
    if (doubt->is_out_of_budget) {
        diag_note(message, (Span){0}, "the check has spent its budget");
    } else if (doubt->clues.count == 0) {
        diag_note(
            message, (Span){0},
            "it depends on arithmetic on the game's input, on a race of timers, or on a long loop");
    }
    diag_help(message, "let the way to the goal depend on flags, enums and counters with a small "
                       "bound, and ask the game about the rest with a query");
}
