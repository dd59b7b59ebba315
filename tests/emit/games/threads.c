/* Two threads tick the halves of one array. With an argument the halves overlap, which
 * ThreadSanitizer must report. */
#include "entity.h"

#include <assert.h>
#include <pthread.h>
#include <string.h>

enum { HALF = 101 };

static Entity crowd[2 * HALF], alone[2 * HALF];

void batch_step(Entity *entity) {
    entity->steps++;
}

static void *play(void *half) {
    for (int frame = 0; frame < 100; frame++) {
        tick_all(half, HALF);
    }
    return NULL;
}

int main(int argument_count, char **arguments) {
    bool overlaps = argument_count > 1 && strcmp(arguments[1], "overlapping") == 0;
    pthread_t threads[2];
    begin(crowd, 2 * HALF);
    begin(alone, 2 * HALF);
    assert(pthread_create(&threads[0], NULL, play, crowd) == 0);
    assert(pthread_create(&threads[1], NULL, play, crowd + HALF - overlaps) == 0);
    pthread_join(threads[0], NULL);
    pthread_join(threads[1], NULL);
    play(alone);
    play(alone + HALF);
    assert(overlaps || memcmp(crowd, alone, sizeof crowd) == 0);
    return 0;
}
