/* Plays scripts: stands in for the game, makes the calls and writes the trace. A script is parsed
 * whole, and then run on the simulator or on any other PlayTarget, so that their traces can be
 * compared.
 *
 *     script                 trace
 *     answer Sees = true     > init
 *     tick                   = Guard
 *                            > tick
 *                              Shout()
 *                            = Guard Chase
 *
 * Each file calls only those beneath it:
 *
 *     play.c       whole scripts, and their parts
 *     ending.c     says what ended a run
 *     forever.c    sees that the rounds of `forever` repeat, or grow
 *     commands.c   runs commands and `repeat` blocks
 *     saves.c      saves and loads
 *     calls.c      the outer calls, and the work budget
 *     game.c       stands in for the game: fields, answers and calls back
 *     judge.c      holds expectations against the machine
 *     reach.c      the states and handlers that scripts have reached
 *     player.c     the machine, whether simulated or not
 *     trace.c      the lines of a trace
 *     parse.c      reads a script, with expectation.c, values.c, names.c and reader.c */
#ifndef T2GEN_SCRIPT_PLAY_H
#define T2GEN_SCRIPT_PLAY_H

#include "script/options.h"

/* Plays a whole script; one with an error is not begun. Errors, and what ends a run, are reported
 * to `diagnostics` unless that is NULL. Only they and the result stay in `arena`. */
PlayResult play_script(Arena *arena, Diagnostics *diagnostics, const IrMachine *machine,
                       const Source *script, PlayOptions options);

/* The same for a script in a string, with no messages. */
PlayResult play_text(Arena *arena, const IrMachine *machine, const char *script,
                     PlayOptions options);

/* ---- A script that comes in parts, as from a terminal ---- */

typedef struct Player Player;

Player *player_new(Arena *arena, const IrMachine *machine, PlayOptions options);
/* Plays some whole commands. After an ending that leaves the machine fit to use (PLAY_FINE,
 * PLAY_FOREVER_SPENT or PLAY_SCRIPT_ERROR) more may follow. `part` must outlive the player. */
PlayEnding player_play(Player *player, Diagnostics *diagnostics, const Source *part);

#endif
