/* The panel beside a game's view, which shows its machines' stacks as they change. */
#ifndef EXAMPLES_PANEL_H
#define EXAMPLES_PANEL_H

#include "canvas.h"

/* Room for what the games' MACHINE_fsm_stack_text functions write. */
enum { STACK_TEXT_SIZE = 256 };

void panel_clear(Canvas *canvas);
/* Piles up the states of a stack's text on the machine's name, which stands at `y`. Branches
 * stand side by side on their holder. */
void panel_stack(Canvas *canvas, int y, const char *machine, const char *stack_text);
void panel_note(Canvas *canvas, int y, uint32_t colour, const char *text);

#endif
