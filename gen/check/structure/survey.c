#include "check/structure/survey.h"

#include "parts/seconds.h"

#include <string.h>

typedef struct SurveyTotals {
    uint32_t size;
    bool shortest_wait, when, after, interrupt;
    VEC(const IrEvent *) awaited;
} SurveyTotals;

bool wait_is_shortest(const IrInstr *instr) {
    if (instr->op == IR_WAIT_TICKS && instr->value->op == IR_CONSTANT) {
        return instr->value->value.i <= 1;
    }
    return instr->op == IR_WAIT_SECONDS && instr->value->op == IR_CONSTANT &&
           !t2_time_is_left((double)instr->value->value.f);
}

/* Returns whether the code pushes. */
static bool survey_code(Arena *arena, SurveyTotals *seen, const IrCode *code) {
    bool pushes = false;
    seen->size += code->instrs.count;
    VEC_EACH (const IrInstr, instr, code->instrs) {
        if (ir_has_sequence(instr->op)) {
            seen->size += instr->sequence.count;
            pushes |= instr->op == IR_PUSH;
        } else if (instr->op == IR_AWAIT) {
            VEC_PUSH(arena, seen->awaited, instr->handler->event);
        }
        seen->shortest_wait |= wait_is_shortest(instr);
    }
    return pushes;
}

static void number_event(Survey *survey, const IrEvent *event) {
    if (survey->input_of_event[event->index] == UINT32_MAX) {
        survey->input_of_event[event->index] = survey->input_count++;
    }
}

static void survey_state(Arena *arena, Survey *survey, SurveyTotals *seen, const IrState *state) {
    bool pushes = survey_code(arena, seen, &state->body) || state->forks.count > 0;
    seen->after |= state->timers.count > 0;
    VEC_EACH (const IrHandler *const, handler, state->handlers) {
        seen->when |= (*handler)->trigger == IR_WHEN;
        if (survey_code(arena, seen, &(*handler)->code)) {
            pushes = true;
            seen->interrupt |= ir_trigger_has((*handler)->trigger, IR_INTERRUPTS);
        }
    }
    VEC_EACH (const IrHandler *const, handler, state->handlers) {
        if (pushes && (*handler)->trigger == IR_ON_EVENT) {
            number_event(survey, (*handler)->event);
        }
    }
}

Survey survey_machine(Arena *arena, const IrMachine *machine) {
    Survey survey = {.input_of_event = ARENA_ARRAY(arena, uint32_t, machine->events.count),
                     .input_count = 1};
    memset(survey.input_of_event, 0xFF, machine->events.count * sizeof(uint32_t));
    SurveyTotals seen = {0};
    VEC_EACH (const IrState *const, state, machine->states) {
        survey_state(arena, &survey, &seen, *state);
    }
    for (uint32_t i = 0; seen.interrupt && i < seen.awaited.count; i++) {
        number_event(&survey, seen.awaited.items[i]);
    }
    survey.size = seen.size;
    survey.has_unseen_waits = seen.shortest_wait && seen.when && !seen.after;
    return survey;
}
