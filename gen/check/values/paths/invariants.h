/* Proves an assertion by induction: it finds what holds whenever no code is running, and shows that
 * every path from there keeps it so. That is a range for each variable that bears on the assertion,
 * and an order for each two that the code compares or copies, such as `hp <= most`.
 *
 * It takes any handler to run at any moment, so its work does not grow with the number of values.
 * As with a graph from `start`, what runs after a fault is left out. */
#ifndef T2GEN_CHECK_VALUES_PATHS_INVARIANTS_H
#define T2GEN_CHECK_VALUES_PATHS_INVARIANTS_H

#include "check/values/program/program.h"

/* It spends about as much as `*work` at most, and takes that off. */
bool invariants_prove(Arena *arena, const FlatProgram *program, uint32_t assertion, uint64_t *work);

#endif
