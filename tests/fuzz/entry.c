/* libFuzzer's way in. It is compiled once for each FUZZ_TARGET. */
#include "fuzz/targets.h"
#include "soak/random.h"

#include <string.h>

static bool (*const run)(const char *bytes, size_t size) = FUZZ_TARGET;

int LLVMFuzzerInitialize(const int *argc, char ***argv);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t capacity, unsigned seed);
size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t capacity);

static bool is_for_saves(void) {
    return run == fuzz_save || run == fuzz_old_save;
}

/* libFuzzer counts the coverage of a library only if it is loaded by now. */
int LLVMFuzzerInitialize(const int *argc, char ***argv) {
    (void)argc, (void)argv;
    if (is_for_saves()) {
        fuzz_save_prepare((CompiledOptions){
            .compiler = "clang", .flags = FUZZ_FLAGS, .folder = TEST_BUILD_DIR "/fuzz"});
    }
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    run((const char *)data, size);
    return 0;
}

static size_t start_of_line(const uint8_t *data, size_t at) {
    while (at > 0 && data[at - 1] != '\n') {
        at--;
    }
    return at;
}

static size_t length_of_line(const uint8_t *data, size_t size, size_t start) {
    const uint8_t *end = memchr(data + start, '\n', size - start);
    return end ? (size_t)(end - data) + 1 - start : size - start;
}

/* Few edits of single bytes get a text past the parser, so half are of whole lines: one is removed
 * or copied. */
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t capacity, unsigned seed) {
    Random random = {seed};
    if (is_for_saves() || size == 0 || random_chance(&random, 50)) {
        return LLVMFuzzerMutate(data, size, capacity);
    }
    size_t from = start_of_line(data, random_below(&random, (uint32_t)size));
    size_t to = start_of_line(data, random_below(&random, (uint32_t)size));
    size_t length = length_of_line(data, size, from);
    if (size + length > capacity || random_chance(&random, 35)) {
        memmove(data + from, data + from + length, size - from - length);
        return size - length;
    }
    memmove(data + to + length, data + to, size - to);
    memmove(data + to, data + from + (from >= to ? length : 0), length);
    return size + length;
}
