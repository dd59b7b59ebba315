#include "script/judge.h"

#include "base/unreachable.h"
#include "ir/value_text.h"

#include <inttypes.h>
#include <string.h>

enum { SHOWN_CALLS = 8, SHOWN_FRAMES = 24, WORK_OF_SPELLING = 16 };

/* ---- What the last call did ---- */

void judge_forget_calls(Player *player) {
    player->made.functions.count = player->made.arguments.count = 0;
    player->made.is_cut = false;
}

void judge_note_call(Player *player, const IrGameFunction *function, const IrValue *arguments) {
    MadeCalls *made = &player->made;
    if (!player->names.has_expected_calls) {
        return;
    }
    made->is_cut |= made->functions.count + made->arguments.count + function->params.count >=
                    PLAY_MAX_REMEMBERED;
    if (!made->is_cut) {
        VEC_PUSH(player->arena, made->functions, function);
        for (uint32_t i = 0; i < function->params.count; i++) {
            VEC_PUSH(player->arena, made->arguments, arguments[i]);
        }
    }
}

/* ---- Whether an expectation holds ---- */

/* Floats match if a trace shows them alike, so that a line of one can be copied. */
static bool floats_match(Player *player, IrValue a, IrValue b) {
    Text *spelt = &player->stack_text;
    player->sim->work += WORK_OF_SPELLING;
    text_truncate(spelt, 0);
    value_write_short(spelt, player->names.machine, &ir_float, a);
    size_t length = spelt->length;
    value_write_short(spelt, player->names.machine, &ir_float, b);
    return a.f == b.f || (spelt->length == 2 * length &&
                          memcmp(spelt->bytes, spelt->bytes + length, length) == 0);
}

static bool matches(Player *player, const IrType *type, ExpectedValue expected, IrValue value) {
    if (expected.is_any) {
        return true;
    }
    if (type == &ir_string) {
        return strcmp(expected.text, player->names.machine->strings.items[value.i]) == 0;
    }
    return type == &ir_float ? floats_match(player, expected.value, value)
                             : expected.value.i == value.i;
}

static bool is_expected_call(Player *player, const Expectation *expectation,
                             const IrGameFunction *function, uint32_t arguments_at) {
    bool is_match = function == expectation->function;
    for (uint32_t i = 0; is_match && expectation->arguments && i < function->params.count; i++) {
        is_match = matches(player, function->params.items[i].type, expectation->arguments[i],
                           player->made.arguments.items[arguments_at + i]);
    }
    return is_match;
}

static bool was_called(Player *player, const Expectation *expectation) {
    uint32_t arguments_at = 0;
    for (uint32_t i = 0; i < player->made.functions.count; i++) {
        const IrGameFunction *function = player->made.functions.items[i];
        player->sim->work++;
        if (is_expected_call(player, expectation, function, arguments_at)) {
            return true;
        }
        arguments_at += function->params.count;
    }
    return false;
}

static IrValue value_of(const Player *player, const IrVar *variable) {
    return variable->storage == IR_IN_MACHINE ? player->sim->state.variables.items[variable->slot]
                                              : player->game.externals[variable->slot].value;
}

static bool is_so(Player *player, const Expectation *expectation) {
    const SimStack *stack = &player->sim->state.stack;
    switch (expectation->kind) {
    case EXPECT_TOP:
        return stack->frames.count > 0 && VEC_LAST(stack->frames).state == expectation->state;
    case EXPECT_IN: return sim_has_begun(stack, 1, expectation->state, &player->sim->work);
    case EXPECT_STATUS: return player->status == expectation->status;
    case EXPECT_CALL: return was_called(player, expectation);
    case EXPECT_VALUE:
        return matches(player, expectation->variable->type, expectation->value,
                       value_of(player, expectation->variable));
    }
    UNREACHABLE();
}

/* ---- What was found ---- */

static void write_call(Text *text, const Player *player, const IrGameFunction *function,
                       uint32_t arguments_at) {
    text_printf(text, "%s(", function->name.text);
    for (uint32_t i = 0; i < function->params.count; i++) {
        text_add(text, i > 0 ? ", " : "");
        value_write_short(text, player->names.machine, function->params.items[i].type,
                          player->made.arguments.items[arguments_at + i]);
    }
    text_add_char(text, ')');
}

/* The calls that should not be there; or else those of that function; or else, for an action, all
 * actions. */
static void write_calls(Text *text, Player *player, const Expectation *expectation) {
    bool has_namesake = was_called(player, &(Expectation){.function = expectation->function});
    uint32_t count = 0;
    uint32_t arguments_at = 0;
    for (uint32_t i = 0; i < player->made.functions.count; i++) {
        const IrGameFunction *function = player->made.functions.items[i];
        bool is_shown = has_namesake || expectation->function->result
                            ? function == expectation->function
                            : !function->result;
        if (expectation->is_negated) {
            is_shown = is_expected_call(player, expectation, function, arguments_at);
        }
        if (is_shown && ++count <= SHOWN_CALLS) {
            text_add(text, count == 1 ? "the call ran " : ", ");
            write_call(text, player, function, arguments_at);
        }
        arguments_at += function->params.count;
    }
    if (count == 0) {
        text_add(text, expectation->function->result ? "the call did not ask that"
                                                     : "the call ran no action");
    } else if (count > SHOWN_CALLS) {
        text_printf(text, " and %" PRIu32 " more", count - SHOWN_CALLS);
    }
}

static void write_stack(Text *text, const Player *player) {
    const SimState *state = &player->sim->state;
    uint32_t depth = sim_stack_depth(&state->stack);
    if (depth == 0) {
        text_printf(text, "the stack is empty [%s]",
                    t2_status_name(state->fault == T2_OK ? T2_DONE : state->fault));
        return;
    }
    text_add(text, "the stack is");
    trace_write_stack(text, state, depth > SHOWN_FRAMES ? SHOWN_FRAMES : UINT32_MAX);
    if (depth > SHOWN_FRAMES) {
        text_printf(text, " ... (%" PRIu32 " states), with %s on top", depth,
                    VEC_LAST(state->stack.frames).state->name.text);
    }
}

static void write_found(Text *text, Player *player, const Expectation *expectation) {
    switch (expectation->kind) {
    case EXPECT_TOP:
    case EXPECT_IN: write_stack(text, player); break;
    case EXPECT_STATUS:
        text_printf(text, "the status is %s", t2_status_name(player->status));
        break;
    case EXPECT_CALL: write_calls(text, player, expectation); break;
    case EXPECT_VALUE:
        text_printf(text, "%s is ", expectation->variable->name.text);
        value_write_short(text, player->names.machine, expectation->variable->type,
                          value_of(player, expectation->variable));
        break;
    }
}

static void note_call(Diagnostic *error, const ScriptCommand *call, const char *relation) {
    diag_note(error, call ? call->span : (Span){0}, "%s %s", relation,
              call ? "this call" : "the call to init");
}

/* One in a block is reported only the first time that it fails. */
static void report(Player *player, const ScriptCommand *command) {
    if (map_find(&player->failed, &command, sizeof command) != MAP_ABSENT) {
        return;
    }
    map_add(player->arena, &player->failed, &command, sizeof command, NULL);
    player->failure_count++;
    Text found = {.arena = player->arena};
    if (!diag_is_full(player->diagnostics)) {
        write_found(&found, player, command->expectation);
    }
    const char *claim = span_text(player->arena, command->span) + strlen("expect");
    Diagnostic *error =
        diag_error(player->diagnostics, command->span, "expectation", "expected %s, but %s",
                   claim + strspn(claim, " \t"), text_string(&found));
    note_call(error, player->command, "after");
    if (player->forever) {
        diag_note(error, (Span){0}, "in round %" PRIu64 " of 'forever'", player->round);
    } else if (player->turns_left.count > 0) {
        diag_note(error, (Span){0}, "the innermost 'repeat' has %" PRIu32 " more turns to go",
                  VEC_LAST(player->turns_left) - 1);
    }
}

static bool needs_simulator(const Expectation *expectation) {
    return expectation->state ||
           (expectation->variable && expectation->variable->storage == IR_IN_MACHINE);
}

void judge_expectation(Player *player, const ScriptCommand *command) {
    const Expectation *expectation = command->expectation;
    if (player->options.target && needs_simulator(expectation)) {
        diag_error(player->diagnostics, command->span, "wrong-kind",
                   "only the simulator can look into the machine");
        player->ending = PLAY_SCRIPT_ERROR;
        return;
    }
    bool is_true = is_so(player, expectation);
    if (!is_true && expectation->kind == EXPECT_CALL && player->made.is_cut) {
        diag_help(diag_error(player->diagnostics, command->span, "too-many",
                             "the last call made more than the limit of %d actions, queries and "
                             "arguments that an 'expect' can search",
                             PLAY_MAX_REMEMBERED),
                  "split a long 'tick'");
        player->ending = PLAY_SCRIPT_ERROR;
        return;
    }
    if (is_true == expectation->is_negated) {
        report(player, command);
    } else if (is_true && expectation->kind == EXPECT_STATUS && player->status == T2_ASSERTION) {
        player->false_assertion = (Span){0};
    }
}

/* ---- False assertions ---- */

void judge_assertion(Player *player) {
    if (player->false_assertion.source) {
        Diagnostic *error = diag_error(player->diagnostics, player->false_assertion, "assertion",
                                       "this assertion is false");
        note_call(error, player->asserting_call, "in");
        diag_help(error, "if the script means that, add 'expect status assertion' after the call");
        player->failure_count++;
        player->false_assertion = (Span){0};
    }
}

void judge_note_assertion(Player *player, Span assertion) {
    if (player->options.fails_on_assertion) {
        judge_assertion(player);
        player->false_assertion = assertion;
        player->asserting_call = player->command;
    }
}
