/* Each goto, push and throw becomes an edge. Its trigger is quoted from the spec: the head of its
 * handler, or the wait before it, and then the innermost condition around it. */
#include "emit/diagram/model.h"

#include "base/map.h"
#include "base/text.h"
#include "emit/diagram/quote.h"

#include <inttypes.h>
#include <string.h>

typedef struct DiagramBuilder {
    Arena *arena;
    Diagram diagram;
    Map cycle;           /* of DiagramPlace */
    Map edges;           /* numbered as diagram.edges */
    Map shared_nodes;    /* numbered as the nodes that follow the states and the start */
    Map traits;          /* by name */
    Indices trait_users; /* for each, how many states have it */
} DiagramBuilder;

/* States that share a trait share its instructions, so a place needs both. */
typedef struct DiagramPlace {
    const IrState *state;
    const IrInstr *instr;
} DiagramPlace;

/* ---- Nodes and edges ---- */

static void add_line(Arena *arena, DiagramLines *lines, const char *line) {
    VEC_EACH (const char *, old, *lines) {
        if (strcmp(*old, line) == 0) {
            return;
        }
    }
    if (lines->count <= DIAGRAM_MAX_LINES) {
        VEC_PUSH(arena, *lines, lines->count < DIAGRAM_MAX_LINES ? line : "...");
    }
}

/* Parameters that would make a wide box get a line each. */
static DiagramNode state_node(Arena *arena, const IrState *state) {
    if (state->branch_of) {
        DiagramNode branch = {.kind = DIAGRAM_NODE_BRANCH};
        add_line(arena, &branch.lines,
                 arena_printf(arena, "%" PRIu32 ". %s", state->branch_index + 1,
                              diagram_quote(arena, state->span)));
        return branch;
    }
    DiagramNode node = {.kind = state->is_modal ? DIAGRAM_NODE_MODAL_STATE : DIAGRAM_NODE_STATE,
                        .title = state->name.text};
    Text params = {.arena = arena};
    for (uint32_t i = 0; i < state->param_count; i++) {
        const IrVar *param = state->variables.items[i];
        const char *text = arena_printf(arena, "%s %s", param->type->name.text, param->name.text);
        text_printf(&params, "%s%s", i ? ", " : "", text);
        add_line(arena, &node.lines, text);
    }
    if (params.length > 0 && params.length <= DIAGRAM_MAX_LINE_CHARACTERS / 2) {
        node.title = arena_printf(arena, "%s(%s)", state->name.text, params.bytes);
        node.lines.count = 0;
    }
    if (state->result) {
        node.title = arena_printf(arena, "%s %s", state->result->name.text, node.title);
    }
    return node;
}

static void add_edge(DiagramBuilder *builder, DiagramEdge edge, const char *trigger) {
    uint32_t key[] = {edge.kind, edge.from, edge.to, edge.is_in_cycle};
    bool is_new = false;
    uint32_t number = map_add(builder->arena, &builder->edges, key, sizeof key, &is_new);
    if (is_new) {
        VEC_PUSH(builder->arena, builder->diagram.edges, edge);
    }
    if (*trigger) {
        add_line(builder->arena, &builder->diagram.edges.items[number].triggers, trigger);
    }
}

/* All that have one `key` are one node. */
static uint32_t shared_node(DiagramBuilder *builder, const char *key, DiagramNode node) {
    bool is_new = false;
    uint32_t number = map_add(builder->arena, &builder->shared_nodes, key, strlen(key), &is_new);
    if (is_new) {
        VEC_PUSH(builder->arena, builder->diagram.nodes, node);
    }
    return builder->diagram.start + 1 + number;
}

static uint32_t signal_node(DiagramBuilder *builder, const IrEvent *signal) {
    const char *name = signal->name.text;
    return shared_node(builder, name, (DiagramNode){.kind = DIAGRAM_NODE_SIGNAL, .title = name});
}

static uint32_t *trait_users(DiagramBuilder *builder, const IrName *trait) {
    bool is_new = false;
    uint32_t number =
        map_add(builder->arena, &builder->traits, trait->text, strlen(trait->text), &is_new);
    if (is_new) {
        VEC_PUSH(builder->arena, builder->trait_users, 0);
    }
    return &builder->trait_users.items[number];
}

static void count_traits(DiagramBuilder *builder, const IrState *state) {
    uint32_t group = 0;
    VEC_EACH (const IrHandler *const, handler, state->handlers) {
        if ((*handler)->group != group) {
            group = (*handler)->group;
            ++*trait_users(builder, (*handler)->trait);
        }
    }
}

/* Where an edge of `state` begins. A cycle stays with its states, so that it can be followed. */
static uint32_t source_node(DiagramBuilder *builder, const IrState *state, const IrHandler *handler,
                            bool is_in_cycle) {
    if (!handler || !handler->trait || is_in_cycle ||
        *trait_users(builder, handler->trait) < DIAGRAM_WIDE_TRAIT_STATES) {
        return state->index;
    }
    const char *name = handler->trait->text;
    const char *line = arena_printf(builder->arena, "with %s", name);
    add_line(builder->arena, &builder->diagram.nodes.items[state->index].lines, line);
    return shared_node(builder, line, (DiagramNode){.kind = DIAGRAM_NODE_TRAIT, .title = name});
}

/* Where an edge to a sequence ends: at its only state, or at a node that lists them. */
static uint32_t sequence_node(DiagramBuilder *builder, IrSequence sequence, bool is_in_cycle) {
    if (sequence.count == 1) {
        return sequence.items[0].state->index;
    }
    DiagramNode list = {.kind = DIAGRAM_NODE_SEQUENCE, .is_in_cycle = is_in_cycle};
    Text key = {.arena = builder->arena};
    for (uint32_t i = 0; i < sequence.count; i++) {
        const IrEntry *entry = &sequence.items[i];
        const char *line = arena_printf(builder->arena, "%" PRIu32 ". %s", i + 1,
                                        diagram_quote(builder->arena, entry->span));
        add_line(builder->arena, &list.lines, line);
        text_printf(&key, "%d %" PRIu32 " %s\n", is_in_cycle, entry->state->index, line);
    }
    uint32_t node = shared_node(builder, key.bytes, list);
    VEC_EACH (const IrEntry, entry, sequence) {
        uint32_t to = entry->state->index;
        bool is_red = is_in_cycle && builder->diagram.nodes.items[to].is_in_cycle;
        add_edge(builder, (DiagramEdge){DIAGRAM_EDGE_MEMBER, node, to, .is_in_cycle = is_red}, "");
    }
    return node;
}

/* ---- Code ---- */

/* What leads to an instruction. */
typedef struct DiagramCause {
    const char *trigger; /* a handler's head, or the last wait; "" if there is none */
    const char *condition;
} DiagramCause;

typedef struct EnclosingIf {
    DiagramCause before;
    const char *head; /* "if (c)"; "" for the branch of a && or a ?: */
} EnclosingIf;

static const char *negated(Arena *arena, const char *head) {
    return *head ? arena_printf(arena, "unless%s", head + strlen("if")) : "";
}

static const char *cause_text(Arena *arena, DiagramCause cause) {
    const char *joint = *cause.trigger && *cause.condition ? ", " : "";
    return arena_printf(arena, "%s%s%s", cause.trigger, joint, cause.condition);
}

static bool cycle_has(const DiagramBuilder *builder, DiagramPlace place) {
    return map_find(&builder->cycle, &place, sizeof place) != MAP_ABSENT;
}

/* A `pop`, or a `break` or a `continue` that leads out of a branch. */
static void add_ending(DiagramBuilder *builder, DiagramPlace place, DiagramCause cause) {
    Arena *arena = builder->arena;
    const char *why = cause_text(arena, cause);
    bool is_plain_pop = place.instr->op == IR_POP && !ir_holder(place.state)->result;
    const char *ending = is_plain_pop ? "pop" : diagram_quote(arena, place.instr->span);
    add_line(arena, &builder->diagram.nodes.items[place.state->index].lines,
             arena_printf(arena, "%s%s%s", why, *why ? ": " : "", ending));
}

/* What an edge says of its instruction. */
static const char *edge_text(Arena *arena, const IrInstr *instr, DiagramCause cause) {
    const char *why = cause_text(arena, cause);
    if (instr->op != IR_PUSH || !instr->takes_result) {
        return why;
    }
    return arena_printf(arena, "%s%stakes %s", why, *why ? ": " : "",
                        VEC_LAST(instr->sequence).state->result->name.text);
}

/* Whether the instruction ends the loop that a `wait until` stands for. */
static bool ends_wait_until(const IrCode *code, const IrInstr *instr) {
    if (instr->op != IR_END_LOOP) {
        return false;
    }
    const IrInstr *begin = &code->instrs.items[instr->loop->begin_at];
    return ir_is_wait(begin[1].op) && begin[1].span.offset == begin->span.offset;
}

static void add_group(DiagramBuilder *builder, const IrFork *fork, DiagramCause cause) {
    Arena *arena = builder->arena;
    Diagram *diagram = &builder->diagram;
    const char *why = cause_text(arena, cause);
    DiagramGroup group = {.title = arena_printf(arena, "%s%s%s", why, *why ? ": " : "",
                                                fork->kind == IR_RACE ? "race" : "together")};
    VEC_EACH (const IrState *const, branch, fork->branches) {
        uint32_t to = (*branch)->index;
        VEC_PUSH(arena, group.branches, to);
        add_edge(builder,
                 (DiagramEdge){DIAGRAM_EDGE_MEMBER, fork->parent->index, to,
                               .is_in_cycle = diagram->nodes.items[to].is_in_cycle},
                 "");
    }
    VEC_PUSH(arena, diagram->nodes.items[ir_holder(fork->parent)->index].groups,
             diagram->groups.count);
    VEC_PUSH(arena, diagram->groups, group);
}

/* What leads out of a branch is drawn from there, though it is its holder that does it. */
static DiagramPlace acting_place(DiagramPlace place) {
    while (place.instr->op == IR_LEAVE) {
        const IrFork *fork = place.state->branch_of;
        place = (DiagramPlace){
            fork->parent,
            &fork->parent->body.instrs.items[ir_fork_exit_at(fork, place.instr->exit)]};
    }
    return place;
}

static void add_effect(DiagramBuilder *builder, DiagramPlace place, const IrHandler *handler,
                       DiagramCause cause) {
    bool leads_out = place.instr->op == IR_LEAVE;
    DiagramEdge edge = {.is_in_cycle = cycle_has(builder, acting_place(place))};
    place.instr = acting_place(place).instr;
    const IrInstr *instr = place.instr;
    switch (instr->op) {
    case IR_GOTO:
        edge.kind = DIAGRAM_EDGE_GOTO;
        edge.to = sequence_node(builder, instr->sequence, edge.is_in_cycle);
        break;
    case IR_PUSH:
        edge.kind = handler && ir_trigger_has(handler->trigger, IR_INTERRUPTS)
                        ? DIAGRAM_EDGE_INTERRUPT
                        : DIAGRAM_EDGE_PUSH;
        edge.to = sequence_node(builder, instr->sequence, edge.is_in_cycle);
        break;
    case IR_THROW:
        edge.kind = DIAGRAM_EDGE_THROW;
        edge.to = signal_node(builder, instr->signal);
        break;
    case IR_END_LOOP: {
        if (!edge.is_in_cycle || instr->loop->counter) {
            return;
        }
        const IrCode *code = handler ? &handler->code : &place.state->body;
        edge.kind = DIAGRAM_EDGE_LOOP;
        edge.to = place.state->index;
        cause = (DiagramCause){
            diagram_quote(builder->arena, code->instrs.items[instr->loop->begin_at].span), ""};
        break;
    }
    case IR_POP:
        if (handler || leads_out || (place.state->result && !instr->is_implicit)) {
            add_ending(builder, place, cause);
        }
        return;
    case IR_BREAK:
    case IR_CONTINUE:
        if (leads_out) {
            add_ending(builder, place, cause);
        }
        return;
    case IR_FORK: add_group(builder, instr->fork, cause); return;
    case IR_AWAIT:
        if (instr->handler->event->is_kept) {
            add_line(builder->arena, &builder->diagram.nodes.items[place.state->index].lines,
                     arena_printf(builder->arena, "keeps %s", instr->handler->event->name.text));
        }
        return;
    case IR_ASSIGN:
    case IR_CALL:
    case IR_INVOKE: /* a function cannot change the stack */
    case IR_RETURN:
    case IR_ARM:
    case IR_IF:
    case IR_ELSE:
    case IR_END_IF:
    case IR_LOOP:
    case IR_WHILE:
    case IR_TURN:
    case IR_ASSERT:
    case IR_LEFT:
    case IR_LEAVE:
    case IR_YIELD:
    case IR_WAIT_TICKS:
    case IR_WAIT_SECONDS:
    case IR_STAY:
    case IR_GUARD:
    case IR_PASS:
    case IR_END: return;
    }
    edge.from = source_node(builder, place.state, handler, edge.is_in_cycle);
    add_edge(builder, edge, edge_text(builder->arena, instr, cause));
}

static void add_code(DiagramBuilder *builder, const IrState *state, const IrHandler *handler) {
    Arena *arena = builder->arena;
    DiagramCause cause = {handler ? diagram_quote(arena, handler->span) : "", ""};
    VEC(EnclosingIf) open = {0};
    VEC_EACH (const IrInstr, instr, (handler ? &handler->code : &state->body)->instrs) {
        add_effect(builder, (DiagramPlace){state, instr}, handler, cause);
        if (instr->op == IR_FORK) {
            cause = (DiagramCause){instr->fork->kind == IR_RACE ? "race" : "together", ""};
            instr += ir_fork_end_at(instr->fork) - instr->fork->at - 1; /* see acting_place */
        } else if (instr->op == IR_IF) {
            const char *head = instr->is_implicit ? "" : diagram_quote(arena, instr->span);
            VEC_PUSH(arena, open, (EnclosingIf){cause, head});
            cause.condition = head;
        } else if (instr->op == IR_ELSE && open.count > 0) {
            cause =
                (DiagramCause){VEC_LAST(open).before.trigger, negated(arena, VEC_LAST(open).head)};
        } else if (instr->op == IR_END_IF && open.count > 0) {
            cause = open.items[--open.count].before;
        } else if (ir_is_wait(instr->op)) {
            cause = (DiagramCause){diagram_quote(arena, instr->span), ""};
        } else if (!handler && (ir_is_point(instr->op) || instr->op == IR_END_LOOP) &&
                   !ends_wait_until(&state->body, instr)) {
            cause.trigger = "";
        }
    }
}

static void add_state(DiagramBuilder *builder, const IrState *state) {
    add_code(builder, state, NULL);
    VEC_EACH (const IrHandler *const, each, state->handlers) {
        const IrHandler *handler = *each;
        if (handler->trigger == IR_ON_SIGNAL) {
            DiagramEdge edge = {.kind = DIAGRAM_EDGE_CATCH,
                                .to = signal_node(builder, handler->event)};
            edge.is_in_cycle =
                cycle_has(builder, (DiagramPlace){state, handler->code.instrs.items});
            edge.from = source_node(builder, state, handler, edge.is_in_cycle);
            add_edge(builder, edge, "");
        }
        if (!ir_is_hook(handler->trigger)) {
            add_code(builder, state, handler);
        }
    }
}

/* A handler's place is that of its first instruction. */
static void mark_cycle(DiagramBuilder *builder, CycleSteps cycle) {
    VEC_EACH (const CycleStep, step, cycle) {
        DiagramPlace place = {step->state, step->instr};
        switch (step->kind) {
        case STEP_TICK:
        case STEP_EVENT: continue;
        case STEP_HANDLER: place.instr = step->handler->code.instrs.items; break;
        case STEP_BEGIN:
        case STEP_INSTR: break;
        }
        builder->diagram.nodes.items[step->state->index].is_in_cycle = true;
        map_add(builder->arena, &builder->cycle, &place, sizeof place, NULL);
    }
}

/* Hides the states to which no goto or push leads from `from`. */
static void hide_unreached(DiagramBuilder *builder, const IrState *from) {
    DiagramNode *nodes = builder->diagram.nodes.items;
    for (uint32_t i = 0; i < builder->diagram.start; i++) {
        nodes[i].is_hidden = true;
    }
    VEC(const IrState *) unread = {0};
    VEC_PUSH(builder->arena, unread, from);
    while (unread.count > 0) {
        const IrState *state = unread.items[--unread.count];
        if (!nodes[state->index].is_hidden) {
            continue;
        }
        nodes[state->index].is_hidden = false;
        VEC_EACH (const IrFork *const, fork, state->forks) {
            VEC_EACH (const IrState *const, branch, (*fork)->branches) {
                VEC_PUSH(builder->arena, unread, *branch);
            }
        }
        for (uint32_t i = 0; i < ir_code_count(state); i++) {
            VEC_EACH (const IrInstr, instr, ir_state_code(state, i)->instrs) {
                for (uint32_t j = 0; ir_has_sequence(instr->op) && j < instr->sequence.count; j++) {
                    VEC_PUSH(builder->arena, unread, instr->sequence.items[j].state);
                }
            }
        }
    }
}

Diagram diagram_of_machine(Arena *arena, const IrMachine *machine, Findings findings,
                           const IrState *from) {
    uint32_t start = machine->states.count;
    DiagramBuilder builder = {.arena = arena, .diagram.start = start};
    VEC_EACH (const IrState *const, state, machine->states) {
        VEC_PUSH(arena, builder.diagram.nodes, state_node(arena, *state));
    }
    VEC_PUSH(arena, builder.diagram.nodes,
             (DiagramNode){.kind = DIAGRAM_NODE_START, .title = from ? "from" : "start"});
    VEC_EACH (const IrGoal, goal, machine->goals) {
        VEC_EACH (const IrState *const, state, goal->states) {
            builder.diagram.nodes.items[(*state)->index].is_goal = true;
        }
    }
    if (from) {
        hide_unreached(&builder, from);
    }
    VEC(const IrState *) shown = {0};
    VEC_EACH (const IrState *const, state, machine->states) {
        if (!builder.diagram.nodes.items[(*state)->index].is_hidden) {
            VEC_PUSH(arena, shown, *state);
            count_traits(&builder, *state);
        }
    }
    VEC_EACH (const Finding, finding, findings) {
        mark_cycle(&builder, finding->cycle);
    }

    uint32_t first = from ? from->index : sequence_node(&builder, machine->start, false);
    add_edge(&builder, (DiagramEdge){DIAGRAM_EDGE_GOTO, start, first, .is_in_cycle = false}, "");
    VEC_EACH (const IrState *const, state, shown) {
        add_state(&builder, *state);
    }
    return builder.diagram;
}
