#include "script/ending.h"

#include "base/unreachable.h"

#include <inttypes.h>
#include <string.h>

enum { SHOWN_JUMPS = 8, SHOWN_FRAMES = 12 };

static const char *jump_text(Arena *arena, SimJump jump) {
    const IrInstr *instr = jump.instr;
    const char *state = jump.state->name.text;
    if (instr->op == IR_THROW) {
        return arena_printf(arena, "%s throws '%s'", state, instr->signal->name.text);
    }
    if (!ir_has_sequence(instr->op)) {
        return arena_printf(arena, instr->op == IR_END_LOOP ? "%s loops" : "%s is still running",
                            state);
    }
    return arena_printf(arena, "%s %s %s%s", state, ir_leaves(instr->op) ? "goes to" : "pushes",
                        instr->sequence.items[0].state->name.text,
                        instr->sequence.count > 1 ? " and more" : "");
}

/* A loop is shown by its head. */
static Span jump_span(SimJump jump) {
    return jump.instr->op == IR_END_LOOP
               ? (jump.instr - (jump.instr->loop->end_at - jump.instr->loop->begin_at))->span
               : jump.instr->span;
}

static Diagnostic *report_cycle(const Player *player, const char *name, const char *what) {
    Arena *arena = player->arena;
    SimJumps cycle = sim_cycle(arena, player->sim);
    uint32_t shown = cycle.count < SHOWN_JUMPS ? cycle.count : SHOWN_JUMPS;
    Text jumps = {.arena = arena};
    for (uint32_t i = 0; i < shown; i++) {
        text_printf(&jumps, i == 0 ? ": %s" : ", %s", jump_text(arena, cycle.items[i]));
    }
    text_add(&jumps, shown < cycle.count ? ", and so on" : "");
    Span span = shown > 0 ? jump_span(cycle.items[0]) : player->sim->machine->start_span;
    Diagnostic *error =
        diag_error(player->diagnostics, span, name, "%s%s", what, text_string(&jumps));
    for (uint32_t i = 1; i < shown; i++) {
        diag_note(error, jump_span(cycle.items[i]), "then %s", jump_text(arena, cycle.items[i]));
    }
    return error;
}

static void note_call(const Player *player, Diagnostic *error) {
    const ScriptCommand *command = player->command;
    Text text = {.arena = player->arena};
    if (!command) {
        text_add(&text, "in the call to init");
    } else if (command->count > 1) {
        text_printf(&text, "in tick %" PRIu32 " of these", player->repetition);
    } else {
        text_add(&text, "in this call");
    }
    if (command && player->forever) {
        text_printf(&text, ", in round %" PRIu64 " of 'forever'", player->round);
    }
    diag_note(error, command ? command->span : (Span){0}, "%s", text_string(&text));
}

static void note_stack(const Player *player, Diagnostic *error) {
    const SimState *state = &player->sim->state;
    Text text = {.arena = player->arena};
    uint32_t depth = sim_stack_depth(&state->stack);
    trace_write_stack(&text, state, depth > SHOWN_FRAMES ? SHOWN_FRAMES : UINT32_MAX);
    if (depth > SHOWN_FRAMES) {
        text_printf(&text, " ... (%" PRIu32 " states)", depth);
    }
    if (text.length > 0) {
        diag_note(error, (Span){0}, "the stack is %s", text_string(&text));
    }
}

static const char *halt_text(const Player *player) {
    switch (player->sim->halt) {
    case SIM_HALT_REPEAT: return "a call never returns";
    case SIM_HALT_ENDLESS_PUSH: return "a call pushes without end";
    case SIM_HALT_BUDGET:
        return arena_printf(player->arena, "a call has not returned within the budget of %d steps",
                            SIM_STEP_BUDGET);
    case SIM_HALT_CAPACITY:
        return arena_printf(player->arena, "the stack would pass %d states", IR_MAX_DEPTH);
    case SIM_HALT_MEMORY:
        return arena_printf(player->arena, "the stack would hold more than %d values",
                            SIM_MAX_VALUES);
    case SIM_NOT_HALTED:
    case SIM_HALT_ABANDONED: break;
    }
    UNREACHABLE();
}

static void report_halt(const Player *player) {
    bool is_growth = player->sim->halt == SIM_HALT_CAPACITY || player->sim->halt == SIM_HALT_MEMORY;
    Diagnostic *error = report_cycle(player, is_growth ? "growth" : "hang", halt_text(player));
    note_call(player, error);
    note_stack(player, error);
}

static void report_growing_rounds(const Player *player) {
    Diagnostic *error = report_cycle(player, "growth", "the stack grows without end");
    diag_note(error, player->forever->span, "after %" PRIu64 " rounds of this", player->round);
    note_stack(player, error);
}

void player_report_ending(const Player *player) {
    if (player->sim->halt && player->ending != PLAY_FINE && player->ending != PLAY_SCRIPT_ERROR) {
        report_halt(player);
        return;
    }
    switch (player->ending) {
    case PLAY_FINE:
    case PLAY_SCRIPT_ERROR: break;
    case PLAY_OUTGROWN: report_growing_rounds(player); break;
    case PLAY_FOREVER_SPENT:
        diag_remark(player->diagnostics, player->forever->span, "gave-up",
                    "stopped after %" PRIu64 " rounds, which showed no hang and no growth",
                    player->round);
        break;
    case PLAY_TOO_LONG:
        diag_error(player->diagnostics, player->running, "too-long",
                   "the script has spent the simulator's budget of %" PRIu64 " units of work",
                   player->options.work_budget);
        break;
    case PLAY_HANG_REPEAT:
    case PLAY_HANG_BUDGET:
    case PLAY_OUTGROWN_IN_CALL: UNREACHABLE(); /* each is a halt */
    }
}
