/* A machine as a diagram. */
#ifndef T2GEN_EMIT_DIAGRAM_DIAGRAM_H
#define T2GEN_EMIT_DIAGRAM_DIAGRAM_H

#include "base/text.h"
#include "check/finding.h"

typedef enum GraphFormat { GRAPH_DOT, GRAPH_MERMAID } GraphFormat;

/* The cycles of `findings` are drawn in red. */
void emit_graph(Text *out, const IrMachine *machine, Findings findings, GraphFormat format);

#endif
