/* What follows `expect` in a script. */
#ifndef T2GEN_SCRIPT_EXPECTATION_H
#define T2GEN_SCRIPT_EXPECTATION_H

#include "script/reader.h"

void parse_expectation(ScriptReader *reader, ScriptCommand *command);

#endif
