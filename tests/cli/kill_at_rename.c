/* Preloaded into t2gen, this sends it SIGNAL just before each rename. */
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>

#ifndef SIGNAL
#define SIGNAL SIGTERM
#endif

int rename(const char *old, const char *new) {
    raise(SIGNAL);
    return renameat(AT_FDCWD, old, AT_FDCWD, new);
}
