/* Each goto, push and throw becomes an edge. Its trigger is quoted from the spec: the head of its
 * handler, or the wait before it, and then the innermost condition around it. */
#include "emit/diagram/model.h"

#include "base/map.h"
#include "base/text.h"
#include "emit/diagram/quote.h"

#include <inttypes.h>
#include <string.h>

typedef struct Builder {
    Arena *arena;
    Graph graph;
    Map cycle;           /* of Place */
    Map edges;           /* numbered as graph.edges */
    Map shared_nodes;    /* numbered as the nodes that follow the states and the start */
    Map traits;          /* by name */
    Indices trait_users; /* for each, how many states have it */
} Builder;

/* States that share a trait share its instructions, so a place needs both. */
typedef struct Place {
    const IrState *state;
    const IrInstr *instr;
} Place;

/* ---- Nodes and edges ---- */

static void add_line(Arena *arena, GraphLines *lines, const char *line) {
    VEC_EACH (const char *, old, *lines) {
        if (strcmp(*old, line) == 0) {
            return;
        }
    }
    if (lines->count <= GRAPH_MAX_LINES) {
        VEC_PUSH(arena, *lines, lines->count < GRAPH_MAX_LINES ? line : "...");
    }
}

/* Parameters that would make a wide box get a line each. */
static GraphNode state_node(Arena *arena, const IrState *state) {
    GraphNode node = {.kind = state->is_modal ? NODE_MODAL_STATE : NODE_STATE,
                      .title = state->name.text};
    Text params = {.arena = arena};
    for (uint32_t i = 0; i < state->param_count; i++) {
        const IrVar *param = state->variables.items[i];
        const char *text = arena_printf(arena, "%s %s", param->type->name.text, param->name.text);
        text_printf(&params, "%s%s", i ? ", " : "", text);
        add_line(arena, &node.lines, text);
    }
    if (params.length > 0 && params.length <= GRAPH_MAX_LINE_CHARACTERS / 2) {
        node.title = arena_printf(arena, "%s(%s)", state->name.text, params.bytes);
        node.lines.count = 0;
    }
    return node;
}

static void add_edge(Builder *builder, GraphEdge edge, const char *trigger) {
    uint32_t key[] = {edge.kind, edge.from, edge.to, edge.is_in_cycle};
    bool is_new = false;
    uint32_t number = map_add(builder->arena, &builder->edges, key, sizeof key, &is_new);
    if (is_new) {
        VEC_PUSH(builder->arena, builder->graph.edges, edge);
    }
    if (*trigger) {
        add_line(builder->arena, &builder->graph.edges.items[number].triggers, trigger);
    }
}

/* All that have one `key` are one node. */
static uint32_t shared_node(Builder *builder, const char *key, GraphNode node) {
    bool is_new = false;
    uint32_t number = map_add(builder->arena, &builder->shared_nodes, key, strlen(key), &is_new);
    if (is_new) {
        VEC_PUSH(builder->arena, builder->graph.nodes, node);
    }
    return builder->graph.start + 1 + number;
}

static uint32_t signal_node(Builder *builder, const IrEvent *signal) {
    const char *name = signal->name.text;
    return shared_node(builder, name, (GraphNode){.kind = NODE_SIGNAL, .title = name});
}

static uint32_t *trait_users(Builder *builder, const IrName *trait) {
    bool is_new = false;
    uint32_t number =
        map_add(builder->arena, &builder->traits, trait->text, strlen(trait->text), &is_new);
    if (is_new) {
        VEC_PUSH(builder->arena, builder->trait_users, 0);
    }
    return &builder->trait_users.items[number];
}

static void count_traits(Builder *builder, const IrState *state) {
    uint32_t group = 0;
    VEC_EACH (const IrHandler *const, handler, state->handlers) {
        if ((*handler)->group != group) {
            group = (*handler)->group;
            ++*trait_users(builder, (*handler)->trait);
        }
    }
}

/* Where an edge of `state` begins. A cycle stays with its states, so that it can be followed. */
static uint32_t source_node(Builder *builder, const IrState *state, const IrHandler *handler,
                            bool is_in_cycle) {
    if (!handler || !handler->trait || is_in_cycle ||
        *trait_users(builder, handler->trait) < GRAPH_WIDE_TRAIT_STATES) {
        return state->index;
    }
    const char *name = handler->trait->text;
    const char *line = arena_printf(builder->arena, "with %s", name);
    add_line(builder->arena, &builder->graph.nodes.items[state->index].lines, line);
    return shared_node(builder, line, (GraphNode){.kind = NODE_TRAIT, .title = name});
}

/* Where an edge to a sequence ends: at its only state, or at a node that lists them. */
static uint32_t sequence_node(Builder *builder, IrSequence sequence, bool is_in_cycle) {
    if (sequence.count == 1) {
        return sequence.items[0].state->index;
    }
    GraphNode list = {.kind = NODE_SEQUENCE, .is_in_cycle = is_in_cycle};
    Text key = {.arena = builder->arena};
    for (uint32_t i = 0; i < sequence.count; i++) {
        const IrEntry *entry = &sequence.items[i];
        const char *line = arena_printf(builder->arena, "%" PRIu32 ". %s", i + 1,
                                        graph_quote(builder->arena, entry->span));
        add_line(builder->arena, &list.lines, line);
        text_printf(&key, "%d %" PRIu32 " %s\n", is_in_cycle, entry->state->index, line);
    }
    uint32_t node = shared_node(builder, key.bytes, list);
    VEC_EACH (const IrEntry, entry, sequence) {
        uint32_t to = entry->state->index;
        bool is_red = is_in_cycle && builder->graph.nodes.items[to].is_in_cycle;
        add_edge(builder, (GraphEdge){EDGE_MEMBER, node, to, .is_in_cycle = is_red}, "");
    }
    return node;
}

/* ---- Code ---- */

/* What leads to an instruction. */
typedef struct Cause {
    const char *trigger; /* a handler's head, or the last wait; "" if there is none */
    const char *condition;
} Cause;

typedef struct OpenIf {
    Cause before;
    const char *head; /* "if (c)"; "" for the branch of a && or a ?: */
} OpenIf;

static const char *negated(Arena *arena, const char *head) {
    return *head ? arena_printf(arena, "unless%s", head + strlen("if")) : "";
}

static const char *cause_text(Arena *arena, Cause cause) {
    const char *joint = *cause.trigger && *cause.condition ? ", " : "";
    return arena_printf(arena, "%s%s%s", cause.trigger, joint, cause.condition);
}

static bool cycle_has(const Builder *builder, Place place) {
    return map_find(&builder->cycle, &place, sizeof place) != MAP_ABSENT;
}

static void add_effect(Builder *builder, Place place, const IrHandler *handler, Cause cause) {
    Arena *arena = builder->arena;
    const IrInstr *instr = place.instr;
    GraphEdge edge = {.is_in_cycle = cycle_has(builder, place)};
    if (instr->op == IR_GOTO || instr->op == IR_PUSH) {
        bool interrupts = handler && handler->trigger != IR_ON_SIGNAL;
        edge.kind = instr->op == IR_GOTO ? EDGE_GOTO : interrupts ? EDGE_INTERRUPT : EDGE_PUSH;
        edge.to = sequence_node(builder, instr->sequence, edge.is_in_cycle);
    } else if (instr->op == IR_THROW) {
        edge.kind = EDGE_THROW;
        edge.to = signal_node(builder, instr->signal);
    } else if (instr->op == IR_END_LOOP && edge.is_in_cycle && !instr->loop->counter) {
        const IrCode *code = handler ? &handler->code : &place.state->body;
        edge.kind = EDGE_LOOP;
        edge.to = place.state->index;
        cause = (Cause){graph_quote(arena, code->instrs.items[instr->loop->begin_at].span), ""};
    } else {
        if (instr->op == IR_POP && handler) {
            add_line(arena, &builder->graph.nodes.items[place.state->index].lines,
                     arena_printf(arena, "%s: pop", cause_text(arena, cause)));
        }
        return;
    }
    edge.from = source_node(builder, place.state, handler, edge.is_in_cycle);
    add_edge(builder, edge, cause_text(arena, cause));
}

static void add_code(Builder *builder, const IrState *state, const IrHandler *handler) {
    Arena *arena = builder->arena;
    Cause cause = {handler ? graph_quote(arena, handler->span) : "", ""};
    VEC(OpenIf) open = {0};
    VEC_EACH (const IrInstr, instr, (handler ? &handler->code : &state->body)->instrs) {
        add_effect(builder, (Place){state, instr}, handler, cause);
        if (instr->op == IR_IF) {
            const char *head = instr->is_implicit ? "" : graph_quote(arena, instr->span);
            VEC_PUSH(arena, open, (OpenIf){cause, head});
            cause.condition = head;
        } else if (instr->op == IR_ELSE && open.count > 0) {
            cause = (Cause){VEC_LAST(open).before.trigger, negated(arena, VEC_LAST(open).head)};
        } else if (instr->op == IR_END_IF && open.count > 0) {
            cause = open.items[--open.count].before;
        } else if (ir_is_wait(instr->op)) {
            cause = (Cause){graph_quote(arena, instr->span), ""};
        } else if (!handler && (instr->op == IR_PUSH || instr->op == IR_END_LOOP)) {
            cause.trigger = "";
        }
    }
}

static void add_state(Builder *builder, const IrState *state) {
    add_code(builder, state, NULL);
    VEC_EACH (const IrHandler *const, each, state->handlers) {
        const IrHandler *handler = *each;
        if (handler->trigger == IR_ON_SIGNAL) {
            GraphEdge edge = {.kind = EDGE_CATCH, .to = signal_node(builder, handler->event)};
            edge.is_in_cycle = cycle_has(builder, (Place){state, handler->code.instrs.items});
            edge.from = source_node(builder, state, handler, edge.is_in_cycle);
            add_edge(builder, edge, "");
        }
        if (!ir_is_hook(handler->trigger)) {
            add_code(builder, state, handler);
        }
    }
}

/* A handler's place is that of its first instruction. */
static void mark_cycle(Builder *builder, CycleSteps cycle) {
    VEC_EACH (const CycleStep, step, cycle) {
        if (step->kind == STEP_TICK || step->kind == STEP_EVENT) {
            continue;
        }
        builder->graph.nodes.items[step->state->index].is_in_cycle = true;
        Place place = {step->state, step->instr};
        if (step->kind == STEP_HANDLER) {
            place.instr = step->handler->code.instrs.items;
        }
        map_add(builder->arena, &builder->cycle, &place, sizeof place, NULL);
    }
}

Graph graph_of_machine(Arena *arena, const IrMachine *machine, Findings findings) {
    uint32_t start = machine->states.count;
    Builder builder = {.arena = arena, .graph.start = start};
    VEC_EACH (const IrState *const, state, machine->states) {
        VEC_PUSH(arena, builder.graph.nodes, state_node(arena, *state));
        count_traits(&builder, *state);
    }
    VEC_PUSH(arena, builder.graph.nodes, (GraphNode){.kind = NODE_START, .title = "start"});
    VEC_EACH (const Finding, finding, findings) {
        mark_cycle(&builder, finding->cycle);
    }

    uint32_t first = sequence_node(&builder, machine->start, false);
    add_edge(&builder, (GraphEdge){EDGE_GOTO, start, first, .is_in_cycle = false}, "");
    VEC_EACH (const IrState *const, state, machine->states) {
        add_state(&builder, *state);
    }
    return builder.graph;
}
