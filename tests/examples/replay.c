#include "examples/replay.h"

#include "support/files.h"
#include "support/suite.h"

#include <fcntl.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MAX_LINE = 1024 };

Replay replay_start(const char *program) {
    const char *folder = scratch_folder();
    Replay replay = {.errors_path = arena_printf(test_arena(), "%s/errors", folder),
                     .picture_path = arena_printf(test_arena(), "%s/picture.ppm", folder)};
    int keys[2];
    int descriptions[2];
    ck_assert(pipe(keys) == 0 && pipe(descriptions) == 0);
    /* Were this end open in any child, the program would never see its input end. */
    fcntl(keys[1], F_SETFD, FD_CLOEXEC);
    replay.process = fork();
    if (replay.process == 0) {
        dup2(keys[0], STDIN_FILENO);
        dup2(descriptions[1], STDOUT_FILENO);
        dup2(creat(replay.errors_path, 0666), STDERR_FILENO);
        execl(program, program, replay.picture_path, (char *)NULL);
        _exit(127);
    }
    close(keys[0]);
    close(descriptions[1]);
    replay.keys = fdopen(keys[1], "w");
    replay.descriptions = fdopen(descriptions[0], "r");
    return replay;
}

const char *replay_line(Replay *replay, const char *line) {
    char said[MAX_LINE];
    fprintf(replay->keys, "%s\n", line);
    fflush(replay->keys);
    if (!fgets(said, sizeof said, replay->descriptions)) {
        ck_abort_msg("the game ended at '%s':\n%.3000s", line, read_text(replay->errors_path));
    }
    for (const char *at = line + strcspn(line, "#"); *at; at += strcspn(at, ";")) {
        at += 1 + strspn(at + 1, " ");
        const char *expected = arena_string(test_arena(), at, strcspn(at, ";"));
        ck_assert_msg(strstr(said, expected), "after '%s', '%s' is not in\n%s", line, expected,
                      said);
    }
    return arena_string(test_arena(), said, strcspn(said, "\n"));
}

void replay_file(Replay *replay, const char *path) {
    for (const char *at = read_text(path); *at; at += strspn(at, "\n")) {
        size_t length = strcspn(at, "\n");
        if (length > 0 && *at != '#') {
            replay_line(replay, arena_string(test_arena(), at, length));
        }
        at += length;
    }
}

void replay_end(Replay *replay) {
    int status = 0;
    fclose(replay->keys);
    ck_assert(waitpid(replay->process, &status, 0) == replay->process);
    fclose(replay->descriptions);
    ck_assert_msg(status == 0, "status %d:\n%.3000s", status, read_text(replay->errors_path));
}

uint32_t replay_pixel(const Replay *replay, int x, int y) {
    static const char header[] = "P6\n440 240\n255\n";
    const char *picture = read_text(replay->picture_path);
    ck_assert_mem_eq(picture, header, strlen(header));
    const uint8_t *rgb = (const uint8_t *)picture + strlen(header) + (ptrdiff_t)3 * (y * 440 + x);
    return (uint32_t)(rgb[0] << 16 | rgb[1] << 8 | rgb[2]);
}
