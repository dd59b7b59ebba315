/* Spreads each state's least depth from the start, and then its needs back to those that enter it,
 * until none changes. */
#include "analysis/rooms.h"

#include <string.h>

/* What a stack needs for a state and for all that follows from it there. */
typedef struct Need {
    uint32_t height;           /* with no interrupt */
    uint32_t interrupt_height; /* what one interrupt adds to that; 0 if none can come */
    Room fork;                 /* the largest statement with no interrupt */
    Room upper_fork;           /* the largest that can stand above a frozen frame */
} Need;

typedef struct RoomSearch {
    Arena *arena;
    const IrMachine *machine;
    uint32_t depth;
    bool can_nest;
    uint32_t *least_depths; /* by state, or 0 if it is never entered. A branch has its holder's. */
    Indices *enterers;      /* by state */
    Need *needs;
    uint32_t entry_count; /* a height past this comes of recursion */
    Indices queue;
    bool *is_queued;
    Rooms rooms;
} RoomSearch;

static uint32_t at_most(uint64_t count, uint32_t most) {
    return count < most ? (uint32_t)count : most;
}

static void raise_count(uint32_t *count, uint32_t least) {
    *count = *count > least ? *count : least;
}

static void raise_room(Room *room, Room least) {
    raise_count(&room->frames, least.frames);
    raise_count(&room->stacks, least.stacks);
}

static void add_room(Room *room, Room more, uint32_t times) {
    room->frames = at_most(room->frames + (uint64_t)more.frames * times, ROOM_MOST);
    room->stacks = at_most(room->stacks + (uint64_t)more.stacks * times, ROOM_MOST);
}

Room fork_room(const Rooms *rooms, const IrFork *fork) {
    Room room = {0};
    VEC_EACH (const IrState *const, branch, fork->branches) {
        add_room(&room, rooms->branches[(*branch)->index].whole, 1);
    }
    return room;
}

static void enqueue(RoomSearch *search, uint32_t index) {
    if (!search->is_queued[index]) {
        search->is_queued[index] = true;
        VEC_PUSH(search->arena, search->queue, index);
    }
}

/* Visits in rounds, so that the queue is never longer than the list of states. */
static void drain(RoomSearch *search, void (*visit)(RoomSearch *, const IrState *)) {
    Indices round = {0};
    while (search->queue.count > 0) {
        Indices spent = round;
        round = search->queue;
        search->queue = spent;
        search->queue.count = 0;
        VEC_EACH (const uint32_t, index, round) {
            search->is_queued[*index] = false;
            visit(search, search->machine->states.items[*index]);
        }
    }
}

/* ---- Depths ---- */

static void reach(RoomSearch *search, const IrState *state, uint32_t depth) {
    uint32_t *least = &search->least_depths[state->index];
    if (depth <= search->depth && (*least == 0 || depth < *least)) {
        *least = depth;
        enqueue(search, state->index);
    }
}

static void reach_sequence(RoomSearch *search, IrSequence sequence, uint32_t beneath) {
    for (uint32_t i = 0; i < sequence.count; i++) {
        reach(search, sequence.items[i].state, beneath + sequence.count - i);
    }
}

static void reach_successors(RoomSearch *search, const IrState *state) {
    uint32_t depth = search->least_depths[state->index];
    for (uint32_t i = 0; i < ir_code_count(state); i++) {
        VEC_EACH (const IrInstr, instr, ir_state_code(state, i)->instrs) {
            if (ir_has_sequence(instr->op)) {
                reach_sequence(search, instr->sequence, depth - ir_leaves(instr->op));
            }
            for (uint32_t j = 0; instr->op == IR_FORK && j < instr->fork->branches.count; j++) {
                reach(search, instr->fork->branches.items[j], depth);
            }
        }
    }
}

/* ---- Needs ---- */

static void note_enterer(RoomSearch *search, const IrState *state) {
    for (uint32_t i = 0; i < ir_code_count(state); i++) {
        VEC_EACH (const IrInstr, instr, ir_state_code(state, i)->instrs) {
            for (uint32_t j = 0; ir_has_sequence(instr->op) && j < instr->sequence.count; j++) {
                uint32_t entered = instr->sequence.items[j].state->index;
                VEC_PUSH(search->arena, search->enterers[entered], state->index);
                search->entry_count++;
            }
        }
    }
    if (state->branch_of) {
        VEC_PUSH(search->arena, search->enterers[state->index], state->branch_of->parent->index);
    }
}

static void raise_need(Need *need, Need least) {
    raise_count(&need->height, least.height);
    raise_count(&need->interrupt_height, least.interrupt_height);
    raise_room(&need->fork, least.fork);
    raise_room(&need->upper_fork, least.upper_fork);
}

static Need sequence_need(const RoomSearch *search, IrSequence sequence) {
    Need need = {0};
    for (uint32_t i = 0; i < sequence.count; i++) {
        Need own = search->needs[sequence.items[i].state->index];
        own.height += sequence.count - 1 - i;
        raise_need(&need, own);
    }
    return need;
}

/* What a signal's handler pushes can also stand on its frozen state. */
static Need transfer_need(const RoomSearch *search, const IrInstr *instr,
                          const IrHandler *handler) {
    Need need = sequence_need(search, instr->sequence);
    if (ir_leaves(instr->op)) {
        return need;
    }
    if (handler) {
        raise_room(&need.upper_fork, need.fork);
    }
    if (handler && ir_trigger_has(handler->trigger, IR_INTERRUPTS)) {
        raise_count(&need.interrupt_height, need.height > 0 ? need.height : 1);
        need.height = 0;
        need.fork = (Room){0};
    }
    need.height++;
    return need;
}

static StackRoom stack_room(const RoomSearch *search, Need need, uint32_t most_height) {
    bool nests = need.interrupt_height > 0 && search->can_nest;
    uint32_t height =
        nests ? most_height : at_most((uint64_t)need.height + need.interrupt_height, most_height);
    StackRoom room = {height, {height, 1}};
    add_room(&room.whole, need.fork, 1);
    add_room(&room.whole, need.upper_fork, nests ? height - 1 : need.interrupt_height > 0);
    return room;
}

static void update_need(RoomSearch *search, const IrState *state) {
    Need need = {.height = 1};
    for (uint32_t i = 0; i < ir_code_count(state); i++) {
        const IrHandler *handler = i > 0 ? state->handlers.items[i - 1] : NULL;
        VEC_EACH (const IrInstr, instr, ir_state_code(state, i)->instrs) {
            if (ir_has_sequence(instr->op)) {
                raise_need(&need, transfer_need(search, instr, handler));
            } else if (instr->op == IR_FORK) {
                raise_room(&need.fork, fork_room(&search->rooms, instr->fork));
            }
        }
    }
    uint32_t most_height = search->depth + 1 - search->least_depths[state->index];
    need.height =
        need.height > search->entry_count + 1 ? most_height : at_most(need.height, most_height);
    if (memcmp(&need, &search->needs[state->index], sizeof need) == 0) {
        return;
    }
    search->needs[state->index] = need;
    if (state->branch_of) {
        search->rooms.branches[state->index] = stack_room(search, need, most_height);
        search->rooms.has_nested_forks |= need.fork.stacks + need.upper_fork.stacks > 0;
    }
    VEC_EACH (const uint32_t, enterer, search->enterers[state->index]) {
        enqueue(search, *enterer);
    }
}

Rooms find_rooms(Arena *arena, const IrMachine *machine, uint32_t depth, bool can_nest) {
    uint32_t count = machine->states.count;
    RoomSearch search = {.arena = arena,
                         .machine = machine,
                         .depth = depth,
                         .can_nest = can_nest,
                         .least_depths = ARENA_ARRAY(arena, uint32_t, count),
                         .enterers = ARENA_ARRAY(arena, Indices, count),
                         .needs = ARENA_ARRAY(arena, Need, count),
                         .is_queued = ARENA_ARRAY(arena, bool, count),
                         .rooms.branches = ARENA_ARRAY(arena, StackRoom, count)};
    reach_sequence(&search, machine->start, 0);
    drain(&search, reach_successors);
    for (uint32_t i = count; i-- > 0;) {
        search.rooms.branches[i] = (StackRoom){1, {1, 1}};
        if (search.least_depths[i] > 0) {
            note_enterer(&search, machine->states.items[i]);
            enqueue(&search, i);
        }
    }
    drain(&search, update_need);
    Need need = sequence_need(&search, machine->start);
    need.height = depth;
    search.rooms.outermost = stack_room(&search, need, depth);
    return search.rooms;
}
