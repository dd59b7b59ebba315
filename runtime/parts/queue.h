/* How an action that calls back finds the call's queue. */
#ifndef T2_PART_QUEUE_H
#define T2_PART_QUEUE_H

#include "t2fsm.h"

/* A call's queue lives on the C stack, where an action that calls back must be able to find it. So
 * while game code runs, the machine lends its first bytes to a pointer to the call. */
typedef struct t2_loan {
    unsigned char bytes[sizeof(void *)];
} t2_loan;

static inline t2_loan t2_lend(void *machine, void *call) {
    t2_loan loan;
    t2_copy(loan.bytes, machine, sizeof call);
    t2_copy(machine, &call, sizeof call);
    return loan;
}

static inline void t2_reclaim(void *machine, t2_loan loan) {
    t2_copy(machine, loan.bytes, sizeof loan.bytes);
}

static inline void *t2_borrower(const void *machine) {
    void *call;
    t2_copy(&call, machine, sizeof call);
    return call;
}

#endif
