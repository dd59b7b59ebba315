/* Lowering a trait by itself, and into each state that has it. */
#ifndef T2GEN_SEMA_TRAIT_H
#define T2GEN_SEMA_TRAIT_H

#include "sema/sema.h"

/* Reports a trait's errors, whether or not a state has it. Comes before any lower_state. */
void check_trait(Sema *sema, Symbol *trait);

typedef struct TraitUse TraitUse;
typedef VEC(TraitUse *) TraitUses;

/* Before the head's variables: evaluates each trait's arguments and variables, and declares those
 * that the state sees. */
TraitUses begin_traits(Sema *sema, const AstDefinition *state);
/* After the state's own handlers. */
void add_trait_handlers(Sema *sema, TraitUses uses);

#endif
