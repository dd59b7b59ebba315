/* A configuration stands for many states of a running machine: where control is, the frames that
 * can act, and a range for each followed variable.
 *
 * It does not hold the whole stack, only the top frame and the *listeners* beneath it: the live
 * states that have handlers or are modal. What is suspended, pending or behind a modal state cannot
 * act until the top has left, so it waits in the configuration that made the push. The exception is
 * a frozen `await` of a kept event, whose frame is a listener wherever it stands. */
#ifndef T2GEN_CHECK_VALUES_GRAPH_CONFIG_H
#define T2GEN_CHECK_VALUES_GRAPH_CONFIG_H

#include "base/text.h"
#include "check/values/graph/precision.h"

/* Every part is made of 32-bit words, and what is not in use has one value, so that equal
 * configurations have equal bytes. */

typedef enum ConfigStage {
    STAGE_RUN,  /* at the operation `at` */
    STAGE_REST, /* between calls */
    STAGE_CALL, /* about to run a sequence, or the next state of one, above the top frame */
    STAGE_EXIT, /* the top frame is gone, because of `change` */
    STAGE_DEAD  /* the exploration has no interest in what follows */
} ConfigStage;

/* A search for the handlers of one cause, which stands at one of them. */
typedef struct HandlerScan {
    uint32_t cause; /* NONE if there is no search, and a body runs */
    uint32_t event;
    uint32_t frame;
    uint32_t next_handler;
    uint32_t passing_group; /* the last in this frame to pass, or NONE */
} HandlerScan;

#define NO_SCAN ((HandlerScan){.cause = NONE})

typedef enum StackChangeKind {
    CHANGE_NONE,
    CHANGE_PUSH, /* of the sequence `what` */
    CHANGE_GOTO,
    CHANGE_POP,
    CHANGE_THROW, /* of the signal `what` */
    CHANGE_OFFER  /* the same, but `frame` stays, and may handle it */
} StackChangeKind;

/* A change to the stack that is under way, while hooks run or the frames above `frame` leave. */
typedef struct StackChange {
    uint32_t kind, frame, what;
} StackChange;

typedef struct ConfigControl {
    uint32_t stage, at;
    HandlerScan scan;
    HandlerScan
        paused; /* a tick's search, which goes on if its interrupt leaves the stack unchanged */
    StackChange change;
    uint8_t has_waited;   /* since the context began */
    uint8_t tick_goes_on; /* in a tick's first step: the others follow once a state waits */
    uint16_t has_yielded; /* in that step */
    uint32_t frame_count, value_count, argument_count; /* only in a key */
} ConfigControl;

typedef struct ConfigFrame {
    uint32_t state; /* NONE for what is pending of a sequence */
    uint32_t point; /* the wait or push that it stands at, or NONE; or the sequence */
    union {
        uint32_t entry;   /* a sequence's next */
        uint32_t is_deaf; /* a state is here only for its frozen await: no handler of it can run */
    };
    uint32_t frozen_by;   /* the interrupting frame's index plus 1; in a listener, 0 or 1 */
    uint32_t first_value; /* in Config.values */
} ConfigFrame;

typedef VEC(ValueRange) ValueRanges;

typedef struct Config {
    ConfigControl control;
    VEC(ConfigFrame) frames; /* the listeners, lowest first, and then the top */
    ValueRanges values;      /* the globals, then each frame's locals */
    ValueRanges arguments;   /* of the sequence in `change`, or of that in the top frame */
} Config;

void config_write_key(Text *key, const Config *config);
/* A configuration that points into the key, and so must not be changed. */
Config config_view(const void *key);
void config_copy(Arena *arena, Config *to, const Config *from);

uint32_t config_top(const Config *config);
const FlatState *config_state(const Config *config, const FlatProgram *program, uint32_t frame);
/* The frame whose code runs. */
uint32_t config_running_frame(const Config *config);
/* Adds a top frame, with every local unknown. */
void config_push_frame(Config *config, const Precision *precision, ConfigFrame frame);
void config_drop_frame(Config *config);
/* Keeps only these frames, which are in ascending order. */
void config_keep_frames(Config *config, const Precision *precision, Indices kept);
/* The kept event that the frame is frozen in wait for, or NONE. */
uint32_t frame_frozen_for(const ConfigFrame *frame, const FlatProgram *program);

/* Where a followed variable is kept, for code that runs in `frame`. */
ValueRange *config_value(const Config *config, const Precision *precision, uint32_t frame,
                         uint32_t var);
ValueRange config_evaluate(const Config *config, const Precision *precision, uint32_t frame,
                           uint32_t expr);
/* Makes unknown the globals of these kinds (a bit for each FlatVarKind), and the facts about them.
 */
void config_forget(Config *config, const Precision *precision, uint32_t kinds);
/* Makes unknown the locals that will not be read again, so that they tell no two nodes apart. */
void config_forget_dead(Config *config, const Precision *precision);

#endif
