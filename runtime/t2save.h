/* t2save.h: saves for machines that t2gen made with --save. C99 and C++, with no heap.
 *
 * A game needs only T2_SAVE_VALUE_SIZE. The rest serves generated code and t2gen's simulator. The
 * manual's page on saves has the format, and the rule by which a save is fitted to an edited spec.
 *
 * Each part uses only those before it. t2gen pastes them in when it writes this file for a game.
 *
 *     tables     how a spec is described
 *     bytes      numbers, names and the checksum
 *     access     the callbacks through which a machine is lent
 *     write      t2_save_write
 *     read       the parts of a save, and whether it is sound
 *     outlines   where a statement or a timer has gone in an edit
 *     values     the same for a variable, an enum member or a text
 *     places     the same for a state, its wait, its loops and its timers
 *     load       t2_save_read, which builds the stack
 */
#ifndef T2SAVE_H
#define T2SAVE_H

#include "t2fsm.h"

/* Changes when code that an earlier t2gen generated would not work with this file. */
#define T2SAVE_VERSION 1

#include "save/tables.h"

#include "save/bytes.h"

#include "save/access.h"

#include "save/write.h"

#include "save/read.h"

#include "save/outlines.h"

#include "save/values.h"

#include "save/places.h"

#include "save/load.h"

#endif
