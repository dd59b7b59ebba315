#include "check/goals/slice.h"

typedef struct Slicer {
    Arena *arena;
    Slice *slice;
    IrState *states;
    IrFunction *functions;
    IrEvent *events;
    IrHandler *handlers; /* by the number of their code */
    IrVar *nowhere;      /* a field for what a hook gives, if nobody wants that */
    const IrExpr *zero;
} Slicer;

#define COPY_OF(slicer, original) arena_copy((slicer)->arena, original, 1, sizeof *(original))
#define OWN_ITEMS(slicer, vec)                                                                     \
    ((vec).items = arena_copy((slicer)->arena, (vec).items, (vec).count, sizeof *(vec).items))

static const IrVar *copy_var(Slicer *slicer, const IrVar *var) {
    IrVar **copy = &slicer->slice->vars[var->id];
    if (!*copy) {
        *copy = COPY_OF(slicer, var);
        (*copy)->state = var->state ? &slicer->states[var->state->index] : NULL;
    }
    return *copy;
}

static bool var_matters(const Slicer *slicer, const IrVar *var) {
    return var && slicer->slice->relevance->vars[var->id];
}

static const IrExpr *add_hook(Slicer *slicer, Hook hook) {
    IrVar *field = COPY_OF(slicer, slicer->nowhere);
    field->slot = slicer->slice->hooks.count;
    VEC_PUSH(slicer->arena, slicer->slice->hooks, hook);
    IrExpr read = {.op = IR_READ, .type = &ir_int, .var = field};
    return COPY_OF(slicer, &read);
}

/* What gives 0 in place of the instructions from `from` up to `to`. */
static const IrExpr *in_place_of(Slicer *slicer, const IrCode *code, uint32_t from, uint32_t to) {
    return slicer->slice->relevance->has_fields && code_calls_game(code, from, to)
               ? add_hook(slicer, (Hook){.kind = HOOK_MAY_CALL, .instr = &code->instrs.items[from]})
               : slicer->zero;
}

static IrExprs copy_arguments(Slicer *slicer, const IrInstr *instr, IrExprs arguments,
                              IrVars parameters) {
    OWN_ITEMS(slicer, arguments);
    for (uint32_t i = 0; i < arguments.count; i++) {
        arguments.items[i] =
            var_matters(slicer, parameters.items[i])
                ? add_hook(slicer, (Hook){HOOK_VALUE, arguments.items[i], instr, 0})
                : slicer->zero;
    }
    return arguments;
}

static IrSequence copy_sequence(Slicer *slicer, const IrInstr *instr, IrSequence sequence) {
    OWN_ITEMS(slicer, sequence);
    VEC_EACH (IrEntry, entry, sequence) {
        entry->arguments = copy_arguments(slicer, instr, entry->arguments, entry->state->variables);
        entry->state = &slicer->states[entry->state->index];
    }
    return sequence;
}

static IrHandler *handler_copy(const Slicer *slicer, const IrHandler *handler) {
    const Relevance *relevance = slicer->slice->relevance;
    return &slicer->handlers[relevance_of(relevance, &handler->code) - relevance->codes.items];
}

static const IrFork *copy_fork(Slicer *slicer, const IrFork *fork) {
    IrFork *copy = COPY_OF(slicer, fork);
    OWN_ITEMS(slicer, copy->branches);
    VEC_EACH (const IrState *, branch, copy->branches) {
        *branch = &slicer->states[(*branch)->index];
    }
    return copy;
}

static IrInstr copy_call(Slicer *slicer, const IrInstr *instr) {
    return (IrInstr){.op = IR_ASSIGN,
                     .target = var_matters(slicer, instr->target) ? copy_var(slicer, instr->target)
                                                                  : slicer->nowhere,
                     .value = add_hook(slicer, (Hook){.kind = HOOK_CALL, .instr = instr})};
}

/* For an instruction that matters. */
static IrInstr copy_instr(Slicer *slicer, const CodeRelevance *code, uint32_t at) {
    const IrInstr *instr = &code->code->instrs.items[at];
    IrInstr copy = *instr;
    Hook hook = {HOOK_VALUE, instr->value, instr, 0};
    copy.target = instr->target ? copy_var(slicer, instr->target) : NULL;
    switch (instr->op) {
    case IR_CALL: return copy_call(slicer, instr);
    case IR_ASSIGN:
        if (instr->target && instr->target->role == IR_VAR_LIMITED_TURNS) {
            return copy;
        }
        if (instr->target && instr->target->storage == IR_IN_FIELD) {
            hook.kind = HOOK_WRITE_FIELD;
            copy.target = slicer->nowhere;
        }
        break;
    case IR_INVOKE:
        copy.invoke.function = &slicer->functions[instr->invoke.function->index];
        copy.invoke.arguments = copy_arguments(slicer, instr, instr->invoke.arguments,
                                               instr->invoke.function->code.temporaries);
        break;
    case IR_RETURN: copy.value = code->gives_result ? copy.value : NULL; break;
    case IR_IF:
    case IR_WHILE:
    case IR_GUARD:
    case IR_ASSERT: hook.kind = HOOK_TEST; break;
    case IR_ARM:
    case IR_WAIT_TICKS:
    case IR_WAIT_SECONDS:
        hook.kind = HOOK_CLOCK;
        hook.subject = slicer->slice->first_clocks[code->state->index] + at;
        copy.handler = instr->op == IR_ARM ? handler_copy(slicer, instr->handler) : NULL;
        break;
    case IR_AWAIT: copy.handler = handler_copy(slicer, instr->handler); break;
    case IR_FORK: copy.fork = copy_fork(slicer, instr->fork); break;
    case IR_PUSH:
    case IR_GOTO: copy.sequence = copy_sequence(slicer, instr, instr->sequence); break;
    case IR_TURN: {
        IrLoop *loop = COPY_OF(slicer, instr->loop);
        loop->limited_turns = copy_var(slicer, loop->limited_turns);
        copy.loop = loop;
        break;
    }
    case IR_ELSE:
    case IR_END_IF:
    case IR_LOOP:
    case IR_END_LOOP:
    case IR_BREAK:
    case IR_CONTINUE:
    case IR_YIELD:
    case IR_STAY:
    case IR_LEFT:
    case IR_LEAVE:
    case IR_POP:
    case IR_THROW:
    case IR_PASS:
    case IR_END: break;
    }
    copy.value = copy.value ? add_hook(slicer, hook) : NULL;
    return copy;
}

/* A jump past an instruction that does not matter, or past the whole statement that it begins. */
static IrInstr skip_instr(Slicer *slicer, const IrCode *code, uint32_t at) {
    const IrInstr *instr = &code->instrs.items[at];
    uint32_t end = at + 1;
    if (instr->op == IR_ELSE) {
        return *instr;
    }
    if (instr->op == IR_CALL && slicer->slice->relevance->has_fields) {
        return copy_call(slicer, instr);
    }
    if (instr->op == IR_LOOP) {
        end = instr->loop->end_at + 1;
    } else if (instr->op == IR_IF) {
        const IrInstr *last = &code->instrs.items[instr->jump - 1];
        end = last->op == IR_ELSE ? last->jump : instr->jump;
    }
    return (IrInstr){.op = IR_IF, .jump = end, .value = in_place_of(slicer, code, at, end)};
}

static IrCode copy_code(Slicer *slicer, const CodeRelevance *code) {
    IrCode copy = *code->code;
    OWN_ITEMS(slicer, copy.instrs);
    slicer->slice->instrs[code - slicer->slice->relevance->codes.items] = copy.instrs.items;
    if (!code->is_needed) {
        copy.instrs.items[0] = (IrInstr){
            .op = IR_GUARD, .value = in_place_of(slicer, code->code, 0, copy.instrs.count)};
        return copy;
    }
    for (uint32_t at = 0; at < copy.instrs.count; at++) {
        copy.instrs.items[at] =
            code->matters[at] ? copy_instr(slicer, code, at) : skip_instr(slicer, code->code, at);
    }
    return copy;
}

static void copy_handler(Slicer *slicer, const CodeRelevance *code) {
    IrHandler *copy = handler_copy(slicer, code->handler);
    *copy = *code->handler;
    copy->code = copy_code(slicer, code);
    if (copy->event && !copy->event->is_signal) {
        copy->event = &slicer->events[copy->event->index];
    }
    OWN_ITEMS(slicer, copy->bindings);
    VEC_EACH (const IrVar *, binding, copy->bindings) {
        *binding = *binding ? copy_var(slicer, *binding) : NULL;
    }
}

static void copy_state(Slicer *slicer, const CodeRelevance *code) {
    IrState *copy = &slicer->states[code->state->index];
    *copy = *code->state;
    copy->body = copy_code(slicer, code);
    OWN_ITEMS(slicer, copy->handlers);
    OWN_ITEMS(slicer, copy->timers);
    VEC_EACH (const IrHandler *, handler, copy->handlers) {
        *handler = handler_copy(slicer, *handler);
    }
    VEC_EACH (const IrHandler *, handler, copy->timers) {
        *handler = handler_copy(slicer, *handler);
    }
}

static void copy_declarations(Slicer *slicer) {
    IrMachine *machine = &slicer->slice->machine;
    machine->externals.count = 0;
    /* The depth that is proved then takes its place. */
    if (slicer->slice->relevance->proved.has_no_fault &&
        slicer->slice->relevance->proved.depth < IR_MAX_DEPTH) {
        machine->depth_limit.value = 0;
    }
    machine->start =
        copy_sequence(slicer, COPY_OF(slicer, (&(IrInstr){.op = IR_PUSH})), machine->start);
    OWN_ITEMS(slicer, machine->events);
    OWN_ITEMS(slicer, machine->variables);
    for (uint32_t i = 0; i < machine->events.count; i++) {
        IrEvent *event = &slicer->events[i];
        *event = *machine->events.items[i];
        machine->events.items[i] = event;
        OWN_ITEMS(slicer, event->params);
        VEC_EACH (IrParam, param, event->params) {
            param->type = &ir_int;
        }
    }
    VEC_EACH (const IrVar *, var, machine->variables) {
        *var = copy_var(slicer, *var);
    }
    for (uint32_t id = 0; id < machine->variable_id_count; id++) {
        if (slicer->slice->relevance->vars[id]) {
            copy_var(slicer, slicer->slice->relevance->vars[id]);
        }
    }
}

Slice *slice_machine(Arena *arena, const IrMachine *machine, Proved proved, int64_t *work) {
    Relevance *relevance = find_relevance(arena, machine, proved, work);
    if (*work < 0) {
        return NULL;
    }
    Slice *slice = ARENA_NEW(arena, Slice);
    *slice = (Slice){.real = machine,
                     .relevance = relevance,
                     .machine = *machine,
                     .vars = ARENA_ARRAY(arena, IrVar *, machine->variable_id_count),
                     .first_clocks = ARENA_ARRAY(arena, uint32_t, machine->states.count),
                     .subject_count = machine->variable_id_count};
    for (uint32_t i = 0; i < machine->states.count; i++) {
        slice->first_clocks[i] = slice->subject_count;
        slice->subject_count += machine->states.items[i]->body.instrs.count;
    }
    Slicer slicer = {.arena = arena,
                     .slice = slice,
                     .states = ARENA_ARRAY(arena, IrState, machine->states.count),
                     .functions = ARENA_ARRAY(arena, IrFunction, machine->functions.count),
                     .events = ARENA_ARRAY(arena, IrEvent, machine->events.count),
                     .handlers = ARENA_ARRAY(arena, IrHandler, relevance->codes.count)};
    slice->states = slicer.states;
    slice->instrs = ARENA_ARRAY(arena, const IrInstr *, relevance->codes.count);
    slicer.nowhere = COPY_OF(&slicer, (&(IrVar){.type = &ir_int, .storage = IR_IN_FIELD}));
    slicer.zero = COPY_OF(&slicer, (&(IrExpr){.op = IR_CONSTANT, .type = &ir_int}));
    copy_declarations(&slicer);
    for (uint32_t i = 0; i < relevance->codes.count; i++) {
        const CodeRelevance *code = &relevance->codes.items[i];
        if (code->handler) {
            copy_handler(&slicer, code);
        } else if (code->state) {
            copy_state(&slicer, code);
        } else {
            slicer.functions[i] = *machine->functions.items[i];
            slicer.functions[i].code = copy_code(&slicer, code);
        }
    }
    return slice;
}

const IrInstr *slice_clock_instr(const Slice *slice, uint32_t subject) {
    uint32_t state = slice->real->states.count - 1;
    while (slice->first_clocks[state] > subject) {
        state--;
    }
    return &slice->real->states.items[state]
                ->body.instrs.items[subject - slice->first_clocks[state]];
}
