/* The warning of a declaration that nothing uses. */
#include "sema/names.h"

static void warn_if_unused(Sema *sema, const Symbol *symbol) {
    const AstDeclaredName *name = symbol->name;
    /* An import serves several specs, and the check finds the states that are never reached. */
    if (symbol->is_used || symbol->kind == SYMBOL_STATE ||
        name->span.source != sema->machine->sources.items[0]) {
        return;
    }
    const char *verb = "used";
    if (symbol->kind == SYMBOL_EVENT) {
        verb = "handled or awaited";
    } else if (symbol->is_assigned) {
        verb = "read";
    }
    diag_warning(sema->diagnostics, name->span, WARNING_UNUSED, "%s '%s' is never %s",
                 kind_noun(symbol->kind), name->text, verb);
}

void warn_of_unused_names(Sema *sema) {
    for (uint32_t i = 0; i < sema->globals.count; i++) {
        /* The game can read a field or a machine variable. */
        if (!sema->globals.items[i]->is_assigned) {
            warn_if_unused(sema, sema->globals.items[i]);
        }
    }
    for (uint32_t i = 0; i < sema->unused_locals.count; i++) {
        warn_if_unused(sema, sema->unused_locals.items[i]);
    }
}
