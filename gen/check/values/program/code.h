/* Translates a body or a handler of the intermediate form into operations. */
#ifndef T2GEN_CHECK_VALUES_PROGRAM_CODE_H
#define T2GEN_CHECK_VALUES_PROGRAM_CODE_H

#include "check/values/program/builder.h"

/* An `after` of the state being translated. */
typedef struct Timer {
    uint32_t armed, left;
} Timer;

typedef struct Translator {
    Builder builder;
    Timer *timers;
} Translator;

/* `handler` is NULL for a body. A handler's code falls off its end, or goes to `declined`. */
void translate_code(Translator *translator, const IrCode *code, const IrHandler *handler,
                    Label *declined);
uint32_t translate_sequence(Builder *builder, const IrSequence *written);

/* The variable for what a wait or a timer has left; the code that counts one tick off it; and the
 * condition that it has yet to run out. */
uint32_t countdown_new(Builder *builder, bool is_seconds, bool is_shared);
void countdown_count(Builder *builder, uint32_t left);
uint32_t countdown_is_running(Builder *builder, uint32_t left);

#endif
