/* The operations of the intermediate form, each declared once with its properties.
 *
 * A pass that needs only a property asks for it here: `ir_is_wait(op)`, never a list of the waits.
 * A pass that gives each operation a meaning switches over all of them with no `default`. So a new
 * row either works everywhere at once, or stops the build where it has to be taught. */
#ifndef T2GEN_IR_OPS_H
#define T2GEN_IR_OPS_H

#include <stdbool.h>
#include <stdint.h>

/* ---- Instructions ---- */

typedef enum IrOpProperty {
    IR_FALLS_THROUGH = 1 << 0, /* it can go on at the next instruction, at once or after a wait */
    IR_JUMPS = 1 << 1,         /* it can go on at `jump` */
    IR_WAITS = 1 << 2,         /* the body stands there until the game calls again */
    IR_TRANSFERS = 1 << 3,     /* it changes the stack */
    IR_ENTERS = 1 << 4,        /* it has a `sequence` of states to put on the stack */
    IR_READS = 1 << 5,         /* it may evaluate expressions: see ir_visit_operands */
    IR_WRITES = 1 << 6,        /* it may have a `target` */
    /* It does more than set its target and choose the next instruction: it may run the game's code,
     * fault, or change a timer or the stack. */
    IR_HAS_EFFECT = 1 << 7,
    IR_OF_LOOP = 1 << 8, /* it has a `loop` */
    IR_HANDLER_ONLY = 1 << 9,
    IR_FUNCTION_ONLY = 1 << 10,
    IR_BRANCH_ONLY = 1 << 11
} IrOpProperty;

/* X(NAME, name in a dump, properties). The members named in the comments are IrInstr's. */
/* clang-format off */
#define IR_OPS(X)                                                                                  \
    /* target = value */                                                                           \
    X(ASSIGN, "assign", IR_FALLS_THROUGH | IR_READS | IR_WRITES)                                   \
    /* An action, or a query whose answer goes to the temporary `target`. */                       \
    X(CALL, "call", IR_FALLS_THROUGH | IR_READS | IR_WRITES | IR_HAS_EFFECT)                       \
    /* Runs a function of the spec. Its result, if that is wanted, goes to the temporary */        \
    /* `target`. If it faults, the code that invoked it goes no further. */                        \
    X(INVOKE, "invoke", IR_FALLS_THROUGH | IR_READS | IR_WRITES | IR_HAS_EFFECT)                   \
    /* Faults unless `value` holds. */                                                             \
    X(ASSERT, "assert", IR_FALLS_THROUGH | IR_READS | IR_HAS_EFFECT)                               \
    /* Starts the timer of `handler`, an `after`, with `value` ticks or seconds. */                \
    X(ARM, "arm", IR_FALLS_THROUGH | IR_READS | IR_HAS_EFFECT)                                     \
    /* Jumps past the ELSE, or to the END_IF, unless `value` holds. */                             \
    X(IF, "if", IR_FALLS_THROUGH | IR_JUMPS | IR_READS)                                            \
    /* Jumps to the END_IF. */                                                                     \
    X(ELSE, "else", IR_JUMPS)                                                                      \
    X(END_IF, "end_if", IR_FALLS_THROUGH)                                                          \
    /* Does nothing. It is passed once on entry, and not on each turn. */                          \
    X(LOOP, "loop", IR_FALLS_THROUGH | IR_OF_LOOP)                                                 \
    /* Jumps past the END_LOOP unless `value` holds. */                                            \
    X(WHILE, "while", IR_FALLS_THROUGH | IR_JUMPS | IR_READS | IR_OF_LOOP)                         \
    /* Faults if the loop's `limited_turns` has reached its limit, and else adds 1 to it. */       \
    /* Between outer calls that variable is 0 in every frame. */                                   \
    X(TURN, "turn", IR_FALLS_THROUGH | IR_HAS_EFFECT | IR_OF_LOOP)                                 \
    /* target = value, if it has them. Jumps to just past the LOOP. */                             \
    X(END_LOOP, "end_loop", IR_JUMPS | IR_READS | IR_WRITES | IR_OF_LOOP)                          \
    /* Jumps past the END_LOOP. */                                                                 \
    X(BREAK, "break", IR_JUMPS | IR_OF_LOOP)                                                       \
    /* Jumps to the END_LOOP. */                                                                   \
    X(CONTINUE, "continue", IR_JUMPS | IR_OF_LOOP)                                                 \
    X(YIELD, "yield", IR_FALLS_THROUGH | IR_WAITS | IR_HAS_EFFECT)                                 \
    /* `value` is an int. */                                                                       \
    X(WAIT_TICKS, "wait_ticks", IR_FALLS_THROUGH | IR_WAITS | IR_READS | IR_HAS_EFFECT)            \
    /* `value` is a float. */                                                                      \
    X(WAIT_SECONDS, "wait_seconds", IR_FALLS_THROUGH | IR_WAITS | IR_READS | IR_HAS_EFFECT)        \
    /* Waits until `handler` takes an event. */                                                    \
    X(AWAIT, "await", IR_FALLS_THROUGH | IR_WAITS | IR_HAS_EFFECT)                                 \
    X(STAY, "stay", IR_WAITS | IR_HAS_EFFECT)                                                      \
    /* A `together` or a `race`: see IrFork. */                                                    \
    X(FORK, "fork", IR_FALLS_THROUGH | IR_WAITS | IR_HAS_EFFECT)                                   \
    /* Like an IF that holds if the FORK before it was ended by a LEAVE with the same `exit`. */   \
    X(LEFT, "left", IR_FALLS_THROUGH | IR_JUMPS)                                                   \
    /* Ends the branch, and with it the whole FORK. */                                             \
    X(LEAVE, "leave", IR_TRANSFERS | IR_HAS_EFFECT | IR_BRANCH_ONLY)                               \
    /* A body goes on once the sequence has left. A handler ends here. */                          \
    X(PUSH, "push", IR_FALLS_THROUGH | IR_TRANSFERS | IR_ENTERS | IR_READS | IR_HAS_EFFECT)        \
    X(GOTO, "goto", IR_TRANSFERS | IR_ENTERS | IR_READS | IR_HAS_EFFECT)                           \
    X(POP, "pop", IR_TRANSFERS | IR_HAS_EFFECT)                                                    \
    X(THROW, "throw", IR_TRANSFERS | IR_HAS_EFFECT)                                                \
    /* Unless `value` holds, the handler ends and counts as not having run. */                     \
    X(GUARD, "guard", IR_FALLS_THROUGH | IR_READS | IR_HANDLER_ONLY)                               \
    X(PASS, "pass", IR_HANDLER_ONLY)                                                               \
    X(END, "end", IR_HANDLER_ONLY)                                                                 \
    /* With `value` if the function has a result, but for the last one, which then never runs. */  \
    X(RETURN, "return", IR_READS | IR_FUNCTION_ONLY)
/* clang-format on */

/* ---- Operators ---- */

/* What an operator takes and gives. Its operands have one type unless this says otherwise. */
typedef enum IrSignature {
    IR_LEAF,       /* no operands */
    IR_LOGICAL,    /* bools, to a bool */
    IR_INTEGRAL,   /* ints, to an int */
    IR_ARITHMETIC, /* ints or floats, to the same */
    IR_COMPARISON, /* to a bool */
    IR_CONVERSION, /* to another type */
    IR_INDEXING,   /* an int or an enum, to an item of `table` */
    IR_CHOICE      /* a bool and two of one type, to that type */
} IrSignature;

/* X(NAME, name in a dump, operands, signature). ir/operate.h says what each computes. */
#define IR_EXPR_OPS(X)                                                                             \
    X(CONSTANT, "constant", 0, IR_LEAF)                                                            \
    X(READ, "read", 0, IR_LEAF)                                                                    \
    X(DT, "dt", 0, IR_LEAF)                                                                        \
    X(NOT, "!", 1, IR_LOGICAL)                                                                     \
    X(NEGATE, "-", 1, IR_ARITHMETIC)                                                               \
    X(COMPLEMENT, "~", 1, IR_INTEGRAL)                                                             \
    X(ABS, "abs", 1, IR_ARITHMETIC)                                                                \
    X(TO_INT, "int", 1, IR_CONVERSION)                                                             \
    X(TO_FLOAT, "float", 1, IR_CONVERSION)                                                         \
    /* An enum's member to its number, and back: a number that is no member's gives the first. */  \
    X(TO_ORDINAL, "ordinal", 1, IR_CONVERSION)                                                     \
    X(TO_MEMBER, "member", 1, IR_CONVERSION)                                                       \
    /* An index past either end gives the nearest item. */                                         \
    X(LOOKUP, "lookup", 1, IR_INDEXING)                                                            \
    X(ADD, "+", 2, IR_ARITHMETIC)                                                                  \
    X(SUBTRACT, "-", 2, IR_ARITHMETIC)                                                             \
    X(MULTIPLY, "*", 2, IR_ARITHMETIC)                                                             \
    X(DIVIDE, "/", 2, IR_ARITHMETIC)                                                               \
    X(REMAINDER, "%", 2, IR_INTEGRAL)                                                              \
    X(SHIFT_LEFT, "<<", 2, IR_INTEGRAL)                                                            \
    X(SHIFT_RIGHT, ">>", 2, IR_INTEGRAL)                                                           \
    X(BIT_AND, "&", 2, IR_INTEGRAL)                                                                \
    X(BIT_OR, "|", 2, IR_INTEGRAL)                                                                 \
    X(BIT_XOR, "^", 2, IR_INTEGRAL)                                                                \
    X(MIN, "min", 2, IR_ARITHMETIC)                                                                \
    X(MAX, "max", 2, IR_ARITHMETIC)                                                                \
    X(EQUAL, "==", 2, IR_COMPARISON)                                                               \
    X(NOT_EQUAL, "!=", 2, IR_COMPARISON)                                                           \
    X(LESS, "<", 2, IR_COMPARISON)                                                                 \
    X(LESS_EQUAL, "<=", 2, IR_COMPARISON)                                                          \
    X(GREATER, ">", 2, IR_COMPARISON)                                                              \
    X(GREATER_EQUAL, ">=", 2, IR_COMPARISON)                                                       \
    X(AND, "&&", 2, IR_LOGICAL)                                                                    \
    X(OR, "||", 2, IR_LOGICAL)                                                                     \
    X(SELECT, "?:", 3, IR_CHOICE)

/* ---- What sets a handler off ---- */

typedef enum IrTriggerProperty {
    IR_IS_HOOK = 1 << 0,      /* it cannot change the stack, and all that apply are run */
    IR_HAS_EVENT = 1 << 1,    /* it has an `event` */
    IR_IS_TIMER = 1 << 2,     /* it is an `after` */
    IR_IS_TICKED = 1 << 3,    /* a tick runs it */
    IR_IS_READ_ONLY = 1 << 5, /* it assigns only its own temporaries */
    IR_INTERRUPTS = 1 << 4,   /* a push in it is an interrupt */
} IrTriggerProperty;

/* X(NAME, name in a dump, properties) */
#define IR_TRIGGERS(X)                                                                             \
    X(ON_EVENT, "on", IR_HAS_EVENT | IR_INTERRUPTS)                                                \
    X(ON_SIGNAL, "on signal", IR_HAS_EVENT)                                                        \
    /* The bindings and the condition of an `await`. It is not in IrState.handlers. */             \
    X(ON_AWAITED, "awaited", IR_HAS_EVENT)                                                         \
    X(WHEN, "when", IR_IS_TICKED | IR_INTERRUPTS)                                                  \
    X(AFTER_TICKS, "after ticks", IR_IS_TIMER | IR_IS_TICKED | IR_INTERRUPTS)                      \
    X(AFTER_SECONDS, "after seconds", IR_IS_TIMER | IR_IS_TICKED | IR_INTERRUPTS)                  \
    X(ON_EXIT, "on exit", IR_IS_HOOK)                                                              \
    X(ON_TICK, "on tick", IR_IS_HOOK | IR_IS_TICKED)                                               \
    X(ON_DRAW, "on draw", IR_IS_HOOK | IR_IS_READ_ONLY)                                            \
    X(ON_INTERRUPTED, "on interrupted", IR_IS_HOOK)                                                \
    X(ON_RESUMED, "on resumed", IR_IS_HOOK)                                                        \
    X(ON_LOADED, "on loaded", IR_IS_HOOK | IR_IS_READ_ONLY)

/* ---- All else is derived from the three tables ---- */

#define IR_ENUMERATOR(name, ...) IR_##name,
typedef enum IrOp { IR_OPS(IR_ENUMERATOR) } IrOp;
typedef enum IrExprOp { IR_EXPR_OPS(IR_ENUMERATOR) } IrExprOp;
typedef enum IrTrigger { IR_TRIGGERS(IR_ENUMERATOR) } IrTrigger;
#undef IR_ENUMERATOR

/* The counts are no members of those enums, so that no switch has to name them. */
#define IR_ROW(name, ...) IR_ROW_##name,
enum { IR_OPS(IR_ROW) IR_OP_COUNT };
enum { IR_EXPR_OPS(IR_ROW) IR_EXPR_OP_COUNT };
enum { IR_TRIGGERS(IR_ROW) IR_TRIGGER_COUNT };
#undef IR_ROW

typedef struct IrRow {
    const char *name;
    uint32_t properties;
} IrRow;

typedef struct IrExprRow {
    const char *name;
    uint32_t operand_count;
    IrSignature signature;
} IrExprRow;

extern const IrRow ir_ops[IR_OP_COUNT], ir_triggers[IR_TRIGGER_COUNT];
extern const IrExprRow ir_expr_ops[IR_EXPR_OP_COUNT];

/* Whether it has any of the properties. */
static inline bool ir_op_has(IrOp op, uint32_t properties) {
    return (ir_ops[op].properties & properties) != 0;
}

static inline bool ir_trigger_has(IrTrigger trigger, uint32_t properties) {
    return (ir_triggers[trigger].properties & properties) != 0;
}

static inline bool ir_is_wait(IrOp op) {
    return ir_op_has(op, IR_WAITS);
}

static inline bool ir_transfers(IrOp op) {
    return ir_op_has(op, IR_TRANSFERS);
}

static inline bool ir_has_sequence(IrOp op) {
    return ir_op_has(op, IR_ENTERS);
}

/* Whether a body can stand there between calls: at a wait, or at a transfer that comes back. */
static inline bool ir_is_point(IrOp op) {
    return ir_is_wait(op) || (ir_transfers(op) && ir_op_has(op, IR_FALLS_THROUGH));
}

/* Whether the state leaves the stack there. */
static inline bool ir_leaves(IrOp op) {
    return ir_transfers(op) && !ir_op_has(op, IR_FALLS_THROUGH);
}

static inline bool ir_is_hook(IrTrigger trigger) {
    return ir_trigger_has(trigger, IR_IS_HOOK);
}

static inline uint32_t ir_operand_count(IrExprOp op) {
    return ir_expr_ops[op].operand_count;
}

static inline bool ir_is_comparison(IrExprOp op) {
    return ir_expr_ops[op].signature == IR_COMPARISON;
}

#endif
