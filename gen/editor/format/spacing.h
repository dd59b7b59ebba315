/* Which neighbours on a line have a space between them. */
#ifndef T2GEN_EDITOR_FORMAT_SPACING_H
#define T2GEN_EDITOR_FORMAT_SPACING_H

#include "editor/format/pieces.h"

/* Whether `piece` is set off from the piece before it. `awaits_colon` says that a '?' is open. */
bool piece_needs_space(const Piece *piece, bool awaits_colon);

#endif
