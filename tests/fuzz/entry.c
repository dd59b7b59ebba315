/* libFuzzer's way in. It is compiled once for each FUZZ_TARGET. */
#include "fuzz/targets.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    FUZZ_TARGET((const char *)data, size);
    return 0;
}
