/* How C spells the names, types and places of a machine. */
#ifndef T2GEN_EMIT_C_NAMES_H
#define T2GEN_EMIT_C_NAMES_H

#include "emit/c/emitter.h"

void prepare_names(Emitter *e);
/* As the machine holds it, and as the game sees it: they differ for a string. */
const char *c_type(Emitter *e, const IrType *type);
const char *c_public_type(Emitter *e, const IrType *type);
/* A variable's name as a member or a local, and that of an event's or a function's parameter. */
const char *c_member(const Emitter *e, const IrVar *var);
const char **c_parameter_names(Emitter *e, IrParams params);
/* A field within a longer name: "speed_x" for speed.x, or "2_speed_x" if that is taken. */
const char *c_field_word(const Emitter *e, const IrVar *var);
/* ", int32_t v_damage" for each, or ", v_damage" without types. */
const char *c_parameters(Emitter *e, IrParams params, bool has_types);
/* A state within a longer name: "Scene", or "2_Scene" for the machine's second branch. */
const char *c_state_word(const Emitter *e, const IrState *state);
const char *c_place(const Emitter *e, const IrState *state, uint32_t place);
/* The state's struct, within `m`; it needs `level` if that varies. */
const char *c_frame(Emitter *e, const IrState *state);
/* The same for the holder, or an enclosing branch, of the branch in hand. */
const char *c_outer_frame(Emitter *e, const IrState *branch, const IrState *outer);
/* The local that points to that struct: `self`, but for a branch. */
const char *c_frame_pointer(Emitter *e, const IrState *state);
/* The head of the function that gives a machine variable. */
const char *c_getter(Emitter *e, const IrVar *var);
/* The narrowest unsigned type that holds `greatest`. */
const char *c_unsigned(uint32_t greatest);
/* A line in the spec, or in an import if the lines of all sources are numbered through. */
uint32_t trace_line(const Emitter *e, Span span);

/* The level of the function's frame, plus `offset`. */
const char *c_level(const CFunction *function, int32_t offset);

#endif
