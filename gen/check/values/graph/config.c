#include "check/values/graph/config.h"

#include "base/unreachable.h"
#include "check/values/program/footprint.h"

#include <string.h>

/* ---- Keys ---- */

void config_write_key(Text *key, const Config *config) {
    ConfigControl control = config->control;
    control.frame_count = config->frames.count;
    control.value_count = config->values.count;
    control.argument_count = config->arguments.count;
    control.has_branching =
        config->round.order != ORDER_NONE || config->place.mode != MODE_OUTERMOST;
    text_add_bytes(key, &control, sizeof control);
    if (control.has_branching) {
        text_add_bytes(key, &config->round, sizeof config->round);
        text_add_bytes(key, &config->place, sizeof config->place);
    }
    text_add_bytes(key, config->frames.items, config->frames.count * sizeof(ConfigFrame));
    text_add_bytes(key, config->values.items, config->values.count * sizeof(ValueRange));
    text_add_bytes(key, config->arguments.items, config->arguments.count * sizeof(ValueRange));
}

Config config_view(const void *key) {
    ConfigControl *control = (ConfigControl *)key;
    ForkRound *round = (ForkRound *)(control + 1);
    BranchPlace *place = control->has_branching ? (BranchPlace *)(round + 1) : NULL;
    ConfigFrame *frames = place ? (ConfigFrame *)(place + 1) : (ConfigFrame *)(control + 1);
    ValueRange *values = (ValueRange *)(frames + control->frame_count);
    return (Config){*control,
                    place ? *round : (ForkRound){0},
                    place ? *place : (BranchPlace){0},
                    {frames, control->frame_count, 0},
                    {values, control->value_count, 0},
                    {values + control->value_count, control->argument_count, 0}};
}

static void copy_ranges(Arena *arena, ValueRanges *to, ValueRanges from) {
    VEC_RESERVE(arena, *to, from.count + 1);
    if (from.count > 0) {
        memcpy(to->items, from.items, from.count * sizeof(ValueRange));
    }
    to->count = from.count;
}

void config_copy(Arena *arena, Config *to, const Config *from) {
    to->control = from->control;
    to->round = from->round;
    to->place = from->place;
    VEC_RESERVE(arena, to->frames, from->frames.count + 1);
    memcpy(to->frames.items, from->frames.items, from->frames.count * sizeof(ConfigFrame));
    to->frames.count = from->frames.count;
    copy_ranges(arena, &to->values, from->values);
    copy_ranges(arena, &to->arguments, from->arguments);
}

/* ---- Frames ---- */

uint32_t config_top(const Config *config) {
    return config->frames.count - 1;
}

const FlatState *config_state(const Config *config, const FlatProgram *program, uint32_t frame) {
    return &program->states.items[config->frames.items[frame].state];
}

uint32_t config_running_frame(const Config *config) {
    return config->control.scan.cause == NONE ? config_top(config) : config->control.scan.frame;
}

static Indices locals_of(const Precision *precision, const ConfigFrame *frame) {
    return frame->state == NONE ? (Indices){0} : precision->locals[frame->state];
}

void config_push_frame(Config *config, const Precision *precision, ConfigFrame frame) {
    frame.first_value = config->values.count;
    VEC_PUSH(precision->arena, config->frames, frame);
    Indices locals = locals_of(precision, &frame);
    VEC_EACH (uint32_t, var, locals) {
        VEC_PUSH(precision->arena, config->values,
                 range_of_type(precision->program->vars.items[*var].type));
    }
}

void config_drop_frame(Config *config) {
    config->values.count = config->frames.items[--config->frames.count].first_value;
}

void config_keep_frames(Config *config, const Precision *precision, Indices kept) {
    config->values.count = precision->globals.count;
    for (uint32_t i = 0; i < kept.count; i++) {
        ConfigFrame *frame = &config->frames.items[i];
        *frame = config->frames.items[kept.items[i]];
        uint32_t count = locals_of(precision, frame).count;
        memmove(config->values.items + config->values.count,
                config->values.items + frame->first_value, count * sizeof(ValueRange));
        frame->first_value = config->values.count;
        config->values.count += count;
    }
    config->frames.count = kept.count;
}

uint32_t frame_frozen_for(const ConfigFrame *frame, const FlatProgram *program) {
    if (!frame->frozen_by || frame->point == NONE) {
        return NONE;
    }
    const FlatOp *point = &program->ops.items[frame->point];
    bool awaits = point->kind == OP_WAIT && point->instr->op == IR_AWAIT;
    return awaits && point->instr->handler->event->is_kept ? point->instr->handler->event->index
                                                           : NONE;
}

const FlatFork *frame_fork(const ConfigFrame *frame, const FlatProgram *program) {
    bool has_point = frame->state != NONE && frame->point != NONE;
    const FlatOp *point = has_point ? &program->ops.items[frame->point] : NULL;
    return point && point->kind == OP_FORK ? &program->forks.items[point->fork] : NULL;
}

const FlatFork *frame_frozen_fork(const ConfigFrame *frame, const FlatProgram *program) {
    const FlatFork *fork = frame->frozen_by ? frame_fork(frame, program) : NULL;
    return fork && footprint_is(fork->footprint, KEEPS_EVENTS) ? fork : NULL;
}

/* ---- Branches and calls ---- */

bool order_runs_bodies(BranchOrder order) {
    switch (order) {
    case ORDER_START:
    case ORDER_TICK:
    case ORDER_SEND:
    case ORDER_GO_ON: return true;
    case ORDER_NONE:
    case ORDER_FREEZE:
    case ORDER_KEEP:
    case ORDER_THAW:
    case ORDER_STOP: return false;
    }
    UNREACHABLE();
}

bool config_ends_at_wait(const Config *config, bool ends_at_waits) {
    return ends_at_waits || config->place.mode == MODE_STARTING;
}

bool config_rests_at_wait(const Config *config) {
    return config->place.mode == MODE_OUTERMOST || config->place.mode == MODE_ALONE;
}

uint32_t config_call_height(const Config *call, const FlatProgram *program) {
    const ConfigFrame *top = &VEC_LAST(call->frames);
    if (call->round.order != ORDER_NONE) {
        return order_runs_bodies((BranchOrder)call->round.order) ? call->place.height : 0;
    }
    return call->place.height +
           (top->state == NONE ? program->sequences.items[top->point].entries.count - 1 - top->entry
                               : 1);
}

/* ---- Values ---- */

ValueRange *config_value(const Config *config, const Precision *precision, uint32_t frame,
                         uint32_t var) {
    bool is_local = precision->program->vars.items[var].kind == VAR_LOCAL;
    uint32_t first = is_local ? config->frames.items[frame].first_value : 0;
    return &config->values.items[first + precision->slot_of[var]];
}

/* Recurses as deep as the expression, which the front end caps. */
ValueRange config_evaluate(const Config *config, const Precision *precision, uint32_t frame,
                           uint32_t expr) {
    const FlatExpr *exprs = precision->program->exprs.items;
    const FlatExpr *root = &exprs[expr];
    if (root->op == FLAT_CONSTANT) {
        return range_of_value(root->type, root->value);
    }
    if (root->op == FLAT_READ && precision_follows(precision, root->var)) {
        return *config_value(config, precision, frame, root->var);
    }
    if (root->op == FLAT_READ || flat_is_on_seconds(root->op)) {
        return root->op == FLAT_READ ? var_range(&precision->program->vars.items[root->var])
                                     : range_of_type(root->type);
    }
    ValueRange operands[3] = {{0}};
    for (uint32_t i = 0; i < expr_operand_count(root); i++) {
        operands[i] = config_evaluate(config, precision, frame, root->operands[i]);
    }
    if (root->op == FLAT_SELECT) {
        return range_join(operands[operands[0].high ? 1 : 2], operands[operands[0].low ? 1 : 2]);
    }
    if (root->op == FLAT_WRAP) {
        return range_wrap(operands[0], range_join(operands[1], operands[2]));
    }
    if (root->op == FLAT_LOOKUP) {
        return range_look_up(expr_table(precision->program, root), operands[0]);
    }
    if (root->op == FLAT_TO_MEMBER) {
        return range_to_member(root->type, operands[0]);
    }
    return range_operate((IrExprOp)root->op, exprs[root->operands[0]].type, operands[0],
                         operands[1]);
}

void config_forget(Config *config, const Precision *precision, uint32_t kinds) {
    for (uint32_t slot = 0; slot < precision->globals.count; slot++) {
        if (precision->globals.items[slot].kinds & kinds) {
            config->values.items[slot] = precision->globals.items[slot].unknown;
        }
    }
}

void config_forget_var(Config *config, const Precision *precision, uint32_t var) {
    if (precision_follows(precision, var)) {
        const FollowedGlobal *global = &precision->globals.items[precision->slot_of[var]];
        config->values.items[precision->slot_of[var]] = global->unknown;
        VEC_EACH (uint32_t, fact, global->facts) {
            config->values.items[*fact] = precision->globals.items[*fact].unknown;
        }
    }
}

void config_take_globals(Config *config, const Precision *precision, const Config *from) {
    for (uint32_t slot = 0; slot < precision->globals.count; slot++) {
        config->values.items[slot] = from->values.items[slot];
    }
}

static bool lives_at(const FlatVar *var, uint32_t at) {
    return at != NONE && at >= var->live.from && at <= var->live.to;
}

void config_forget_dead(Config *config, const Precision *precision) {
    const ConfigControl *control = &config->control;
    uint32_t running = config_running_frame(config);
    bool forgets_all = precision->grain == GRAIN_FORGETFUL && control->stage == STAGE_RUN &&
                       precision->program->ops.items[control->at].kind == OP_CUTPOINT;
    if (forgets_all) {
        config_forget(config, precision, UINT32_MAX);
    }
    for (uint32_t i = 0; i < config->frames.count; i++) {
        const ConfigFrame *frame = &config->frames.items[i];
        uint32_t at = control->stage == STAGE_RUN && i == running ? control->at : NONE;
        Indices locals = locals_of(precision, frame);
        for (uint32_t slot = 0; slot < locals.count; slot++) {
            const FlatVar *var = &precision->program->vars.items[locals.items[slot]];
            if (forgets_all ||
                (!var->is_shared && !lives_at(var, at) && !lives_at(var, frame->point))) {
                config->values.items[frame->first_value + slot] = range_of_type(var->type);
            }
        }
    }
}
