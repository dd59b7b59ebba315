/* What C and C++ require of the names and types that a spec hands them. The front end lists each
 * such use, and this folder alone knows which words C has taken:
 *
 *     machine size; action t();     error: the C name 'size_t' belongs to the standard library
 *
 * text.h judges one name, type or path, and this file judges them together. */
#ifndef T2GEN_CNAMES_CNAMES_H
#define T2GEN_CNAMES_CNAMES_H

#include "cnames/text.h"
#include "diag/diagnostics.h"
#include "ir/ir.h"

typedef enum CUseKind {
    C_USE_ACTION,
    C_USE_QUERY,
    C_USE_ENUM,
    C_USE_TYPE,
    C_USE_FIELD,
    C_USE_CONSTANT
} CUseKind;

typedef struct CUse {
    CUseKind kind;
    const char *name;
    Span span;          /* of the name, or of a C type's text */
    const IrType *type; /* an enum, or a C type */
} CUse;

typedef struct CUses {
    IrName machine;
    const char *context; /* as the spec spells it, or NULL */
    Span context_span;
    bool is_context_misspelt; /* that has had its error, and no field gets another */
    VEC(CUse) uses;
} CUses;

/* Reports each use that would not compile. Returns what the context's type is. */
CType c_check_uses(Arena *scratch, Diagnostics *diagnostics, const CUses *spec);

#endif
