#include "editor/lsp/index.h"

#include <string.h>

typedef struct NameKey {
    const Declared *owner;
    char text[AST_MAX_NAME_LENGTH];
} NameKey;

/* Returns its size. A name past the limit has had its error. */
static size_t make_key(NameKey *key, const Declared *owner, const char *text) {
    size_t length = strlen(text);
    length = length < sizeof key->text ? length : sizeof key->text;
    key->owner = owner;
    memcpy(key->text, text, length);
    return offsetof(NameKey, text) + length;
}

Declared *index_declare(Index *index, Declared declared) {
    NameKey key;
    bool is_new = false;
    uint32_t number = map_add(index->arena, &index->keys, &key,
                              make_key(&key, declared.owner, declared.name->text), &is_new);
    if (is_new) {
        VEC_PUSH(index->arena, index->last_with_key, NULL);
    }
    declared.namesake = index->last_with_key.items[number];
    Declared *kept = arena_copy(index->arena, &declared, 1, sizeof declared);
    index->last_with_key.items[number] = kept;
    VEC_PUSH(index->arena, index->names, kept);
    return kept;
}

static const Declared *last_named(const Index *index, const Declared *owner, const char *text) {
    NameKey key;
    uint32_t number = map_find(&index->keys, &key, make_key(&key, owner, text));
    return number == MAP_ABSENT ? NULL : index->last_with_key.items[number];
}

const Declared *index_find(const Index *index, const Declared *owner, uint32_t kinds,
                           const char *text) {
    const Declared *found = last_named(index, owner, text);
    while (found && !(KIND(found->kind) & kinds)) {
        found = found->namesake;
    }
    return found;
}

/* A state does not see a name that two of its traits have. */
static const Declared *find_in_traits(const Index *index, const Declared *state, const char *text) {
    const Declared *found = NULL;
    uint32_t count = 0;
    VEC_EACH (const AstCall, use, state->decl->definition->traits) {
        const Declared *trait = index_find(index, NULL, KIND(NAME_TRAIT), use->name.text);
        for (const Declared *variable = trait ? last_named(index, trait, text) : NULL; variable;
             variable = variable->namesake) {
            found = variable->is_shared ? variable : found;
            count += variable->is_shared;
        }
    }
    return count == 1 ? found : NULL;
}

const Declared *index_find_value(const Index *index, const Declared *owner, uint32_t offset,
                                 const char *text) {
    for (const Declared *local = owner ? last_named(index, owner, text) : NULL; local;
         local = local->namesake) {
        if ((KIND(local->kind) & KINDS_OF_LOCALS) && local->name->span.offset < offset &&
            offset <= local->scope_end) {
            return local;
        }
    }
    const Declared *shared = owner ? find_in_traits(index, owner, text) : NULL;
    return shared ? shared : index_find(index, NULL, KINDS_OF_VALUES, text);
}

const Declared *index_owner_at(const Index *index, Span place) {
    const Declared *owner = NULL;
    VEC_EACH (const Declared *const, name, index->names) {
        Span span = (*name)->name->span;
        if (!(*name)->owner && span.source == place.source && span.offset <= place.offset) {
            owner = *name;
        }
    }
    return owner && (KIND(owner->kind) & KINDS_WITH_BODIES) ? owner : NULL;
}

const Mention *index_mention_at(const Index *index, Span place) {
    VEC_EACH (const Mention, mention, index->mentions) {
        Span span = mention->span;
        if (span.source == place.source && span.offset <= place.offset &&
            place.offset <= span.offset + span.length) {
            return mention;
        }
    }
    return NULL;
}

const AstVariables *parameters_of(const Declared *declared) {
    if (KIND(declared->kind) & KINDS_WITH_BODIES) {
        return &declared->decl->definition->params;
    }
    bool has_signature = KIND(declared->kind) & (KINDS_OF_CALLEES | KIND(NAME_EVENT));
    return has_signature ? &declared->decl->signature.params : NULL;
}

AstStmts body_of(const AstDefinition *definition) {
    return definition->is_damaged ? definition->salvage : definition->body;
}

Index *index_spec(Arena *arena, const FileReader *reader, const char *path) {
    Index *index = ARENA_NEW(arena, Index);
    index->arena = arena;
    Diagnostics diagnostics = {.arena = arena};
    const Source *source = source_load(&diagnostics, reader, path, (Span){0}, NULL);
    if (source) {
        index->files = load_spec_files(arena, &diagnostics, reader, source);
        index_walk(index);
    }
    index->is_whole = diagnostics.error_count == 0;
    return index;
}
