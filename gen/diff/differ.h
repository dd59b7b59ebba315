/* Among the files that compare two versions. */
#ifndef T2GEN_DIFF_DIFFER_H
#define T2GEN_DIFF_DIFFER_H

#include "diff/index.h"

#include "diff/diff.h"
#include "diff/stacks.h"
#include "diff/words.h"
#include "save/tables.h"

typedef struct Differ {
    Arena *arena; /* for the result */
    Arena *scratch;
    Diff *diff;
    const t2_save_spec *old; /* both have the room of generated code */
    t2_save_spec now;
    t2_save_state *new_rows; /* those of `now`, whose outlines a probe may index */
    WordFlows *flows;
    Stacks stacks;
    Map told;           /* the key of each finding */
    bool *cannot_stand; /* by old state: some save of it is dropped */
    bool has_less_room; /* some stack has, for its branches */
} Differ;

/* An old state, a branch or the machine itself, with made-up values. */
typedef struct Probe {
    Differ *differ;
    const IrState *state, *heir; /* NULL for the machine */
    const t2_save_state *row, *heir_row;
    IrVars variables;
    uint32_t format;
    unsigned char *data;
    t2_save_outline body; /* as the save has it */
    /* The last frame that was written, and what the loader has made of it. */
    uint32_t place;
    unsigned char *bytes;
    size_t capacity;
    t2_save_record record;
    t2_save_frame frame;
} Probe;

/* ---- probe.c ---- */

/* Adds a finding, unless one like it is there. Either way the result may be filled in. */
DiffFinding *add_finding(Differ *differ, DiffFinding finding, const char *format, ...)
    PRINTF_LIKE(3, 4);

typedef struct FindingKey {
    uint32_t kind, state, index, word;
} FindingKey;

FindingKey finding_key(const DiffFinding *finding);

/* `state` is NULL for the machine. */
Probe probe_new(Differ *differ, const IrState *state, const IrState *heir);
/* Writes a save with no stack, and opens it. Returns false if it is refused. */
bool probe_machine(Probe *probe);
/* Writes the frame at that place. */
t2_save_fate probe_judge(Probe *probe, uint32_t place);
/* One variable as a save holds it, until the next is asked for. */
t2_save_value probe_value(Probe *probe, const t2_save_variable *variable);

/* ---- values.c ---- */

/* Tells of the words that are lost, and leaves in each variable a value that is not. */
void choose_values(Probe *probe);
/* Moves each index into the range of its loop at the new point. Returns whether any has moved. */
bool fit_turns(Probe *probe, uint32_t new_point);
/* For a frame that has been kept, or the machine. */
void compare_values(Probe *probe);
/* The name of a new variable that has no value there, or NULL. */
const char *lacking_variable(Probe *probe, uint32_t scope);

/* ---- timers.c ---- */

void choose_times(Probe *probe);
/* For a frame that has been kept. */
void compare_timers(Probe *probe);

/* ---- branches.c ---- */

/* For a frame that has been kept at a `together` or a `race`: gives each branch its heir. Returns
 * false if there is a save in which they cannot be paired. */
bool pair_branches(Probe *probe, const IrFork *fork);

/* ---- places.c ---- */

/* With the branches that stand at them. */
void compare_places(Probe *probe);

/* ---- hooks.c ---- */

/* Once all losses are known. */
void find_exit_hooks(Differ *differ);

#endif
