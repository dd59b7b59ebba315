/* `forever`: its rounds run until they repeat, plainly grow, or have done neither for long.
 *
 * As in Brent's cycle search, a mark is set after 4, 8, 16... rounds, and later rounds are held to
 * it. One that ends with all as it was there will come again and again, and does no harm. One that
 * ends with the same variables and the same game, on a deeper stack that has only further copies of
 * the frames that it had there, is growth: no value is on its way to a bound. */
#include "script/forever.h"

#include "script/commands.h"

#include <string.h>

/* Whole stacks are compared only this often for each mark, so that deep ones stay cheap. */
enum { LOOKS_FOR_GROWTH = 32 };

typedef struct RoundMark {
    uint64_t round;
    uint32_t depth;
    Text summary; /* the machine's variables, the game and the top frame */
    Text whole;
    Map frames; /* the key of each kind of frame; only for a stack that is deep enough */
    uint32_t looks_left;
    Text current; /* room for a key to compare */
} RoundMark;

static uint32_t depth_of(const Player *player) {
    return sim_stack_depth(&player->sim->state.stack);
}

static void charge(Player *player, const Text *key) {
    player->sim->work += key->length / sizeof(uint64_t);
}

/* The top frame, and those of its branches. */
static void write_tops(Text *key, const SimStack *stack, const bool *steering) {
    uint32_t top = stack->frames.count;
    text_add_char(key, (char)(top > 0));
    if (top > 0) {
        sim_write_frame_key(key, stack, top, steering);
        for (uint32_t i = 0; i < sim_frame(stack, top)->branch_count; i++) {
            write_tops(key, sim_branch(stack, top, i), steering);
        }
    }
}

static void take_summary(Player *player, Text *key) {
    const Sim *sim = player->sim;
    text_truncate(key, 0);
    sim_write_values_key(key, sim->machine->variables, sim->state.variables.items, sim->steering);
    sim->game.write_key(sim->game.self, key);
    write_tops(key, &sim->state.stack, sim->steering);
    charge(player, key);
}

static void take_whole(Player *player, Text *key) {
    text_truncate(key, 0);
    sim_state_write_key(key, player->sim->machine, &player->sim->state, player->sim->steering);
    charge(player, key);
}

/* Whether the mark has a key for each frame of the stack and its branches, or is to be given one.
 */
static bool know_frames(Player *player, RoundMark *mark, const SimStack *stack, bool learns) {
    Text *key = &mark->current;
    for (uint32_t level = 1; level <= stack->frames.count; level++) {
        text_truncate(key, 0);
        sim_write_frame_key(key, stack, level, player->sim->steering);
        charge(player, key);
        if (learns) {
            map_add(player->arena, &mark->frames, key->bytes, key->length, NULL);
        } else if (map_find(&mark->frames, key->bytes, key->length) == MAP_ABSENT) {
            return false;
        }
    }
    for (uint32_t i = 0; i < stack->branch_count; i++) {
        if (!know_frames(player, mark, stack->branches.items[i], learns)) {
            return false;
        }
    }
    return true;
}

static void set_mark(Player *player, RoundMark *mark) {
    mark->round = player->round;
    mark->depth = depth_of(player);
    take_summary(player, &mark->summary);
    take_whole(player, &mark->whole);
    mark->frames = (Map){0};
    uint32_t enough =
        player->sim->work < PLAY_COSTLY_WORK ? PLAY_GROWTH_DEPTH : PLAY_COSTLY_GROWTH_DEPTH;
    /* Under `limit depth` a stack that grows ends in a fault. */
    bool may_grow = mark->depth >= enough && !player->sim->machine->depth_limit.value;
    mark->looks_left = may_grow ? LOOKS_FOR_GROWTH : 0;
    if (may_grow) {
        know_frames(player, mark, &player->sim->state.stack, true);
    }
}

/* Tells whether the rounds are seen through: they repeat, or the ending has been set. */
static bool is_decided(Player *player, RoundMark *mark) {
    bool is_as_deep = depth_of(player) == mark->depth;
    if (!is_as_deep && (depth_of(player) < mark->depth || mark->looks_left == 0)) {
        return false;
    }
    take_summary(player, &mark->current);
    if (!sim_keys_match(&mark->current, &mark->summary)) {
        return false;
    }
    if (is_as_deep) {
        take_whole(player, &mark->current);
        return sim_keys_match(&mark->current, &mark->whole);
    }
    mark->looks_left--;
    if (know_frames(player, mark, &player->sim->state.stack, false)) {
        player->ending = PLAY_OUTGROWN;
    }
    return player->ending == PLAY_OUTGROWN;
}

static bool run_round(Player *player, const Script *script) {
    player->round++;
    player_run(player, script, (uint32_t)(player->forever - script->items) + 1,
               player->forever->index);
    return player->ending == PLAY_FINE;
}

static void run_untraced_rounds(Player *player, const Script *script) {
    Arena *arena = player->arena;
    RoundMark mark = {.summary.arena = arena, .whole.arena = arena, .current.arena = arena};
    set_mark(player, &mark);
    uint32_t greatest_depth = player->greatest_depth;
    uint64_t grown_in = player->round;
    while (run_round(player, script) && !is_decided(player, &mark)) {
        if (player->greatest_depth > greatest_depth) {
            greatest_depth = player->greatest_depth;
            grown_in = player->round;
        } else if (player->round - grown_in >= PLAY_FLAT_ROUNDS) {
            player->ending = PLAY_FOREVER_SPENT;
            return;
        }
        if ((player->round & (player->round - 1)) == 0) {
            set_mark(player, &mark);
        }
    }
}

void player_run_forever(Player *player, const Script *script, const ScriptCommand *forever) {
    player->forever = forever;
    player->forever_work_limit = player->sim->work + PLAY_FOREVER_BUDGET;
    player->round = 0;
    player->round_stacks.count = 0;
    while (player->round < PLAY_TRACED_ROUNDS && run_round(player, script)) {
        const char *stack = player_stack(player);
        VEC_PUSH(player->arena, player->round_stacks,
                 arena_string(player->arena, stack, strlen(stack)));
    }
    if (player->ending == PLAY_FINE && player->has_called && !player->options.target) {
        player->trace.is_muted = true;
        run_untraced_rounds(player, script);
        player->trace.is_muted = false;
    }
}
