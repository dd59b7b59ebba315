/* Translates the intermediate form into a program, state by state. */
#include "check/values/program/code.h"

#include "base/unreachable.h"
#include "check/values/program/footprint.h"
#include "check/values/program/forks.h"

/* ---- Handlers ---- */

static void begin_handler(FlatBuilder *builder, HandlerCause cause) {
    const IrHandler *handler = builder->handler;
    FlatState *state = &builder->program->states.items[builder->state];
    VEC_PUSH(builder->arena, state->handlers,
             (FlatHandler){cause, handler->event ? handler->event->index : 0, handler->group,
                           build_position(builder)});
    builder->program->has_interrupt_hooks |= cause == CAUSE_INTERRUPTED || cause == CAUSE_RESUMED;
    state->listens = state->listens || (cause != CAUSE_SIGNAL && cause != CAUSE_EXIT);
}

/* Whether such a handler applies decides where its event or signal goes, so it is no region. */
static void add_offered_handler(Translator *translator, HandlerCause cause) {
    FlatBuilder *builder = &translator->builder;
    FlatLabel declined = NEW_LABEL;
    begin_handler(builder, cause);
    build_op(builder, OP_NOTE, NULL);
    translate_code(translator, &builder->handler->code, builder->handler, &declined);
    build_op(builder, OP_END, NULL);
    build_label(builder, declined);
    build_op(builder, OP_DECLINE, NULL);
}

static void add_plain_handler(Translator *translator, HandlerCause cause) {
    FlatBuilder *builder = &translator->builder;
    FlatLabel end = NEW_LABEL;
    begin_handler(builder, cause);
    build_jump(builder, OP_REGION, &end);
    if (cause == CAUSE_DUE) {
        FlatTimer timer = translator->timers[builder->handler->timer];
        build_test(builder, build_read(builder, timer.armed), true, &end);
        build_test(builder, countdown_is_running(builder, timer.left), false, &end);
        build_assign(builder, timer.armed, build_constant(builder, &ir_bool, false));
    }
    build_op(builder, OP_NOTE, NULL);
    translate_code(translator, &builder->handler->code, builder->handler, &end);
    build_label(builder, end);
    build_op(builder, OP_END, NULL);
}

/* It changes nothing that outlives it, so only its assertions matter. */
static void add_looking_hook(Translator *translator) {
    FlatBuilder *builder = &translator->builder;
    if (!ir_code_has(&builder->handler->code, IR_ASSERT)) {
        return;
    }
    FlatLabel end = NEW_LABEL;
    translator->abandoned = &end;
    begin_handler(builder, CAUSE_EXIT);
    VEC_LAST(builder->program->states.items[builder->state].handlers).event =
        sweep_of_handler(builder->handler);
    build_op(builder, OP_NOTE, NULL);
    translate_code(translator, &builder->handler->code, builder->handler, &end);
    build_label(builder, end);
    build_op(builder, OP_END, NULL);
    translator->abandoned = NULL;
}

static void add_handler(Translator *translator, const IrHandler *handler) {
    FlatBuilder *builder = &translator->builder;
    builder->handler = handler;
    switch (handler->trigger) {
    case IR_ON_EVENT: add_offered_handler(translator, CAUSE_EVENT); break;
    case IR_ON_SIGNAL: add_offered_handler(translator, CAUSE_SIGNAL); break;
    case IR_WHEN: add_plain_handler(translator, CAUSE_WHEN); break;
    case IR_AFTER_TICKS:
    case IR_AFTER_SECONDS:
        begin_handler(builder, CAUSE_COUNT);
        countdown_count(builder, translator->timers[handler->timer].left);
        build_op(builder, OP_END, NULL);
        add_plain_handler(translator, CAUSE_DUE);
        break;
    case IR_ON_EXIT: add_plain_handler(translator, CAUSE_EXIT); break;
    case IR_ON_TICK: add_plain_handler(translator, CAUSE_TICK); break;
    case IR_ON_INTERRUPTED: add_plain_handler(translator, CAUSE_INTERRUPTED); break;
    case IR_ON_RESUMED: add_plain_handler(translator, CAUSE_RESUMED); break;
    case IR_ON_DRAW:
    case IR_ON_LOADED: add_looking_hook(translator); break;
    case IR_ON_AWAITED: break; /* it is translated with its `await` */
    }
    builder->handler = NULL;
}

/* ---- States ---- */

typedef struct Mentions {
    Arena *arena;
    FlatProgram *program;
    Indices vars;
} Mentions;

/* For find_live_ranges. On the way it notes which locals the handlers share with the body. */
static uint32_t describe_op(void *self, uint32_t at, LiveMentions *ranges) {
    Mentions *mentions = self;
    const FlatOp *op = &mentions->program->ops.items[at];
    mentions->vars.count = 0;
    op_add_reads(mentions->arena, mentions->program, op, &mentions->vars);
    if (op->var != NONE) {
        VEC_PUSH(mentions->arena, mentions->vars, op->var);
    }
    VEC_EACH (uint32_t, index, mentions->vars) {
        FlatVar *var = &mentions->program->vars.items[*index];
        var->is_shared = var->is_shared || (op->handler && !var->is_in_handler);
        VEC_PUSH(mentions->arena, *ranges, &var->live);
    }
    bool goes_back = (op->kind == OP_JUMP || op->kind == OP_KEEP_WAITING || op->kind == OP_JOIN) &&
                     op->jump < at;
    return goes_back ? op->jump : LIVE_NOWHERE;
}

static bool passes_events(const FlatProgram *program, const FlatState *state) {
    for (uint32_t at = state->entry; at < program->ops.count; at++) {
        const FlatOp *op = &program->ops.items[at];
        if (op->kind == OP_PASS && op->handler->trigger == IR_ON_EVENT) {
            return true;
        }
    }
    return false;
}

static void add_state(Translator *translator, const IrState *declared) {
    FlatBuilder *builder = &translator->builder;
    FlatProgram *program = builder->program;
    builder->state = declared->index;
    VEC_PUSH(builder->arena, program->states,
             (FlatState){.declared = declared,
                         .entry = build_position(builder),
                         .first_var = program->vars.count,
                         .listens = declared->is_modal});
    for (uint32_t i = 0; i < declared->variables.count; i++) {
        const IrVar *own = declared->variables.items[i];
        uint32_t var = build_declared(builder, own);
        bool is_set = i < declared->param_count || var_starts_at_zero(own);
        program->vars.items[var].live.from = is_set ? build_position(builder) : LIVE_NOWHERE;
    }
    translator->timers = ARENA_ARRAY(builder->arena, FlatTimer, declared->timers.count);
    for (uint32_t i = 0; i < declared->timers.count; i++) {
        const IrHandler *timer = declared->timers.items[i];
        translator->timers[i].armed =
            build_var(builder, (FlatVar){.kind = VAR_LOCAL,
                                         .type = &ir_bool,
                                         .guards_push = ir_code_has(&timer->code, IR_PUSH)});
        translator->timers[i].left =
            countdown_new(builder, timer->trigger == IR_AFTER_SECONDS, true);
    }

    build_op(builder, OP_CUTPOINT, NULL);
    translate_code(translator, &declared->body, NULL, NULL);
    VEC_EACH (const IrHandler *, handler, declared->handlers) {
        add_handler(translator, *handler);
    }

    FlatState *state = &VEC_LAST(program->states);
    state->var_count = program->vars.count - state->first_var;
    state->is_sealed = declared->is_modal && !passes_events(program, state);
    Mentions mentions = {.arena = builder->arena, .program = program};
    find_live_ranges((LiveCode){&mentions, describe_op, state->entry, program->ops.count});
}

static FlatVarKind kind_of(IrStorage storage) {
    switch (storage) {
    case IR_IN_MACHINE: return VAR_MACHINE;
    case IR_IN_CALL: return VAR_RESULT;
    case IR_IN_FIELD: return VAR_FIELD;
    case IR_IN_CONST_FIELD:
    case IR_IN_C_CONSTANT: return VAR_CONST_FIELD;
    case IR_IN_FRAME:
    case IR_IN_TEMPORARY: return VAR_LOCAL;
    }
    UNREACHABLE();
}

static void add_declared_globals(FlatBuilder *builder, IrVars vars) {
    VEC_EACH (const IrVar *, var, vars) {
        builder->var_of[(*var)->id] = build_var(
            builder,
            (FlatVar){.kind = kind_of((*var)->storage), .type = (*var)->type, .declared = *var});
    }
}

static void add_globals(FlatBuilder *builder, const IrMachine *machine) {
    build_var(builder, (FlatVar){.kind = VAR_DT, .type = &ir_float});
    build_var(builder, (FlatVar){.kind = VAR_OVERSHOOT, .type = &ir_float, .is_seconds = true});
    add_declared_globals(builder, machine->variables);
    add_declared_globals(builder, machine->externals);
    add_declared_globals(builder, machine->results);
    FlatProgram *program = builder->program;
    program->first_value_of_event = ARENA_ARRAY(builder->arena, uint32_t, machine->events.count);
    VEC_EACH (const IrEvent *, event, machine->events) {
        program->first_value_of_event[(*event)->index] = program->vars.count;
        VEC_EACH (const IrParam, param, (*event)->params) {
            build_var(builder, (FlatVar){.kind = VAR_EVENT_VALUE, .type = param->type});
        }
    }
}

static void link_params(Arena *arena, FlatProgram *program) {
    VEC_EACH (FlatSequence, sequence, program->sequences) {
        VEC_EACH (const FlatEntry, entry, sequence->entries) {
            const FlatState *state = &program->states.items[entry->state];
            for (uint32_t i = 0; i < state->declared->param_count; i++) {
                VEC_PUSH(arena, sequence->params, state->first_var + i);
            }
        }
    }
}

static void weigh_ops(FlatProgram *program) {
    const FlatExpr *exprs = program->exprs.items;
    VEC_EACH (FlatOp, op, program->ops) {
        uint32_t size = op->left == NONE ? 0 : exprs[op->left].size;
        size += op->kind == OP_TEST ? exprs[op->right].size : 0;
        if (op->kind == OP_PUSH || op->kind == OP_GOTO) {
            VEC_EACH (uint32_t, argument, program->sequences.items[op->sequence].arguments) {
                size += exprs[*argument].size;
            }
        }
        op->weight = 1 + size / 2;
    }
}

static void add_definition(Arena *arena, FlatProgram *program, uint32_t var, uint32_t expr) {
    VEC_PUSH(arena, program->definitions,
             (Definition){var, expr, program->vars.items[var].first_definition});
    program->vars.items[var].first_definition = program->definitions.count - 1;
}

static void find_definitions(Arena *arena, FlatProgram *program) {
    VEC_EACH (const FlatOp, op, program->ops) {
        if (op->kind != OP_TEST && op->left != NONE) {
            add_definition(arena, program, op->var, op->left);
        }
    }
    VEC_EACH (const FlatSequence, sequence, program->sequences) {
        for (uint32_t i = 0; i < sequence->params.count; i++) {
            add_definition(arena, program, sequence->params.items[i], sequence->arguments.items[i]);
        }
    }
    for (uint32_t var = 0; var < program->vars.count; var++) {
        for (uint32_t i = 0; i < 2 && program->vars.items[var].kind == VAR_FACT; i++) {
            add_definition(arena, program, var, program->vars.items[var].compared[i]);
        }
    }
}

FlatProgram *program_in_form(Arena *arena, const IrMachine *machine, ProgramForm form) {
    FlatProgram *program = ARENA_NEW(arena, FlatProgram);
    program->machine = machine;
    Translator translator = {.builder = {.arena = arena, .program = program, .form = form}};
    FlatBuilder *builder = &translator.builder;
    builder->var_of = indices_of_none(arena, machine->variable_id_count);

    add_globals(builder, machine);
    forks_prepare(builder);
    translate_sequence(builder, &machine->start);
    VEC_EACH (const IrState *, state, machine->states) {
        add_state(&translator, *state);
    }
    footprints_find(builder);
    link_params(arena, program);
    weigh_ops(program);
    build_facts(builder);
    find_definitions(arena, program);
    return program;
}

FlatProgram *program_from_machine(Arena *arena, const IrMachine *machine) {
    return program_in_form(arena, machine, FORM_PLAIN);
}
