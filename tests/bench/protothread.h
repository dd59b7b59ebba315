/* Stackless threads in the manner of Dunkels's protothreads: a switch on the line that last
 * waited. */
#ifndef T2GEN_TESTS_BENCH_PROTOTHREAD_H
#define T2GEN_TESTS_BENCH_PROTOTHREAD_H

/* clang-format off */
#define THREAD_BEGIN(line) switch (line) { default:
#define THREAD_YIELD(line) do { (line) = __LINE__; return; case __LINE__:; } while (0)
#define THREAD_END }
/* clang-format on */

#endif
