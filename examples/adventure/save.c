/* A save is the world's numbers, then each machine's own save after its size. Numbers take two
 * bytes, low one first. The machines guard their own bytes; a number is held against its range. */
#include "save.h"

#include "adventure.h"

#include <stdlib.h>

enum { FORMAT = 0x4C31, MAX_WORLD_BYTES = 256, DAYLIGHT_STEPS = 30000, MAX_PATH_LENGTH = 4096 };

/* A machine's size is this mark and two numbers. Older saves have just one number. */
enum { LONG_SIZE = UINT16_MAX, SIZE_BYTES = 6 };

_Static_assert(MAX_WORLD_BYTES + ADVENTURE_FSM_MAX_SAVE + GUARD_COUNT * GUARD_FSM_MAX_SAVE <=
                   MAX_SAVE,
               "a Save must hold every machine at its largest");

/* Either writes or reads, so that one list of the world's numbers serves both. */
typedef struct Transfer {
    Save *to;
    const Save *from;
    size_t at;
    bool failed;
} Transfer;

static int32_t transfer_number(Transfer *transfer, int32_t value, int32_t least, int32_t most) {
    size_t at = transfer->at;
    transfer->at += 2;
    if (transfer->to) {
        transfer->to->bytes[at] = (uint8_t)(value - least);
        transfer->to->bytes[at + 1] = (uint8_t)((value - least) >> 8);
        return value;
    }
    if (!transfer->failed && transfer->at <= transfer->from->size) {
        value = least + transfer->from->bytes[at] + 256 * transfer->from->bytes[at + 1];
        if (value <= most) {
            return value;
        }
    }
    transfer->failed = true;
    return least;
}

static void transfer_flag(Transfer *transfer, bool *flag) {
    *flag = transfer_number(transfer, *flag, false, true);
}

static void transfer_actor(Transfer *transfer, Actor *actor) {
    actor->at.x = transfer_number(transfer, actor->at.x, 0, MAP_COLUMNS * TILE);
    actor->at.y = transfer_number(transfer, actor->at.y, 0, MAP_ROWS * TILE);
    actor->facing.x = transfer_number(transfer, actor->facing.x, -1, 1);
    actor->facing.y = transfer_number(transfer, actor->facing.y, -1, 1);
}

static void transfer_world(Transfer *transfer, World *world) {
    transfer_number(transfer, FORMAT, FORMAT, FORMAT);
    transfer_flag(transfer, &world->gate_is_open);
    transfer_flag(transfer, &world->has_lantern);
    transfer_flag(transfer, &world->shows_sight);
    int32_t daylight =
        t2_min(t2_max(t2_to_int(world->daylight * DAYLIGHT_STEPS), 0), DAYLIGHT_STEPS);
    world->daylight =
        (float)transfer_number(transfer, daylight, 0, DAYLIGHT_STEPS) / DAYLIGHT_STEPS;
    transfer_actor(transfer, &world->hero);
    transfer_actor(transfer, &world->keeper);
    for (int i = 0; i < GUARD_COUNT; i++) {
        transfer_actor(transfer, &world->guards[i].actor);
        transfer_flag(transfer, &world->guards[i].has_caught_hero);
    }
}

/* Goes past a machine's size and its bytes, and returns the size. */
static size_t transfer_machine(Transfer *transfer, size_t size) {
    int32_t low = transfer_number(transfer, LONG_SIZE, 0, UINT16_MAX);
    int32_t high = 0;
    if (low == LONG_SIZE) {
        low = transfer_number(transfer, (int32_t)(size & UINT16_MAX), 0, UINT16_MAX);
        high = transfer_number(transfer, (int32_t)(size >> 16), 0, MAX_SAVE >> 16);
    }
    size = (size_t)high << 16 | (size_t)low;
    transfer->at += size;
    transfer->failed |= transfer->from && transfer->at > transfer->from->size;
    return size;
}

void save_game(const Game *game, Save *save) {
    Transfer transfer = {.to = save};
    World world = game->world;
    transfer_world(&transfer, &world);
    for (int i = 0; i < GUARD_COUNT; i++) {
        uint8_t *bytes = save->bytes + transfer.at + SIZE_BYTES;
        transfer_machine(&transfer, guard_fsm_save(&world.minds[i], bytes, GUARD_FSM_MAX_SAVE));
    }
    uint8_t *bytes = save->bytes + transfer.at + SIZE_BYTES;
    transfer_machine(&transfer, adventure_fsm_save(&game->story, bytes, ADVENTURE_FSM_MAX_SAVE));
    save->size = transfer.at;
}

t2_status load_game(Game *game, const Save *save) {
    Transfer transfer = {.from = save};
    Game loaded = *game;
    World *world = &loaded.world;
    world->speaker = world->line = ""; /* until the story shows its line again */
    transfer_world(&transfer, world);
    world_sense(world);

    /* The story comes last: a state that has to begin again acts on the world as it was saved. */
    t2_status outcome = T2_OK;
    for (int i = 0; i <= GUARD_COUNT; i++) {
        size_t size = transfer_machine(&transfer, 0);
        if (transfer.failed) {
            return T2_BAD_SAVE;
        }
        const uint8_t *bytes = save->bytes + transfer.at - size;
        t2_status status = i < GUARD_COUNT
                               ? guard_fsm_load(&world->minds[i], &world->guards[i], bytes, size)
                               : adventure_fsm_load(&loaded.story, world, bytes, size);
        if (status == T2_BAD_SAVE) {
            return status;
        }
        outcome = status == T2_OK ? outcome : T2_MIGRATED;
    }
    *game = loaded;
    return outcome;
}

static const char *save_path(void) {
    const char *path = getenv("ADVENTURE_SAVE");
    return path ? path : "adventure.sav";
}

/* Writes beside the file and renames, so that a failure leaves the earlier save. */
const char *save_to_file(const Game *game) {
    Save save;
    save_game(game, &save);
    char draft[MAX_PATH_LENGTH];
    bool fits = snprintf(draft, sizeof draft, "%s.new", save_path()) < MAX_PATH_LENGTH;
    FILE *file = fits ? fopen(draft, "wb") : NULL;
    if (!file) {
        return "Cannot write the save";
    }
    bool is_written = fwrite(save.bytes, 1, save.size, file) == save.size;
    if (fclose(file) != 0 || !is_written || rename(draft, save_path()) != 0) {
        remove(draft);
        return "Cannot write the save";
    }
    return "Saved";
}

const char *load_from_file(Game *game) {
    FILE *file = fopen(save_path(), "rb");
    if (!file) {
        return "No save to load";
    }
    Save save;
    save.size = fread(save.bytes, 1, sizeof save.bytes, file);
    fclose(file);
    t2_status status = load_game(game, &save);
    if (status == T2_MIGRATED) {
        return "Loaded from another version";
    }
    return status == T2_OK ? "Loaded" : "The save is damaged";
}
