/* Random valid specs, and random scripts for them. */
#ifndef T2GEN_TESTS_SOAK_GENERATE_GENERATE_H
#define T2GEN_TESTS_SOAK_GENERATE_GENERATE_H

#include "ir/ir.h"

typedef enum Flavour {
    /* Conditions are all queries and counts constant, with no `after` and no `limit`: the check
     * promises the exact verdict and depth. */
    FLAVOUR_STRUCTURE,
    /* Flags, enums and small counters guard interrupts, recursion and loops. */
    FLAVOUR_VALUES,
    /* Every operator, on values at the edges of their types, in conditions too. */
    FLAVOUR_ARITHMETIC,
    FLAVOUR_EVERYTHING,
    FLAVOUR_COUNT
} Flavour;

extern const char *const flavour_names[FLAVOUR_COUNT];

/* A seed alone fixes its spec, flavour included. */
Flavour flavour_of_seed(uint32_t seed);

/* What the language has gained since 0.1. */
typedef enum Addition {
    ADD_FUNCTION,
    ADD_RESULT,
    ADD_UNTIL,
    ADD_BRANCH,
    ADD_KEPT,
    ADD_TRAIT_VARIABLE,
    ADD_TRAIT_ARGUMENT, /* one that is no constant */
    ADD_TABLE,
    ADD_ENUM, /* conversion and order */
    ADD_PATH,
    ADD_NARROW,
    ADD_POINTER,
    ADD_ASSERTION,
    ADD_GOAL,
    ADD_LOADED, /* `on loaded` and `loading` */
    ADD_COUNT
} Addition;

extern const char *const addition_names[ADD_COUNT];

/* A bit for each Addition that the seed's spec uses, and does not merely declare. */
uint32_t additions_of_seed(uint32_t seed);

/* What follows this line in a spec is the file that it imports. */
#define IMPORT_MARKER "// part.fsm\n"

/* The machine is named mSEED. A line holds one declaration or statement, or opens or closes one
 * block, and every operation has its own parentheses: soak/edit.h relies on both. */
const char *generate_spec(Arena *arena, uint32_t seed);

/* A command a line, with `call_count` calls among them. */
const char *generate_script(Arena *arena, const IrMachine *machine, uint32_t seed,
                            uint32_t call_count);

#endif
