/* ---- A stack, as callbacks. The bottom frame's level is 1, and 0 is the machine itself ----
 *
 * Levels and orders are for the stack *in hand*: the machine's own, or that of a branch. */
#ifndef T2SAVE_ACCESS_H
#define T2SAVE_ACCESS_H

#include "save/bytes.h"

typedef struct t2_save_frame {
    uint32_t state, place;
    uint32_t owner; /* the level of the state whose interrupt has frozen this one's wait, or 0 */
    int32_t ticks;  /* a load gives 1 at a yield, and 0 at a wait that counts nothing */
    double seconds;
    /* At a `together` or a `race`, unless a signal has ended it. set_frame leaves their stacks
     * empty. */
    uint32_t branch_count;
} t2_save_frame;

/* What a load asks of the machine. All but the first stand within one outer call. */
typedef enum t2_save_order {
    T2_SAVE_CLEAR,      /* forget everything; the number is the mode to hold: stopped, or a fault */
    T2_SAVE_BEGIN_CALL, /* for the orders below */
    T2_SAVE_INITIALIZE, /* run the initializer of that number on the top frame */
    T2_SAVE_REMOVE,     /* all above that level, with their exit hooks */
    T2_SAVE_LOADED,     /* run the `on loaded` hooks of all stacks */
    T2_SAVE_RESTART,    /* push the `start` sequence, and settle */
    T2_SAVE_SETTLE      /* run the top, or that of each branch, until one waits */
} t2_save_order;

typedef struct t2_save_access {
    void (*get_frame)(void *self, uint32_t level, t2_save_frame *frame);
    /* Each is valid until the next callback. The second is all zero, and for a frame set_frame
     * follows it, which makes that the top. */
    const void *(*get_data)(void *self, uint32_t level);
    void *(*new_data)(void *self, uint32_t level, uint32_t state);
    void (*set_frame)(void *self, uint32_t level, const t2_save_frame *frame);
    /* For C types. Both are NULL if the machine holds none. */
    size_t (*save_value)(uint32_t type, const void *value, unsigned char *bytes);
    void (*load_value)(void *self, uint32_t type, void *value, t2_save_bytes bytes);
    /* Returns false if the machine has faulted. */
    bool (*obey)(void *self, t2_save_order order, uint32_t number);
    /* Takes a branch of that frame in hand and returns its depth; and goes back. Both are NULL if
     * the spec has no branches. */
    uint32_t (*enter)(void *self, uint32_t level, uint32_t index);
    void (*leave)(void *self);
} t2_save_access;

/* The level of the state that pushed this one's sequence. */
static inline uint32_t t2_save_parent(const t2_save_access *access, void *self, uint32_t level) {
    t2_save_frame frame = {0, 0, 0, 0, 0, 0};
    while (--level > 0) {
        access->get_frame(self, level, &frame);
        if (frame.place != T2_SAVE_PENDING) {
            break;
        }
    }
    return frame.owner ? frame.owner : level;
}

#endif
