/* The bounds here are generous: a limit that cannot be reached may still be taken to be in reach,
 * which only makes the verdict `guarded`. */
#include "check/structure/limits.h"

#include "base/unreachable.h"

#include "base/map.h"
#include "check/structure/flow.h"

/* Past every limit, and small enough that two such counts can be multiplied. */
#define MANY ((uint64_t)INT32_MAX + 1)

/* The flow within one call, with the turns of counted and limited loops. */
typedef struct CallCycles {
    const Flow *flow;
    Arena scratch;
    uint32_t *component;
    uint32_t component_count;
    bool *is_in_branch; /* by summary: whether it can stand in one */
} CallCycles;

static uint64_t capped(uint64_t count) {
    return count < MANY ? count : MANY;
}

static uint64_t larger(uint64_t first, uint64_t second) {
    return first > second ? first : second;
}

static bool is_within_call(const FlowEdge *edge) {
    return edge->kind != EDGE_INPUT && edge->kind != EDGE_LATE_RETURN;
}

static void find_rounds(CallCycles *rounds) {
    if (rounds->component) {
        return;
    }
    const Flow *flow = rounds->flow;
    Arc *arcs = ARENA_ARRAY(&rounds->scratch, Arc, flow->edges.count);
    size_t count = 0;
    VEC_EACH (const FlowEdge, edge, flow->edges) {
        if (is_within_call(edge)) {
            arcs[count++] = (Arc){edge->from, edge->to};
        }
    }
    rounds->component =
        components_find(&rounds->scratch, flow->facts.count, arcs, count, &rounds->component_count);
}

static bool is_on_cycle(const CallCycles *rounds, const FlowEdge *edge) {
    return rounds->component[edge->from] == rounds->component[edge->to];
}

/* An action or a query can send events, which are then part of the same call. */
static uint64_t queued_events(const IrMachine *machine) {
    return machine->game_functions.count > 0 && machine->events.count > 0
               ? (uint64_t)machine->queue_limit
               : 0;
}

/* ---- limit steps ---- */

static uint64_t most_turns(const IrLoop *loop) {
    uint64_t turns = loop->counter && loop->turns >= 0 ? capped((uint64_t)loop->turns) : MANY;
    return loop->limit > 0 && (uint64_t)loop->limit < turns ? (uint64_t)loop->limit : turns;
}

/* The way back of a loop with neither a count nor a limit. Values may show that it ends, but not
 * how soon. */
static bool is_open_turn(const CallCycles *rounds, const FlowEdge *edge) {
    return edge->kind == EDGE_STEP && edge->to <= edge->from && is_on_cycle(rounds, edge) &&
           flow_site(rounds->flow, edge->from).instr->op == IR_END_LOOP;
}

/* The most states that begin from some place on, until its state waits or has left. */
static uint64_t most_begun_by_one_state(CallCycles *rounds) {
    const Flow *flow = rounds->flow;
    uint32_t count = rounds->component_count;
    Arc *by_component = ARENA_ARRAY(&rounds->scratch, Arc, flow->edges.count);
    for (uint32_t i = 0; i < flow->edges.count; i++) {
        by_component[i].from = rounds->component[flow->edges.items[i].from];
    }
    Adjacency edges = adjacency_of(&rounds->scratch, count, by_component, flow->edges.count);
    uint64_t *begun = ARENA_ARRAY(&rounds->scratch, uint64_t, count);
    uint64_t most = 0;
    for (uint32_t component = 0; component < count; component++) {
        uint64_t each_turn = 0;
        uint64_t turns = 1;
        uint64_t afterwards = 0;
        for (uint32_t i = edges.first[component]; i < edges.first[component + 1]; i++) {
            const FlowEdge *edge = &flow->edges.items[edges.order[i]];
            uint64_t beyond = begun[rounds->component[edge->to]];
            if (edge->kind == EDGE_BEGIN || edge->kind == EDGE_RISE || edge->kind == EDGE_BRANCH) {
                each_turn = capped(each_turn + (edge->kind != EDGE_BRANCH) + beyond);
            } else if (edge->kind == EDGE_BOUNDED_TURN && is_on_cycle(rounds, edge)) {
                turns = capped(turns * most_turns(flow_site(flow, edge->from).instr->loop));
            } else if (is_open_turn(rounds, edge)) {
                turns = MANY;
            } else if (is_within_call(edge)) {
                afterwards = larger(afterwards, beyond);
            }
        }
        begun[component] = capped(each_turn * turns + afterwards);
        most = larger(most, begun[component]);
    }
    return most;
}

static uint64_t most_tick_handlers(const Flow *flow) {
    uint64_t most = 0;
    VEC_EACH (const StateSummary, summary, flow->summaries) {
        uint64_t count = 0;
        VEC_EACH (const IrHandler *const, handler, summary->state->handlers) {
            count += flow_trigger(flow, *handler) == INPUT_TICK;
        }
        most = larger(most, count);
    }
    return most;
}

static bool keeps_events(const Flow *flow) {
    VEC_EACH (const StateSummary, summary, flow->summaries) {
        if (summary->state->kept) {
            return true;
        }
    }
    return false;
}

/* The most stacks that one call can set going. Of the holders on one stack only the highest is
 * ticked or sent to, but each may have kept an event. */
static uint64_t most_stacks(CallCycles *rounds, uint32_t depth) {
    const Flow *flow = rounds->flow;
    Arena *scratch = &rounds->scratch;
    Arc *arcs = ARENA_ARRAY(scratch, Arc, flow->calls.count);
    for (uint32_t i = 0; i < flow->calls.count; i++) {
        arcs[i] = (Arc){flow->calls.items[i].caller, flow->calls.items[i].callee};
    }
    uint32_t count = 0;
    uint32_t *component =
        components_find(scratch, flow->summaries.count, arcs, flow->calls.count, &count);
    for (uint32_t i = 0; i < flow->calls.count; i++) {
        arcs[i].from = component[arcs[i].from];
    }
    const uint32_t *order = adjacency_of(scratch, count, arcs, flow->calls.count).order;
    uint64_t *beside = ARENA_ARRAY(scratch, uint64_t, count); /* a summary's own stack */
    uint64_t holders = keeps_events(flow) ? depth : 1;
    for (uint32_t i = 0; i < flow->calls.count; i++) {
        const FlowCall *call = &flow->calls.items[order[i]];
        uint64_t stacks = beside[component[call->callee]];
        if (call->kind == CALL_BRANCH) {
            uint32_t branches = flow_site(flow, call->place).instr->fork->branches.count;
            stacks = capped(capped(holders * branches) * (1 + stacks));
        }
        beside[component[call->caller]] = larger(beside[component[call->caller]], stacks);
    }
    return capped(1 + beside[component[0]]);
}

/* Each handler or wait that a call sets off may let every state of the stack go on in turn. One
 * that has kept an event may go on twice: in a handler, and then in its body as it thaws. */
static uint64_t most_begun(CallCycles *rounds, uint32_t depth) {
    find_rounds(rounds);
    const Flow *flow = rounds->flow;
    uint64_t triggers = capped(1 + depth * most_tick_handlers(flow) + queued_events(flow->machine));
    triggers = capped(triggers * (keeps_events(flow) ? 2 : 1));
    if (flow->forks.count > 0) {
        uint64_t stacks = most_stacks(rounds, depth);
        triggers = capped(triggers * stacks);
        depth += (uint32_t)(stacks <= IR_MAX_FORK_NESTING ? stacks - 1 : IR_MAX_FORK_NESTING);
    }
    return capped(capped(triggers * depth) * most_begun_by_one_state(rounds));
}

/* ---- A loop's limit ---- */

/* Whether a body that stands at such an instruction can go on because of an event. */
static bool event_can_resume(IrOp op) {
    switch (op) {
    case IR_AWAIT:
    case IR_FORK:
    case IR_PUSH: return true;
    case IR_ASSERT:
    case IR_LEFT:
    case IR_LEAVE:
    case IR_ASSIGN:
    case IR_CALL:
    case IR_INVOKE:
    case IR_RETURN:
    case IR_ARM:
    case IR_IF:
    case IR_ELSE:
    case IR_END_IF:
    case IR_LOOP:
    case IR_WHILE:
    case IR_TURN:
    case IR_END_LOOP:
    case IR_BREAK:
    case IR_CONTINUE:
    case IR_YIELD:
    case IR_WAIT_TICKS:
    case IR_WAIT_SECONDS:
    case IR_STAY:
    case IR_GOTO:
    case IR_POP:
    case IR_THROW:
    case IR_GUARD:
    case IR_PASS:
    case IR_END: return false;
    }
    UNREACHABLE();
}

static bool only_ticks_turn(const IrState *state, const IrLoop *loop) {
    for (uint32_t at = loop->begin_at; at < loop->end_at; at++) {
        if (event_can_resume(state->body.instrs.items[at].op)) {
            return false;
        }
    }
    return true;
}

static bool is_in_branch(CallCycles *rounds, uint32_t summary) {
    const Flow *flow = rounds->flow;
    if (!rounds->is_in_branch) {
        rounds->is_in_branch = ARENA_ARRAY(&rounds->scratch, bool, flow->summaries.count);
        VEC_EACH (const FlowCall, call, flow->calls) {
            rounds->is_in_branch[call->callee] |= call->kind == CALL_BRANCH;
        }
        flow_mark_called(flow, rounds->is_in_branch);
    }
    return rounds->is_in_branch[summary];
}

/* A loop that waits in each turn begins one as it is entered, and one each time its wait ends. That
 * is at most twice in a tick, and once more for each queued event. A branch may be started or
 * thawed before it gets the tick. */
static uint64_t turns_in_one_call(CallCycles *rounds, const FlowEdge *turn) {
    FlowSite site = flow_site(rounds->flow, turn->from);
    const IrLoop *loop = site.instr->loop;
    find_rounds(rounds);
    uint64_t turns = MANY;
    if (!is_on_cycle(rounds, turn)) {
        bool hears_queue = !site.handler && !only_ticks_turn(site.state, loop);
        turns = 2 + (uint64_t)is_in_branch(rounds, site.run.summary) +
                (hears_queue ? queued_events(rounds->flow->machine) : 0);
    }
    return loop->counter && loop->turns >= 0 && (uint64_t)loop->turns < turns
               ? (uint64_t)loop->turns
               : turns;
}

/* A loop of a function or a trait is listed once, for the most that any copy of it needs. */
static void add_loop_limits(Arena *arena, CallCycles *rounds, LimitsInReach *limits) {
    const Flow *flow = rounds->flow;
    uint32_t first = limits->count;
    Map listed = {0};
    VEC_EACH (const FlowEdge, edge, flow->edges) {
        if (edge->kind != EDGE_BOUNDED_TURN) {
            continue;
        }
        FlowSite site = flow_site(flow, edge->from);
        const IrLoop *loop = site.instr->loop;
        uint64_t turns = loop->limit > 0 ? turns_in_one_call(rounds, edge) : 0;
        if (turns <= (uint64_t)loop->limit) {
            continue;
        }
        Span span = flow_code(flow, &site.run)->instrs.items[loop->begin_at].span;
        uintptr_t key[] = {(uintptr_t)span.source, span.offset, (uintptr_t)loop->limit};
        uint32_t index = first + map_add(&rounds->scratch, &listed, key, sizeof key, NULL);
        uint32_t needed = turns < MANY ? (uint32_t)turns : 0;
        if (index == limits->count) {
            VEC_PUSH(arena, *limits,
                     (LimitInReach){.kind = LIMIT_TURNS,
                                    .value = loop->limit,
                                    .span = span,
                                    .loop = loop,
                                    .needed = needed});
        }
        uint32_t *listed_need = &limits->items[index].needed;
        *listed_need = needed && *listed_need ? (uint32_t)larger(needed, *listed_need) : 0;
    }
}

LimitsInReach limits_in_reach(Arena *arena, const Structure *structure, uint32_t depth) {
    const IrMachine *machine = structure->flow->machine;
    CallCycles rounds = {.flow = structure->flow, .scratch = arena_scratch(arena)};
    LimitsInReach limits = {0};
    IrLimit limit = machine->depth_limit;
    if (limit.value > 0 && depth > (uint32_t)limit.value) {
        bool is_bounded = depth <= IR_MAX_DEPTH;
        VEC_PUSH(arena, limits,
                 (LimitInReach){LIMIT_DEPTH, limit.value, limit.span, NULL, is_bounded ? depth : 0,
                                is_bounded ? (Findings){0} : structure->excused_by_depth});
        depth = (uint32_t)limit.value;
    }
    limit = machine->steps_limit;
    if (limit.value > 0) {
        uint64_t begun = structure->excused_by_steps.count > 0 ? MANY : most_begun(&rounds, depth);
        if (begun > (uint64_t)limit.value) {
            VEC_PUSH(arena, limits,
                     (LimitInReach){LIMIT_STEPS, limit.value, limit.span, NULL,
                                    begun < MANY ? (uint32_t)begun : 0,
                                    structure->excused_by_steps});
        }
    }
    add_loop_limits(arena, &rounds, &limits);
    arena_free(&rounds.scratch);
    return limits;
}
