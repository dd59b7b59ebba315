/* Plays a script on the simulator, and keeps it as a tape. */
#ifndef T2GEN_TESTS_PROCESSORS_RECORD_H
#define T2GEN_TESTS_PROCESSORS_RECORD_H

#include "support/compiled.h"

typedef struct Recording {
    Text tape;
    Text steps;  /* a line for each: its offset in the tape, and what it is */
    size_t room; /* for the longest stack or save */
    bool uses_saves;
    bool is_whole; /* the script ran to its end, or to a save that was refused */
} Recording;

/* The script's `load` reads the disk, and its `save` writes nothing. */
Recording record(Arena *arena, CompiledSpec spec, const char *script);

#endif
