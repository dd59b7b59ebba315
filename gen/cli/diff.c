/* t2gen diff: what the saves of one version of a spec lose in another. */
#include "diff/diff.h"
#include "cli/console.h"
#include "cli/spec.h"
#include "diag/render.h"

#include <string.h>

/* As the generated code has it under --save. */
static DiffVersion version_of(const CheckedSpec *spec) {
    uint32_t reserved = (uint32_t)spec->machine->reserved_depth.value;
    return (DiffVersion){spec->machine,
                         reserved > spec->result.depth ? reserved : spec->result.depth};
}

/* `diff` is NULL if a spec is refused. */
static void add_json(Text *out, const Options *options, const Diff *diff,
                     const Diagnostics *messages) {
    text_add(out, "{\"old\":");
    json_add_string(out, options->operands.items[0]);
    text_add(out, ",\"new\":");
    json_add_string(out, options->operands.items[1]);
    if (diff) {
        text_printf(out, ",\"verdict\":\"%s\",\"losses\":%u", diff->loss_count ? "lost" : "kept",
                    (unsigned)diff->loss_count);
    } else {
        text_add(out, ",\"verdict\":\"invalid\",\"losses\":null");
    }
    text_add(out, ",\"diagnostics\":");
    diag_render_json(out, messages);
    text_add(out, "}\n");
}

static void add_summary(Text *out, const Options *options, const Diff *diff) {
    const char *old = options->operands.items[0];
    const char *now = options->operands.items[1];
    text_add_printable(out, old, strlen(old));
    text_add(out, " -> ");
    text_add_printable(out, now, strlen(now));
    if (!diff) {
        text_add(out, ": invalid\n");
    } else if (diff->loss_count == 0) {
        text_add(out, ": all is kept\n");
    } else {
        text_printf(out, ": %u loss%s\n", (unsigned)diff->loss_count,
                    diff->loss_count == 1 ? "" : "es");
    }
}

/* What has been shipped is past mending, so its warnings are of no use. */
static CheckedSpec check_shipped(Arena *arena, const Options *options) {
    Options quiet = *options;
    for (Warning warning = 0; warning < WARNING_COUNT; warning++) {
        quiet.warnings.is_off[warning] = true;
    }
    return check_spec(arena, &quiet, options->operands.items[0]);
}

ExitStatus command_diff(Arena *arena, const Options *options) {
    CheckedSpec old = check_shipped(arena, options);
    CheckedSpec now =
        old.status == STATUS_OK ? check_spec(arena, options, options->operands.items[1]) : old;
    Diagnostics *messages = now.diagnostics;
    Diff *diff = NULL;
    if (now.status == STATUS_OK) {
        diff = diff_versions(arena, version_of(&old), version_of(&now), options->save_format);
        diff_advise(arena, diff);
        diff_report(messages, diff);
    }
    Text out = {.arena = arena};
    if (options->json) {
        add_json(&out, options, diff, messages);
    } else {
        console_diagnostics(arena, messages);
        add_summary(&out, options, diff);
    }
    fputs(text_string(&out), stdout);
    return diff && diff->loss_count > 0 ? STATUS_REJECTED : now.status;
}
