/* A trace as a string, from either back end. */
#include "support/compiled.h"

static void collect_lines(void *self, const char *lines) {
    text_add(self, lines);
}

const char *trace_of(Arena *arena, const IrMachine *machine, const PlayTarget *target,
                     const char *script, TraceOptions style, PlayEnding *ending) {
    Text trace = {.arena = arena};
    style.self = &trace;
    style.write = collect_lines;
    PlayResult result =
        play_text(arena, machine, script, (PlayOptions){.trace = style, .target = target});
    if (ending) {
        *ending = result.ending;
    }
    return text_string(&trace);
}
