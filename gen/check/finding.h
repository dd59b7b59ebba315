/* What a pass of the check has found: a cycle that it could not bound, with its evidence. */
#ifndef T2GEN_CHECK_FINDING_H
#define T2GEN_CHECK_FINDING_H

#include "ir/ir.h"

typedef enum CycleStepKind {
    STEP_TICK,    /* the game ticks */
    STEP_EVENT,   /* the game sends `event` */
    STEP_BEGIN,   /* `state` begins */
    STEP_HANDLER, /* `handler` of `state` is tried; its GUARD, if it has one, is a later step */
    STEP_INSTR    /* `instr` runs, in `handler` or, if that is NULL, in the body of `state` */
} CycleStepKind;

typedef struct CycleStep {
    CycleStepKind kind;
    const IrEvent *event;
    const IrState *state;
    const IrHandler *handler;
    const IrInstr *instr;
    bool holds; /* the outcome of an IF, a WHILE or a GUARD */
} CycleStep;

typedef VEC(CycleStep) CycleSteps;

typedef enum FindingKind {
    FINDING_ENDLESS_LOOP, /* goes round within one call, at one height */
    FINDING_ENDLESS_PUSH, /* goes round within one call, higher each time, and nothing ends it */
    FINDING_GROWTH,       /* goes higher each time, though every call returns */
    FINDING_GOAL,         /* no cycle: a goal that is refuted, or is not proved */
    FINDING_ASSERTION     /* no cycle: `cycle` is the call that breaks `assertion` */
} FindingKind;

/* A float that a hang depends on: NaN, infinite, very large, or too small a step. */
typedef struct OddFloat {
    const IrVar *var;
    float value;
    bool is_stepped;  /* the cycle works out its next value from it */
    bool needs_clamp; /* it was odd as the cycle began, and the cycle steps some float */
} OddFloat;

typedef VEC(OddFloat) OddFloats;

typedef struct Finding {
    FindingKind kind;
    uint32_t assertion;
    CycleSteps cycle; /* one round; for a stack that is finite but too deep, the way up */
    /* A script that the simulator has failed on, or NULL if no run shows the finding. */
    const char *witness;
    VEC(const char *) lead_in; /* the script's commands before the cycle */
    VEC(const char *) round;   /* its commands for one round; none if that is within a call */
    VEC(const char *) stacks;  /* for a stack that grows, the stack after each of a few rounds */
    bool is_long_run;          /* a replay has spent the simulator's budget, and did not repeat */
    bool
        was_roamed; /* so the run need not keep to `cycle`, and which state piles up is not known */
    OddFloats odd_floats;
    bool out_of_budget; /* the pass over values gave up before it had an answer */
} Finding;

typedef VEC(Finding) Findings;

/* Whether such an instruction goes one of two ways by its `value`, so that CycleStep.holds applies.
 */
bool finding_op_is_test(IrOp op);

#endif
