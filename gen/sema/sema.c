#include "sema/sema.h"

#include "sema/limits.h"

Diagnostic *sema_error(Sema *sema, Span span, const char *name, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    Diagnostic *error = diag_verror(sema->diagnostics, span, name, format, arguments);
    va_end(arguments);
    sema->error_count++;
    return error;
}

void sema_grow(Sema *sema, uint32_t operations) {
    sema->size += operations;
    if (sema->is_too_large) {
        return;
    }
    const AstDecl *decl = sema->decl;
    if ((sema->owner.state || sema->owner.function) &&
        sema->size - sema->owner.first_size > SEMA_MAX_STATE_SIZE) {
        sema->is_too_large = true;
        diag_help(sema_error(sema, decl->name.span, "too-large", "'%s' has more than %d operations",
                             decl->name.text, SEMA_MAX_STATE_SIZE),
                  "%s",
                  sema->owner.function
                      ? "a function counts in full at each call: call fewer, or call them in a loop"
                  : sema->machine->functions.count > 0
                      ? "split it into several states; a function counts in full at each call"
                      : "split it into several states");
    } else if (sema->size > SEMA_MAX_MACHINE_SIZE) {
        sema->is_too_large = true;
        diag_help(sema_error(sema, decl->name.text ? decl->name.span : decl->span, "too-large",
                             "the machine has more than %d operations", SEMA_MAX_MACHINE_SIZE),
                  "split it into several machines; a trait counts in each state that has it");
    }
}

const char *sema_quote(Sema *sema, Span span) {
    return span_text(sema->scratch, span);
}

const char *plural(uint32_t count) {
    return count == 1 ? "" : "s";
}
