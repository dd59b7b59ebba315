#include "check/finding.h"

#include "base/unreachable.h"

bool finding_op_is_test(IrOp op) {
    switch (op) {
    case IR_IF:
    case IR_WHILE:
    case IR_GUARD: return true;
    case IR_ASSIGN:
    case IR_CALL:
    case IR_INVOKE:
    case IR_RETURN:
    case IR_ASSERT:
    case IR_FORK:
    case IR_LEFT:
    case IR_LEAVE:
    case IR_ARM:
    case IR_ELSE:
    case IR_END_IF:
    case IR_LOOP:
    case IR_TURN:
    case IR_END_LOOP:
    case IR_BREAK:
    case IR_CONTINUE:
    case IR_YIELD:
    case IR_WAIT_TICKS:
    case IR_WAIT_SECONDS:
    case IR_AWAIT:
    case IR_STAY:
    case IR_PUSH:
    case IR_GOTO:
    case IR_POP:
    case IR_THROW:
    case IR_PASS:
    case IR_END: return false;
    }
    UNREACHABLE();
}
