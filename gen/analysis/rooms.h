/* How much room the stacks of branches need, whatever the conditions.
 *
 * A frame at a `together` or a `race` is the top of its stack unless an interrupt has frozen it. So
 * a stack has one live statement, and one more for each interrupt on it; all others share room. */
#ifndef T2GEN_ANALYSIS_ROOMS_H
#define T2GEN_ANALYSIS_ROOMS_H

#include "ir/ir.h"

enum { ROOM_MOST = 1 << 28 }; /* no count goes higher */

typedef struct Room {
    uint32_t frames, stacks;
} Room;

typedef struct StackRoom {
    uint32_t height; /* the frames of the stack itself, with a branch's own */
    Room whole;      /* those, the stack, and all the branches on it */
} StackRoom;

typedef struct Rooms {
    StackRoom outermost;
    StackRoom *branches;   /* by IrState.index */
    bool has_nested_forks; /* a statement can stand on the stack of a branch */
} Rooms;

/* For a machine with no more than `depth` states on one way up. See interrupts_can_nest. */
Rooms find_rooms(Arena *arena, const IrMachine *machine, uint32_t depth, bool can_nest);
Room fork_room(const Rooms *rooms, const IrFork *fork);

#endif
