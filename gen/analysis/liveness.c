#include "analysis/liveness.h"

static void keep_through_loop(LiveCode code, uint32_t begin, uint32_t end, LiveMentions *mentions) {
    for (uint32_t at = begin; at < end; at++) {
        mentions->count = 0;
        code.describe(code.self, at, mentions);
        for (uint32_t i = 0; i < mentions->count; i++) {
            LiveRange *range = mentions->items[i];
            range->to = range->from < begin ? end : range->to;
        }
    }
}

void find_live_ranges(LiveCode code) {
    LiveMentions mentions = {0};
    for (uint32_t at = code.first; at < code.end; at++) {
        mentions.count = 0;
        uint32_t begin = code.describe(code.self, at, &mentions);
        for (uint32_t i = 0; i < mentions.count; i++) {
            LiveRange *range = mentions.items[i];
            range->from = range->from == LIVE_NOWHERE ? at : range->from;
            range->to = at;
        }
        if (begin != LIVE_NOWHERE) {
            keep_through_loop(code, begin, at, &mentions);
        }
    }
}
