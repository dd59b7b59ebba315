/* t2gen lsp, in a build that found no JSON library. */
#include "cli/commands.h"
#include "cli/console.h"

ExitStatus command_lsp(Arena *arena, const Options *options) {
    (void)arena;
    (void)options;
    console_error("this t2gen was built without Jansson, the JSON library that 'lsp' needs; "
                  "install it (Debian's libjansson-dev), and build t2gen again");
    return STATUS_TROUBLE;
}
