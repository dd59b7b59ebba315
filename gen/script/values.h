/* Values in a script: a spec's literals with a sign, and also `nan` and `inf`. */
#ifndef T2GEN_SCRIPT_VALUES_H
#define T2GEN_SCRIPT_VALUES_H

#include "script/reader.h"

IrValue reader_value(ScriptReader *reader, const IrType *type);
/* In double quotes, with the escapes that a trace has. */
const char *reader_string(ScriptReader *reader);
uint32_t reader_count(ScriptReader *reader, int32_t least);
/* `a, b, repeat(c, d)`. Without a `repeat`, it ends in gaps if it may have them, and else in its
 * last value. */
ScriptList reader_list(ScriptReader *reader, const IrType *type, bool may_have_gaps);

#endif
