/* The files of a script's `save` and `load`. */
#ifndef T2GEN_CLI_RUN_SAVE_H
#define T2GEN_CLI_RUN_SAVE_H

#include "script/play.h"

const PlayFiles *save_files_on_disk(Arena *arena, const IrMachine *machine);

#endif
