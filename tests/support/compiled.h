/* Generated C under the script player, so that it can be held to the simulator's traces.
 *
 * Machines are emitted, given a game made from their declarations, compiled together as one unit
 * and loaded. Each is renamed and gets a context of its own, so specs may share names, and their
 * `include` and `context` lines are not used. Only the public C interface is called. Before init a
 * machine is garbage, and between calls it and its context are moved with memcpy. Generated C
 * cannot be halted: play only scripts that the simulator finishes. */
#ifndef T2GEN_TESTS_SUPPORT_COMPILED_H
#define T2GEN_TESTS_SUPPORT_COMPILED_H

#include "script/play.h"

/* ASan's runtime must be in the process from its start. */
#ifdef __SANITIZE_ADDRESS__
#define GCC_SANITIZERS "-fsanitize=address,undefined -fno-sanitize-recover=all"
#else
#define GCC_SANITIZERS "-fsanitize=undefined -fno-sanitize-recover=all"
#endif

#define COMPILED_STRICT_FLAGS "-std=c99 -Wall -Wextra -Wpedantic -Wconversion -Werror"

typedef struct CompiledSpec {
    const IrMachine *machine;
    uint32_t depth;                /* the stack's capacity, as the check gives it */
    const bool *proved_assertions; /* as in EmitOptions */
} CompiledSpec;

typedef struct CompiledOptions {
    const char *compiler; /* NULL for gcc */
    /* Added to the strict flags. NULL for sanitizers with no optimisation: ASan and UBSan under
     * gcc, and UBSan's traps under clang, whose runtime cannot share a process with gcc's. */
    const char *flags;
    const char *folder; /* an existing one to work in, and to leave tidy; NULL for a scratch one */
    /* Builds with the trace hook, through which each write to a field is seen. Without it, play
     * with TraceOptions.shows_only_changes. */
    bool has_trace_hook;
    bool has_saves; /* for PlayTarget.save and PlayTarget.load */
} CompiledOptions;

typedef struct CompiledUnit CompiledUnit;

/* Returns NULL, with the compiler's words in `error`, if the unit does not build or load. */
CompiledUnit *compiled_build(Arena *arena, const CompiledSpec *specs, uint32_t count,
                             CompiledOptions options, const char **error);
void compiled_unload(CompiledUnit *unit);

/* The machine of specs[index], for PlayOptions.target. */
const PlayTarget *compiled_target(CompiledUnit *unit, uint32_t index);

/* Makes each tick a batch of one, through tick_all, and sends each event as plain data. */
void compiled_use_tick_all(CompiledUnit *unit, bool uses_tick_all);

/* The machine's struct as the last call left it. */
const void *compiled_bytes(const CompiledUnit *unit, uint32_t index, size_t *size);

/* A script's trace on `target`, or on the simulator if that is NULL. Only the flags of `style` are
 * used. `ending` may be NULL. */
const char *trace_of(Arena *arena, const IrMachine *machine, const PlayTarget *target,
                     const char *script, TraceOptions style, PlayEnding *ending);

/* The style in which any build can be compared with the simulator, bit for bit. */
#define TRACE_EXACT                                                                                \
    ((TraceOptions){.has_exact_floats = true, .shows_queries = true, .shows_only_changes = true})

#endif
