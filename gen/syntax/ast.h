/* The syntax tree of one file. It says what was written: no name is resolved and no type checked.
 *
 * It has no error nodes. What a syntax error spoils is left out, and AstDefinition.is_damaged or
 * AstFile.is_damaged says so, so that the rest can be checked with no follow-on error. For an
 * editor it is set aside, in `salvage` and `broken`. There, a name that is missing is "" and a
 * value that is missing is `false`, and no rule about what may stand where holds. */
#ifndef T2GEN_SYNTAX_AST_H
#define T2GEN_SYNTAX_AST_H

#include "diag/source.h"

#include <stdbool.h>

/* The parser holds every tree to these, so a later phase may recurse on it. */
enum {
    AST_MAX_TOKENS = 2500000, /* in a spec and its imports: this bounds the memory of the trees */
    AST_MAX_NAME_LENGTH = 255,
    AST_MAX_STRING_LENGTH = 4095,   /* bytes: the most that every C99 compiler takes */
    AST_MAX_EXPRESSION_DEPTH = 200, /* operators, calls and parentheses around one operand */
    AST_MAX_NESTING = 100,          /* statements around one; the braces of a body are no level */
    AST_MAX_IF_ARMS = 1000,         /* conditions in one `if` ... `else if` chain */
    AST_MAX_ITEMS = 10000,          /* of a table */
    AST_MAX_PARAMETERS = 100        /* parameters, arguments or bindings in one list */
};

typedef struct AstName {
    const char *text; /* NULL if it was left out */
    Span span;
} AstName;

typedef VEC(AstName) AstNames;

/* A name where it is declared: NAME { "was" OLD }. */
typedef struct AstDeclaredName {
    const char *text;
    Span span; /* of NAME alone */
    AstNames former;
} AstDeclaredName;

/* A type is an AstName: "bool", "int", "float" and "string" are reserved, so no other has them. */

/* ---- Expressions ---- */

typedef enum AstOperator {
    AST_OP_NONE, /* of a plain `=` */
    /* unary */
    AST_OP_NOT,
    AST_OP_NEGATE,
    AST_OP_PLUS,
    AST_OP_COMPLEMENT,
    /* binary */
    AST_OP_ADD,
    AST_OP_SUBTRACT,
    AST_OP_MULTIPLY,
    AST_OP_DIVIDE,
    AST_OP_REMAINDER,
    AST_OP_SHIFT_LEFT,
    AST_OP_SHIFT_RIGHT,
    AST_OP_BIT_AND,
    AST_OP_BIT_OR,
    AST_OP_BIT_XOR,
    AST_OP_EQUAL,
    AST_OP_NOT_EQUAL,
    AST_OP_LESS,
    AST_OP_LESS_EQUAL,
    AST_OP_GREATER,
    AST_OP_GREATER_EQUAL,
    AST_OP_AND,
    AST_OP_OR
} AstOperator;

typedef enum AstExprKind {
    AST_EXPR_BOOL,
    AST_EXPR_INT, /* also 'y'; 0xFFFFFFFF is -1, and -2147483648 is one literal */
    AST_EXPR_FLOAT,
    AST_EXPR_STRING,
    AST_EXPR_DT,
    AST_EXPR_NAME,
    AST_EXPR_MEMBER, /* Side.Left, or a field such as speed.x */
    AST_EXPR_ITEM,   /* SHOTS[level] */
    AST_EXPR_PUSH,   /* only as a whole value or condition, alone or under one `!` */
    AST_EXPR_CALL,   /* also int(x) and float(x), by those names */
    AST_EXPR_UNARY,
    AST_EXPR_BINARY,
    AST_EXPR_CONDITIONAL
} AstExprKind;

typedef struct AstExpr AstExpr;
typedef VEC(const AstExpr *) AstExprs;

/* NAME [ "(" arguments ")" ]: a call, a state in a sequence, or a trait after `with`. */
typedef struct AstCall {
    AstName name;
    AstExprs arguments;
    Span span; /* the whole */
} AstCall;

typedef VEC(AstCall) AstCalls;

struct AstExpr {
    AstExprKind kind;
    uint32_t depth; /* 0 for a leaf */
    Span span;      /* the whole, with any parentheses around it */
    union {
        bool bool_value;
        int32_t int_value;
        float float_value;  /* finite */
        const char *string; /* with its escapes decoded; it holds no NUL */
        AstName name;
        struct {
            AstName first, last;
            const char *path; /* all its names, with dots between them and no spaces */
        } member;
        struct {
            AstName table;
            const AstExpr *index;
        } item;
        struct {
            AstCalls sequence;
            const AstDeclaredName *label; /* or NULL */
        } push;
        const AstCall *call;
        struct {
            AstOperator op; /* UNARY, BINARY */
            Span op_span;
            const AstExpr *operands[3];
        };
    };
};

/* The push that the value or condition is, or NULL. `expr` may be NULL. */
const AstExpr *ast_push_of(const AstExpr *expr);

/* The operands of an operator, the arguments of a call, or an index. */
uint32_t ast_part_count(const AstExpr *expr);
const AstExpr *ast_part(const AstExpr *expr, uint32_t index);

/* ---- Statements ---- */

/* A variable, a parameter, a field or a constant. `int a, b;` gives two. */
typedef struct AstVariable {
    AstName type;
    AstDeclaredName name; /* a parameter of an action, a query or an event may have no text */
    const AstExpr *value; /* or NULL */
} AstVariable;

typedef VEC(AstVariable) AstVariables;

/* NAME [ "(" bindings ")" ] [ "when" "(" condition ")" ], after `on` or `await`. */
typedef struct AstPattern {
    AstName name;
    bool has_parentheses;
    VEC(AstDeclaredName) bindings; /* `_` has a span and no text */
    const AstExpr *condition;      /* or NULL */
} AstPattern;

typedef enum AstUnit { AST_TICKS, AST_SECONDS } AstUnit;

typedef struct AstDuration {
    const AstExpr *amount;
    AstUnit unit;
    Span unit_span;
} AstDuration;

typedef struct AstStmt AstStmt;
typedef VEC(const AstStmt *) AstStmts;

typedef enum AstTrigger {
    AST_ON_NAME, /* an event or a signal */
    AST_WHEN,
    AST_AFTER,
    AST_ON_EXIT,
    AST_ON_TICK,
    AST_ON_DRAW,
    AST_ON_INTERRUPTED,
    AST_ON_RESUMED,
    AST_ON_LOADED /* parsed as AST_ON_NAME, since an event may have that name */
} AstTrigger;

typedef struct AstHandler {
    AstTrigger trigger;
    Span head;            /* all before the statement, but for a label */
    AstPattern pattern;   /* a hook has no bindings; WHEN has only the condition */
    AstDuration duration; /* AFTER */
    const AstStmt *body;
    Span later_handlers; /* from its end to the end of its state's last handler */
} AstHandler;

typedef struct AstIfArm {
    Span head; /* `if (condition)` */
    const AstExpr *condition;
    const AstStmt *body;
} AstIfArm;

typedef enum AstStmtKind {
    AST_STMT_BLOCK, /* also a lone `;`, with no statements */
    AST_STMT_VARIABLES,
    AST_STMT_HANDLER, /* only at the head of a state, or in a trait */
    AST_STMT_ASSIGN,
    AST_STMT_CALL,
    AST_STMT_IF,
    AST_STMT_WHILE,
    AST_STMT_LOOP,
    AST_STMT_REPEAT,
    AST_STMT_FOR,
    AST_STMT_BREAK,
    AST_STMT_CONTINUE,
    AST_STMT_PUSH,
    AST_STMT_GOTO,
    AST_STMT_POP,
    AST_STMT_RETURN,
    AST_STMT_THROW,
    AST_STMT_PASS,
    AST_STMT_YIELD,
    AST_STMT_WAIT,
    AST_STMT_WAIT_UNTIL,
    AST_STMT_AWAIT,
    AST_STMT_TOGETHER,
    AST_STMT_RACE,
    AST_STMT_STAY
} AstStmtKind;

struct AstStmt {
    AstStmtKind kind;
    Span span; /* the whole, with its `;` but without its label */
    /* NULL, except on a wait (yield, wait, await, stay, together, race), a body's push, a loop or
     * an `after`. That of a statement which takes a result is its push's too. */
    const AstDeclaredName *label;
    union {
        AstStmts block;         /* also the branches of TOGETHER and RACE */
        AstVariables variables; /* only directly in a block or a state */
        const AstHandler *handler;
        struct {
            AstName target; /* it may be a path */
            AstOperator op; /* `x++` and `++x` are `x += 1`, with the operator as the 1's span */
            Span op_span;
            const AstExpr *value;
        } assign;
        AstCall call;
        struct {
            VEC(AstIfArm) arms;       /* the `if`, then each `else if` */
            const AstStmt *otherwise; /* or NULL */
        } branch;
        struct {
            Span head;                    /* all before the body */
            const AstDeclaredName *index; /* FOR */
            const AstExpr *value;         /* WHILE: condition; REPEAT: count; FOR: first index */
            const AstExpr *end;           /* FOR */
            const AstExpr *limit;         /* WHILE, LOOP; or NULL */
            const AstStmt *body;
        } loop;
        AstCalls sequence;    /* PUSH, GOTO */
        const AstExpr *value; /* WAIT_UNTIL; POP and RETURN, or NULL */
        AstName signal;       /* THROW */
        AstDuration wait;
        const AstPattern *await;
    };
};

typedef struct AstVisitor {
    void *self;
    void (*statement)(void *self, const AstStmt *stmt); /* either may be NULL */
    void (*expression)(void *self, const AstExpr *expr);
} AstVisitor;

/* Visits the statement and all that is within it, in the order written. */
void ast_visit(const AstStmt *stmt, const AstVisitor *visitor);

/* ---- Declarations ---- */

/* A state, a trait or a function. */
typedef struct AstDefinition {
    AstName result; /* its text is NULL if there is none */
    bool is_modal;
    /* A syntax error spoilt its body, so `body` is empty and any name may have been used there. Its
     * name, parameters and traits are whole. */
    bool is_damaged;
    AstVariables params;
    AstCalls traits;
    /* The first `head_length` are its leading variables and its handlers, as written. A trait has
     * nothing else, and a function has no head. */
    AstStmts body;
    uint32_t head_length;
    Span open_brace, close_brace;
    AstStmts salvage; /* if it is damaged: the statements that were read to their end */
} AstDefinition;

typedef struct AstTable {
    AstName type;
    const AstExpr *size; /* a count, the name of an enum, or NULL */
    AstExprs items;
} AstTable;

typedef enum AstDeclKind {
    AST_DECL_MACHINE,     /* name */
    AST_DECL_IMPORT,      /* text */
    AST_DECL_INCLUDE,     /* text */
    AST_DECL_CONTEXT,     /* text, from a name or a string */
    AST_DECL_FIELD,       /* name, variable.type */
    AST_DECL_CONST_FIELD, /* name, variable.type */
    AST_DECL_CONSTANT,    /* name, variable */
    AST_DECL_TABLE,       /* name, table */
    AST_DECL_VARIABLE,    /* name, variable; `goal Won;` has this form too */
    AST_DECL_ACTION,      /* name, signature.params */
    AST_DECL_QUERY,       /* name, signature */
    AST_DECL_EVENT,       /* name, signature.params, signature.is_kept */
    AST_DECL_SIGNAL,      /* name */
    AST_DECL_ENUM,        /* name, members (at least one) */
    AST_DECL_TYPE,        /* name, text (with a NULL value if there is no `=`) */
    AST_DECL_START,       /* sequence */
    AST_DECL_STATE,       /* name, definition */
    AST_DECL_TRAIT,       /* name, definition */
    AST_DECL_FUNCTION,    /* name, definition */
    AST_DECL_RESERVE,     /* limit */
    AST_DECL_LIMIT_DEPTH, /* limit */
    AST_DECL_LIMIT_STEPS, /* limit */
    AST_DECL_LIMIT_QUEUE  /* limit */
} AstDeclKind;

/* `event left, right;` gives two, with one span. */
typedef struct AstDecl {
    AstDeclKind kind;
    Span span; /* the whole */
    AstDeclaredName name;
    union {
        struct {
            const char *value; /* without quotes or brackets; an include's has no escapes */
            Span span;
            bool is_system; /* an include in angle brackets */
        } text;
        struct {
            AstName type;
            const AstExpr *value; /* or NULL */
        } variable;
        struct {
            AstName result;
            AstVariables params;
            bool is_kept;
        } signature;
        const AstTable *table;
        VEC(AstDeclaredName) members;
        AstCalls sequence;
        const AstDefinition *definition;
        const AstExpr *limit;
    };
} AstDecl;

typedef struct AstFile {
    const Source *source;
    /* A syntax error cost it a declaration, so a name that seems unknown may not be. */
    bool is_damaged;
    /* As written. Whether `machine` and `start` are there, once and in place, is not yet checked.
     */
    VEC(const AstDecl *) decls;
    /* The statements in which the parser got lost, each with a span up to where it went on. */
    AstStmts broken;
} AstFile;

#endif
