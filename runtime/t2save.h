/* t2save.h: saves for machines that t2gen made with --save. C99 and C++, with no heap.
 *
 * A game needs only T2_SAVE_VALUE_SIZE and t2_losses. The rest serves generated code and t2gen's
 * simulator. The manual's page on saves has the format, and the rules that fit a save to an edited
 * spec.
 *
 * Each part uses only those before it. t2gen pastes them in when it writes this file for a game.
 *
 *     tables     how a spec is described
 *     bytes      numbers, names and the checksum
 *     access     the callbacks through which a machine is lent
 *     entries    the three functions that a machine calls, and how a game links them once
 *     write      t2_save_write
 *     outlines   statements as hashes
 *     follow     where a wait or a push has gone in an edit
 *     pairs      the same for timers, and for the uses of traits
 *     read       the parts of a save, and whether it is sound
 *     values     where a variable, an enum member or a text has gone
 *     places     whether a frame keeps its place, its loops and its timers
 *     branches   which saved branch is which
 *     plan       what becomes of each frame of a stack
 *     load       t2_save_read, which builds the stack
 *     losses     t2_save_tell, which says what that loses
 *
 * Only `write` and `load` touch a machine. The others need nothing but tables and bytes.
 */
#ifndef T2SAVE_H
#define T2SAVE_H

#include "t2fsm.h"

#include "parts/floats.h"
#include "parts/seconds.h"
#include "parts/timers.h"

/* Changes when code that an earlier t2gen generated would not work with this file. */
#define T2SAVE_VERSION 2

#include "save/tables.h"

#include "save/bytes.h"

#include "save/access.h"

#include "save/entries.h"

#endif

/* A file may ask for the loader after a machine's header has included the rest. */
#if (!defined(T2_SAVE_SHARED) || defined(T2_SAVE_IMPLEMENTATION)) && !defined(T2SAVE_HAS_LOADER)
#define T2SAVE_HAS_LOADER

#include "save/write.h"

#include "save/outlines.h"

#include "save/follow.h"

#include "save/pairs.h"

#include "save/read.h"

#include "save/values.h"

#include "save/places.h"

#include "save/branches.h"

#include "save/plan.h"

#include "save/load.h"

#include "save/losses.h"

#endif
