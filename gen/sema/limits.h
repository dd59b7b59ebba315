/* How large a spec may be, beyond what the parser bounds. */
#ifndef T2GEN_SEMA_LIMITS_H
#define T2GEN_SEMA_LIMITS_H

enum {
    SEMA_MAX_IMPORTS = 1000,
    SEMA_MAX_STATES = 200000,
    SEMA_MAX_SEQUENCE = 1000,
    SEMA_MAX_STATE_VARIABLES = 1000, /* declared in one state or trait, with its parameters */
    SEMA_MAX_MACHINE_VARIABLES = 10000,
    SEMA_MAX_BRANCHES = 1000, /* under one statement at a time, with those of the states within */
    SEMA_MAX_QUEUE = 1024,
    SEMA_MAX_FORMER_LENGTH = 1000, /* of all the names that follow one name's `was`, and spaces */
    /* In operations: each instruction, operator, operand, handler, and state of a sequence is one.
     * A trait counts in every state that has it, and a function at every call. */
    SEMA_MAX_STATE_SIZE = 200000, /* of a function too */
    SEMA_MAX_MACHINE_SIZE = 5000000
};

#endif
