#include "check/report/explain.h"

#include "check/report/fixes.h"
#include "diag/unicode.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

/* A longer list loses its middle. */
enum { FIRST_LINES = 24, LAST_LINES = 8, MOST_QUOTED = 60 };

/* ---- Lists ---- */

static bool is_shown(uint32_t index, uint32_t count) {
    return index < FIRST_LINES || index + LAST_LINES >= count ||
           count == FIRST_LINES + LAST_LINES + 1;
}

static void mark_gap(Diagnostic *message, uint32_t index, uint32_t count) {
    if (index == FIRST_LINES) {
        diag_line(message, "... %u more ...", (unsigned)(count - FIRST_LINES - LAST_LINES));
    }
}

static void add_list(Diagnostic *message, const char *title, const char *const *lines,
                     uint32_t count) {
    if (count > 0) {
        diag_note(message, (Span){0}, "%s:", title);
    }
    for (uint32_t i = 0; i < count; i++) {
        if (is_shown(i, count)) {
            diag_line(message, "%s", lines[i]);
        } else {
            mark_gap(message, i, count);
        }
    }
}

/* ---- The cycle ---- */

typedef struct CycleLine {
    const CycleStep *step;
    Span span; /* no place for an input */
    const char *place;
} CycleLine;

typedef VEC(CycleLine) CycleLines;

static bool is_worth_a_line(const CycleStep *step) {
    if (step->kind != STEP_INSTR) {
        return step->kind != STEP_BEGIN;
    }
    IrOp op = step->instr->op;
    if (step->instr->is_implicit) {
        return op == IR_POP || (op == IR_END_LOOP && !step->instr->loop->counter &&
                                step->instr->loop->kind == IR_LOOP_FOREVER);
    }
    return op != IR_ARM && op != IR_TURN && op != IR_LEAVE;
}

/* A statement may be several instructions, of which the last says most. */
static CycleLines lines_of(Arena *arena, CycleSteps cycle) {
    CycleLines lines = {0};
    VEC_EACH (const CycleStep, step, cycle) {
        if (!is_worth_a_line(step)) {
            continue;
        }
        CycleLine line = {.step = step};
        if (step->kind == STEP_HANDLER || step->kind == STEP_INSTR) {
            line.span = step->kind == STEP_HANDLER ? step->handler->span : step->instr->span;
        }
        const CycleLine *last = lines.count > 0 ? &VEC_LAST(lines) : NULL;
        if (last && line.span.source && last->span.source == line.span.source &&
            last->span.offset == line.span.offset && last->step + 1 == step) {
            lines.count--;
        }
        VEC_PUSH(arena, lines, line);
    }
    return lines;
}

static const char *quote(Arena *arena, Span span) {
    const char *text = span.source->text + span.offset;
    uint32_t length = 0;
    while (length < span.length && text[length] != '\n' &&
           (length < MOST_QUOTED || utf8_continues(text[length]))) {
        length++;
    }
    return arena_printf(arena, "%.*s%s", (int)length, text, length < span.length ? " ..." : "");
}

static const char *describe(Arena *arena, const CycleLine *line) {
    const CycleStep *step = line->step;
    IrOp op = step->kind == STEP_INSTR ? step->instr->op : IR_END;
    if (op == IR_END_LOOP) {
        return "(the loop goes round)";
    }
    if (op == IR_POP && step->instr->is_implicit) {
        return step->state->branch_of ? "(the branch ends)" : "(the state ends)";
    }
    const char *outcome = "";
    if (op == IR_WHILE && step->instr->loop->counter) {
        outcome = step->holds ? "  -> a turn" : "  -> no turn left";
    } else if (finding_op_is_test(op)) {
        outcome = step->holds ? "  -> true" : "  -> false";
    }
    return arena_printf(arena, "%s%s", quote(arena, line->span), outcome);
}

static int widened(int width, const char *text) {
    return (int)strlen(text) > width ? (int)strlen(text) : width;
}

/* Folders are left out unless the cycle runs through several files. */
static const char *file_of(CycleLines lines, const Source *source) {
    VEC_EACH (const CycleLine, line, lines) {
        if (line->span.source && line->span.source != source) {
            return source->path;
        }
    }
    const char *slash = strrchr(source->path, '/');
    return slash ? slash + 1 : source->path;
}

void explain_cycle(Arena *arena, Diagnostic *message, const char *title, CycleSteps cycle) {
    CycleLines lines = lines_of(arena, cycle);
    int place_width = 0;
    int state_width = 0;
    for (uint32_t i = 0; i < lines.count; i++) {
        CycleLine *line = &lines.items[i];
        if (is_shown(i, lines.count) && line->span.source) {
            line->place = arena_printf(arena, "%s:%u:", file_of(lines, line->span.source),
                                       (unsigned)span_line(line->span));
            place_width = widened(place_width, line->place);
            state_width = widened(state_width, line->step->state->name.text);
        }
    }
    diag_note(message, (Span){0}, "%s:", title);
    for (uint32_t i = 0; i < lines.count; i++) {
        const CycleLine *line = &lines.items[i];
        if (!is_shown(i, lines.count)) {
            mark_gap(message, i, lines.count);
        } else if (line->place) {
            diag_line(message, "%-*s %-*s  %s", place_width, line->place, state_width,
                      line->step->state->name.text, describe(arena, line));
            diag_line_is_about(message, line->span);
        } else if (line->step->kind == STEP_EVENT) {
            diag_line(message, "the game sends '%s'", line->step->event->name.text);
        } else {
            diag_line(message, "the game ticks");
        }
    }
}

/* ---- What is wrong ---- */

typedef struct Headline {
    Span span;
    const char *shown;    /* what a run has shown */
    const char *unproved; /* what the check cannot prove */
} Headline;

static Headline headline_of_loop(Arena *arena, const Round *round) {
    if (round->loop_end) {
        return (Headline){step_loop_head(round->loop_end),
                          "this loop can go round for ever without waiting", "this loop ends"};
    }
    const CycleStep *step = round->transfer;
    if (step->instr->op == IR_THROW) {
        const char *signal = step->instr->signal->name.text;
        return (Headline){
            step->instr->span,
            arena_printf(arena, "'%s' can be thrown and handled for ever without waiting", signal),
            arena_printf(arena, "handling '%s' comes to an end", signal)};
    }
    const char *state = step->state->name.text;
    return (Headline){
        step->instr->span,
        arena_printf(arena, "'%s' can lead back to itself for ever without waiting", state),
        arena_printf(arena, "'%s' stops leading back to itself without waiting", state)};
}

static Headline headline_of_rise(Arena *arena, FindingKind kind, const Round *round) {
    const Rise *rise = round->piles_up ? round->rises.items : &VEC_LAST(round->rises);
    Span span = rise->step->instr->span;
    if (!round->comes_round) {
        return (Headline){span, arena_printf(arena, "the stack can pass %d states", IR_MAX_DEPTH),
                          arena_printf(arena, "the stack stays within %d states", IR_MAX_DEPTH)};
    }
    const IrState *state = rise->step->instr->sequence.items[0].state;
    state = rise->running ? rise->running : rise->pending ? rise->pending : state;
    const char *format = kind == FINDING_GROWTH ? "can pile up on the stack without end"
                                                : "can be pushed without end, within one call";
    return (Headline){span, arena_printf(arena, "'%s' %s", state->name.text, format),
                      arena_printf(arena, "'%s' stops piling up on the stack", state->name.text)};
}

static Headline headline_of(Arena *arena, const IrMachine *machine, FindingKind kind,
                            const Round *round) {
    if (kind == FINDING_ENDLESS_LOOP && (round->loop_end || round->transfer)) {
        return headline_of_loop(arena, round);
    }
    if (kind != FINDING_ENDLESS_LOOP && round->rises.count > 0) {
        return headline_of_rise(arena, kind, round);
    }
    if (kind == FINDING_GROWTH) {
        return (Headline){machine->name.span, "the stack can grow without end",
                          "the stack has a greatest depth"};
    }
    return (Headline){machine->name.span, "a call can run for ever", "every call returns"};
}

static Diagnostic *add_error(Diagnostics *diagnostics, const Finding *finding, Headline headline) {
    if (finding->witness) {
        return diag_error(diagnostics, headline.span,
                          finding->kind == FINDING_GROWTH ? "growth" : "hang", "%s",
                          headline.shown);
    }
    Diagnostic *error = diag_error(diagnostics, headline.span, "unproved", "cannot prove that %s",
                                   headline.unproved);
    diag_note(error, (Span){0}, "%s",
              finding->is_long_run
                  ? "a run went on for longer than the simulator follows a call, but may yet end"
              : finding->out_of_budget ? "the check ran out of its budget"
                                       : "the check has found no run that goes wrong either");
    return error;
}

static const char *title_of_cycle(const Finding *finding, const Round *round) {
    if (!round->comes_round) {
        return "the way up";
    }
    if (finding->was_roamed) {
        return "each round makes these changes to the stack, by this way or another";
    }
    if (finding->kind == FINDING_GROWTH) {
        return finding->witness ? "each round leaves the stack higher"
                                : "each round would leave the stack higher";
    }
    return finding->witness ? "this then repeats, and the call never returns"
                            : "this might repeat within one call";
}

static bool is_tiny(OddFloat odd) {
    return fabsf(odd.value) < 1;
}

static void explain_odd_float(Diagnostic *error, OddFloat odd) {
    const char *name = odd.var->name.text;
    if (isnan(odd.value)) {
        diag_note(error, (Span){0}, "here '%s' is NaN, which fails every comparison but '!='",
                  name);
    } else if (isinf(odd.value)) {
        diag_note(error, (Span){0}, "here '%s' is %sinfinity, which no step %s", name,
                  odd.value < 0 ? "-" : "",
                  odd.needs_clamp && !odd.is_stepped ? "reaches" : "changes");
    } else {
        diag_note(error, (Span){0}, "here '%s' is %g, which is so %s lost in rounding", name,
                  (double)odd.value,
                  is_tiny(odd)     ? "small that a step of it is"
                  : odd.is_stepped ? "large that a step is"
                                   : "large that a step near it is");
    }
}

static void suggest_clamp(Arena *arena, Diagnostic *error, OddFloat odd) {
    const char *name = odd.var->name.text;
    const char *clamp = arena_printf(arena, "max(%s, min(%s, %s))",
                                     is_tiny(odd) && odd.value > 0 ? "0.01" : "-1000", name,
                                     is_tiny(odd) && odd.value < 0 ? "-0.01" : "1000");
    IrStorage storage = odd.var->storage;
    /* A value of the game, or a trait's argument, may not be assignable. */
    bool is_own = !odd.var->use && (storage == IR_IN_MACHINE || storage == IR_IN_FRAME ||
                                    storage == IR_IN_TEMPORARY);
    if (odd.is_stepped || is_own) {
        diag_help(error, "clamp '%s' before the loop, as in '%s = %s;', which also gets rid of NaN",
                  name, name, clamp);
    } else {
        diag_help(error,
                  "let the loop use a clamped copy of '%s', as in 'float clamped = %s;', which "
                  "also gets rid of NaN",
                  name, clamp);
    }
}

static void explain_odd_floats(Arena *arena, Diagnostic *error, OddFloats floats) {
    VEC_EACH (const OddFloat, odd, floats) {
        explain_odd_float(error, *odd);
    }
    VEC_EACH (const OddFloat, odd, floats) {
        if (odd->needs_clamp) {
            suggest_clamp(arena, error, *odd);
        }
    }
}

void explain_finding(Diagnostics *diagnostics, const IrMachine *machine, const Finding *finding) {
    Arena *arena = diagnostics->arena;
    Round round = round_of(arena, finding);
    Headline headline = headline_of(arena, machine, finding->kind, &round);
    headline.shown = finding->was_roamed ? "the stack can grow without end" : headline.shown;
    Diagnostic *error = add_error(diagnostics, finding, headline);
    add_list(error, "this input leads there", finding->lead_in.items, finding->lead_in.count);
    add_list(error, "this input makes one round", finding->round.items, finding->round.count);
    if (finding->cycle.count > 0) {
        explain_cycle(arena, error, title_of_cycle(finding, &round), finding->cycle);
    } else if (!finding->witness) {
        diag_help(error, "split the machine into smaller ones");
        return;
    }
    explain_odd_floats(arena, error, finding->odd_floats);
    add_list(error, "the stack after each round", finding->stacks.items, finding->stacks.count);
    if (!finding->witness && round.comes_round && round.has_test) {
        diag_help(error, "%s",
                  round.loop_end && finding->kind == FINDING_ENDLESS_LOOP
                      ? "if it does end, show that: use 'repeat' or 'for', or count by 1 to a bound"
                      : "if it does end, show that: test a flag, or a counter that stays in 0..64");
    }
    if (finding->cycle.count > 0) {
        suggest_fixes(&(Advisor){arena, machine, &round, finding->kind, error});
    }
}

/* ---- Assertions ---- */

void explain_refutation(Diagnostics *diagnostics, const IrMachine *machine,
                        const Finding *finding) {
    Diagnostic *error = diag_error(diagnostics, machine->assertions.items[finding->assertion],
                                   "refuted", "this assertion can be false");
    add_list(error, "this input breaks it", finding->lead_in.items, finding->lead_in.count);
    if (finding->cycle.count > 0) {
        explain_cycle(diagnostics->arena, error, "in the last call", finding->cycle);
    }
}

void explain_doubt(Diagnostics *diagnostics, Span assertion, const char *reason) {
    Diagnostic *note = diag_remark(
        diagnostics, assertion, "assertion",
        "cannot prove this assertion; if it is false, the machine stops with T2_ASSERTION");
    diag_note(note, (Span){0}, "%s", reason);
}

/* ---- A limit in reach ---- */

void explain_limit(Diagnostics *diagnostics, const LimitInReach *limit) {
    static const char *const formats[][2] = {
        [LIMIT_DEPTH] = {"the stack may need more than", "state"},
        [LIMIT_STEPS] = {"one call may begin more than", "state"},
        [LIMIT_TURNS] = {"in one call this loop may begin more than", "turn"}};
    Diagnostic *note = diag_remark(
        diagnostics, limit->span, "limit", "%s %" PRId32 " %s%s; the machine then stops with %s",
        formats[limit->kind][0], limit->value, formats[limit->kind][1],
        limit->value == 1 ? "" : "s", limit->kind == LIMIT_DEPTH ? "T2_OVERFLOW" : "T2_RUNAWAY");
    VEC_EACH (const Finding, finding, limit->excused) {
        explain_cycle(diagnostics->arena, note, "the limit excuses this cycle", finding->cycle);
    }
    if (limit->needed > 0) {
        diag_help(note, "a limit of %" PRIu32 " is never reached", limit->needed);
    }
}
