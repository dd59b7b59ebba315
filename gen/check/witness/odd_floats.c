#include "check/witness/odd_floats.h"

#include "analysis/substitute.h"

#include <math.h>

#define LARGE_FLOAT 1e6F /* no ordinary step is lost in rounding beneath it */
#define TINY_FLOAT 1e-3F

enum { MOST_FLOWS = 200 }; /* the rest of a longer cycle is not looked at */

/* A float that the spec names and the cycle reads. */
typedef struct SeenFloat {
    const IrVar *var;
    float value;
    float on_entry; /* before the cycle first changed it */
} SeenFloat;

typedef struct Evidence {
    Arena *arena;
    VEC(const IrInstr *) flows; /* the cycle's tests and assignments, each once */
    VEC(SeenFloat) floats;
} Evidence;

/* ---- What the cycle does with a variable ---- */

static void add_flow(Evidence *evidence, const IrInstr *instr) {
    bool is_wanted = instr && (finding_op_is_test(instr->op) || instr->op == IR_ASSIGN) &&
                     instr->value && evidence->flows.count < MOST_FLOWS;
    for (uint32_t i = 0; i < evidence->flows.count && is_wanted; i++) {
        is_wanted = evidence->flows.items[i] != instr;
    }
    if (is_wanted) {
        VEC_PUSH(evidence->arena, evidence->flows, instr);
    }
}

static bool is_read(const Evidence *evidence, const IrVar *var) {
    bool is = false;
    VEC_EACH (const IrInstr *const, flow, evidence->flows) {
        is = is || expr_reads((*flow)->value, var);
    }
    return is;
}

static bool is_named_float(const IrVar *var) {
    return var && var->type == &ir_float && var->role == IR_VAR_DECLARED;
}

static void add_float(Evidence *evidence, SeenFloat seen) {
    bool is_wanted = is_named_float(seen.var) && is_read(evidence, seen.var);
    VEC_EACH (const SeenFloat, other, evidence->floats) {
        is_wanted = is_wanted && other->var != seen.var;
    }
    if (is_wanted) {
        VEC_PUSH(evidence->arena, evidence->floats, seen);
    }
}

typedef struct Uses {
    bool is_written;
    bool steers;     /* its value comes to a test */
    bool is_stepped; /* and to its own next value */
} Uses;

static void follow(const Evidence *evidence, const IrVar *origin, const IrVar *var, bool *is_seen,
                   Uses *uses) {
    for (uint32_t i = 0; i < evidence->flows.count; i++) {
        const IrInstr *flow = evidence->flows.items[i];
        uses->is_written |= flow->op == IR_ASSIGN && flow->target == origin;
        if (!is_seen[i] && expr_reads(flow->value, var)) {
            is_seen[i] = true;
            uses->steers |= flow->op != IR_ASSIGN;
            if (flow->op == IR_ASSIGN) {
                uses->is_stepped |= flow->target == origin;
                follow(evidence, origin, flow->target, is_seen, uses);
            }
        }
    }
}

static Uses uses_of(const Evidence *evidence, const IrVar *var) {
    bool is_seen[MOST_FLOWS] = {0};
    Uses uses = {0};
    follow(evidence, var, var, is_seen, &uses);
    uses.is_stepped &= uses.steers;
    return uses;
}

/* Whether it adds something that reads `step` to something that reads `var`, or takes it away. */
static bool adds_step(const IrExpr *expr, const IrVar *var, const IrVar *step) {
    bool does = false;
    for (uint32_t i = 0; i < ir_operand_count(expr->op) && !does; i++) {
        does = adds_step(expr->operands[i], var, step) ||
               ((expr->op == IR_ADD || expr->op == IR_SUBTRACT) &&
                expr_reads(expr->operands[i], var) && expr_reads(expr->operands[1 - i], step));
    }
    return does;
}

/* ---- The blame ---- */

static bool is_odd(float value) {
    return !(fabsf(value) < LARGE_FLOAT);
}

static bool is_lost_step(const Evidence *evidence, SeenFloat step) {
    if (step.value == 0 || !(fabsf(step.value) < TINY_FLOAT)) {
        return false;
    }
    VEC_EACH (const SeenFloat, seen, evidence->floats) {
        float moved = fabsf(seen->value) + fabsf(step.value) / 2;
        if (is_odd(seen->value) || moved != fabsf(seen->value) ||
            !uses_of(evidence, seen->var).is_stepped) {
            continue;
        }
        VEC_EACH (const IrInstr *const, flow, evidence->flows) {
            if (adds_step((*flow)->value, seen->var, step.var)) {
                return true;
            }
        }
    }
    return false;
}

/* The floats to clamp, if the cycle steps any. */
static OddFloats find_causes(const Evidence *evidence) {
    OddFloats causes = {0};
    bool has_steps = false;
    VEC_EACH (const SeenFloat, seen, evidence->floats) {
        Uses uses = uses_of(evidence, seen->var);
        bool is_given = uses.steers && !uses.is_written;
        has_steps |= uses.is_stepped;
        if (uses.is_stepped ? is_odd(seen->on_entry)
                            : is_given && (is_odd(seen->value) || is_lost_step(evidence, *seen))) {
            VEC_PUSH(evidence->arena, causes,
                     (OddFloat){seen->var, seen->on_entry, uses.is_stepped, true});
        }
    }
    return has_steps ? causes : (OddFloats){0};
}

static OddFloats blame(const Evidence *evidence) {
    OddFloats odd = find_causes(evidence);
    VEC_EACH (const SeenFloat, seen, evidence->floats) {
        Uses uses = uses_of(evidence, seen->var);
        /* A large one that is not stepped explains nothing. */
        if (odd.count == 0 && uses.steers &&
            (uses.is_stepped ? is_odd(seen->value) : !isfinite(seen->value))) {
            VEC_PUSH(evidence->arena, odd,
                     (OddFloat){seen->var, seen->value, uses.is_stepped, false});
        }
    }
    return odd;
}

/* ---- The evidence of a walk ---- */

/* Returns, by operation, whether the round runs it. */
static const bool *add_flows_of_round(Evidence *evidence, ValueGraph *graph, const Walk *walk) {
    const FlatOp *ops = graph->program->ops.items;
    bool *is_in_round = ARENA_ARRAY(graph->arena, bool, graph->program->ops.count);
    LinkMoves moves = {0};
    VEC_EACH (uint32_t, link, walk->last_round) {
        graph_trace(graph, *link, &moves);
        VEC_EACH (const LinkMove, move, moves) {
            uint32_t end = move->kind == MOVE_OP     ? move->what + 1
                           : move->kind == MOVE_SKIP ? ops[move->what].jump
                                                     : 0;
            for (uint32_t at = move->what; at < end; at++) {
                is_in_round[at] = true;
                add_flow(evidence, ops[at].instr);
            }
        }
    }
    return is_in_round;
}

static float value_on_entry(const Walk *walk, const bool *is_in_round, uint32_t var) {
    float value = walk->ending.values[var].f;
    for (uint32_t i = walk->writes.count; i-- > 0;) {
        WalkWrite write = walk->writes.items[i];
        if (walk->program->ops.items[write.at].var == var) {
            if (!is_in_round[write.at]) {
                break;
            }
            value = write.replaced == NONE ? 0 : walk->solver.terms.items[write.replaced].value.f;
        }
    }
    return value;
}

/* A binding that its handler only reads has no variable but the event's value. */
static void add_bindings(Evidence *evidence, const Walk *walk) {
    const IrHandler *handler = walk->program->ops.items[walk->ending.at].handler;
    for (uint32_t i = 0; handler && i < handler->bindings.count; i++) {
        float value =
            walk->ending.values[walk->program->first_value_of_event[handler->event->index] + i].f;
        add_float(evidence, (SeenFloat){handler->bindings.items[i], value, value});
    }
}

OddFloats odd_floats_of_walk(Arena *arena, ValueGraph *graph, const Walk *walk) {
    if (walk->ending.at == NONE) {
        return (OddFloats){0};
    }
    Evidence evidence = {.arena = arena};
    const bool *is_in_round = add_flows_of_round(&evidence, graph, walk);
    for (uint32_t index = 0; index < graph->program->vars.count; index++) {
        const IrVar *var = graph->program->vars.items[index].declared;
        if (is_named_float(var)) {
            add_float(&evidence, (SeenFloat){var, walk->ending.values[index].f,
                                             value_on_entry(walk, is_in_round, index)});
        }
    }
    add_bindings(&evidence, walk);
    return blame(&evidence);
}

/* ---- The evidence of a halted machine ---- */

static void capture(Arena *arena, HaltedFloats *floats, IrVars vars, const IrValue *values) {
    for (uint32_t i = 0; i < vars.count; i++) {
        if (is_named_float(vars.items[i])) {
            VEC_PUSH(arena, *floats, (HaltedFloat){vars.items[i], values[i].f});
        }
    }
}

HaltedFloats odd_floats_capture(Arena *arena, const Sim *sim, const IrValue *fields) {
    const SimStack *stack = &sim->state.stack;
    HaltedFloats floats = {0};
    capture(arena, &floats, sim->machine->externals, fields);
    capture(arena, &floats, sim->machine->variables, sim->state.variables.items);
    const SimFrame *top = stack->frames.count > 0 ? &VEC_LAST(stack->frames) : NULL;
    if (top && top->state->variables.count > 0) {
        capture(arena, &floats, top->state->variables, &stack->values.items[top->values_at]);
    }
    const IrValue *values = NULL;
    IrVars temporaries = sim_halted_temporaries(sim, &values);
    capture(arena, &floats, temporaries, values);
    return floats;
}

/* A halt does not tell what the cycle began with. So a NaN or an infinity that the cycle is given
 * is taken to be the source of those that it writes. */
static void acquit_written(Evidence *evidence) {
    bool has_source = false;
    VEC_EACH (const SeenFloat, seen, evidence->floats) {
        Uses uses = uses_of(evidence, seen->var);
        has_source |= uses.steers && !uses.is_written && !isfinite(seen->value);
    }
    VEC_EACH (SeenFloat, seen, evidence->floats) {
        if (has_source && !isfinite(seen->value) && uses_of(evidence, seen->var).is_written) {
            seen->on_entry = 0;
        }
    }
}

OddFloats odd_floats_of_halt(Arena *arena, CycleSteps cycle, HaltedFloats floats) {
    Evidence evidence = {.arena = arena};
    VEC_EACH (const CycleStep, step, cycle) {
        add_flow(&evidence, step->kind == STEP_INSTR ? step->instr : NULL);
    }
    VEC_EACH (const HaltedFloat, halted, floats) {
        add_float(&evidence, (SeenFloat){halted->var, halted->value, halted->value});
    }
    acquit_written(&evidence);
    return blame(&evidence);
}
