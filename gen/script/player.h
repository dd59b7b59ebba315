/* What the player's files share: all that is known of a run, and the way to its machine. */
#ifndef T2GEN_SCRIPT_PLAYER_H
#define T2GEN_SCRIPT_PLAYER_H

#include "save/tables.h"
#include "script/options.h"
#include "script/script.h"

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
    bool opens_branch; /* it is the lowest state of a branch */
} ShownFrame;

/* The stacks from the outermost to a branch, each with the depth up to which the way runs in it. */
typedef struct WayUp {
    uint32_t count;
    const SimStack *stacks[IR_MAX_FORK_NESTING + 1];
    uint32_t ends[IR_MAX_FORK_NESTING + 1];
} WayUp;

/* The actions and queries of the latest command that called the machine. */
typedef struct MadeCalls {
    VEC(const IrGameFunction *) functions;
    SimValues arguments; /* of one after another */
    bool is_cut;         /* at PLAY_MAX_REMEMBERED */
} MadeCalls;

typedef struct Player {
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
    const SaveTables *save_tables; /* made by the first save or load */

    Indices turns_left; /* of each `repeat` that is running */
    Span running;       /* the latest command */
    bool has_called;
    const ScriptCommand *command; /* the latest call; NULL for the implied init */
    uint32_t repetition;          /* of a `tick COUNT`, from 1 */
    uint32_t depth_before;        /* as that call began */
    const ScriptCommand *forever; /* the one that is running, or has ended the run */
    uint64_t round;               /* of that, from 1 */
    uint64_t forever_work_limit;

    t2_status status; /* of the latest call */
    MadeCalls made;
    Map failed; /* the addresses of the `expect` commands that have */
    uint32_t failure_count;
    Span false_assertion; /* one that the script has yet to expect, and the call that it was in */
    const ScriptCommand *asserting_call;

    PlayEnding ending;
    uint32_t greatest_depth;
    bool has_broken_assertion; /* as in PlayResult */
    uint32_t assertion;
    VEC(ShownFrame) deepest;
    uint32_t deepest_kept; /* that many of its frames are still as the stack has them */
    WayUp deepest_way;     /* the stacks that they are in */
    bool is_deepest_fresh; /* nothing has happened since, so its top may yet be seen to begin */
    VEC(const char *) round_stacks;
} Player;

/* An outer call or a call back, on the target or the simulator. */
t2_status player_call(Player *player, const SimCall *call);
/* As a trace shows it. Valid until the next use. */
const char *player_stack(Player *player);

#endif
