#include "diff/differ.h"

#include <string.h>

static uint32_t *all_lost(Arena *arena, uint32_t count) {
    return memset(ARENA_ARRAY(arena, uint32_t, count), 0xFF, count * sizeof(uint32_t));
}

static void compare_machine(Differ *differ) {
    Probe probe = probe_new(differ, NULL, NULL);
    choose_values(&probe);
    if (!probe_machine(&probe)) {
        Span name = differ->diff->old.machine->name.span;
        add_finding(differ, (DiffFinding){DIFF_LOST_MACHINE, .span = name},
                    "every save is refused, as one of another machine");
    }
    compare_values(&probe);
}

static void compare_depth(Differ *differ) {
    unsigned wanted = differ->diff->old.depth;
    const DiffVersion *now = &differ->diff->now;
    if (wanted <= now->depth) {
        return;
    }
    uint32_t limit = (uint32_t)now->machine->depth_limit.value;
    IrLimit reserved = now->machine->reserved_depth;
    DiffFinding finding = {DIFF_LOST_DEPTH,
                           .span = reserved.value > 0 ? reserved.span : now->machine->name.span};
    finding.help =
        arena_printf(differ->arena, "to keep it, %swrite 'reserve depth %u;'",
                     limit > 0 && limit < wanted ? "raise 'limit depth' as far, and " : "", wanted);
    add_finding(differ, finding, "a saved stack may be %u deep, but there is room for %u", wanted,
                (unsigned)now->depth);
}

/* Any other loss may be the cause, and says more. */
static void compare_room_for_branches(Differ *differ) {
    t2_save_space old = differ->old->space;
    t2_save_space now = differ->now.space;
    if (differ->diff->loss_count == 0 &&
        (differ->has_less_room || old.frames > now.frames || old.stacks > now.stacks)) {
        Span name = differ->diff->now.machine->name.span;
        add_finding(differ, (DiffFinding){DIFF_LOST_DEPTH, .span = name},
                    "a save may hold more branches at once than there is room for");
    }
}

static void find_heir(Differ *differ, const IrState *state) {
    t2_save_bytes name = t2_save_until(differ->old->states[state->index].names, ' ');
    uint32_t found = t2_save_find_state(&differ->now, name);
    if (found != T2_SAVE_NONE) {
        differ->diff->states[state->index].heir = differ->diff->now.machine->states.items[found];
    }
}

static void compare_state(Differ *differ, const IrState *state) {
    const IrState *heir = differ->diff->states[state->index].heir;
    DiffFinding finding = {DIFF_LOST_STATE, state, .span = state->name.span};
    if (!heir) {
        differ->cannot_stand[state->index] = true;
        add_finding(differ, finding, "the state '%s' is dropped: it is gone", state->name.text);
        return;
    }
    Probe probe = probe_new(differ, state, heir);
    choose_values(&probe);
    if (probe_judge(&probe, T2_SAVE_PENDING) != T2_SAVE_KEPT) {
        differ->cannot_stand[state->index] = true;
        finding.other = heir->name.span;
        finding.other_text = "it is here now";
        add_finding(differ, finding, "the state '%s' is dropped: a save has no value for its '%s'",
                    state->name.text, lacking_variable(&probe, T2_SAVE_PENDING));
        return;
    }
    compare_values(&probe);
    compare_places(&probe);
}

Diff *diff_versions(Arena *arena, DiffVersion old, DiffVersion now, uint32_t format) {
    const IrMachine *machine = old.machine;
    Diff *diff = ARENA_NEW(arena, Diff);
    *diff =
        (Diff){old, now, format, .states = ARENA_ARRAY(arena, DiffState, machine->states.count)};
    Arena scratch = arena_scratch(arena);
    t2_save_spec old_spec =
        save_spec_within(&scratch, save_tables_new(&scratch, machine), old.depth);
    Differ differ = {
        .arena = arena,
        .scratch = &scratch,
        .diff = diff,
        .old = &old_spec,
        .now = save_spec_within(&scratch, save_tables_new(&scratch, now.machine), now.depth),
        .flows = word_flows_new(&scratch, machine),
        .stacks = stacks_of(&scratch, machine),
        .cannot_stand = ARENA_ARRAY(&scratch, bool, machine->states.count)};
    differ.new_rows =
        arena_copy(&scratch, differ.now.states, now.machine->states.count, sizeof(t2_save_state));
    differ.now.states = differ.new_rows;
    for (uint32_t i = 0; i < machine->states.count; i++) {
        const IrState *state = machine->states.items[i];
        diff->states[i].points = all_lost(arena, state->points.count);
        diff->states[i].timers = all_lost(arena, state->timers.count);
        if (differ.stacks.is_saved[i] && !state->branch_of) {
            find_heir(&differ, state);
        }
    }
    compare_machine(&differ);
    compare_depth(&differ);
    for (uint32_t i = 0; i < machine->declared_state_count; i++) {
        if (differ.stacks.is_saved[i]) {
            compare_state(&differ, machine->states.items[i]);
        }
    }
    compare_room_for_branches(&differ);
    find_exit_hooks(&differ);
    arena_free(&scratch);
    return diff;
}
