/* The intermediate form as text, for people who work on t2gen. The format may change at any time.
 *
 * A variable of the frame is written `name.SLOT`, and a temporary `%name.SLOT`. */
#ifndef T2GEN_IR_DUMP_H
#define T2GEN_IR_DUMP_H

#include "base/text.h"
#include "ir/ir.h"

void ir_dump(Text *out, const IrMachine *machine);

#endif
