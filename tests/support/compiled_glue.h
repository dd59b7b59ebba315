/* The C that stands between a test and the machines that it has compiled. */
#ifndef T2GEN_TESTS_SUPPORT_COMPILED_GLUE_H
#define T2GEN_TESTS_SUPPORT_COMPILED_GLUE_H

#include "emit/c/emit.h"
#include "support/compiled.h"

/* Both sides are compiled from these declarations.
 *
 * A context has a member for each of the machine's externals: `offsets` has their places by slot,
 * and then the context's size. A call's `kind` is one of GlueCall, or GLUE_SEND plus the event's
 * index. The unit exports `glue_host` and `glue_machines`.
 */
/* clang-format off */
#define GLUE_DECLARATIONS(declare) declare( \
    typedef union GlueValue { int32_t i; float f; const char *s; } GlueValue; \
    typedef enum GlueCall { GLUE_INIT, GLUE_TICK, GLUE_DRAW, GLUE_STOP, GLUE_RESTART, \
                            GLUE_SEND } GlueCall; \
    typedef struct GlueHost { \
        void *self; \
        void *context; \
        bool is_batched; \
        GlueValue (*call)(void *self, void *context, int function, const GlueValue *values); \
        void (*trace)(void *self, const t2_trace *trace); \
    } GlueHost; \
    typedef struct GlueMachine { \
        size_t size; \
        const size_t *offsets; \
        t2_status (*call)(void *machine, void *context, int kind, const GlueValue *values); \
        size_t (*stack_text)(const void *machine, char *text, size_t capacity); \
        size_t max_save; \
        size_t (*save)(const void *machine, void *bytes, size_t capacity); \
        t2_status (*load)(void *machine, void *context, const void *bytes, size_t size); \
    } GlueMachine;)
/* clang-format on */

#define GLUE_AS_CODE(...) __VA_ARGS__
GLUE_DECLARATIONS(GLUE_AS_CODE)

/* The files of a unit. The first is the one to compile, and includes the others. */
EmitFiles glue_files(Arena *arena, const CompiledSpec *specs, uint32_t count,
                     CompiledOptions options);

#endif
