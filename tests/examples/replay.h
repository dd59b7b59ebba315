/* Drives one of the games' replay programs, a line of recording at a time. */
#ifndef T2GEN_TESTS_EXAMPLES_REPLAY_H
#define T2GEN_TESTS_EXAMPLES_REPLAY_H

#include <stdint.h>
#include <stdio.h>
#include <sys/types.h>

#define EXAMPLES TEST_BUILD_DIR "/examples/sanitized/"

typedef struct Replay {
    pid_t process;
    FILE *keys, *descriptions;
    const char *errors_path, *picture_path;
} Replay;

Replay replay_start(const char *program);
/* Plays one line, and returns what the game then says of itself. After a #, the line may hold
 * texts between semicolons, and the test fails unless the game says each of them. */
const char *replay_line(Replay *replay, const char *line);
void replay_file(Replay *replay, const char *path);
/* The program must end with status 0. */
void replay_end(Replay *replay);
/* From the last picture of a replay that has ended, as 0xRRGGBB. */
uint32_t replay_pixel(const Replay *replay, int x, int y);

#endif
