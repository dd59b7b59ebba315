/* Each name space is a hash table from a name to the symbol that it means at the moment. No value
 * may hide another, so locals simply go into the table of values and leave it with their scope. */
#include "sema/names.h"

#include "diag/suggest.h"
#include "sema/code.h"
#include "sema/limits.h"
#include "syntax/habits.h"
#include "syntax/words.h"

#include <ctype.h>
#include <string.h>

/* Once a spec's errors have had this many names compared, the rest get no suggestion. */
enum { SUGGESTION_BUDGET = 1000000 };

typedef struct KindInfo {
    Space space;
    const char *phrase;
    bool is_local;
} KindInfo;

static KindInfo describe_kind(SymbolKind kind) {
    switch (kind) {
    case SYMBOL_STATE: return (KindInfo){SPACE_STATES, "a state", false};
    case SYMBOL_TRAIT: return (KindInfo){SPACE_TRAITS, "a trait", false};
    case SYMBOL_ENUM: return (KindInfo){SPACE_TYPES, "an enum", false};
    case SYMBOL_FOREIGN_TYPE: return (KindInfo){SPACE_TYPES, "a type", false};
    case SYMBOL_EVENT: return (KindInfo){SPACE_EVENTS, "an event", false};
    case SYMBOL_SIGNAL: return (KindInfo){SPACE_EVENTS, "a signal", false};
    case SYMBOL_ACTION: return (KindInfo){SPACE_FUNCTIONS, "an action", false};
    case SYMBOL_QUERY: return (KindInfo){SPACE_FUNCTIONS, "a query", false};
    case SYMBOL_FUNCTION: return (KindInfo){SPACE_FUNCTIONS, "a function", false};
    case SYMBOL_TABLE: return (KindInfo){SPACE_VALUES, "a table", false};
    case SYMBOL_FIELD: return (KindInfo){SPACE_VALUES, "a field", false};
    case SYMBOL_CONST_FIELD: return (KindInfo){SPACE_VALUES, "a const field", false};
    case SYMBOL_C_CONSTANT: return (KindInfo){SPACE_VALUES, "a constant of C", false};
    case SYMBOL_CONSTANT: return (KindInfo){SPACE_VALUES, "a constant", false};
    case SYMBOL_MACHINE_VARIABLE: return (KindInfo){SPACE_VALUES, "a machine variable", false};
    case SYMBOL_PARAMETER: return (KindInfo){SPACE_VALUES, "a parameter", true};
    case SYMBOL_TRAIT_ARGUMENT:
    case SYMBOL_TRAIT_PARAMETER: return (KindInfo){SPACE_VALUES, "a trait parameter", true};
    case SYMBOL_VARIABLE: return (KindInfo){SPACE_VALUES, "a variable", true};
    case SYMBOL_INDEX: return (KindInfo){SPACE_VALUES, "a loop index", true};
    case SYMBOL_BINDING:
    case SYMBOL_AWAITED: return (KindInfo){SPACE_VALUES, "a variable", true};
    }
    UNREACHABLE();
}

static const IrType *const built_in_types[] = {&ir_bool, &ir_int, &ir_float, &ir_string};

const char *kind_phrase(SymbolKind kind) {
    return describe_kind(kind).phrase;
}

bool is_local(const Symbol *symbol) {
    return describe_kind(symbol->kind).is_local;
}

const char *kind_noun(SymbolKind kind) {
    return strchr(describe_kind(kind).phrase, ' ') + 1;
}

static uint32_t add_slot(Sema *sema, Space space, const char *name) {
    NameSpace *table = &sema->spaces[space];
    bool is_new = false;
    uint32_t slot = map_add(sema->scratch, &table->names, name, strlen(name), &is_new);
    if (is_new) {
        VEC_PUSH(sema->scratch, table->slots, (NameSlot){0});
    }
    return slot;
}

NameSlot *value_slot(Sema *sema, const char *name) {
    uint32_t number = add_slot(sema, SPACE_VALUES, name);
    return &sema->spaces[SPACE_VALUES].slots.items[number];
}

static bool is_in_sight(const Sema *sema, const Symbol *symbol) {
    return symbol && (!is_local(symbol) || symbol->position < sema->here.unseen_from ||
                      symbol->position >= sema->here.unseen_to);
}

static Symbol *new_symbol(Sema *sema, SymbolKind kind, const AstDeclaredName *name) {
    Symbol *symbol = ARENA_NEW(sema->scratch, Symbol);
    symbol->kind = kind;
    symbol->name = name;
    symbol->decl = sema->decl;
    return symbol;
}

Symbol *declare_global(Sema *sema, SymbolKind kind, const AstDecl *decl) {
    Symbol *symbol = new_symbol(sema, kind, &decl->name);
    VEC_PUSH(sema->scratch, sema->globals, symbol);
    uint32_t number = add_slot(sema, describe_kind(kind).space, decl->name.text);
    NameSlot *slot = &sema->spaces[describe_kind(kind).space].slots.items[number];
    if (slot->symbol) {
        Diagnostic *error =
            sema_error(sema, decl->name.span, "redefinition", "there is already %s named '%s'",
                       kind_phrase(slot->symbol->kind), decl->name.text);
        diag_note(error, slot->symbol->name->span, "it is declared here");
        slot->symbol->is_ambiguous = symbol->is_ambiguous = true;
    } else {
        slot->symbol = symbol;
    }
    return symbol;
}

Symbol *declare_local(Sema *sema, SymbolKind kind, const AstDeclaredName *name,
                      const IrType *type) {
    Symbol *symbol = new_symbol(sema, kind, name);
    symbol->type = type;
    symbol->position = sema->locals.count;
    symbol->slot = add_slot(sema, SPACE_VALUES, name->text);
    NameSlot *slot = &sema->spaces[SPACE_VALUES].slots.items[symbol->slot];
    /* What a branch awaits is its own, even under a name that its holder has awaited. */
    bool binds_again = kind == SYMBOL_AWAITED && slot->symbol &&
                       slot->symbol->kind == SYMBOL_AWAITED &&
                       slot->symbol->var->state != sema->owner.state;
    symbol->is_ambiguous = is_in_sight(sema, slot->symbol) && !binds_again;
    if (symbol->is_ambiguous && type) { /* with no type it may be no declaration: `hp damage;` */
        Diagnostic *error =
            sema_error(sema, name->span, "redefinition", "there is already %s named '%s'",
                       kind_phrase(slot->symbol->kind), name->text);
        diag_note(error, slot->symbol->name->span, "it is declared here");
        diag_help(error, "choose another name: no value may hide another");
    }
    if (++sema->owner.variable_count == SEMA_MAX_STATE_VARIABLES + 1) {
        sema_error(sema, name->span, "too-large",
                   "a state, trait or function may have at most %d variables",
                   SEMA_MAX_STATE_VARIABLES);
    }
    symbol->hidden = slot->symbol;
    slot->symbol = symbol;
    VEC_PUSH(sema->scratch, sema->locals, symbol);
    return symbol;
}

void close_scope(Sema *sema, uint32_t count) {
    while (sema->locals.count > count) {
        Symbol *symbol = sema->locals.items[--sema->locals.count];
        NameSlot *slot = &sema->spaces[SPACE_VALUES].slots.items[symbol->slot];
        slot->symbol = symbol->hidden;
        slot->ended = symbol;
        if (symbol->original) {
            symbol->original->is_used |= symbol->is_used;
            continue;
        }
        /* A binding or an index may be named just to say what it is. */
        if (!symbol->is_used &&
            (symbol->kind == SYMBOL_PARAMETER || symbol->kind == SYMBOL_TRAIT_PARAMETER ||
             symbol->kind == SYMBOL_VARIABLE)) {
            VEC_PUSH(sema->scratch, sema->unused_locals, symbol);
        }
    }
}

Symbol *find_name(Sema *sema, Space space, const char *name) {
    const NameSpace *table = &sema->spaces[space];
    uint32_t slot = map_find(&table->names, name, strlen(name));
    Symbol *symbol = slot == MAP_ABSENT ? NULL : table->slots.items[slot].symbol;
    return is_in_sight(sema, symbol) ? symbol : NULL;
}

/* ---- Unknown names ---- */

bool is_keyword_misspelt(const Sema *sema, const char *keyword) {
    Suggestion nearest = {.typed = keyword};
    for (uint32_t i = 0; i < sema->globals.count; i++) {
        const Symbol *symbol = sema->globals.items[i];
        if (symbol->is_doubtful) {
            suggestion_consider(&nearest, symbol->decl->variable.type.text);
        }
    }
    return nearest.best != NULL;
}

static bool explain_scope(Sema *sema, Diagnostic *error, const NameSlot *slot) {
    if (slot->symbol && slot->symbol->decl == sema->decl) {
        diag_note(error, slot->symbol->name->span, "it is declared here, below the handler");
        diag_help(error, "move that up: a handler sees only the variables declared above it");
        return true;
    }
    if (slot->ended && slot->ended->decl == sema->decl) {
        diag_note(error, slot->ended->name->span, "the one declared here is out of scope");
        return true;
    }
    return false;
}

static const AstVariable *find_declared(AstStmts statements, uint32_t count, const char *name) {
    for (uint32_t i = 0; i < count; i++) {
        const AstStmt *stmt = statements.items[i];
        for (uint32_t j = 0; stmt->kind == AST_STMT_VARIABLES && j < stmt->variables.count; j++) {
            if (strcmp(stmt->variables.items[j].name.text, name) == 0) {
                return &stmt->variables.items[j];
            }
        }
    }
    return NULL;
}

/* A variable of the state's head or of its traits that cannot be seen from here. */
static bool explain_traits(Sema *sema, Diagnostic *error, const char *name) {
    if (sema->decl->kind != AST_DECL_STATE) {
        return false;
    }
    const AstDefinition *state = sema->decl->definition;
    const AstVariable *own = find_declared(state->body, state->head_length, name);
    if (own && sema->here.is_in_trait_argument) {
        diag_note(error, own->name.span, "it is declared here, and has no value yet");
        diag_help(error, "a trait's arguments are evaluated before the head: use a parameter");
        return true;
    }
    uint32_t count = 0;
    VEC_EACH (const AstCall, use, state->traits) {
        const Symbol *trait = find_name(sema, SPACE_TRAITS, use->name.text);
        AstStmts body = trait ? trait->decl->definition->body : (AstStmts){0};
        if (find_declared(body, body.count, name) && count++ < 2) {
            diag_note(error, use->span, "this trait has a variable '%s'", name);
        }
    }
    if (count > 0) {
        diag_help(error, "%s",
                  count > 1 ? "a state does not see a name that two of its traits have: rename one"
                            : "an argument sees only the traits that are listed before it");
    }
    return count > 0;
}

const Symbol *find_member_of(const Sema *sema, const char *prefix, SymbolKind kind) {
    size_t length = strlen(prefix);
    for (uint32_t i = 0; i < sema->paths.count; i++) {
        const Symbol *field = sema->paths.items[i];
        if (field->kind == kind && strncmp(field->name->text, prefix, length) == 0 &&
            field->name->text[length] == '.') {
            return field;
        }
    }
    return NULL;
}

static bool suggest_enum(Sema *sema, Diagnostic *error, AstName name) {
    VEC_EACH (const NameSlot, slot, sema->spaces[SPACE_TYPES].slots) {
        const Symbol *type = slot->symbol;
        if (type && type->kind == SYMBOL_ENUM &&
            map_find(type->members, name.text, strlen(name.text)) != MAP_ABSENT) {
            const char *full = arena_printf(sema->scratch, "%s.%s", type->name->text, name.text);
            diag_fix(error, name.span, full, "a member is written with its enum");
            return true;
        }
    }
    return false;
}

static bool explain_other_space(Sema *sema, Diagnostic *error, Space space, AstName name) {
    for (Space other = 0; other < SPACE_COUNT; other++) {
        const Symbol *symbol = find_name(sema, other, name.text);
        if (!symbol) {
            continue;
        }
        diag_note(error, symbol->name->span, "'%s' is %s", name.text, kind_phrase(symbol->kind));
        if (space == SPACE_VALUES &&
            (symbol->kind == SYMBOL_QUERY || symbol->kind == SYMBOL_FUNCTION) &&
            symbol->params.count == 0) {
            diag_fix(error, span_end(name.span), "()", "call it");
        } else if (space == SPACE_FUNCTIONS && symbol->kind == SYMBOL_TABLE) {
            diag_help(error, "an item of a table is read as '%s[index]'", name.text);
        } else if (space == SPACE_STATES && symbol->kind == SYMBOL_FUNCTION) {
            diag_help(error, "a function is called: '%s(...);'", name.text);
        } else if (symbol->kind == SYMBOL_STATE &&
                   (space == SPACE_VALUES || space == SPACE_TYPES)) {
            diag_help(error, "%s", state_is_no_value);
        } else if (space == SPACE_FUNCTIONS && symbol->kind == SYMBOL_STATE) {
            diag_help(error, "a state is run by 'push %s' or 'goto %s'", name.text, name.text);
        }
        return true;
    }
    return false;
}

static bool suggest_spelling(Sema *sema, Diagnostic *error, Space space, AstName name) {
    static const char *const built_in[SPACE_COUNT][5] = {
        [SPACE_TYPES] = {"bool", "int", "float", "string"},
        [SPACE_FUNCTIONS] = {"abs", "min", "max"},
        [SPACE_VALUES] = {"true", "false"},
    };
    Suggestion nearest = {.typed = name.text};
    VEC_EACH (const NameSlot, slot, sema->spaces[space].slots) {
        if (is_in_sight(sema, slot->symbol)) {
            suggestion_consider(&nearest, slot->symbol->name->text);
        }
    }
    for (const char *const *word = built_in[space]; *word; word++) {
        suggestion_consider(&nearest, *word);
    }
    sema->names_compared += sema->spaces[space].slots.count;
    return diag_suggest(error, name.span, &nearest);
}

/* Only a guess beside the next, as an undeclared `kick` is as near to `tick` as `tikc` is. */
static void suggest_hook(const Sema *sema, Diagnostic *error, AstName name) {
    const AstHandler *handler = sema->here.handler;
    if (handler && handler->pattern.name.text == name.text && !handler->pattern.has_parentheses) {
        Suggestion nearest = {.typed = name.text};
        consider_hook_names(&nearest);
        diag_suggest(error, name.span, &nearest);
    }
}

static void suggest_declaration(Diagnostic *error, const char *wanted, AstName name) {
    static const char *const forms[][3] = {{"event", "event", ";"},
                                           {"signal", "signal", ";"},
                                           {"action", "action", "(...);"},
                                           {"query", "query TYPE", "(...);"}};
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        if (strcmp(wanted, forms[i][0]) == 0) {
            diag_help(error, "declare it, outside any state: '%s %s%s'", forms[i][1], name.text,
                      forms[i][2]);
        }
    }
}

/* Words that have a meaning of their own in some places, unless the spec declares them. */
static const struct {
    Space space;
    bool is_at_home; /* it is the space of the word's right use, so a slip there may mean it */
    const char *word, *advice;
} own_words[] = {
    {SPACE_FUNCTIONS, true, "assert", "'assert(condition);' is a statement, and has no value"},
    {SPACE_TYPES, false, "assert", "an assertion needs parentheses: 'assert(condition);'"},
    {SPACE_TYPES, true, "goal",
     "a goal stands outside the states, and lists some: 'goal Won, Lost;'"},
    {SPACE_TYPES, false, "reserve", "room for a loaded stack is kept with 'reserve depth 8;'"},
    {SPACE_VALUES, true, "loading",
     "the built-in 'loading' can only be read, in an 'on exit' hook"},
    {SPACE_FUNCTIONS, false, "loading", "the built-in 'loading' is a value, with no parentheses"},
    {SPACE_EVENTS, false, "loaded", "'on loaded' is a hook: it has no values, and is not awaited"}};

static void explain_own_word(Diagnostic *error, Space space, AstName name) {
    Suggestion nearest = {.typed = name.text};
    for (size_t i = 0; i < COUNT_OF(own_words); i++) {
        if (own_words[i].space == space && strcmp(own_words[i].word, name.text) == 0) {
            diag_help(error, "%s", own_words[i].advice);
            return;
        }
        if (own_words[i].space == space && own_words[i].is_at_home) {
            suggestion_consider(&nearest, own_words[i].word);
        }
    }
    diag_suggest(error, name.span, &nearest);
}

/* Such a trait may have lost the declaration of a variable that its state reads. */
static bool has_damaged_trait(Sema *sema) {
    if (sema->decl->kind != AST_DECL_STATE) {
        return false;
    }
    VEC_EACH (const AstCall, use, sema->decl->definition->traits) {
        const Symbol *trait = find_name(sema, SPACE_TRAITS, use->name.text);
        if (trait && trait->decl->definition->is_damaged) {
            return true;
        }
    }
    return false;
}

static void report_unknown(Sema *sema, Space space, AstName name, const char *wanted) {
    const Symbol *value = find_name(sema, SPACE_VALUES, name.text);
    /* In `state Fade(State next) { goto next; }` the parameter's type has had the error. */
    bool is_untyped = value && value->kind == SYMBOL_PARAMETER && !value->type;
    if ((value && (value->is_doubtful || (is_untyped && space == SPACE_STATES))) ||
        (space == SPACE_VALUES && has_damaged_trait(sema))) {
        sema->error_count++;
        return;
    }
    uint32_t number = add_slot(sema, space, name.text);
    NameSlot *slot = &sema->spaces[space].slots.items[number];
    if (slot->unknown_in == sema->decl) {
        return;
    }
    slot->unknown_in = sema->decl;
    bool has_time = !diag_is_full(sema->diagnostics) && sema->names_compared < SUGGESTION_BUDGET;
    Diagnostic *error =
        sema_error(sema, name.span, "unknown-name", "unknown %s '%s'", wanted, name.text);
    if (!has_time || (space == SPACE_VALUES &&
                      (explain_traits(sema, error, name.text) || explain_scope(sema, error, slot) ||
                       suggest_enum(sema, error, name)))) {
        return;
    }
    if (space == SPACE_VALUES && strchr(name.text, '.')) {
        diag_help(error, "declare a member of the context by its whole path: 'field float %s;'",
                  name.text);
    }
    if (!explain_other_space(sema, error, space, name) &&
        !suggest_spelling(sema, error, space, name)) {
        suggest_hook(sema, error, name);
        explain_own_word(error, space, name);
        suggest_declaration(error, wanted, name);
    }
}

Symbol *resolve_name(Sema *sema, Space space, AstName name, const char *wanted) {
    Symbol *symbol = find_name(sema, space, name.text);
    if (!symbol) {
        report_unknown(sema, space, name, wanted);
        return NULL;
    }
    return symbol->is_ambiguous ? NULL : symbol;
}

const IrType *resolve_type(Sema *sema, AstName name) {
    for (size_t i = 0; i < COUNT_OF(built_in_types); i++) {
        if (strcmp(name.text, built_in_types[i]->name.text) == 0) {
            return built_in_types[i];
        }
    }
    if (!find_name(sema, SPACE_TYPES, name.text) && explain_unknown_type(sema->diagnostics, name)) {
        sema->error_count++;
        return NULL;
    }
    Symbol *symbol = resolve_name(sema, SPACE_TYPES, name, "type");
    if (!symbol) {
        return NULL;
    }
    symbol->is_used = true;
    return symbol->type;
}

bool names_field(Sema *sema, const AstExpr *path) {
    AstName first = path->member.first;
    AstName last = path->member.last;
    const Symbol *type = find_name(sema, SPACE_TYPES, first.text);
    if (strlen(path->member.path) > strlen(first.text) + 1 + strlen(last.text)) {
        return true;
    }
    if (type && type->kind == SYMBOL_ENUM) {
        return map_find(type->members, last.text, strlen(last.text)) == MAP_ABSENT &&
               find_name(sema, SPACE_VALUES, path->member.path);
    }
    const Symbol *value = find_name(sema, SPACE_VALUES, first.text);
    return find_name(sema, SPACE_VALUES, path->member.path) ||
           (!type && (value ? value->kind == SYMBOL_FIELD || value->kind == SYMBOL_CONST_FIELD
                            : islower((unsigned char)first.text[0])));
}

const IrExpr *resolve_member(Sema *sema, AstName type, AstName member) {
    Symbol *symbol = find_name(sema, SPACE_TYPES, type.text);
    const Symbol *value = find_name(sema, SPACE_VALUES, type.text);
    if (symbol ? symbol->kind != SYMBOL_ENUM : value != NULL) {
        diag_help(
            sema_error(sema, type.span, "type-mismatch", "'%s' is %s, not an enum", type.text,
                       kind_phrase(symbol ? symbol->kind : value->kind)),
            "only enums and fields have members; a query can look inside a value of a C type");
        return NULL;
    }
    symbol = resolve_name(sema, SPACE_TYPES, type, "enum");
    if (!symbol) {
        return NULL;
    }
    symbol->is_used = true;
    uint32_t index = map_find(symbol->members, member.text, strlen(member.text));
    if (index != MAP_ABSENT) {
        return new_constant(sema, symbol->type, (IrValue){.i = (int32_t)index}, NULL);
    }
    Diagnostic *error = sema_error(sema, member.span, "unknown-name", "'%s' has no member '%s'",
                                   type.text, member.text);
    if (sema->names_compared < SUGGESTION_BUDGET) {
        Suggestion nearest = {.typed = member.text};
        VEC_EACH (const IrName, candidate, symbol->type->members) {
            suggestion_consider(&nearest, candidate->text);
        }
        sema->names_compared += symbol->type->members.count;
        diag_suggest(error, member.span, &nearest);
    }
    return NULL;
}
