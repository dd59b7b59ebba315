/* Writes a Diagram as DOT or as a Mermaid flowchart. Both take labels in a small HTML, so one
 * writer serves them, with an escape for each. Nodes go by number: no name of a spec is ever an id.
 */
#include "emit/diagram/diagram.h"

#include "diag/unicode.h"
#include "emit/diagram/model.h"

#include <ctype.h>
#include <inttypes.h>
#include <string.h>

#define RED "#d00000"
#define PALE_RED "#ffe3e3"
#define GOAL_FILL "#c8efd0"
#define HOLDER_FILL "#f7f9fd"
#define GROUP_FILL "#e4ebf7"

typedef struct NodeLook {
    const char *word; /* a first line for its label */
    const char *fill, *dot, *mermaid_open, *mermaid_close;
} NodeLook;

static const NodeLook NODE_LOOKS[] = {
    [DIAGRAM_NODE_STATE] = {NULL, "#eef3fb", "style=\"rounded,filled\"", "(", ")"},
    [DIAGRAM_NODE_MODAL_STATE] = {"modal", "#fff3c4", "style=\"rounded,filled\", peripheries=2",
                                  "[[", "]]"},
    [DIAGRAM_NODE_BRANCH] = {NULL, "#ffffff", "style=\"dashed,filled\", fontsize=10", "[", "]"},
    [DIAGRAM_NODE_START] = {NULL, "#dddddd", "shape=circle, margin=0", "((", "))"},
    [DIAGRAM_NODE_SEQUENCE] = {NULL, "#ffffff", "shape=note, fontsize=10", "[", "]"},
    [DIAGRAM_NODE_SIGNAL] = {"signal", "#f1e6fa", "shape=hexagon, margin=0", "{{", "}}"},
    [DIAGRAM_NODE_TRAIT] = {"trait", "#e6f4ea", "shape=tab", "[/", "/]"},
};

typedef struct EdgeLook {
    const char *word; /* a last line for its label */
    const char *colour, *dot, *mermaid;
} EdgeLook;

static const EdgeLook EDGE_LOOKS[] = {
    [DIAGRAM_EDGE_GOTO] = {NULL, "#333333", "style=solid", "-->"},
    [DIAGRAM_EDGE_PUSH] = {"push", "#1a5fb4", "style=dashed", "-.->"},
    [DIAGRAM_EDGE_INTERRUPT] = {"interrupt", "#1b7f4b", "style=bold, arrowhead=diamond", "==>"},
    [DIAGRAM_EDGE_THROW] = {"throw", "#813d9c", "style=dotted, arrowhead=odot", "-.-o"},
    [DIAGRAM_EDGE_CATCH] = {"handles", "#813d9c", "style=dotted, arrowhead=none", "-.-"},
    [DIAGRAM_EDGE_MEMBER] = {NULL, "#999999", "arrowhead=none", "---"},
    [DIAGRAM_EDGE_LOOP] = {NULL, RED, "style=solid", "-->"},
};

/* ---- Labels ---- */

static void escape_for_dot(Text *out, const char *text) {
    for (const char *at = text; *at; at++) {
        if (strchr("&<>\"[]", *at)) {
            text_printf(out, "&#%d;", *at);
        } else if (*at == '\\') { /* \N and its kin are replaced even here */
            text_add(out, "\\\\");
        } else {
            text_add_char(out, *at);
        }
    }
}

/* Mermaid finds Markdown, HTML, formulas, icons and its own syntax in a quoted label. */
static bool is_plain_in_mermaid(const char *text, const char *at) {
    static const char keyword[] = "direction"; /* any line with "direction LR" is a statement */
    size_t before = (size_t)(at - text);
    unsigned char character = (unsigned char)*at;
    if (character == ' ') {
        size_t length = sizeof keyword - 1;
        return before < length || strncmp(at - length, keyword, length) != 0;
    }
    if (character == '_') {
        return before > 0 && isalnum((unsigned char)at[-1]) && isalnum((unsigned char)at[1]);
    }
    if (character == '.') { /* "1. " would begin a list, and "www." a link */
        return isalnum((unsigned char)at[1]) && before > 0 && at[-1] != 'w';
    }
    return character >= 0x80 || isalnum(character) || strchr("(),=!?/+-'", character);
}

/* Even after it has read the codes, Mermaid looks for formulas, escapes, icons and its own marks,
 * which begin with U+FB02 and U+00B6. An empty tag keeps them apart. */
static void escape_for_mermaid(Text *out, const char *text) {
    for (const char *at = text; *at; at++) {
        if (strncmp(at, "\xEF\xAC\x82", 3) == 0) {
            text_add(out, "#64258;<wbr/>");
            at += 2;
        } else if (strncmp(at, "\xC2\xB6", 2) == 0) {
            text_add(out, "#182;<wbr/>");
            at++;
        } else if (*at == '$' || *at == '\\' || strncmp(at, ":fa", 3) == 0) {
            text_printf(out, "#%d;<wbr/>", *at);
        } else if (is_plain_in_mermaid(text, at)) {
            text_add_char(out, *at);
        } else {
            text_printf(out, "#%d;", *at);
        }
    }
}

typedef struct DiagramLabel {
    Text text;
    DiagramOptions options;
    const char *line_break;
} DiagramLabel;

/* `tag` may be NULL, and so may `line`. */
static void add_line(DiagramLabel *label, const char *tag, const char *line) {
    if (!line) {
        return;
    }
    Text *text = &label->text;
    text_add(text, text->length ? label->line_break : "");
    if (tag) {
        text_printf(text, "<%s>", tag);
    }
    (label->options.format == DIAGRAM_DOT ? escape_for_dot : escape_for_mermaid)(text, line);
    if (tag) {
        text_printf(text, "</%s>", tag);
    }
}

static const char *node_label(DiagramLabel *label, const DiagramNode *node) {
    /* In DOT, the break after a line aligns it. */
    bool is_list = node->kind == DIAGRAM_NODE_SEQUENCE && label->options.format == DIAGRAM_DOT;
    label->line_break = is_list ? "<br align=\"left\"/>" : "<br/>";
    text_truncate(&label->text, 0);
    add_line(label, "i", node->is_goal ? "goal" : NULL);
    add_line(label, "i", NODE_LOOKS[node->kind].word);
    add_line(label, "b", node->title);
    VEC_EACH (const char *const, line, node->lines) {
        add_line(label, NULL, *line);
    }
    if (is_list) {
        text_add(&label->text, label->line_break);
    }
    return text_string(&label->text);
}

static const char *group_label(DiagramLabel *label, const DiagramGroup *group) {
    text_truncate(&label->text, 0);
    add_line(label, "i", group->title);
    return text_string(&label->text);
}

static const char *edge_label(DiagramLabel *label, const DiagramEdge *edge) {
    if (label->options.has_no_labels) {
        return "";
    }
    /* Graphviz lets a label touch its edge, unless spaces keep it off. */
    label->line_break = label->options.format == DIAGRAM_DOT ? " <br/> " : "<br/>";
    text_truncate(&label->text, 0);
    VEC_EACH (const char *const, line, edge->triggers) {
        add_line(label, NULL, *line);
    }
    add_line(label, "i", EDGE_LOOKS[edge->kind].word);
    return text_string(&label->text);
}

static const char *node_fill(const DiagramNode *node) {
    if (node->is_in_cycle) {
        return PALE_RED;
    }
    return node->is_goal ? GOAL_FILL : NODE_LOOKS[node->kind].fill;
}

static const char *edge_colour(const DiagramEdge *edge) {
    return edge->is_in_cycle ? RED : EDGE_LOOKS[edge->kind].colour;
}

/* ---- The two formats ---- */

/* Both lay a graph out from the first node that is written, so that is the start. */
static uint32_t nth_node(const Diagram *diagram, uint32_t n) {
    return n == 0 ? diagram->start : n - (n <= diagram->start);
}

/* A holder's box has its own node, and a box for each statement with the branches in a row. */
static void write_dot_holder(Text *out, DiagramLabel *label, const Diagram *diagram,
                             uint32_t holder) {
    text_printf(
        out,
        "    subgraph cluster_h%" PRIu32 " {\n"
        "        graph [style=\"rounded,filled\", color=\"#999999\", fillcolor=\"" HOLDER_FILL
        "\"];\n"
        "        n%" PRIu32 ";\n",
        holder, holder);
    VEC_EACH (const uint32_t, index, diagram->nodes.items[holder].groups) {
        const DiagramGroup *group = &diagram->groups.items[*index];
        text_printf(out,
                    "        subgraph cluster_g%" PRIu32 " {\n"
                    "            graph [label=<%s>, labeljust=l, fontname=Helvetica, fontsize=10, "
                    "fillcolor=\"" GROUP_FILL "\"];\n"
                    "           ",
                    *index, group_label(label, group));
        VEC_EACH (const uint32_t, branch, group->branches) {
            text_printf(out, " n%" PRIu32 ";", *branch);
        }
        text_add(out, "\n        }\n");
    }
    text_add(out, "    }\n");
}

static void write_mermaid_holder(Text *out, DiagramLabel *label, const Diagram *diagram,
                                 uint32_t holder) {
    text_printf(out, "    subgraph h%" PRIu32 " [\" \"]\n        n%" PRIu32 "\n", holder, holder);
    VEC_EACH (const uint32_t, index, diagram->nodes.items[holder].groups) {
        const DiagramGroup *group = &diagram->groups.items[*index];
        text_printf(out, "        subgraph g%" PRIu32 " [\"%s\"]\n", *index,
                    group_label(label, group));
        VEC_EACH (const uint32_t, branch, group->branches) {
            text_printf(out, "            n%" PRIu32 "\n", *branch);
        }
        text_printf(out,
                    "        end\n        style g%" PRIu32 " color:#000000,fill:" GROUP_FILL
                    ",stroke:#999999\n",
                    *index);
    }
    text_printf(out, "    end\n    style h%" PRIu32 " fill:" HOLDER_FILL ",stroke:#999999\n",
                holder);
}

static void write_holders(Text *out, DiagramLabel *label, const Diagram *diagram) {
    for (uint32_t i = 0; i < diagram->start; i++) {
        if (diagram->nodes.items[i].groups.count > 0) {
            (label->options.format == DIAGRAM_DOT ? write_dot_holder
                                                  : write_mermaid_holder)(out, label, diagram, i);
        }
    }
}

static void write_dot(Text *out, DiagramLabel *label, const char *name, const Diagram *diagram) {
    text_printf(out,
                "digraph \"%s\" {\n"
                "    graph [nodesep=0.3, ranksep=0.35];\n"
                "    node [fontname=Helvetica, fontsize=11, shape=box, style=filled];\n"
                "    edge [fontname=Helvetica, fontsize=10];\n",
                name);
    for (uint32_t n = 0; n < diagram->nodes.count; n++) {
        uint32_t i = nth_node(diagram, n);
        const DiagramNode *node = &diagram->nodes.items[i];
        if (node->is_hidden) {
            continue;
        }
        text_printf(out, "    n%" PRIu32 " [label=<%s>, %s, fillcolor=\"%s\"%s];\n", i,
                    node_label(label, node), NODE_LOOKS[node->kind].dot, node_fill(node),
                    node->is_in_cycle ? ", color=\"" RED "\", penwidth=2" : "");
    }
    write_holders(out, label, diagram);
    VEC_EACH (const DiagramEdge, edge, diagram->edges) {
        text_printf(out, "    n%" PRIu32 " -> n%" PRIu32 " [", edge->from, edge->to);
        const char *text = edge_label(label, edge);
        if (*text) {
            text_printf(out, "label=< %s >, fontcolor=\"%s\", ", text, edge_colour(edge));
        }
        text_printf(out, "%s, color=\"%s\"%s];\n", EDGE_LOOKS[edge->kind].dot, edge_colour(edge),
                    edge->is_in_cycle ? ", penwidth=2" : "");
    }
    text_add(out, "}\n");
}

static void write_mermaid(Text *out, DiagramLabel *label, const Diagram *diagram) {
    text_add(out, "%%{init: {\"flowchart\": {\"wrappingWidth\": 450}}}%%\nflowchart TD\n");
    for (uint32_t n = 0; n < diagram->nodes.count; n++) {
        uint32_t i = nth_node(diagram, n);
        const DiagramNode *node = &diagram->nodes.items[i];
        if (node->is_hidden) {
            continue;
        }
        const NodeLook *look = &NODE_LOOKS[node->kind];
        text_printf(out, "    n%" PRIu32 "%s\"%s\"%s\n", i, look->mermaid_open,
                    node_label(label, node), look->mermaid_close);
        text_printf(out, "    style n%" PRIu32 " color:#000000,fill:%s,stroke:%s\n", i,
                    node_fill(node), node->is_in_cycle ? RED ",stroke-width:2px" : "#333333");
    }
    write_holders(out, label, diagram);
    for (uint32_t i = 0; i < diagram->edges.count; i++) {
        const DiagramEdge *edge = &diagram->edges.items[i];
        text_printf(out, "    n%" PRIu32 " %s", edge->from, EDGE_LOOKS[edge->kind].mermaid);
        const char *text = edge_label(label, edge);
        if (*text) {
            text_printf(out, "|\"%s\"|", text);
        }
        text_printf(out, " n%" PRIu32 "\n", edge->to);
        /* A goto keeps the theme's colour, which also shows on a dark page. */
        if (edge->kind != DIAGRAM_EDGE_GOTO || edge->is_in_cycle) {
            text_printf(out, "    linkStyle %" PRIu32 " stroke:%s%s\n", i, edge_colour(edge),
                        edge->kind == DIAGRAM_EDGE_PUSH ? ",stroke-width:2px" : "");
        }
    }
}

static uint64_t utf16_length(const char *text) {
    uint64_t length = 0;
    for (; *text; text++) {
        length += (unsigned char)*text >= 0xF0 ? 2 : !utf8_continues(*text);
    }
    return length;
}

DiagramSize diagram_write(Text *out, const IrMachine *machine, Findings findings,
                          DiagramOptions options) {
    Arena scratch = arena_scratch(out->arena);
    Diagram diagram = diagram_of_machine(&scratch, machine, findings, options.from);
    DiagramLabel label = {.text = {.arena = &scratch}, .options = options};
    size_t start = out->length;
    switch (options.format) {
    case DIAGRAM_DOT: write_dot(out, &label, machine->name.text, &diagram); break;
    case DIAGRAM_MERMAID: write_mermaid(out, &label, &diagram); break;
    }
    arena_free(&scratch);
    return (DiagramSize){utf16_length(text_string(out) + start), diagram.edges.count};
}
