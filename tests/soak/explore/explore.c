/* Two searches, one inside the other. The outer takes nodes by turns oldest first, which finds
 * short ways, and deepest first, which finds growth. The inner goes depth first through the picks
 * of one call; a state that comes back on its path is a hang. */
#include "soak/explore/explore.h"

#include "base/map.h"
#include "soak/explore/search.h"

#include <string.h>

enum {
    WORK_BUDGET = 1500000, /* in the units of Sim.work */
    WORK_OF_A_RUN = 20,    /* what the explorer's own part of a run counts as */
    STEPS_OF_A_RUN = 2000,
    RUNS_OF_A_CALL = 3000,
    PICKS_OF_A_RUN = 300
};

const char *const truth_names[TRUTH_COUNT] = {"bounded", "sampled", "hangs", "outgrows",
                                              "undecided"};

typedef struct Node {
    SimState state;
    const Way *way;
    bool is_expanded;
} Node;

/* A field has no value until it is read or written, and loses it at each action or query. */
typedef struct Reading {
    int32_t is_known;
    IrValue value;
} Reading;

typedef struct Explorer {
    Arena *arena;
    const IrMachine *machine;
    Choices choices;
    Sim *sim;
    Text key;
    uint64_t work_budget;

    Map node_keys;
    VEC(Node) nodes; /* the first is where the runs begin */
    RunGraph graph;
    uint32_t oldest;   /* no earlier node is left to expand */
    Indices *by_depth; /* nodes to expand, and some that have been since */

    /* The call in hand. */
    uint32_t call_number;
    Way way;
    Map moments;
    uint32_t picks_made;
    Reading *readings; /* by slot */
    bool may_call_back;
    uint32_t from;
    GoalSet meets; /* in this run, or on the way to it */

    Exploration found;
    bool hangs, outgrows, has_gaps;
    GoalSet met; /* in any run */
    const Way *worst, *faulting;
    const Way **breaking; /* by assertion */
} Explorer;

/* ---- The game ---- */

static void write_game_key(const Explorer *explorer, Text *key) {
    text_add_bytes(key, explorer->readings, explorer->machine->externals.count * sizeof(Reading));
    text_add_char(key, (char)explorer->may_call_back);
    text_add_bytes(key, &explorer->meets, sizeof explorer->meets);
}

/* For the simulator, which finds the cycles that hold no pick. */
static void write_key_between_picks(void *self, Text *key) {
    const Explorer *explorer = self;
    write_game_key(explorer, key);
    text_add_bytes(key, &explorer->picks_made, sizeof explorer->picks_made);
}

/* Returns whether the state in which `pick` is to be made is a new one. */
static bool number_moment(Explorer *explorer, Pick *pick) {
    uint32_t question[] = {explorer->call_number, pick->query ? pick->query->index + 1 : 0,
                           pick->external ? pick->external->id + 1 : 0};
    text_truncate(&explorer->key, 0);
    text_add_bytes(&explorer->key, question, sizeof question);
    write_game_key(explorer, &explorer->key);
    sim_write_call_key(&explorer->key, explorer->sim);
    bool is_new = false;
    pick->moment = map_add(explorer->arena, &explorer->moments, explorer->key.bytes,
                           explorer->key.length, &is_new);
    return is_new;
}

static uint32_t make_pick(Explorer *explorer, Pick pick) {
    Picks *picks = &explorer->way.picks;
    if (pick.count == 1 || explorer->sim->halt != SIM_NOT_HALTED) {
        return 0;
    }
    if (explorer->picks_made < picks->count) {
        return picks->items[explorer->picks_made++].index;
    }
    if (picks->count == PICKS_OF_A_RUN) {
        explorer->has_gaps = true;
    } else if (number_moment(explorer, &pick)) {
        VEC_PUSH(explorer->arena, *picks, pick);
        explorer->picks_made++;
        return 0;
    } else {
        for (uint32_t at = 0; at < picks->count; at++) {
            if (picks->items[at].moment == pick.moment) {
                explorer->way.cycle_at = at;
            }
        }
    }
    explorer->sim->halt = SIM_HALT_ABANDONED;
    return 0;
}

static IrValue pick_value(Explorer *explorer, const IrType *type, Pick pick) {
    pick.count = choice_count(&explorer->choices, type, pick.external);
    return choice_value(&explorer->choices, type, pick.external, make_pick(explorer, pick));
}

static void call_back(Explorer *explorer) {
    uint32_t picked = make_pick(explorer, (Pick){.count = explorer->choices.call_back_count + 1});
    explorer->may_call_back = false;
    for (int32_t i = 0; picked > 0 && i < explorer->machine->queue_limit; i++) {
        sim_call(explorer->sim, &explorer->choices.inputs.items[picked - 1]);
    }
}

static IrValue answer(void *self, const IrGameFunction *function, const IrValue *arguments) {
    (void)arguments;
    Explorer *explorer = self;
    for (uint32_t i = 0; i < explorer->machine->externals.count; i++) {
        if (explorer->machine->externals.items[i]->storage == IR_IN_FIELD) {
            explorer->readings[i] = (Reading){0};
        }
    }
    if (explorer->may_call_back) {
        call_back(explorer);
    }
    if (!explorer->choices.answer_steers[function->index]) {
        return (IrValue){0};
    }
    return pick_value(explorer, function->result, (Pick){.query = function});
}

static void write_field(void *self, const IrVar *field, IrValue value) {
    Explorer *explorer = self;
    if (explorer->choices.steers[field->id]) {
        explorer->readings[field->slot] = (Reading){true, value};
    }
}

static IrValue read_external(void *self, const IrVar *external) {
    Explorer *explorer = self;
    if (explorer->choices.steers[external->id] && !explorer->readings[external->slot].is_known) {
        write_field(self, external,
                    pick_value(explorer, external->type, (Pick){.external = external}));
    }
    return explorer->readings[external->slot].value;
}

static void note_goal(void *self, const SimNote *note) {
    Explorer *explorer = self;
    if (note->kind == SIM_NOTE_BEGIN) {
        explorer->meets |= goals_met_by(explorer->machine, note->state);
        explorer->met |= explorer->meets;
    }
}

/* ---- One call ---- */

static const Way *keep_way(Explorer *explorer) {
    Way *way = arena_copy(explorer->arena, &explorer->way, 1, sizeof *way);
    way->picks.items =
        arena_copy(explorer->arena, way->picks.items, way->picks.count, sizeof(Pick));
    return way;
}

static void add_node(Explorer *explorer, const SimState *state, const Way *way) {
    Node node = {.way = way};
    sim_state_copy(explorer->arena, &node.state, state);
    VEC_PUSH(explorer->arena, explorer->by_depth[sim_stack_depth(&state->stack)],
             explorer->nodes.count);
    VEC_PUSH(explorer->arena, explorer->nodes, node);
    VEC_PUSH(explorer->arena, explorer->graph.nodes,
             (GoalNode){state->fault == T2_OK ? NODE_OPEN : NODE_FAULTED, explorer->meets});
}

static void add_edge(Explorer *explorer) {
    if (explorer->way.call->kind == SIM_DRAW || explorer->way.call->kind == SIM_STOP) {
        return; /* a draw changes nothing, and a stop ends the run */
    }
    const SimState *state = &explorer->sim->state;
    text_truncate(&explorer->key, 0);
    sim_state_write_key(&explorer->key, explorer->machine, state, explorer->choices.steers);
    text_add_bytes(&explorer->key, &explorer->meets, sizeof explorer->meets);
    bool is_new = false;
    uint32_t number = 1 + map_add(explorer->arena, &explorer->node_keys, explorer->key.bytes,
                                  explorer->key.length, &is_new);
    if (is_new) {
        add_node(explorer, state, keep_way(explorer));
    }
    if (explorer->machine->goals.count > 0) {
        VEC_PUSH(explorer->arena, explorer->graph.edges, (Edge){explorer->from, number});
    }
}

static void note_run(Explorer *explorer, uint32_t first_depth) {
    const Sim *sim = explorer->sim;
    Exploration *found = &explorer->found;
    explorer->hangs = sim->halt == SIM_HALT_REPEAT || sim->halt == SIM_HALT_ENDLESS_PUSH ||
                      explorer->way.cycle_at != UINT32_MAX;
    if (explorer->hangs || sim->greatest_depth > found->depth) {
        explorer->worst = keep_way(explorer);
    }
    if (sim->greatest_depth > found->depth) {
        found->depth = sim->greatest_depth;
    }
    if (sim->greatest_depth > first_depth + found->rise) {
        found->rise = sim->greatest_depth - first_depth;
    }
    if (sim->limit != SIM_LIMIT_NONE && !found->faults) {
        found->faults = true;
        explorer->faulting = keep_way(explorer);
    }
    if (sim->limit == SIM_LIMIT_ASSERTION && !explorer->breaking[sim->assertion]) {
        explorer->breaking[sim->assertion] = keep_way(explorer);
    }
    if (sim->halt == SIM_NOT_HALTED) {
        add_edge(explorer);
    } else if (sim->halt == SIM_HALT_CAPACITY && !explorer->outgrows) {
        /* From here on only a hang is news, and short ways find one or none does. */
        explorer->outgrows = true;
        explorer->work_budget = sim->work + WORK_BUDGET / 10;
    } else if (sim->halt == SIM_HALT_BUDGET || sim->halt == SIM_HALT_MEMORY) {
        explorer->has_gaps = true;
    }
}

static bool is_over(const Explorer *explorer) {
    return explorer->hangs || explorer->sim->work > explorer->work_budget;
}

/* Returns false when every path has been taken. */
static bool next_path(Picks *picks) {
    while (picks->count > 0 && ++VEC_LAST(*picks).index == VEC_LAST(*picks).count) {
        picks->count--;
    }
    return picks->count > 0;
}

static void try_call(Explorer *explorer, const Node *from, const SimCall *call) {
    Sim *sim = explorer->sim;
    explorer->call_number++;
    explorer->way.before = from->way;
    explorer->way.call = call;
    explorer->way.picks.count = 0;
    uint32_t runs = 0;
    do {
        if (is_over(explorer) || runs++ == RUNS_OF_A_CALL) {
            explorer->has_gaps = true;
            return;
        }
        memset(explorer->readings, 0, explorer->machine->externals.count * sizeof(Reading));
        explorer->picks_made = 0;
        explorer->meets = explorer->graph.nodes.items[explorer->from].met;
        explorer->way.cycle_at = UINT32_MAX;
        explorer->may_call_back = explorer->choices.has_call_limit && !explorer->found.faults;
        sim_state_copy(explorer->arena, &sim->state, &from->state);
        sim->halt = SIM_NOT_HALTED;
        sim_call(sim, call);
        sim->work += WORK_OF_A_RUN + sim_stack_depth(&from->state.stack);
        bool had_faulted = explorer->found.faults;
        note_run(explorer, sim_stack_depth(&from->state.stack));
        if (explorer->found.faults != had_faulted) {
            /* With no more calls back the picks are others: begin the call anew. */
            try_call(explorer, from, call);
            return;
        }
    } while (sim->halt != SIM_HALT_CAPACITY && next_path(&explorer->way.picks));
}

/* ---- All nodes ---- */

static Node *take_oldest(Explorer *explorer) {
    for (; explorer->oldest < explorer->nodes.count; explorer->oldest++) {
        if (!explorer->nodes.items[explorer->oldest].is_expanded) {
            return &explorer->nodes.items[explorer->oldest];
        }
    }
    return NULL;
}

static Node *take_deepest(Explorer *explorer) {
    for (uint32_t depth = explorer->found.depth + 1; depth-- > 0;) {
        Indices *waiting = &explorer->by_depth[depth];
        while (waiting->count > 0) {
            Node *node = &explorer->nodes.items[waiting->items[--waiting->count]];
            if (!node->is_expanded) {
                return node;
            }
        }
    }
    return NULL;
}

static void expand(Explorer *explorer, Node *node, const SimCall *calls, uint32_t count) {
    node->is_expanded = true;
    explorer->from = (uint32_t)(node - explorer->nodes.items);
    Node from = *node; /* the nodes may move */
    for (uint32_t i = 0; i < count; i++) {
        try_call(explorer, &from, &calls[i]);
    }
    if (from.state.fault == T2_OK && !explorer->has_gaps && !explorer->outgrows &&
        !explorer->hangs) {
        explorer->graph.nodes.items[explorer->from].kind = NODE_CLOSED;
    }
}

static void search(Explorer *explorer) {
    for (uint32_t turn = 0; !is_over(explorer); turn++) {
        bool goes_deep = turn % 2 == 1 && !explorer->outgrows;
        Node *next = goes_deep ? take_deepest(explorer) : take_oldest(explorer);
        if (!next) {
            return;
        }
        expand(explorer, next, explorer->choices.inputs.items, explorer->choices.inputs.count);
    }
    explorer->has_gaps = true;
}

static Truth conclude(const Explorer *explorer) {
    if (explorer->hangs) {
        return TRUTH_HANGS;
    }
    if (explorer->outgrows) {
        return TRUTH_OUTGROWS;
    }
    if (explorer->has_gaps) {
        return TRUTH_UNDECIDED;
    }
    return explorer->choices.cover_all ? TRUTH_BOUNDED : TRUTH_BOUNDED_SAMPLED;
}

static Explorer *explorer_new(Arena *arena, const SimState *start, const IrMachine *machine,
                              uint32_t capacity) {
    Explorer *explorer = ARENA_ARRAY(arena, Explorer, 1);
    capacity += sim_stack_depth(&start->stack);
    *explorer = (Explorer){
        .arena = arena,
        .machine = machine,
        .choices = choices_for(arena, machine),
        .key = {.arena = arena},
        .work_budget = WORK_BUDGET,
        .by_depth = ARENA_ARRAY(arena, Indices, capacity + 1),
        .readings = ARENA_ARRAY(arena, Reading, machine->externals.count + 1),
        .breaking = ARENA_ARRAY(arena, const Way *, machine->assertions.count),
    };
    SimGame game = {.self = explorer,
                    .call = answer,
                    .read = read_external,
                    .write = write_field,
                    .write_key = write_key_between_picks};
    explorer->sim = sim_new(arena, machine, game);
    explorer->sim->observer = (SimObserver){explorer, note_goal};
    explorer->sim->capacity = capacity;
    explorer->sim->step_budget = STEPS_OF_A_RUN;
    explorer->sim->steering = explorer->choices.steers;
    add_node(explorer, start, NULL);
    return explorer;
}

Exploration explore(Arena *arena, const IrMachine *machine, uint32_t capacity) {
    static const SimCall init = {.kind = SIM_INIT};
    Arena scratch = arena_scratch(arena);
    Explorer *explorer = explorer_new(&scratch, &(SimState){0}, machine, capacity);
    expand(explorer, explorer->nodes.items, &init, 1);
    search(explorer);

    const Choices *choices = &explorer->choices;
    Exploration found = explorer->found;
    found.truth = conclude(explorer);
    found.values_cover_all = choices->cover_all;
    found.way = way_text(arena, machine, choices, explorer->worst);
    found.way_to_fault = way_text(arena, machine, choices, explorer->faulting);
    found.ways_to_break = ARENA_ARRAY(arena, const char *, machine->assertions.count);
    for (uint32_t i = 0; i < machine->assertions.count; i++) {
        const Way *way = explorer->breaking[i];
        found.ways_to_break[i] = way ? way_text(arena, machine, choices, way) : NULL;
    }
    int32_t stuck = find_stuck_node(&scratch, &explorer->graph, all_goals(machine));
    if (stuck != NO_NODE) {
        found.way_to_stuck = way_text(arena, machine, choices, explorer->nodes.items[stuck].way);
    }
    arena_free(&scratch);
    return found;
}

GoalSet goals_in_reach(Arena *arena, const SimState *start, const IrMachine *machine,
                       uint32_t capacity) {
    Arena scratch = arena_scratch(arena);
    Explorer *explorer = explorer_new(&scratch, start, machine, capacity);
    search(explorer);
    GoalSet met = explorer->met;
    arena_free(&scratch);
    return met;
}
