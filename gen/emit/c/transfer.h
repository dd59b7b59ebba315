/* The statements that wait or change the stack. Each returns from the C function. */
#ifndef T2GEN_EMIT_C_TRANSFER_H
#define T2GEN_EMIT_C_TRANSFER_H

#include "emit/c/emitter.h"

/* `helper` is the function of stack.c that begins this kind of wait. */
void emit_wait(const CFunction *function, const IrInstr *instr, const char *helper);
void emit_fork(const CFunction *function, const IrInstr *instr);
void emit_push(const CFunction *function, const IrInstr *instr);
void emit_goto(const CFunction *function, const IrInstr *instr);
void emit_pop(const CFunction *function, const IrInstr *instr);
void emit_throw(const CFunction *function, const IrInstr *instr);
/* The statements of a function that pushes the first sequence. */
void emit_start(Emitter *e);

#endif
