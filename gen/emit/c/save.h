/* What --save adds to the C: the tables of runtime/t2save.h (save_tables.c), and the functions that
 * lend it the machine (save.c and save_frames.c). */
#ifndef T2GEN_EMIT_C_SAVE_H
#define T2GEN_EMIT_C_SAVE_H

#include "emit/c/emitter.h"
#include "save/size.h"

/* For the header, after the machine's types. */
void emit_save_declarations(Emitter *e, const SaveTables *tables);
/* For the end of the source. */
void emit_save_functions(Emitter *e, const SaveTables *tables);

/* Defines $_saved_spec. */
void emit_save_tables(Emitter *e, const SaveTables *tables);

/* The type $_saved, and the callbacks of a t2_save_access that are for frames and branches. */
void emit_frame_access(Emitter *e);

#endif
