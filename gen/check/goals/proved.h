/* What the rest of the check has proved, and so need not be proved again. */
#ifndef T2GEN_CHECK_GOALS_PROVED_H
#define T2GEN_CHECK_GOALS_PROVED_H

#include <stdbool.h>
#include <stdint.h>

typedef struct Proved {
    uint32_t depth; /* that no run passes; IR_MAX_DEPTH if none is known */
    bool has_no_fault;
    const bool *assertions; /* by index: those that hold; or NULL */
} Proved;

#endif
