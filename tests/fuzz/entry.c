/* libFuzzer's way in. It is compiled once for each FUZZ_TARGET. */
#include "fuzz/targets.h"

static bool (*const run)(const char *bytes, size_t size) = FUZZ_TARGET;

int LLVMFuzzerInitialize(const int *argc, char ***argv);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* libFuzzer counts the coverage of a library only if it is loaded by now. */
int LLVMFuzzerInitialize(const int *argc, char ***argv) {
    (void)argc, (void)argv;
    if (run == fuzz_save) {
        fuzz_save_prepare((CompiledOptions){
            .compiler = "clang", .flags = FUZZ_FLAGS, .folder = TEST_BUILD_DIR "/fuzz"});
    }
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    run((const char *)data, size);
    return 0;
}
