/* Watches the adventure's specs, and builds the game as a library while the old one is played.
 *
 * It runs from the top of the checkout. $ADVENTURE_SPECS is the folder to watch, $ADVENTURE_BUILD
 * the one to build in, and $T2GEN and $CC are the tools. */
#ifndef ADVENTURE_LIVE_BUILDER_H
#define ADVENTURE_LIVE_BUILDER_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

enum { MAX_PATH_LENGTH = 4096, MAX_MESSAGE = 1024 };

typedef enum BuildState { BUILD_NONE, BUILD_RUNNING, BUILD_FAILED, BUILD_DONE } BuildState;

/* All zero to begin with. */
typedef struct Builder {
    FILE *output; /* of the build that is running, or NULL */
    int builds;
    uint64_t specs_stamp;
    char library[MAX_PATH_LENGTH];
    char message[MAX_MESSAGE]; /* the beginning of what the tools said; all goes to the terminal */
} Builder;

/* Starts a build if there has been none or a spec has changed, and waits for it at most
 * `milliseconds`. The end of a build is reported once. */
BuildState builder_poll(Builder *builder, int milliseconds);
void builder_stop(Builder *builder);

#endif
