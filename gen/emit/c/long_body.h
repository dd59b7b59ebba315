/* A body that is cut into chapters, as C functions. See chapters.h. */
#ifndef T2GEN_EMIT_C_LONG_BODY_H
#define T2GEN_EMIT_C_LONG_BODY_H

#include "emit/c/chapters.h"

void emit_long_body(Emitter *e, const IrState *state, const Chapters *chapters);

#endif
