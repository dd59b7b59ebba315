/* Turns a safe spec into one that hangs in just one corner. A script leads to some wait or push
 * with some values; beside it goes an endless loop that only those values enter. A check that has
 * lost sight of them, for whatever reason, calls the result safe. */
#ifndef T2GEN_TESTS_SOAK_TRAP_H
#define T2GEN_TESTS_SOAK_TRAP_H

#include "soak/judges/judge.h"

/* The case's spec must compile. The result's script is seen to hang; its spec is NULL if no trap
 * could be set. */
Case with_trap(Arena *arena, const Case *test);

#endif
