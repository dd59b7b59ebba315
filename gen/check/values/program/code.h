/* Translates a body or a handler of the intermediate form into operations. */
#ifndef T2GEN_CHECK_VALUES_PROGRAM_CODE_H
#define T2GEN_CHECK_VALUES_PROGRAM_CODE_H

#include "check/values/program/builder.h"

/* An `after` of the state being translated. */
typedef struct FlatTimer {
    uint32_t armed, left;
} FlatTimer;

typedef struct Translator {
    FlatBuilder builder;
    FlatTimer *timers;
    FlatLabel *abandoned; /* in a hook that only looks: its end; else NULL */
} Translator;

/* `handler` is NULL for a body. A handler's code falls off its end, or goes to `declined`. */
void translate_code(Translator *translator, const IrCode *code, const IrHandler *handler,
                    FlatLabel *declined);
uint32_t translate_sequence(FlatBuilder *builder, const IrSequence *written);

/* The variable for what a wait or a timer has left; the code that counts one tick off it; and the
 * condition that it has yet to run out. */
uint32_t countdown_new(FlatBuilder *builder, bool is_seconds, bool is_shared);
void countdown_count(FlatBuilder *builder, uint32_t left);
uint32_t countdown_is_running(FlatBuilder *builder, uint32_t left);

#endif
