#include "diag/lookalike.h"

#include "base/vec.h"

static const struct {
    uint32_t first, last;
    Lookalike lookalike;
} lookalikes[] = {
    {0x00A0, 0x00A0, {"a no-break space", " "}},
    {0x202F, 0x202F, {"a no-break space", " "}},
    {0x3000, 0x3000, {"a full-width space", " "}},
    {0x2000, 0x200A, {"a typographic space", " "}},
    {0x200B, 0x200F, {"an invisible character", ""}},
    {0x2060, 0x2060, {"an invisible character", ""}},
    {0x00AD, 0x00AD, {"a soft hyphen", ""}},
    {0xFEFF, 0xFEFF, {"a byte order mark", ""}},
    {0x2018, 0x201B, {"a curly quote", "'"}},
    {0x201C, 0x201F, {"a curly quote", "\""}},
    {0x2010, 0x2015, {"a dash", "-"}},
    {0x2212, 0x2212, {"a typographic minus", "-"}},
    {0x00D7, 0x00D7, {"a multiplication sign", "*"}},
    {0x2026, 0x2026, {"an ellipsis", ".."}},
    {0x2260, 0x2260, {"a mathematical sign", "!="}},
    {0x2264, 0x2264, {"a mathematical sign", "<="}},
    {0x2265, 0x2265, {"a mathematical sign", ">="}},
    {0x3001, 0x3001, {"an ideographic comma", ","}},
    {0x3002, 0x3002, {"an ideographic full stop", "."}},
    {0x037E, 0x037E, {"a Greek question mark", ";"}},
};

/* U+FF01 to U+FF5E are ASCII's visible characters, twice as wide. */
enum { FULL_WIDTH_FIRST = 0xFF01, FULL_WIDTH_LAST = 0xFF5E, FULL_WIDTH_SHIFT = 0xFEE0 };

Lookalike find_lookalike(uint32_t code) {
    if (code >= FULL_WIDTH_FIRST && code <= FULL_WIDTH_LAST) {
        return (Lookalike){"a full-width character", {(char)(code - FULL_WIDTH_SHIFT)}};
    }
    for (size_t i = 0; i < COUNT_OF(lookalikes); i++) {
        if (code >= lookalikes[i].first && code <= lookalikes[i].last) {
            return lookalikes[i].lookalike;
        }
    }
    return (Lookalike){0};
}
