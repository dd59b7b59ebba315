/* t2gen check: a verdict for each spec, as a line of text or of JSON. */
#include "cli/console.h"
#include "cli/spec.h"
#include "cli/witness.h"
#include "diag/render.h"

#include <inttypes.h>
#include <string.h>

static void add_path(Text *out, const char *path) {
    text_add_printable(out, path, strlen(path));
}

static void add_indented(Text *out, const char *lines) {
    while (*lines) {
        size_t length = strcspn(lines, "\n");
        text_printf(out, "    %.*s\n", (int)length, lines);
        lines += length + (lines[length] == '\n');
    }
}

static void add_verdict(Text *out, const char *path, const CheckResult *result, bool verbose) {
    add_path(out, path);
    text_printf(out, ": %s", verdict_name(result->verdict));
    if (!verdict_passes(result->verdict)) {
        text_add_char(out, '\n');
        return;
    }
    text_printf(out, ", depth %" PRIu32 "\n", result->depth);
    if (result->deepest_stack) {
        text_printf(out, "  deepest stack: %s\n  input that reaches it:\n", result->deepest_stack);
        add_indented(out, result->deepest_input);
    } else if (verbose) {
        text_add(out, "  no input was found that reaches this depth\n");
    }
}

static void add_member(Text *out, const char *name, const char *value) {
    text_printf(out, ",\"%s\":", name);
    if (value) {
        json_add_string(out, value);
    } else {
        text_add(out, "null");
    }
}

static const char *witness_of(const CheckResult *result) {
    if (result->verdict == VERDICT_STUCK) {
        return result->stuck_input;
    }
    return result->findings.count > 0 ? result->findings.items[0].witness : NULL;
}

static void add_json(Text *out, const char *path, const CheckedSpec *spec, bool verbose) {
    const CheckResult *result = &spec->result;
    text_add(out, "{\"file\":");
    json_add_string(out, path);
    add_member(out, "verdict", verdict_name(result->verdict));
    if (verdict_passes(result->verdict)) {
        text_printf(out, ",\"depth\":%" PRIu32, result->depth);
    } else {
        add_member(out, "depth", NULL);
    }
    add_member(out, "witness", witness_of(result));
    if (verbose) {
        add_member(out, "deepest_stack", result->deepest_stack);
        add_member(out, "deepest_input", result->deepest_input);
    }
    text_add(out, ",\"diagnostics\":");
    diag_render_json(out, spec->diagnostics);
    text_add(out, "}\n");
}

/* The witness is that of the first spec that has one. */
static ExitStatus check_one(Arena *arena, const Options *options, const char *path,
                            bool *wants_witness) {
    CheckedSpec spec = check_spec(arena, options, path);
    Text report = {.arena = arena};
    if (options->json) {
        add_json(&report, path, &spec, options->verbose);
    } else {
        console_diagnostics(arena, spec.diagnostics);
        add_verdict(&report, path, &spec.result, options->verbose);
    }
    fputs(text_string(&report), stdout);

    if (*wants_witness && witness_of(&spec.result)) {
        *wants_witness = false;
        bool is_written = write_witness(arena, options, spec.machine, witness_of(&spec.result));
        return is_written ? spec.status : STATUS_TROUBLE;
    }
    return spec.status;
}

ExitStatus command_check(Arena *arena, const Options *options) {
    ExitStatus worst = STATUS_OK;
    bool wants_witness = options->witness != NULL;
    VEC_EACH (const char *const, path, options->operands) {
        Arena scratch = arena_scratch(arena);
        ExitStatus status = check_one(&scratch, options, *path, &wants_witness);
        worst = status > worst ? status : worst;
        arena_free(&scratch);
    }
    if (wants_witness && worst == STATUS_REJECTED) {
        fflush(stdout);
        fputs("t2gen: note: no witness was written: only a finding that a run shows has one\n",
              stderr);
    }
    return worst;
}
