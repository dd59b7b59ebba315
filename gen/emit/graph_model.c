/* Each goto, push and throw becomes an edge. Its trigger is quoted from the spec: the head of its
 * handler, or the wait before it, and then the innermost condition around it. */
#include "emit/graph_model.h"

#include "base/map.h"
#include "diag/render.h"
#include "diag/unicode.h"

#include <inttypes.h>
#include <string.h>

typedef struct Builder {
    Arena *arena;
    Graph graph;
    Map cycle;        /* of Place */
    Map edges;        /* numbered as graph.edges */
    Map shared_nodes; /* numbered as the nodes that follow the states and the start */
    uint32_t first_shared_node;
} Builder;

/* States that share a trait share its instructions, so a place needs both. */
typedef struct Place {
    const IrState *state;
    const IrInstr *instr;
} Place;

/* ---- Text ---- */

static bool is_blank(char character) {
    return character == ' ' || character == '\t' || character == '\r' || character == '\n';
}

/* The length of the comment or the blank at `at`, or 0. */
static size_t gap_length(const char *at) {
    if (at[0] == '/' && at[1] == '/') {
        return strcspn(at, "\n");
    }
    if (at[0] == '/' && at[1] == '*') {
        return (size_t)(strstr(at + 2, "*/") + 2 - at);
    }
    return is_blank(*at);
}

/* The length of the literal or the character at `at`. */
static size_t piece_length(const char *at) {
    size_t length = 1;
    if (*at == '"' || *at == '\'') {
        while (at[length] != *at) {
            length += at[length] == '\\' ? 2 : 1;
        }
        length++;
    }
    return length;
}

static void shorten(Text *text) {
    size_t characters = 0;
    for (size_t at = 0; at < text->length; at++) {
        bool begins_character = !utf8_continues(text->bytes[at]);
        if (begins_character && ++characters > GRAPH_MAX_LINE_CHARACTERS) {
            text_truncate(text, at);
            text_add(text, "...");
            return;
        }
    }
}

/* Whole tokens of the spec as one short line, without comments or a last semicolon. */
static const char *quote(Arena *arena, Span span) {
    enum { ENOUGH_BYTES = 4 * (GRAPH_MAX_LINE_CHARACTERS + 1) };
    Text line = {.arena = arena};
    const char *at = span.source->text + span.offset;
    bool follows_gap = false;
    for (const char *end = at + span.length; at < end && line.length < ENOUGH_BYTES;) {
        size_t gap = gap_length(at);
        size_t length = gap ? gap : piece_length(at);
        if (!gap && *at != ';') {
            text_add(&line, follows_gap ? " " : "");
            text_add_printable(&line, at, length < ENOUGH_BYTES ? length : ENOUGH_BYTES);
        }
        follows_gap = gap > 0;
        at += length;
    }
    shorten(&line);
    return text_string(&line);
}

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

static const char *state_title(Arena *arena, const IrState *state) {
    Text params = {.arena = arena};
    for (uint32_t i = 0; i < state->param_count; i++) {
        const IrVar *param = state->variables.items[i];
        text_printf(&params, "%s%s %s", i ? ", " : "", param->type->name.text, param->name.text);
    }
    shorten(&params);
    return params.length ? arena_printf(arena, "%s(%s)", state->name.text, params.bytes)
                         : state->name.text;
}

/* ---- Nodes and edges ---- */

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
    return builder->first_shared_node + number;
}

static uint32_t signal_node(Builder *builder, const IrEvent *signal) {
    const char *name = signal->name.text;
    return shared_node(builder, name, (GraphNode){.kind = NODE_SIGNAL, .title = name});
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
                                        quote(builder->arena, entry->span));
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

static const char *cause_text(Arena *arena, Cause cause) {
    const char *joint = *cause.trigger && *cause.condition ? ", " : "";
    return arena_printf(arena, "%s%s%s", cause.trigger, joint, cause.condition);
}

static void add_effect(Builder *builder, Place place, const IrHandler *handler, Cause cause) {
    const IrInstr *instr = place.instr;
    GraphEdge edge = {.from = place.state->index};
    edge.is_in_cycle = map_find(&builder->cycle, &place, sizeof place) != MAP_ABSENT;
    if (instr->op == IR_GOTO || instr->op == IR_PUSH) {
        bool interrupts = handler && handler->trigger != IR_ON_SIGNAL;
        edge.kind = instr->op == IR_GOTO ? EDGE_GOTO : interrupts ? EDGE_INTERRUPT : EDGE_PUSH;
        edge.to = sequence_node(builder, instr->sequence, edge.is_in_cycle);
        add_edge(builder, edge, cause_text(builder->arena, cause));
    } else if (instr->op == IR_THROW) {
        edge.kind = EDGE_THROW;
        edge.to = signal_node(builder, instr->signal);
        add_edge(builder, edge, cause_text(builder->arena, cause));
    } else if (instr->op == IR_POP && handler) {
        add_line(builder->arena, &builder->graph.nodes.items[edge.from].lines,
                 arena_printf(builder->arena, "%s: pop", cause_text(builder->arena, cause)));
    } else if (instr->op == IR_END_LOOP && edge.is_in_cycle && !instr->loop->counter) {
        const IrCode *code = handler ? &handler->code : &place.state->body;
        edge.kind = EDGE_LOOP;
        edge.to = edge.from;
        add_edge(builder, edge,
                 quote(builder->arena, code->instrs.items[instr->loop->begin_at].span));
    }
}

static void add_code(Builder *builder, const IrState *state, const IrHandler *handler) {
    Arena *arena = builder->arena;
    Cause cause = {handler ? quote(arena, handler->span) : "", ""};
    VEC(Cause) outer = {0}; /* as it was at each IF that is open */
    VEC_EACH (const IrInstr, instr, (handler ? &handler->code : &state->body)->instrs) {
        add_effect(builder, (Place){state, instr}, handler, cause);
        if (instr->op == IR_IF) {
            VEC_PUSH(arena, outer, cause);
            cause.condition = instr->is_implicit ? "" : quote(arena, instr->span);
        } else if (instr->op == IR_ELSE && outer.count > 0) {
            cause = (Cause){VEC_LAST(outer).trigger, "else"};
        } else if (instr->op == IR_END_IF && outer.count > 0) {
            cause = outer.items[--outer.count];
        } else if (ir_is_wait(instr->op)) {
            cause = (Cause){quote(arena, instr->span), ""};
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
            Place end = {state, handler->code.instrs.items};
            GraphEdge edge = {EDGE_CATCH, signal_node(builder, handler->event), state->index,
                              .is_in_cycle =
                                  map_find(&builder->cycle, &end, sizeof end) != MAP_ABSENT};
            add_edge(builder, edge, "");
        }
        if (!ir_is_hook(handler->trigger)) {
            add_code(builder, state, handler);
        }
    }
}

/* A handler's place is that of its first instruction. */
static void mark_cycle(Builder *builder, Steps cycle) {
    VEC_EACH (const Step, step, cycle) {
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
    Builder builder = {.arena = arena, .first_shared_node = start + 1};
    VEC_EACH (const IrState *const, state, machine->states) {
        NodeKind kind = (*state)->is_modal ? NODE_MODAL_STATE : NODE_STATE;
        VEC_PUSH(arena, builder.graph.nodes,
                 (GraphNode){.kind = kind, .title = state_title(arena, *state)});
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
