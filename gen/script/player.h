/* The inside of the script player, which its files share:
 *
 *     play.c           runs the commands, and makes the calls
 *     play_game.c      stands in for the game: fields, answers and calls back
 *     play_forever.c   sees that the rounds of `forever` repeat, or grow
 *     play_save.c      saves and loads
 *     play_ending.c    says what ended a run
 */
#ifndef T2GEN_SCRIPT_PLAYER_H
#define T2GEN_SCRIPT_PLAYER_H

#include "script/script.h"
#include "script/trace.h"

/* A place in the list of an `answer` or a `change`. */
typedef struct ListCursor {
    const ScriptList *list; /* NULL until the script gives one */
    uint32_t at;
} ListCursor;

typedef struct PlayedFunction {
    ListCursor answers;
    VEC(ListCursor) placed_answers;        /* from `answer ... at`, one for each place */
    VEC(const ScriptCommand *) calls_back; /* for the next time that it runs */
    bool is_scripted;
} PlayedFunction;

typedef struct PlayedExternal {
    IrValue value;
    IrValue shown; /* for TraceOptions.shows_only_changes */
    ListCursor changes;
} PlayedExternal;

typedef struct PlayedGame {
    PlayedFunction *functions; /* by index */
    PlayedExternal *externals; /* by slot */
    Indices scripted_functions, changing_fields;
} PlayedGame;

typedef struct ShownFrame {
    const IrState *state;
    bool has_begun;
} ShownFrame;

struct Player {
    Arena *arena;
    PlayOptions options;
    Diagnostics *diagnostics; /* of the part that is being played */
    ScriptNames names;
    PlayedGame game;
    Sim *sim; /* with a target, only its `game` and `work` are used */
    Trace trace;
    Text stack_text;
    Map save_names; /* without PlayOptions.files */
    VEC(Text) saves;

    Indices turns_left; /* of each `repeat` that is running */
    Span running;       /* the latest command */
    bool has_called;
    const ScriptCommand *command; /* the latest call; NULL for the implied init */
    uint32_t repetition;          /* of a `tick COUNT`, from 1 */
    uint32_t depth_before;        /* as that call began */
    const ScriptCommand *forever; /* the one that is running, or has ended the run */
    uint64_t round;               /* of that, from 1 */
    uint64_t forever_work_limit;

    PlayEnding ending;
    uint32_t greatest_depth;
    VEC(ShownFrame) deepest;
    uint32_t deepest_kept; /* that many of its frames are still as the stack has them */
    bool is_deepest_fresh; /* nothing has happened since, so its top may yet be seen to begin */
    VEC(const char *) round_stacks;
};

/* ---- play.c ---- */

/* An outer call or a call back, on the target or the simulator. */
t2_status player_call(Player *player, const SimCall *call);
/* Sets the ending from what the outer call did, and traces its lines. */
void player_end_call(Player *player);
/* Runs the commands from `first` up to `end`, which are whole blocks, while all is fine. */
void player_run(Player *player, const Script *script, uint32_t first, uint32_t end);
/* Runs the implied init, if there has been no call. */
void player_start(Player *player);
/* As a trace shows it. Valid until the next use. */
const char *player_stack(Player *player);

/* ---- play_game.c ---- */

SimGame game_start(Player *player);
/* A `set`, an `answer`, a `change` or a `during`. */
void game_obey(Player *player, const ScriptCommand *command);
/* Under TraceOptions.shows_only_changes, traces the fields that have changed since it last did. */
void game_show_changes(Player *player);

/* ---- play_forever.c ---- */

void player_run_forever(Player *player, const Script *script, uint32_t at);

/* ---- play_save.c ---- */

void player_save(Player *player, const ScriptCommand *command);
void player_load(Player *player, const ScriptCommand *command);

/* ---- play_ending.c ---- */

void player_report_ending(const Player *player);

#endif
