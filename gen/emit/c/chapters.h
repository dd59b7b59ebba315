/* A long body is cut into *chapters*, each a C function, since a C compiler takes more than linear
 * time over one large function.
 *
 * A statement that fits into a chapter is written as always. A longer `if` or loop is *flat*: it is
 * written as jumps, and can be cut anywhere. A jump into another chapter returns to the body's own
 * function, which calls that chapter with the *entry* to go on from. Locals that must outlast such
 * a jump are members of the *bookmark*, which the chapters share. */
#ifndef T2GEN_EMIT_C_CHAPTERS_H
#define T2GEN_EMIT_C_CHAPTERS_H

#include "emit/c/emitter.h"

/* In instructions. A body of a few times as many stays whole. */
enum { CHAPTER_LENGTH = 128 };

typedef struct Chapter {
    IrRange range;
    IrVars locals; /* that are its alone */
} Chapter;

typedef struct Chapters {
    VEC(Chapter) all;
    IrVars shared;
    /* By instruction. */
    uint32_t *numbers; /* of its chapter */
    bool *is_flat;     /* it is the LOOP, the IF or another part of a flat statement */
    bool *is_target;   /* of a flat jump */
    bool *is_entry;    /* of one from another chapter */
} Chapters;

/* Just past the statement that begins at `at`. */
uint32_t statement_end(const IrInstr *instrs, uint32_t at);
/* NULL for a body that stays whole. */
const Chapters *cut_into_chapters(const Emitter *e, const IrState *state);
/* The number by which a chapter is entered at that instruction. It is no place. */
uint32_t entry_number(const Emitter *e, uint32_t at);
/* The statements that go on in another chapter. */
const char *c_page_turn(Emitter *e, uint32_t chapter, uint32_t entry);
/* Those that take the jump of the flat instruction at `at`. */
const char *c_flat_jump(const CFunction *function, uint32_t at);

#endif
