/* Holds a script's expectations against the machine, and says what it found. */
#ifndef T2GEN_SCRIPT_JUDGE_H
#define T2GEN_SCRIPT_JUDGE_H

#include "script/player.h"

/* A command is about to call the machine, so the last call's actions and queries are past. */
void judge_forget_calls(Player *player);
void judge_note_call(Player *player, const IrGameFunction *function, const IrValue *arguments);
/* Under PlayOptions.fails_on_assertion, the script now has to expect that fault. */
void judge_note_assertion(Player *player, Span assertion);

void judge_expectation(Player *player, const ScriptCommand *command);
/* Fails if a false assertion has not been expected by now. */
void judge_assertion(Player *player);

#endif
