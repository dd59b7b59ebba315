#include "emit/c/runtime.h"

#include "base/map.h"
#include "emit/c/emit.h"
#include "emit/c/macros.h"

#include <string.h>

static const unsigned char t2fsm_bytes[] = {
#include "t2fsm.h.inc"
    0};
static const unsigned char t2save_bytes[] = {
#include "t2save.h.inc"
    0};
static const unsigned char floats_bytes[] = {
#include "parts/floats.h.inc"
    0};
static const unsigned char seconds_bytes[] = {
#include "parts/seconds.h.inc"
    0};
static const unsigned char timers_bytes[] = {
#include "parts/timers.h.inc"
    0};
static const unsigned char queue_bytes[] = {
#include "parts/queue.h.inc"
    0};
static const unsigned char branches_bytes[] = {
#include "parts/branches.h.inc"
    0};
static const unsigned char fields_bytes[] = {
#include "parts/fields.h.inc"
    0};

/* Each may use those before it. */
static const unsigned char *const parts[] = {floats_bytes, seconds_bytes,  timers_bytes,
                                             queue_bytes,  branches_bytes, fields_bytes};

static Text new_copy(Arena *arena) {
    Text copy = {.arena = arena};
    text_add(&copy, EMIT_MARK ", as a copy of its runtime. */\n");
    return copy;
}

Text t2fsm_copy(Arena *arena) {
    Text copy = new_copy(arena);
    Text all_parts = {.arena = arena};
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        text_add(&all_parts, (const char *)parts[i]);
    }
    add_shielded_runtime(&copy, "t2fsm.h", "T2FSM_H", "", (const char *)t2fsm_bytes);
    add_macro_requests(&copy, text_string(&all_parts));
    return copy;
}

Text t2save_copy(Arena *arena) {
    Text copy = new_copy(arena);
    add_shielded_runtime(&copy, "t2save.h", "T2SAVE_H", " || defined(T2_SAVE_IMPLEMENTATION)",
                         (const char *)t2save_bytes);
    return copy;
}

/* ---- Parts ---- */

typedef struct PartNeeds {
    Arena *arena;
    Map names;
    Indices owners; /* by name: the part that has it first, or NO_PART */
    bool is_needed[COUNT_OF(parts) + 1];
} PartNeeds;

enum { NO_PART = COUNT_OF(parts) };

static CWord next_runtime_name(const char *at) {
    CWord word = next_name(at);
    while (word.start && !starts_with(word.start, "t2_") && !starts_with(word.start, "T2_")) {
        word = next_name(word.end);
    }
    return word;
}

static void claim_names(PartNeeds *needs, const unsigned char *bytes, uint32_t owner) {
    for (CWord word = next_runtime_name((const char *)bytes); word.start;
         word = next_runtime_name(word.end)) {
        if (map_add(needs->arena, &needs->names, word.start, (size_t)(word.end - word.start),
                    NULL) == needs->owners.count) {
            VEC_PUSH(needs->arena, needs->owners, owner);
        }
    }
}

static void note_needs(PartNeeds *needs, const char *text) {
    for (CWord word = next_runtime_name(text); word.start; word = next_runtime_name(word.end)) {
        uint32_t name = map_find(&needs->names, word.start, (size_t)(word.end - word.start));
        needs->is_needed[name == MAP_ABSENT ? NO_PART : needs->owners.items[name]] = true;
    }
}

static void note_file(PartNeeds *needs, const CWriter *file) {
    VEC_EACH (const CLine, line, file->lines) {
        note_needs(needs, line->text ? line->text : "");
    }
}

void put_runtime_parts(CWriter *header, const CWriter *source, bool has_saves) {
    PartNeeds needs = {.arena = header->arena};
    claim_names(&needs, t2fsm_bytes, NO_PART);
    claim_names(&needs, has_saves ? t2save_bytes : t2fsm_bytes, NO_PART);
    for (uint32_t i = 0; i < COUNT_OF(parts); i++) {
        claim_names(&needs, parts[i], i);
    }
    note_file(&needs, header);
    note_file(&needs, source);
    bool needs_any = false;
    for (uint32_t i = COUNT_OF(parts); i-- > 0;) {
        note_needs(&needs, needs.is_needed[i] ? (const char *)parts[i] : "");
        needs_any |= needs.is_needed[i];
    }
    if (!needs_any) {
        return;
    }
    put(header, "/* ---- Not for the game: the parts of the runtime that this machine needs ---- "
                "*/\n\n#define T2_HIDE_PART_MACROS\n#include \"t2fsm.h\"\n");
    for (uint32_t i = 0; i < COUNT_OF(parts); i++) {
        if (needs.is_needed[i]) {
            put_verbatim(header, (const char *)parts[i]);
        }
    }
    put(header, "#define T2_RESTORE_PART_MACROS\n#include \"t2fsm.h\"\n");
}
