#include "editor/format/spacing.h"

static bool is_step(const Piece *piece) {
    return piece->kind == TOKEN_INCREMENT || piece->kind == TOKEN_DECREMENT;
}

static bool is_sign(const Piece *piece) {
    return (piece->kind == TOKEN_PLUS || piece->kind == TOKEN_MINUS) && !piece->is_binary;
}

static bool clings_to_next(const Piece *piece) {
    TokenKind kind = piece->kind;
    return kind == TOKEN_OPEN_PAREN || kind == TOKEN_OPEN_BRACKET || kind == TOKEN_DOT ||
           kind == TOKEN_RANGE || kind == TOKEN_NOT || kind == TOKEN_TILDE || is_sign(piece) ||
           (is_step(piece) && piece->has_level) || (kind == TOKEN_OPEN_BRACE && piece->is_of_table);
}

static bool clings_to_previous(const Piece *piece, bool awaits_colon) {
    TokenKind kind = piece->kind;
    TokenKind previous = piece[-1].kind;
    if (kind == TOKEN_OPEN_PAREN) {
        return !piece->is_grouping && (previous == TOKEN_NAME || token_is_type(previous));
    }
    return kind == TOKEN_CLOSE_PAREN || kind == TOKEN_OPEN_BRACKET || kind == TOKEN_CLOSE_BRACKET ||
           kind == TOKEN_DOT || kind == TOKEN_RANGE || kind == TOKEN_COMMA ||
           (kind == TOKEN_SEMICOLON && previous != TOKEN_OPEN_BRACE) ||
           (kind == TOKEN_COLON && !awaits_colon) || (is_step(piece) && !piece->has_level) ||
           (kind == TOKEN_CLOSE_BRACE && piece->is_of_table);
}

/* `- -x` is not `--x`, and `1. ..2` is not `1...2`. */
static bool would_merge(const Piece *left, const Piece *right) {
    return (is_sign(left) && right->kind == left->kind) ||
           (left->kind == TOKEN_REAL && right->kind == TOKEN_RANGE);
}

bool piece_needs_space(const Piece *piece, bool awaits_colon) {
    return would_merge(piece - 1, piece) ||
           !(clings_to_next(piece - 1) || clings_to_previous(piece, awaits_colon));
}
