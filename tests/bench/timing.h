/* Times, and the median of several. */
#ifndef T2GEN_TESTS_BENCH_TIMING_H
#define T2GEN_TESTS_BENCH_TIMING_H

#include <stddef.h>

/* The processor time that this thread has used, which other programs disturb least. */
double thread_seconds(void);
/* Sorts the values. */
double median(double *values, size_t count);

#endif
