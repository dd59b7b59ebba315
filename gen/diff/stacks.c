#include "diff/stacks.h"

static void add_link(Arena *arena, Stacks *stacks, const IrState *from, Link link) {
    VEC_PUSH(arena, stacks->from[from->index], link);
    VEC_PUSH(arena, stacks->to[link.state], (Link){from->index, link.ways, link.point});
}

static void link_instr(Arena *arena, Stacks *stacks, const IrState *state, const IrInstr *instr,
                       bool is_in_body) {
    if (instr->op == IR_FORK) {
        VEC_EACH (const IrState *const, branch, instr->fork->branches) {
            add_link(arena, stacks, state, (Link){(*branch)->index, LINK_PUSH, instr->point});
        }
    }
    for (uint32_t i = 0; ir_has_sequence(instr->op) && i < instr->sequence.count; i++) {
        uint32_t ways = is_in_body ? LINK_PUSH : LINK_INTERRUPT;
        if (instr->op == IR_GOTO) {
            ways = LINK_GOTO | (i + 1 == instr->sequence.count ? LINK_LAST_GOTO : 0);
        }
        add_link(arena, stacks, state,
                 (Link){instr->sequence.items[i].state->index, ways, instr->point});
    }
}

void stacks_spread(Arena *arena, const Stacks *stacks, const Links *links, uint32_t ways,
                   bool *marks) {
    Indices queue = {0};
    for (uint32_t i = 0; i < stacks->count; i++) {
        if (marks[i]) {
            VEC_PUSH(arena, queue, i);
        }
    }
    for (uint32_t next = 0; next < queue.count; next++) {
        Links own = links[queue.items[next]];
        VEC_EACH (const Link, link, own) {
            if ((link->ways & ways) && !marks[link->state]) {
                marks[link->state] = true;
                VEC_PUSH(arena, queue, link->state);
            }
        }
    }
}

static void mark_pending(bool *is_saved, IrSequence sequence) {
    for (uint32_t i = 1; i < sequence.count; i++) {
        is_saved[sequence.items[i].state->index] = true;
    }
}

static void mark_saved(Stacks *stacks, const IrState *state) {
    stacks->is_saved[state->index] |= state->points.count > 0;
    for (uint32_t i = 0; i < ir_code_count(state); i++) {
        VEC_EACH (const IrInstr, instr, ir_state_code(state, i)->instrs) {
            if (ir_has_sequence(instr->op)) {
                mark_pending(stacks->is_saved, instr->sequence);
            }
        }
    }
}

Stacks stacks_of(Arena *arena, const IrMachine *machine) {
    uint32_t count = machine->states.count;
    Stacks stacks = {count, ARENA_ARRAY(arena, Links, count), ARENA_ARRAY(arena, Links, count),
                     ARENA_ARRAY(arena, bool, count), ARENA_ARRAY(arena, bool, count)};
    for (uint32_t i = 0; i < count; i++) {
        const IrState *state = machine->states.items[i];
        for (uint32_t j = 0; j < ir_code_count(state); j++) {
            VEC_EACH (const IrInstr, instr, ir_state_code(state, j)->instrs) {
                link_instr(arena, &stacks, state, instr, j == 0);
            }
        }
    }
    VEC_EACH (const IrEntry, entry, machine->start) {
        stacks.is_reached[entry->state->index] = true;
    }
    stacks_spread(arena, &stacks, stacks.from, LINK_ANY, stacks.is_reached);
    mark_pending(stacks.is_saved, machine->start);
    for (uint32_t i = 0; i < count; i++) {
        if (stacks.is_reached[i]) {
            mark_saved(&stacks, machine->states.items[i]);
        }
    }
    return stacks;
}
