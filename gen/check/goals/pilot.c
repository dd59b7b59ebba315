#include "check/goals/pilot.h"

#include "ir/value_text.h"
#include "script/play.h"
#include "script/script.h"
#include "sim/engine.h"

#include <math.h>
#include <string.h>

static const float USUAL_DT = 1.0F / 60;

typedef struct PlannedInput {
    Input input;
    IrValue value;
    bool is_used;
} PlannedInput;

/* What the game gives in one call: a query's answers, or a field's value as the call begins and
 * after each action or query. */
typedef struct Feed {
    IrValue standing; /* what the script gives unless it is told otherwise */
    VEC(ScriptItem) items;
} Feed;

typedef struct Command {
    const char *text;
    SimCallKind kind;
    bool is_call;
    uint32_t count;
} Command;

struct Pilot {
    Arena *arena;
    Question question;
    Sim *sim;
    SimCall call;
    SimValues arguments;
    VEC(PlannedInput) inputs;
    IrValue *fields;
    Feed *field_feeds, *answer_feeds;
    uint32_t game_calls; /* so far in this call */
    bool has_met_goal;
    Span last_transfer;
    Text line;
    VEC(Command) commands;
};

/* ---- Values that read well ---- */

static bool holds_float(ValueRange range, float number) {
    return rank_of_float(number) >= range.low && rank_of_float(number) <= range.high;
}

static float plainest_float(ValueRange range) {
    if (range.low > range.high) {
        return NAN;
    }
    float nearest = float_of_rank(t2_max(range.low, t2_min(0, range.high)));
    for (int scale = 1; scale <= 1000; scale *= 10) {
        float rounded = copysignf(ceilf(fabsf(nearest) * (float)scale) / (float)scale, nearest);
        if (holds_float(range, rounded)) {
            return rounded;
        }
    }
    return nearest;
}

static IrValue plainest_value(const Stepper *stepper, TermId id) {
    const Term *term = &stepper->terms.all.items[id];
    if (term->type == &ir_float) {
        return (IrValue){.f = plainest_float(term->range)};
    }
    return (IrValue){t2_max(term->range.low, t2_min(0, term->range.high))};
}

void pilot_plan(Pilot *pilot, Stepper *stepper) {
    pilot->call = (SimCall){.kind = stepper->call.kind};
    pilot->arguments.count = pilot->inputs.count = 0;
    if (stepper->call.kind == SIM_TICK) {
        ValueRange dt = stepper->terms.all.items[stepper->clocks.dt].range;
        pilot->call.dt = holds_float(dt, USUAL_DT) ? USUAL_DT : plainest_float(dt);
    } else if (stepper->call.kind == SIM_SEND) {
        VEC_EACH (const IrValue, term, stepper->arguments) {
            VEC_PUSH(pilot->arena, pilot->arguments, plainest_value(stepper, (TermId)term->i));
        }
        pilot->call.event = pilot->question.slice->real->events.items[stepper->call.event->index];
        pilot->call.arguments = pilot->arguments.items;
    }
    VEC_EACH (const Input, input, stepper->inputs) {
        VEC_PUSH(pilot->arena, pilot->inputs,
                 (PlannedInput){*input, plainest_value(stepper, input->term), false});
    }
}

bool pilot_passes_time(const Pilot *pilot) {
    return pilot->call.dt > 0;
}

Span pilot_last_transfer(const Pilot *pilot) {
    return pilot->last_transfer;
}

/* ---- The game ---- */

/* The real machine asks more than its slice, so input is matched by the place that asks. */
static const IrValue *take_input(Pilot *pilot, const IrVar *external) {
    const IrInstr *running = pilot->sim->engine->progress.running.instr;
    bool is_read_early = external && external->storage != IR_IN_FIELD;
    VEC_EACH (PlannedInput, planned, pilot->inputs) {
        if (!planned->is_used && planned->input.external == external &&
            (is_read_early || planned->input.instr == running)) {
            planned->is_used = true;
            return &planned->value;
        }
    }
    return NULL;
}

static IrValue call_game(void *self, const IrGameFunction *function, const IrValue *arguments) {
    Pilot *pilot = self;
    (void)arguments;
    pilot->game_calls++;
    if (!function->result) {
        return (IrValue){0};
    }
    Feed *feed = &pilot->answer_feeds[function->index];
    const IrValue *planned = take_input(pilot, NULL);
    IrValue answer = planned                 ? *planned
                     : feed->items.count > 0 ? VEC_LAST(feed->items).value
                                             : feed->standing;
    VEC_PUSH(pilot->arena, feed->items, (ScriptItem){.value = answer});
    return answer;
}

static IrValue read_field(void *self, const IrVar *external) {
    Pilot *pilot = self;
    const IrValue *planned = take_input(pilot, external);
    if (planned && planned->i != pilot->fields[external->slot].i) {
        Feed *feed = &pilot->field_feeds[external->slot];
        while (feed->items.count <= pilot->game_calls) {
            VEC_PUSH(pilot->arena, feed->items, (ScriptItem){.is_gap = true});
        }
        VEC_LAST(feed->items) = (ScriptItem){.value = *planned};
        pilot->fields[external->slot] = *planned;
    }
    return pilot->fields[external->slot];
}

static void write_field(void *self, const IrVar *field, IrValue value) {
    ((Pilot *)self)->fields[field->slot] = value;
}

static void observe(void *self, const SimNote *note) {
    Pilot *pilot = self;
    const bool *is_goal = pilot->question.is_goal;
    pilot->has_met_goal |= note->kind == SIM_NOTE_BEGIN && is_goal && is_goal[note->state->index];
    if (note->kind == SIM_NOTE_PUSH || note->kind == SIM_NOTE_POP) {
        pilot->last_transfer = note->span;
    }
}

Pilot *pilot_new(Arena *arena, Question question) {
    const IrMachine *machine = question.slice->real;
    Pilot *pilot = ARENA_NEW(arena, Pilot);
    *pilot = (Pilot){.arena = arena,
                     .question = question,
                     .fields = ARENA_ARRAY(arena, IrValue, machine->externals.count),
                     .field_feeds = ARENA_ARRAY(arena, Feed, machine->externals.count),
                     .answer_feeds = ARENA_ARRAY(arena, Feed, machine->game_functions.count),
                     .line = {.arena = arena}};
    pilot->sim =
        sim_new(arena, machine, (SimGame){pilot, call_game, read_field, write_field, NULL});
    pilot->sim->observer = (SimObserver){pilot, observe};
    return pilot;
}

/* ---- The script ---- */

static void end_line(Pilot *pilot, bool is_call) {
    const char *text = text_string(&pilot->line);
    if (is_call && pilot->commands.count > 0 && strcmp(VEC_LAST(pilot->commands).text, text) == 0) {
        VEC_LAST(pilot->commands).count++;
    } else {
        text = arena_string(pilot->arena, text, pilot->line.length);
        VEC_PUSH(pilot->arena, pilot->commands, (Command){text, pilot->call.kind, is_call, 1});
        *pilot->question.work -= 32 + (int64_t)pilot->line.length;
    }
    text_truncate(&pilot->line, 0);
}

static void write_list(Pilot *pilot, const char *verb, const char *name, const IrType *type,
                       const ScriptItem *items, uint32_t count) {
    text_printf(&pilot->line, "%s %s = ", verb, name);
    for (uint32_t i = 0; i < count; i++) {
        text_add(&pilot->line, i == 0 ? "" : ", ");
        if (items[i].is_gap) {
            text_add_char(&pilot->line, '_');
        } else {
            value_write_exact(&pilot->line, pilot->question.slice->real, type, items[i].value);
        }
    }
    end_line(pilot, false);
}

static void write_feeds(Pilot *pilot) {
    const IrMachine *machine = pilot->question.slice->real;
    VEC_EACH (const IrVar *const, var, machine->externals) {
        Feed *feed = &pilot->field_feeds[(*var)->slot];
        if (feed->items.count > 0 && !feed->items.items[0].is_gap) {
            write_list(pilot, "set", (*var)->name.text, (*var)->type, feed->items.items, 1);
        }
        if (feed->items.count > 1) {
            write_list(pilot, "change", (*var)->name.text, (*var)->type, feed->items.items + 1,
                       feed->items.count - 1);
        }
        feed->items.count = 0;
    }
    VEC_EACH (const IrGameFunction *const, query, machine->game_functions) {
        Feed *feed = &pilot->answer_feeds[(*query)->index];
        const ScriptItem *items = feed->items.items;
        uint32_t count = feed->items.count;
        while (count > 1 && items[count - 1].value.i == items[count - 2].value.i) {
            count--;
        }
        if (count > 1 || (count == 1 && items[0].value.i != feed->standing.i)) {
            write_list(pilot, "answer", (*query)->name.text, (*query)->result, items, count);
            feed->standing = items[count - 1].value;
        }
        feed->items.count = 0;
    }
}

/* A tick's text is what follows its count. */
static void write_call(Pilot *pilot) {
    const IrMachine *machine = pilot->question.slice->real;
    const IrEvent *event = pilot->call.event;
    Text *line = &pilot->line;
    if (pilot->call.kind == SIM_INIT) {
        text_add(line, "init");
    } else if (event) {
        text_printf(line, "send %s", event->name.text);
        for (uint32_t i = 0; i < event->params.count; i++) {
            text_add(line, i == 0 ? "(" : ", ");
            value_write_exact(line, machine, event->params.items[i].type,
                              pilot->arguments.items[i]);
        }
        text_add(line, event->params.count > 0 ? ")" : "");
    } else if (pilot->call.dt != USUAL_DT) {
        text_add(line, " dt ");
        value_write_exact(line, machine, &ir_float, (IrValue){.f = pilot->call.dt});
    }
    end_line(pilot, true);
}

static const SimState *state_if_fit(const Pilot *pilot) {
    const Sim *sim = pilot->sim;
    return sim->halt || pilot->has_met_goal || sim->state.fault != T2_OK ? NULL : &sim->state;
}

const SimState *pilot_call(Pilot *pilot) {
    const IrMachine *machine = pilot->question.slice->real;
    VEC_EACH (PlannedInput, planned, pilot->inputs) {
        planned->is_used = false;
    }
    pilot->game_calls = 0;
    pilot->last_transfer = (Span){0};
    pilot->sim->work = 0;
    sim_call(pilot->sim, &pilot->call);
    *pilot->question.work -=
        (int64_t)(2 + pilot->sim->work / 2 + machine->game_functions.count / 8);
    write_feeds(pilot);
    write_call(pilot);
    return state_if_fit(pilot);
}

ScriptLines pilot_script(Pilot *pilot) {
    ScriptLines lines = {0};
    VEC_EACH (const Command, command, pilot->commands) {
        const char *text = command->text;
        unsigned count = command->count;
        if (command->is_call && command->kind == SIM_TICK) {
            text = count > 1 ? arena_printf(pilot->arena, "tick %u%s", count, text)
                             : arena_printf(pilot->arena, "tick%s", text);
        } else if (count > 1) {
            text = arena_printf(pilot->arena, "repeat %u { %s }", count, text);
        }
        VEC_PUSH(pilot->arena, lines, text);
    }
    return lines;
}

static t2_status call_from_script(void *self, const SimGame *game, const SimCall *call) {
    Sim *sim = ((Pilot *)self)->sim;
    if (sim->halt) {
        return T2_DONE;
    }
    sim->game = *game;
    sim->game.write_key = NULL;
    return sim_call(sim, call);
}

static const char *no_stack(void *self) {
    (void)self;
    return "";
}

const SimState *pilot_replay(Pilot *pilot, ScriptLines lines) {
    Text script = {.arena = pilot->arena};
    VEC_EACH (const char *const, line, lines) {
        text_printf(&script, "%s\n", *line);
    }
    PlayTarget target = {.self = pilot, .call = call_from_script, .stack = no_stack};
    PlayResult result = play_text(pilot->arena, pilot->question.slice->real, text_string(&script),
                                  (PlayOptions){.target = &target});
    return result.ending == PLAY_FINE ? state_if_fit(pilot) : NULL;
}
