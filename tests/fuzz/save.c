#include "check/check.h"
#include "fuzz/targets.h"
#include "soak/generate/generate.h"
#include "soak/judges/loads.h"
#include "t2save.h"

#include <stdlib.h>
#include <string.h>

enum { CALLS = 12 };

static Entrant whole;

void fuzz_save_prepare(CompiledOptions options) {
    static Arena arena;
    whole.spec.machine = whole_machine();
    whole.spec.depth = check_quietly(&arena, whole.spec.machine).depth;
    options.flags = arena_printf(&arena, "%s%s", options.flags, small_budget_flags(&arena, 1));
    options.has_saves = true;
    const char *error = NULL;
    whole.unit = compiled_build(&arena, &whole.spec, 1, options, &error);
    require(whole.unit, error);
}

/* The checksum is about to be mended, so its bytes are free to choose the calls. */
static uint32_t seed_in_checksum(const char *bytes, size_t size) {
    uint32_t seed = 0;
    if (size >= sizeof seed) {
        memcpy(&seed, bytes + size - sizeof seed, sizeof seed);
    }
    return seed;
}

/* A `format` of 0 leaves the one that the bytes have. */
static bool load_and_play(const char *bytes, size_t size, char format) {
    Arena arena = {0};
    Ruling ruling = {0};
    Entrant entrant = whole;
    entrant.ruling = &ruling;
    entrant.script =
        generate_script(&arena, whole.spec.machine, seed_in_checksum(bytes, size), CALLS);
    /* Of just its size, so that ASan sees a read past the end. */
    Text save = {.bytes = malloc(size), .length = size};
    memcpy(save.bytes, bytes, size);
    if (size >= T2_SAVE_CHECKSUM_SIZE) {
        if (format) {
            save.bytes[strlen(T2_SAVE_MAGIC)] = format;
        }
        t2_save_seal((unsigned char *)save.bytes, size);
    }
    uint32_t refusals = compare_loads(&arena, &entrant, (Saves){&save, 1, 1});
    require(ruling.flaw == FLAW_NONE, ruling.detail);
    free(save.bytes);
    arena_free(&arena);
    return refusals == 0;
}

bool fuzz_save(const char *bytes, size_t size) {
    return load_and_play(bytes, size, 0);
}

bool fuzz_old_save(const char *bytes, size_t size) {
    return load_and_play(bytes, size, 1);
}
