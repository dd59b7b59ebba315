/* Values as scripts and traces spell them. */
#ifndef T2GEN_IR_VALUE_TEXT_H
#define T2GEN_IR_VALUE_TEXT_H

#include "base/text.h"
#include "ir/ir.h"

/* As a script gives it, and exact: reading the text gives the same value, but for a NaN's bits. */
void value_write_exact(Text *text, const IrMachine *machine, const IrType *type, IrValue value);

/* As a trace shows it: the same, but a float has the six digits of %g. */
void value_write_short(Text *text, const IrMachine *machine, const IrType *type, IrValue value);

#endif
