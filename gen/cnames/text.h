/* What C and C++ make of the names and texts that a spec hands them. */
#ifndef T2GEN_CNAMES_TEXT_H
#define T2GEN_CNAMES_TEXT_H

#include "base/arena.h"

#include <stdbool.h>

typedef enum CMeaning {
    C_FREE,
    C_KEYWORD,
    C_MACRO, /* of a standard header, and without parameters */
    C_TYPE,  /* of a standard header */
    C_OTHER  /* a standard header's function or constant */
} CMeaning;

/* Of the standard library's names, it knows those with an underscore, which a prefixed name could
 * be, and the macros that would spoil a member's name. */
CMeaning c_meaning(const char *name);

typedef struct CType {
    const char *fault; /* why the text is no type that a name can simply follow, or NULL */
    const char *name;  /* its typedef name or tag; NULL for `int` and its kin */
    bool is_tag, is_void, is_pointer;
    bool is_const; /* the value itself, not what it points to */
} CType;

CType parse_c_type(Arena *arena, const char *text);

/* Why the path cannot stand in an #include, or NULL. */
const char *include_fault(const char *path);

#endif
