#include "diff/differ.h"

#include <assert.h>
#include <string.h>

FindingKey finding_key(const DiffFinding *finding) {
    return (FindingKey){finding->kind, finding->state ? finding->state->index : DIFF_NONE,
                        finding->index, finding->word};
}

DiffFinding *add_finding(Differ *differ, DiffFinding finding, const char *format, ...) {
    Diff *diff = differ->diff;
    FindingKey key = finding_key(&finding);
    bool is_new = false;
    uint32_t number = map_add(differ->scratch, &differ->told, &key, sizeof key, &is_new);
    if (is_new) {
        Text text = {.arena = differ->arena};
        va_list arguments;
        va_start(arguments, format);
        text_vprintf(&text, format, arguments);
        va_end(arguments);
        finding.text = text_string(&text);
        VEC_PUSH(differ->arena, diff->findings, finding);
        diff->loss_count += diff_is_loss(finding.kind);
    }
    return &diff->findings.items[number];
}

/* ---- A stack of one frame ---- */

static void get_frame(void *self, uint32_t level, t2_save_frame *frame) {
    (void)level;
    const Probe *probe = self;
    *frame = (t2_save_frame){.state = probe->state->index, .place = probe->place, .ticks = 1};
}

static const void *get_data(void *self, uint32_t level) {
    (void)level;
    return ((const Probe *)self)->data;
}

static size_t save_value(uint32_t type, const void *value, unsigned char *bytes) {
    (void)type, (void)value;
    bytes[0] = 0;
    return 1;
}

static const t2_save_access access = {
    .get_frame = get_frame, .get_data = get_data, .save_value = save_value};

Probe probe_new(Differ *differ, const IrState *state, const IrState *heir) {
    const IrMachine *old = differ->diff->old.machine;
    Probe probe = {.differ = differ,
                   .state = state,
                   .heir = heir,
                   .row = state ? &differ->old->states[state->index] : &differ->old->machine,
                   .heir_row = heir ? &differ->new_rows[heir->index] : &differ->now.machine,
                   .variables = state ? state->variables : old->variables,
                   .format = differ->diff->format};
    probe.data = arena_alloc(differ->scratch, 1,
                             probe.variables.count * sizeof(IrValue) +
                                 probe.row->timer_count * sizeof(double));
    if (state && (state->branch_of || state->forks.count > 0)) {
        probe.format = T2_SAVE_FORMAT;
    }
    if (heir) {
        t2_save_state *row = &differ->new_rows[heir->index];
        t2_save_outline *bodies = ARENA_ARRAY(differ->scratch, t2_save_outline, T2_SAVE_FORMAT);
        memcpy(bodies, row->body, T2_SAVE_FORMAT * sizeof *bodies);
        bodies[probe.format - 1] = index_outline(differ->scratch, bodies[probe.format - 1]);
        row->body = bodies;
        probe.body = index_outline(differ->scratch, probe.row->body[probe.format - 1]);
    }
    return probe;
}

static t2_save_writer writer_of(const Probe *probe) {
    return (t2_save_writer){.spec = probe->differ->old,
                            .access = &access,
                            .bytes = probe->bytes,
                            .capacity = probe->capacity};
}

/* If they have not fitted, there is room for them the next time. */
static bool has_fitted(Probe *probe, size_t size) {
    if (size <= probe->capacity) {
        return true;
    }
    probe->capacity = 2 * size;
    probe->bytes = arena_alloc(probe->differ->scratch, probe->capacity, 1);
    return false;
}

static t2_save_reader reader_of(const t2_save_writer *writer) {
    return (t2_save_reader){.at = writer->bytes, .left = writer->size, .format = T2_SAVE_FORMAT};
}

bool probe_machine(Probe *probe) {
    size_t size = 0;
    do {
        size = t2_save_write(probe->differ->old, &access, probe, T2_MODE_WAITS, 0, probe->bytes,
                             probe->capacity);
    } while (!has_fitted(probe, size));
    t2_save_head head = {0};
    t2_save_flaw flaw = t2_save_open(&probe->differ->now, probe->bytes, size, &head);
    probe->record = head.machine;
    return flaw == T2_SAVE_SOUND;
}

/* Nothing writes format 1 any more, but the tables still have what it held. */
static void take_format(Probe *probe) {
    t2_save_record *record = &probe->record;
    const t2_save_point *point = &probe->row->points[probe->place - T2_SAVE_POINTS];
    record->format = probe->format;
    record->body = probe->body;
    record->item = point->items[probe->format - 1];
    record->timer_outline = probe->row->timer_outline[probe->format - 1];
    if (probe->format == 1) {
        record->news = T2_SAVE_NO_NEWS;
        record->wait.bits = point->kind == T2_SAVE_PUSH ? point->detail : record->wait.bits;
    }
}

t2_save_fate probe_judge(Probe *probe, uint32_t place) {
    probe->place = place;
    t2_save_writer writer;
    do {
        writer = writer_of(probe);
        t2_save_put_frame(&writer, probe, 1);
    } while (!has_fitted(probe, writer.size));
    t2_save_reader reader = reader_of(&writer);
    t2_save_get_record(&reader, &probe->record);
    assert(!reader.has_failed);
    probe->frame = (t2_save_frame){.place = T2_SAVE_PENDING};
    if (place != T2_SAVE_PENDING) {
        probe->frame.place = T2_SAVE_RUNNING;
        take_format(probe);
    }
    t2_save_plan plan = t2_save_begin_plan(&probe->differ->now, false, (t2_save_stack){0});
    plan.own_text = probe->heir->index;
    t2_save_verdict verdict = {.record = probe->record,
                               .frame = probe->frame,
                               .is_own_text = probe->state->branch_of != NULL};
    t2_save_fate fate = t2_save_judge(&plan, &verdict);
    probe->record = verdict.record;
    probe->frame = verdict.frame;
    return fate;
}

t2_save_value probe_value(Probe *probe, const t2_save_variable *variable) {
    t2_save_writer writer;
    do {
        writer = writer_of(probe);
        t2_save_put_value(&writer, variable, probe->data + variable->offset);
    } while (!has_fitted(probe, writer.size));
    t2_save_reader reader = reader_of(&writer);
    t2_save_value value;
    t2_save_get_value(&reader, &value);
    return value;
}
