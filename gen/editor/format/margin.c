#include "editor/format/margin.h"

#include "diag/input.h"

static uint32_t distance(uint32_t one, uint32_t other) {
    return one > other ? one - other : other - one;
}

/* They move as little as any of their lines asks, but must clear the longest. */
static uint32_t common_column(const MarginNote *first, const MarginNote *end) {
    uint32_t written = first->comment->column;
    uint32_t nearest = first->code_end + first->comment->gap;
    uint32_t least = 0;
    for (const MarginNote *note = first; note != end; note++) {
        uint32_t asked = note->code_end + note->comment->gap;
        if (note->code_end > 0 && distance(asked, written) < distance(nearest, written)) {
            nearest = asked;
        }
        least = note->code_end >= least ? note->code_end + 1 : least;
    }
    return nearest > least ? nearest : least;
}

bool margin_align(Text *out, const Text *text, MarginNotes notes) {
    const char *bytes = text_string(text);
    size_t copied = 0;
    for (uint32_t first = 0, end = 0; first < notes.count; first = end) {
        while (end < notes.count &&
               notes.items[end].comment->column == notes.items[first].comment->column) {
            end++;
        }
        uint32_t column = common_column(notes.items + first, notes.items + end);
        for (const MarginNote *note = notes.items + first; note != notes.items + end; note++) {
            text_add_bytes(out, bytes + copied, note->offset - copied);
            text_printf(out, "%*s", (int)(column - note->code_end), "");
            copied = note->offset;
            if (out->length > INPUT_MAX_BYTES) {
                return false;
            }
        }
    }
    text_add_bytes(out, bytes + copied, text->length - copied);
    return out->length <= INPUT_MAX_BYTES;
}
