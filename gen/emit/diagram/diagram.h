/* A machine as a diagram. States are nodes, and each goto, push and throw is an edge, labelled with
 * what sets it off:
 *
 *     state Idle { on hit goto Hurt; }        Idle --"on hit"--> Hurt
 *
 * model.c makes the nodes and edges, with labels that quote.c cuts from the spec. They are plain
 * text, which diagram.c escapes as it writes them as DOT or as Mermaid. */
#ifndef T2GEN_EMIT_DIAGRAM_DIAGRAM_H
#define T2GEN_EMIT_DIAGRAM_DIAGRAM_H

#include "base/text.h"
#include "check/finding.h"

typedef enum DiagramFormat { DIAGRAM_DOT, DIAGRAM_MERMAID } DiagramFormat;

typedef struct DiagramOptions {
    DiagramFormat format;
    const IrState *from; /* only it and the states that it leads to; NULL for the whole machine */
    bool has_no_labels;  /* on the edges */
} DiagramOptions;

/* Mermaid draws no larger diagram, unless whoever runs it has raised maxTextSize and maxEdges. */
enum { MERMAID_MAX_CHARACTERS = 50000, MERMAID_MAX_EDGES = 500 };

typedef struct DiagramSize {
    uint64_t characters; /* as JavaScript counts them: two for one past U+FFFF */
    uint32_t edges;
} DiagramSize;

/* The cycles of `findings` are drawn in red. */
DiagramSize diagram_write(Text *out, const IrMachine *machine, Findings findings,
                          DiagramOptions options);

#endif
