/* The budgets of the check and the simulator are counts, so that a result is the same on every
 * computer. A fuzzer's build divides them, to run fast and to reach their ends. */
#ifndef T2GEN_BASE_BUDGET_H
#define T2GEN_BASE_BUDGET_H

#ifndef BUDGET_DIVISOR
#define BUDGET_DIVISOR 1
#endif

#define BUDGET(count) ((count) / BUDGET_DIVISOR)

#endif
