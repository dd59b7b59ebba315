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

/* The cycles of `findings` are drawn in red. */
void diagram_write(Text *out, const IrMachine *machine, Findings findings, DiagramFormat format);

#endif
