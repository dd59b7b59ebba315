/* Fills an index. One walk declares the names and lists their uses. Those are resolved last, since
 * declarations stand in any order. */
#include "editor/lsp/index.h"

#include <string.h>

/* A scope that lasts as long as its state, trait or function. */
#define OWNER_END UINT32_MAX

typedef struct Use {
    AstName name;
    uint32_t kinds;
    uint32_t other_kinds; /* for a name that is none of those */
    const Declared *owner;
    const AstExpr *path; /* for `a.b` */
} Use;

typedef struct Walk {
    Index *index;
    VEC(Use) uses;
    Map mentioned;
    bool has_goal_type;
    const Declared *owner;
} Walk;

static uint32_t end_of(Span span) {
    return span.offset + span.length;
}

/* The two variables of `Side a, b;` have one mention of their type. */
static void mention(Walk *walk, Span span, const Declared *declared) {
    uintptr_t key[] = {(uintptr_t)span.source, span.offset};
    bool is_new = false;
    if (declared) {
        map_add(walk->index->arena, &walk->mentioned, key, sizeof key, &is_new);
    }
    if (is_new) {
        VEC_PUSH(walk->index->arena, walk->index->mentions, (Mention){span, declared});
    }
}

static const Declared *declare(Walk *walk, Declared declared) {
    if (!declared.name || !declared.name->text || !declared.name->text[0]) {
        return NULL;
    }
    declared.owner = walk->owner;
    declared.decl = walk->owner ? walk->owner->decl : declared.decl;
    const Declared *kept = index_declare(walk->index, declared);
    mention(walk, declared.name->span, kept);
    return kept;
}

static void use_either(Walk *walk, AstName name, uint32_t kinds, uint32_t other_kinds) {
    if (name.text) {
        VEC_PUSH(walk->index->arena, walk->uses,
                 (Use){name, kinds, other_kinds, walk->owner, NULL});
    }
}

static void use(Walk *walk, AstName name, uint32_t kinds) {
    use_either(walk, name, kinds, 0);
}

/* Outside a body, as in `int n = pick: push A;`, a label is only an error. */
static void declare_label(Walk *walk, const AstDeclaredName *label, Span statement) {
    if (label && walk->owner &&
        !index_find(walk->index, walk->owner, KIND(NAME_LABEL), label->text)) {
        declare(walk, (Declared){.kind = NAME_LABEL, .name = label, .statement = statement});
    }
}

/* ---- Expressions ---- */

static void walk_expr(Walk *walk, const AstExpr *expr);

static void walk_exprs(Walk *walk, AstExprs exprs) {
    VEC_EACH (const AstExpr *const, expr, exprs) {
        walk_expr(walk, *expr);
    }
}

static void walk_calls(Walk *walk, AstCalls calls, NameKind kind) {
    VEC_EACH (const AstCall, call, calls) {
        use(walk, call->name, KIND(kind));
        walk_exprs(walk, call->arguments);
    }
}

static void walk_expr(Walk *walk, const AstExpr *expr) {
    if (!expr) {
        return;
    }
    switch (expr->kind) {
    case AST_EXPR_NAME: use(walk, expr->name, KINDS_OF_VALUES); return;
    case AST_EXPR_MEMBER: VEC_PUSH(walk->index->arena, walk->uses, (Use){.path = expr}); return;
    case AST_EXPR_PUSH:
        declare_label(walk, expr->push.label, expr->span);
        walk_calls(walk, expr->push.sequence, NAME_STATE);
        return;
    case AST_EXPR_ITEM: use(walk, expr->item.table, KINDS_OF_VALUES); break;
    case AST_EXPR_CALL:
        use_either(walk, expr->call->name, KINDS_OF_CALLEES, KIND(NAME_ENUM));
        break;
    case AST_EXPR_BOOL:
    case AST_EXPR_INT:
    case AST_EXPR_FLOAT:
    case AST_EXPR_STRING:
    case AST_EXPR_DT:
    case AST_EXPR_UNARY:
    case AST_EXPR_BINARY:
    case AST_EXPR_CONDITIONAL: break;
    }
    for (uint32_t i = 0; i < ast_part_count(expr); i++) {
        walk_expr(walk, ast_part(expr, i));
    }
}

/* ---- Statements. What one declares is in scope up to `end`. ---- */

static void walk_stmt(Walk *walk, const AstStmt *stmt, uint32_t end);

static void walk_variables(Walk *walk, AstVariables variables, Declared model) {
    VEC_EACH (const AstVariable, variable, variables) {
        use(walk, variable->type, KINDS_OF_TYPES);
        walk_expr(walk, variable->value);
        model.name = &variable->name;
        model.type = variable->type.text;
        declare(walk, model);
    }
}

/* A later `await` may bind a name again. */
static void walk_pattern(Walk *walk, const AstPattern *pattern, Declared model) {
    use(walk, pattern->name, KINDS_OF_TRIGGERS);
    const Declared *event =
        pattern->name.text ? index_find(walk->index, NULL, KIND(NAME_EVENT), pattern->name.text)
                           : NULL;
    AstVariables values = event ? *parameters_of(event) : (AstVariables){0};
    for (uint32_t i = 0; i < pattern->bindings.count; i++) {
        const AstDeclaredName *name = model.name = &pattern->bindings.items[i];
        const Declared *earlier =
            name->text ? index_find_value(walk->index, walk->owner, name->span.offset, name->text)
                       : NULL;
        model.type = i < values.count ? values.items[i].type.text : NULL;
        if (earlier && earlier->kind == NAME_AWAITED && model.kind == NAME_AWAITED) {
            mention(walk, name->span, earlier);
        } else {
            declare(walk, model);
        }
    }
    walk_expr(walk, pattern->condition);
}

/* Braces that are never closed end with their owner, and take in the space after it. */
static uint32_t scope_end_of(const Walk *walk, const AstStmt *stmt) {
    uint32_t end = end_of(stmt->span);
    const AstDecl *decl = walk->owner->decl;
    return decl->definition->is_damaged && end >= end_of(decl->span) ? OWNER_END : end;
}

static void walk_alone(Walk *walk, const AstStmt *stmt) {
    if (stmt) {
        walk_stmt(walk, stmt, scope_end_of(walk, stmt));
    }
}

static void walk_stmt(Walk *walk, const AstStmt *stmt, uint32_t end) {
    uint32_t own_end = scope_end_of(walk, stmt);
    Declared local = {.statement = stmt->span, .scope_end = end};
    declare_label(walk, stmt->label, stmt->span);
    switch (stmt->kind) {
    case AST_STMT_BLOCK:
    case AST_STMT_TOGETHER:
    case AST_STMT_RACE:
        VEC_EACH (const AstStmt *const, inner, stmt->block) {
            walk_stmt(walk, *inner,
                      stmt->kind == AST_STMT_BLOCK ? own_end : scope_end_of(walk, *inner));
        }
        break;
    case AST_STMT_VARIABLES:
        local.kind = NAME_VARIABLE;
        local.is_shared = walk->owner->kind == NAME_TRAIT && end == OWNER_END;
        walk_variables(walk, stmt->variables, local);
        break;
    case AST_STMT_HANDLER:
        walk_pattern(walk, &stmt->handler->pattern,
                     (Declared){.kind = NAME_BINDING, .scope_end = own_end});
        walk_expr(walk, stmt->handler->duration.amount);
        walk_alone(walk, stmt->handler->body);
        break;
    case AST_STMT_AWAIT:
        walk_pattern(walk, stmt->await, (Declared){.kind = NAME_AWAITED, .scope_end = end});
        break;
    case AST_STMT_ASSIGN:
        use(walk, stmt->assign.target, KINDS_OF_VALUES);
        walk_expr(walk, stmt->assign.value);
        break;
    case AST_STMT_CALL:
        use(walk, stmt->call.name, KINDS_OF_CALLEES);
        walk_exprs(walk, stmt->call.arguments);
        break;
    case AST_STMT_IF:
        VEC_EACH (const AstIfArm, arm, stmt->branch.arms) {
            walk_expr(walk, arm->condition);
            walk_alone(walk, arm->body);
        }
        walk_alone(walk, stmt->branch.otherwise);
        break;
    case AST_STMT_WHILE:
    case AST_STMT_LOOP:
    case AST_STMT_REPEAT:
    case AST_STMT_FOR:
        walk_expr(walk, stmt->loop.value);
        walk_expr(walk, stmt->loop.end);
        walk_expr(walk, stmt->loop.limit);
        declare(walk, (Declared){.kind = NAME_INDEX,
                                 .name = stmt->loop.index,
                                 .type = "int",
                                 .scope_end = own_end});
        walk_alone(walk, stmt->loop.body);
        break;
    case AST_STMT_PUSH:
    case AST_STMT_GOTO: walk_calls(walk, stmt->sequence, NAME_STATE); break;
    case AST_STMT_POP:
    case AST_STMT_RETURN:
    case AST_STMT_WAIT_UNTIL: walk_expr(walk, stmt->value); break;
    case AST_STMT_THROW: use(walk, stmt->signal, KINDS_OF_TRIGGERS); break;
    case AST_STMT_WAIT: walk_expr(walk, stmt->wait.amount); break;
    case AST_STMT_BREAK:
    case AST_STMT_CONTINUE:
    case AST_STMT_PASS:
    case AST_STMT_YIELD:
    case AST_STMT_STAY: break;
    }
}

/* ---- Declarations ---- */

static void walk_definition(Walk *walk, const Declared *owner) {
    const AstDefinition *definition = owner->decl->definition;
    Span whole = owner->decl->span;
    walk->owner = owner;
    walk_variables(walk, definition->params,
                   (Declared){.kind = NAME_PARAMETER, .scope_end = OWNER_END});
    walk_calls(walk, definition->traits, NAME_TRAIT);
    AstStmts body = body_of(definition);
    VEC_EACH (const AstStmt *const, stmt, body) {
        walk_stmt(walk, *stmt, OWNER_END);
    }
    for (uint32_t i = 0; definition->is_damaged && i < walk->index->files.trees.count; i++) {
        VEC_EACH (const AstStmt *const, stmt, walk->index->files.trees.items[i]->broken) {
            Span span = (*stmt)->span;
            if (span.source == whole.source && span.offset > whole.offset &&
                span.offset < end_of(whole)) {
                walk_stmt(walk, *stmt, OWNER_END);
            }
        }
    }
    walk->owner = NULL;
}

static const Declared *declare_global(Walk *walk, const AstDecl *decl, NameKind kind,
                                      AstName type) {
    use(walk, type, KINDS_OF_TYPES);
    return declare(walk, (Declared){.kind = kind,
                                    .name = &decl->name,
                                    .decl = decl,
                                    .statement = decl->span,
                                    .type = type.text});
}

static void walk_value(Walk *walk, const AstDecl *decl, NameKind kind) {
    if (kind == NAME_MACHINE_VARIABLE && !decl->variable.value && !walk->has_goal_type &&
        strcmp(decl->variable.type.text, "goal") == 0) {
        use(walk, (AstName){decl->name.text, decl->name.span}, KIND(NAME_STATE));
        return;
    }
    declare_global(walk, decl, kind, decl->variable.type);
    walk_expr(walk, decl->variable.value);
}

static void walk_signature(Walk *walk, const AstDecl *decl, NameKind kind) {
    declare_global(walk, decl, kind, decl->signature.result);
    VEC_EACH (const AstVariable, param, decl->signature.params) {
        use(walk, param->type, KINDS_OF_TYPES);
    }
}

static void walk_table(Walk *walk, const AstDecl *decl) {
    const AstExpr *size = decl->table->size;
    declare_global(walk, decl, NAME_TABLE, decl->table->type);
    if (size && size->kind == AST_EXPR_NAME) {
        use_either(walk, size->name, KIND(NAME_ENUM), KINDS_OF_VALUES);
    } else {
        walk_expr(walk, size);
    }
    walk_exprs(walk, decl->table->items);
}

static void walk_enum(Walk *walk, const AstDecl *decl) {
    walk->owner = declare_global(walk, decl, NAME_ENUM, (AstName){0});
    VEC_EACH (const AstDeclaredName, member, decl->members) {
        declare(walk, (Declared){.kind = NAME_MEMBER, .name = member, .type = decl->name.text});
    }
    walk->owner = NULL;
}

/* All but the bodies. */
static void walk_decl(Walk *walk, const AstDecl *decl) {
    const AstName none = {0};
    switch (decl->kind) {
    case AST_DECL_MACHINE: declare_global(walk, decl, NAME_MACHINE, none); break;
    case AST_DECL_SIGNAL: declare_global(walk, decl, NAME_SIGNAL, none); break;
    case AST_DECL_TYPE: declare_global(walk, decl, NAME_C_TYPE, none); break;
    case AST_DECL_STATE: declare_global(walk, decl, NAME_STATE, decl->definition->result); break;
    case AST_DECL_TRAIT: declare_global(walk, decl, NAME_TRAIT, none); break;
    case AST_DECL_FUNCTION:
        declare_global(walk, decl, NAME_FUNCTION, decl->definition->result);
        break;
    case AST_DECL_FIELD: walk_value(walk, decl, NAME_FIELD); break;
    case AST_DECL_CONST_FIELD: walk_value(walk, decl, NAME_CONST_FIELD); break;
    case AST_DECL_CONSTANT: walk_value(walk, decl, NAME_CONSTANT); break;
    case AST_DECL_VARIABLE: walk_value(walk, decl, NAME_MACHINE_VARIABLE); break;
    case AST_DECL_ACTION: walk_signature(walk, decl, NAME_ACTION); break;
    case AST_DECL_QUERY: walk_signature(walk, decl, NAME_QUERY); break;
    case AST_DECL_EVENT: walk_signature(walk, decl, NAME_EVENT); break;
    case AST_DECL_TABLE: walk_table(walk, decl); break;
    case AST_DECL_ENUM: walk_enum(walk, decl); break;
    case AST_DECL_START: walk_calls(walk, decl->sequence, NAME_STATE); break;
    case AST_DECL_RESERVE:
    case AST_DECL_LIMIT_DEPTH:
    case AST_DECL_LIMIT_STEPS:
    case AST_DECL_LIMIT_QUEUE: walk_expr(walk, decl->limit); break;
    case AST_DECL_IMPORT:
    case AST_DECL_INCLUDE:
    case AST_DECL_CONTEXT: break;
    }
}

/* ---- Uses ---- */

/* A member of an enum comes before a field with that path. */
static void resolve_path(Walk *walk, const AstExpr *path) {
    AstName first = path->member.first;
    AstName last = path->member.last;
    const Declared *type = index_find(walk->index, NULL, KIND(NAME_ENUM), first.text);
    const Declared *member = type ? index_find(walk->index, type, KIND(NAME_MEMBER),
                                               path->member.path + strlen(first.text) + 1)
                                  : NULL;
    const Declared *field = index_find(walk->index, NULL, KINDS_OF_FIELDS, path->member.path);
    if (field && !member) {
        mention(walk, span_join(first.span, last.span), field);
    } else {
        mention(walk, first.span, type);
        mention(walk, last.span, member);
    }
}

static void resolve_name(Walk *walk, const Use *use) {
    const Index *index = walk->index;
    const char *text = use->name.text;
    const Declared *found = use->kinds == KINDS_OF_VALUES
                                ? index_find_value(index, use->owner, use->name.span.offset, text)
                                : index_find(index, NULL, use->kinds, text);
    mention(walk, use->name.span, found ? found : index_find(index, NULL, use->other_kinds, text));
}

void index_walk(Index *index) {
    Walk walk = {.index = index};
    VEC_EACH (const AstDecl *const, decl, index->files.decls) {
        walk.has_goal_type |= ((*decl)->kind == AST_DECL_ENUM || (*decl)->kind == AST_DECL_TYPE) &&
                              strcmp((*decl)->name.text, "goal") == 0;
    }
    VEC_EACH (const AstDecl *const, decl, index->files.decls) {
        walk_decl(&walk, *decl);
    }
    for (uint32_t i = 0, count = index->names.count; i < count; i++) {
        if (KIND(index->names.items[i]->kind) & KINDS_WITH_BODIES) {
            walk_definition(&walk, index->names.items[i]);
        }
    }
    VEC_EACH (const Use, use, walk.uses) {
        if (use->path) {
            resolve_path(&walk, use->path);
        } else {
            resolve_name(&walk, use);
        }
    }
}
