#include "sema/exports.h"

#include "cnames/cnames.h"
#include "sema/names.h"

static void add_use(Sema *sema, CUses *spec, const Symbol *symbol) {
    CUse use = {.name = symbol->name->text, .span = symbol->name->span, .type = symbol->type};
    switch (symbol->kind) {
    case SYMBOL_ACTION: use.kind = C_USE_ACTION; break;
    case SYMBOL_QUERY: use.kind = C_USE_QUERY; break;
    case SYMBOL_ENUM: use.kind = C_USE_ENUM; break;
    case SYMBOL_FOREIGN_TYPE:
        use.kind = C_USE_TYPE;
        use.span = symbol->decl->text.value ? symbol->decl->text.span : use.span;
        break;
    case SYMBOL_FIELD:
    case SYMBOL_CONST_FIELD: use.kind = C_USE_FIELD; break;
    case SYMBOL_C_CONSTANT: use.kind = C_USE_CONSTANT; break;
    case SYMBOL_STATE:
    case SYMBOL_TRAIT:
    case SYMBOL_FUNCTION:
    case SYMBOL_TABLE:
    case SYMBOL_EVENT:
    case SYMBOL_SIGNAL:
    case SYMBOL_CONSTANT:
    case SYMBOL_MACHINE_VARIABLE:
    case SYMBOL_PARAMETER:
    case SYMBOL_TRAIT_PARAMETER:
    case SYMBOL_TRAIT_ARGUMENT:
    case SYMBOL_VARIABLE:
    case SYMBOL_INDEX:
    case SYMBOL_BINDING:
    case SYMBOL_AWAITED: return;
    }
    VEC_PUSH(sema->scratch, spec->uses, use);
}

void check_exports(Sema *sema) {
    CUses spec = {.machine = sema->machine->name};
    if (!spec.machine.text) {
        return;
    }
    if (sema->context) {
        spec.context = sema->context->text.value;
        spec.context_span = sema->context->text.span;
    } else {
        spec.is_context_misspelt = is_keyword_misspelt(sema, "context");
    }
    for (uint32_t i = 0; i < sema->globals.count; i++) {
        if (!sema->globals.items[i]->is_ambiguous) {
            add_use(sema, &spec, sema->globals.items[i]);
        }
    }
    CType context = c_check_uses(sema->scratch, sema->diagnostics, &spec);
    sema->machine->context_type = context.is_void && !context.is_const ? NULL : spec.context;
    sema->context_is_const = context.is_const;
}
