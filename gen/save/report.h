/* What a load has made of a save, in words. */
#ifndef T2GEN_SAVE_REPORT_H
#define T2GEN_SAVE_REPORT_H

#include "base/text.h"
#include "base/vec.h"
#include "t2save.h"

typedef struct ReportedFrame {
    t2_save_fate fate;
    uint32_t level; /* 0 unless it was kept */
    Text name;
    Text details; /* whole lines */
} ReportedFrame;

/* Start one with its arena, and the same arena in `machine.details`. */
typedef struct LoadReport {
    Arena *arena;
    ReportedFrame machine;
    VEC(ReportedFrame) frames;
    uint32_t kept;
    bool parent_begins;
    bool is_closed; /* what follows is about a state that begins again */
    bool restarts;
} LoadReport;

void report_fate(LoadReport *report, t2_save_fate fate, t2_save_bytes name);
/* The frames above `level` are removed after all. */
void report_cut(LoadReport *report, uint32_t level);
void report_write(Text *text, const LoadReport *report);

/* Why a save is refused. */
const char *report_flaw(t2_save_flaw flaw);
/* A loop with no name has a number for one, and is shown as `loop 1`. */
void report_variable_name(Text *text, t2_save_bytes name);

#endif
