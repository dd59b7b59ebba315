#define _XOPEN_SOURCE 700 /* NOLINT(bugprone-reserved-identifier) */

#include "builder.h"

#include <glob.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* A number that changes whenever a spec is written, replaced, added or removed. */
static uint64_t stamp_specs(void) {
    char pattern[MAX_PATH_LENGTH];
    snprintf(pattern, sizeof pattern, "%s/*.fsm", getenv("ADVENTURE_SPECS"));
    glob_t specs = {0};
    uint64_t stamp = 0;
    glob(pattern, 0, NULL, &specs);
    for (size_t i = 0; i < specs.gl_pathc; i++) {
        struct stat file;
        if (stat(specs.gl_pathv[i], &file) == 0) {
            stamp = stamp * 1000003 + (uint64_t)file.st_mtim.tv_sec;
            stamp = stamp * 1000000007 + (uint64_t)file.st_mtim.tv_nsec;
            stamp = stamp * 1000003 + (uint64_t)file.st_size + file.st_ino;
        }
    }
    globfree(&specs);
    return stamp;
}

static bool start_build(Builder *builder) {
    /* dlopen knows a library by its path, so each build needs a new one. */
    snprintf(builder->library, sizeof builder->library, "%s/adventure-%ld-%d.so",
             getenv("ADVENTURE_BUILD"), (long)getpid(), ++builder->builds);
    setenv("ADVENTURE_LIBRARY", builder->library, 1);
    builder->output = popen("sh examples/adventure/live/build.sh \"$ADVENTURE_SPECS\" "
                            "\"$ADVENTURE_BUILD\" \"$ADVENTURE_LIBRARY\" 2>&1",
                            "r");
    strcpy(builder->message, builder->output ? "" : "cannot start the build");
    return builder->output != NULL;
}

static BuildState follow_build(Builder *builder, int milliseconds) {
    struct pollfd output = {.fd = fileno(builder->output), .events = POLLIN};
    while (poll(&output, 1, milliseconds) > 0) {
        char said[MAX_MESSAGE];
        int length = (int)read(output.fd, said, sizeof said);
        if (length <= 0) {
            int status = pclose(builder->output);
            builder->output = NULL;
            return status == 0 ? BUILD_DONE : BUILD_FAILED;
        }
        fprintf(stderr, "%.*s", length, said);
        size_t kept = strlen(builder->message);
        snprintf(builder->message + kept, sizeof builder->message - kept, "%.*s", length, said);
    }
    return BUILD_RUNNING;
}

BuildState builder_poll(Builder *builder, int milliseconds) {
    if (builder->builds == 0) {
        setenv("ADVENTURE_SPECS", "specs/adventure", 0);
        setenv("ADVENTURE_BUILD", "build/examples/live", 0);
    }
    /* An edit made during a build is seen when that has ended. */
    if (!builder->output) {
        uint64_t stamp = stamp_specs();
        if (builder->builds > 0 && stamp == builder->specs_stamp) {
            return BUILD_NONE;
        }
        builder->specs_stamp = stamp;
        if (!start_build(builder)) {
            return BUILD_FAILED;
        }
    }
    return follow_build(builder, milliseconds);
}

void builder_stop(Builder *builder) {
    if (builder->output) {
        pclose(builder->output);
        builder->output = NULL;
        remove(builder->library);
    }
}
