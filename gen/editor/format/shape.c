/* A walk over the syntax tree that marks the pieces with their parts in the grammar, and decides
 * where statements begin new lines. Most words are contextual, so no token's text is looked at. */
#include "editor/format/pieces.h"

/* ---- Finding pieces ---- */

/* The last piece that begins at `offset` or before it. */
static Piece *piece_at(const Pieces *pieces, uint32_t offset) {
    uint32_t low = 0;
    uint32_t high = pieces->count;
    while (high - low > 1) {
        uint32_t middle = low + (high - low) / 2;
        *(pieces->items[middle].span.offset <= offset ? &low : &high) = middle;
    }
    return &pieces->items[low];
}

static Piece *first_of(const Pieces *pieces, Span span) {
    return piece_at(pieces, span.offset);
}

static Piece *last_of(const Pieces *pieces, Span span) {
    return piece_at(pieces, span.offset + span.length - 1);
}

static Piece *next_token(Piece *piece) {
    do {
        piece++;
    } while (piece_is_comment(piece));
    return piece;
}

static Piece *first_of_statement(const Pieces *pieces, const AstStmt *stmt) {
    return first_of(pieces, stmt->label ? stmt->label->span : stmt->span);
}

/* ---- Lines ---- */

static void set_level(Piece *piece, uint32_t level) {
    piece->has_level = true;
    piece->level = (uint16_t)level;
}

/* Whether a line ends between this token and the one before it, or there is none before it. */
static bool follows_break(const Pieces *pieces, const Piece *piece) {
    while (piece != pieces->items && piece->breaks == 0 && piece_is_comment(piece - 1)) {
        piece--;
    }
    return piece == pieces->items || piece->breaks > 0;
}

static void break_before(const Pieces *pieces, Piece *piece) {
    if (!follows_break(pieces, piece) && !piece->is_pinned && !piece[-1].is_pinned) {
        piece->breaks = 1;
    }
}

/* A comment or a blank line between them holds two tokens apart. */
static void join_to_previous(Piece *piece) {
    if (piece->breaks == 1 && !piece_is_comment(piece - 1) && !piece->is_pinned &&
        !piece[-1].is_pinned) {
        piece->breaks = 0;
    }
}

static bool has_several_lines(Span span) {
    return span_line(span) != span_line(span_end(span));
}

/* ---- Expressions ---- */

static void mark_list(const Pieces *pieces, AstCalls calls) {
    if (calls.count > 0) {
        first_of(pieces, calls.items[0].span)->begins_list = true;
    }
}

static void mark_value(const Pieces *pieces, const AstExpr *value) {
    if (value) {
        first_of(pieces, value->span)->begins_value = true;
    }
}

static void mark_operation(void *self, const AstExpr *expr) {
    const Pieces *pieces = self;
    Piece *first = first_of(pieces, expr->span);
    first->is_grouping = first->kind == TOKEN_OPEN_PAREN;
    if (expr->kind == AST_EXPR_BINARY) {
        first_of(pieces, expr->op_span)->is_binary = true;
    } else if (expr->kind == AST_EXPR_PUSH) {
        mark_list(pieces, expr->push.sequence);
    }
}

/* Marks every expression within the statement. */
static void mark_operations(Pieces *pieces, const AstStmt *stmt) {
    ast_visit(stmt, &(AstVisitor){.self = pieces, .expression = mark_operation});
}

/* These two serve declarations, which ast_visit reaches only in the guise of a statement. */
static void mark_expression(Pieces *pieces, const AstExpr *expr) {
    mark_operations(pieces, &(AstStmt){.kind = AST_STMT_POP, .value = expr});
}

static void mark_calls(Pieces *pieces, AstCalls calls) {
    mark_list(pieces, calls);
    mark_operations(pieces, &(AstStmt){.kind = AST_STMT_PUSH, .sequence = calls});
}

/* ---- Statements. `level` is that of the line on which one begins. ---- */

static void shape_statement(const Pieces *pieces, const AstStmt *stmt, uint32_t level);

/* A ';' that ends nothing is in no tree, and stays where it is. */
static void shape_spares(Piece *first, const Piece *end, uint32_t level) {
    for (Piece *piece = first; piece < end; piece++) {
        if (piece->kind == TOKEN_SEMICOLON) {
            set_level(piece, level);
        }
    }
}

static void shape_block(const Pieces *pieces, Span braces, AstStmts statements, uint32_t level) {
    Piece *open = first_of(pieces, braces);
    Piece *close = last_of(pieces, braces);
    bool is_spread = has_several_lines(braces);
    set_level(open, level);
    Piece *rest = open + 1;
    for (uint32_t i = 0; i < statements.count; i++) {
        const AstStmt *stmt = statements.items[i];
        Piece *first = first_of_statement(pieces, stmt);
        if (first->kind == TOKEN_SEMICOLON) {
            continue;
        }
        shape_spares(rest, first, level + 1);
        if (is_spread) {
            break_before(pieces, first);
        }
        shape_statement(pieces, stmt, level + (is_spread && follows_break(pieces, first)));
        rest = last_of(pieces, stmt->span) + 1;
    }
    shape_spares(rest, close, level + 1);
    set_level(close, level);
    if (is_spread) {
        break_before(pieces, close);
    }
}

/* The statement that an `if`, a loop or a handler governs. */
static void shape_governed(const Pieces *pieces, const AstStmt *stmt, uint32_t level) {
    Piece *first = first_of_statement(pieces, stmt);
    bool is_block = first->kind == TOKEN_OPEN_BRACE;
    if (is_block) {
        join_to_previous(first);
    }
    shape_statement(pieces, stmt, level + (!is_block && follows_break(pieces, first)));
}

/* The `else` after `body`. */
static Piece *shape_else(const Pieces *pieces, const AstStmt *body, uint32_t level) {
    Piece *word = next_token(last_of(pieces, body->span));
    set_level(word, level);
    if (body->kind == AST_STMT_BLOCK && has_several_lines(body->span)) {
        join_to_previous(word);
    }
    return word;
}

static void shape_if(const Pieces *pieces, const AstStmt *stmt, uint32_t level) {
    VEC_EACH (const AstIfArm, arm, stmt->branch.arms) {
        shape_governed(pieces, arm->body, level);
        if (arm != &VEC_LAST(stmt->branch.arms)) {
            Piece *next_if = next_token(shape_else(pieces, arm->body, level));
            set_level(next_if, level);
            join_to_previous(next_if);
        } else if (stmt->branch.otherwise) {
            shape_else(pieces, arm->body, level);
            shape_governed(pieces, stmt->branch.otherwise, level);
        }
    }
}

static void shape_statement(const Pieces *pieces, const AstStmt *stmt, uint32_t level) {
    Piece *first = first_of(pieces, stmt->span);
    set_level(first_of_statement(pieces, stmt), level);
    set_level(first, level);
    switch (stmt->kind) {
    case AST_STMT_BLOCK:
        if (first->kind == TOKEN_OPEN_BRACE) {
            shape_block(pieces, stmt->span, stmt->block, level);
        }
        return;
    case AST_STMT_TOGETHER:
    case AST_STMT_RACE:
        join_to_previous(next_token(first));
        shape_block(pieces, span_join(next_token(first)->span, stmt->span), stmt->block, level);
        return;
    case AST_STMT_HANDLER: shape_governed(pieces, stmt->handler->body, level); return;
    case AST_STMT_IF: shape_if(pieces, stmt, level); return;
    case AST_STMT_WHILE:
    case AST_STMT_LOOP:
    case AST_STMT_REPEAT:
    case AST_STMT_FOR: shape_governed(pieces, stmt->loop.body, level); return;
    case AST_STMT_VARIABLES:
        first_of(pieces, stmt->variables.items[0].name.span)->begins_list = true;
        VEC_EACH (const AstVariable, variable, stmt->variables) {
            mark_value(pieces, variable->value);
        }
        break;
    case AST_STMT_ASSIGN: mark_value(pieces, stmt->assign.value); break;
    case AST_STMT_PUSH:
    case AST_STMT_GOTO: mark_list(pieces, stmt->sequence); break;
    case AST_STMT_POP:
    case AST_STMT_RETURN: mark_value(pieces, stmt->value); break;
    case AST_STMT_WAIT: mark_value(pieces, stmt->wait.amount); break;
    case AST_STMT_WAIT_UNTIL: {
        Piece *until = next_token(first);
        while (until->kind == TOKEN_OPEN_PAREN) {
            until = next_token(until);
        }
        next_token(until)->is_grouping = true;
        break;
    }
    case AST_STMT_CALL:
    case AST_STMT_BREAK:
    case AST_STMT_CONTINUE:
    case AST_STMT_THROW:
    case AST_STMT_PASS:
    case AST_STMT_YIELD:
    case AST_STMT_AWAIT:
    case AST_STMT_STAY: break;
    }
    join_to_previous(last_of(pieces, stmt->span));
}

/* ---- Declarations ---- */

static void shape_definition(Pieces *pieces, const AstDefinition *definition) {
    mark_calls(pieces, definition->traits);
    mark_operations(pieces, &(AstStmt){.kind = AST_STMT_BLOCK, .block = definition->body});
    join_to_previous(first_of(pieces, definition->open_brace));
    shape_block(pieces, span_join(definition->open_brace, definition->close_brace),
                definition->body, 0);
}

static Piece *next_of_kind(Piece *piece, TokenKind kind) {
    while (piece->kind != kind) {
        piece++;
    }
    return piece;
}

static void shape_table(Pieces *pieces, const AstDecl *decl) {
    Piece *open = next_of_kind(first_of(pieces, decl->name.span), TOKEN_OPEN_BRACE);
    join_to_previous(open);
    open->is_of_table = true;
    next_of_kind(open, TOKEN_CLOSE_BRACE)->is_of_table = true;
    mark_expression(pieces, decl->table->size);
    for (uint32_t i = 0; i < decl->table->items.count; i++) {
        mark_expression(pieces, decl->table->items.items[i]);
    }
}

static void shape_declaration(Pieces *pieces, const AstDecl *decl) {
    switch (decl->kind) {
    case AST_DECL_STATE:
    case AST_DECL_TRAIT:
    case AST_DECL_FUNCTION: shape_definition(pieces, decl->definition); return;
    case AST_DECL_ENUM:
        join_to_previous(next_of_kind(first_of(pieces, decl->span), TOKEN_OPEN_BRACE));
        return;
    case AST_DECL_TABLE: shape_table(pieces, decl); break;
    case AST_DECL_CONSTANT:
    case AST_DECL_VARIABLE:
        mark_value(pieces, decl->variable.value);
        mark_expression(pieces, decl->variable.value);
        break;
    case AST_DECL_START: mark_calls(pieces, decl->sequence); break;
    case AST_DECL_RESERVE:
    case AST_DECL_LIMIT_DEPTH:
    case AST_DECL_LIMIT_STEPS:
    case AST_DECL_LIMIT_QUEUE: mark_expression(pieces, decl->limit); break;
    case AST_DECL_MACHINE:
    case AST_DECL_IMPORT:
    case AST_DECL_INCLUDE:
    case AST_DECL_CONTEXT:
    case AST_DECL_FIELD:
    case AST_DECL_CONST_FIELD:
    case AST_DECL_ACTION:
    case AST_DECL_QUERY:
    case AST_DECL_EVENT:
    case AST_DECL_SIGNAL:
    case AST_DECL_TYPE: break;
    }
    join_to_previous(last_of(pieces, decl->span));
}

void pieces_shape(Pieces pieces, const AstFile *file) {
    if (pieces.count == 0) {
        return;
    }
    Piece *rest = pieces.items;
    for (uint32_t i = 0; i < file->decls.count; i++) {
        const AstDecl *decl = file->decls.items[i];
        Piece *first = first_of(&pieces, decl->span);
        if (first >= rest) { /* `event left, right;` is two declarations in one place */
            shape_spares(rest, first, 0);
            set_level(first, 0);
            break_before(&pieces, first);
            rest = last_of(&pieces, decl->span) + 1;
            if (decl->name.text) {
                first_of(&pieces, decl->name.span)->begins_list = true;
            }
        }
        shape_declaration(&pieces, decl);
    }
    shape_spares(rest, pieces.items + pieces.count, 0);
}
