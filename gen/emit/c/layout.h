/* What is decided about a machine before any C is written: which features it pays for, where each
 * state's data lies, and how its places are numbered.
 *
 * A frame's *level* is its index on the stack plus one. Its *place* says which state it is and
 * where that stands: pending, running, or at one of its points. */
#ifndef T2GEN_EMIT_C_LAYOUT_H
#define T2GEN_EMIT_C_LAYOUT_H

#include "analysis/laps.h"
#include "analysis/levels.h"
#include "analysis/rooms.h"
#include "analysis/usage.h"
#include "emit/c/storage.h"

/* A state's places, counted from its first. Point n is PLACE_POINTS + n. */
enum { PLACE_PENDING, PLACE_RUNNING, PLACE_POINTS };

/* With no more places than this, one function dispatches on all and states call each other. Larger
 * functions would take a C compiler more than linear time. */
enum { PLACES_PER_FUNCTION = 256 };

typedef struct StateLayout {
    uint32_t level;       /* the one at which it always stands, LEVEL_VARIES or LEVEL_UNREACHED */
    uint32_t first_place; /* an unreached state has no places, and no code */
    uint32_t branch_row;  /* a branch's, in $_branches */
    bool has_data;        /* timers, or variables that are not brief */
    bool has_own_push;    /* data to clear, or arguments to take */
    bool is_ticked;       /* it has a `when`, an `after` or an `on tick` */
    bool rests_first;     /* once begun, it waits or leaves before it can push or goto */
    Laps laps;            /* in a small machine */
} StateLayout;

/* What a function of the spec is given, for itself or for those that it invokes. */
typedef struct FunctionLayout {
    bool takes_machine, takes_context, takes_call;
    bool can_fault; /* it may return early, with call->fault set */
    bool asserts;
} FunctionLayout;

/* What the machine pays for, beyond what follows from one operation or trigger in its Usage. */
typedef struct MachineFeatures {
    bool strings, dt, modal;
    bool constants;                /* const fields, or constants of C */
    bool tick_waits, second_waits; /* a yield is a wait of one tick */
    bool open_waits;               /* an await or a stay, which counts nothing */
    bool timers;
    bool interrupts;
    bool nested_interrupts; /* so more than one wait may be frozen */
    bool ticked_parents;    /* a tick may have work beneath the top */
    bool kept_turns;        /* a frame counts the turns of a loop with a limit */
    bool faulting_functions;
    bool faulting_hooks; /* so a fault can come in the midst of a change to the stack */
    bool branches;
    bool laps;
    bool leaving;      /* a statement or a signal may lead out of a branch */
    bool early_yields; /* a `when` may begin a yield, which that tick must not end */
    bool queue;        /* game code runs, and has events to send back */
} MachineFeatures;

typedef struct MachineLayout {
    const IrMachine *machine;
    uint32_t depth;
    uint32_t frame_count; /* on all stacks */
    Rooms rooms;          /* with branches */
    /* A save can hold any stack, so every level varies and every state is reached. */
    bool has_saves;
    StateLayout *states;       /* by IrState.index */
    FunctionLayout *functions; /* by IrFunction.index */
    uint32_t place_count;
    uint32_t ticked_level; /* of every ticked state, or LEVEL_VARIES */
    MachineFeatures uses;
    Usage usage;
    Storage storage;
} MachineLayout;

MachineLayout lay_out(Arena *arena, const IrMachine *machine, uint32_t depth, bool has_saves,
                      const bool *proved_assertions);
/* Whether it is a const field or a constant of C that the machine reads. */
bool is_read_per_call(const MachineLayout *layout, const IrVar *var);
/* Whether it is brief, and some code names it. */
bool is_body_local(const MachineLayout *layout, const IrVar *var);
/* Whether it is a state's result that the machine gives or takes. */
bool is_used_result(const MachineLayout *layout, const IrVar *var);
/* Whether the code invokes a function that can fault. */
bool invokes_faulting(const MachineLayout *layout, const IrCode *code);
/* Whether it reads or writes a variable of its frame. */
bool names_frame(const MachineLayout *layout, const IrCode *code);

/* What a wait or a timer counts. */
typedef enum TimeUnit { UNIT_NONE, UNIT_TICKS, UNIT_SECONDS } TimeUnit;

/* UNIT_NONE also for what is no wait, or no timer. */
TimeUnit wait_unit(IrOp op);
TimeUnit timer_unit(IrTrigger trigger);

#endif
