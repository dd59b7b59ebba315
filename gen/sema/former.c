/* `NAME was OLD`: the names by which older saves know a thing. */
#include "sema/limits.h"
#include "sema/names.h"

#include <string.h>

IrName lower_name(Sema *sema, const AstDeclaredName *name) {
    IrName lowered = {0};
    if (name) {
        lowered = (IrName){.text = name->text, .span = name->span};
        size_t length = 0;
        VEC_EACH (const AstName, former, name->former) {
            VEC_PUSH(sema->arena, lowered.former, former->text);
            length += (length > 0) + strlen(former->text);
        }
        if (length > SEMA_MAX_FORMER_LENGTH) {
            sema_error(sema, name->span, "too-large",
                       "the former names of '%s' are longer than %d characters in all", name->text,
                       SEMA_MAX_FORMER_LENGTH);
        }
    }
    return lowered;
}

/* Maps each name to the first that has it, or had it. */
typedef struct Claims {
    Map names;
    NameList holders;
} Claims;

static const IrName *claim(Sema *sema, Claims *claims, const char *text, const IrName *name) {
    VEC_RESERVE(sema->scratch, claims->holders, claims->holders.count + 1);
    uint32_t number = map_add(sema->scratch, &claims->names, text, strlen(text), NULL);
    if (number == claims->holders.count) {
        claims->holders.items[claims->holders.count++] = name;
    }
    return claims->holders.items[number];
}

void check_former_names(Sema *sema, NameList names) {
    bool has_any = false;
    for (uint32_t i = 0; i < names.count; i++) {
        has_any |= names.items[i]->former.count > 0;
    }
    Claims claims = {0};
    for (uint32_t i = 0; has_any && i < names.count; i++) {
        claim(sema, &claims, names.items[i]->text, names.items[i]);
    }
    for (uint32_t i = 0; has_any && i < names.count; i++) {
        const IrName *name = names.items[i];
        for (uint32_t j = 0; j < name->former.count; j++) {
            const IrName *holder = claim(sema, &claims, name->former.items[j], name);
            if (strcmp(holder->text, name->text) != 0) {
                Diagnostic *error = sema_error(sema, name->span, "former-name",
                                               "a save's '%s' could mean '%s' or '%s'",
                                               name->former.items[j], name->text, holder->text);
                diag_note(error, holder->span, "the other is declared here");
                diag_help(error, "a name that follows 'was' cannot be used again");
            }
        }
    }
}
