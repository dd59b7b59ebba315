/* The functions and tables of a source, for unused.c and parameters.c. */
#ifndef T2GEN_EMIT_C_DEFINITIONS_H
#define T2GEN_EMIT_C_DEFINITIONS_H

#include "base/map.h"
#include "emit/c/lines.h"

/* Something at file scope that is static, or a function. */
typedef struct CDefinition {
    CLine *head, *last; /* the same for a prototype */
    CLine *first;       /* of the comment above it, or the head */
    uint32_t name;      /* in CDefinitions.statics, or MAP_ABSENT */
    const char *list;   /* a function's parameters, behind their bracket; else NULL */
} CDefinition;

typedef struct CDefinitions {
    Arena *scratch;
    CLines lines;
    const char *prefix; /* of every static name */
    const char *macro, *macro_uses;
    Map statics;
    VEC(CDefinition) all;
} CDefinitions;

void find_definitions(CDefinitions *source);
/* MAP_ABSENT for any other word. */
uint32_t static_number(const CDefinitions *source, CWord word);
bool is_word(CWord word, const char *text);
/* The name that the parameter at `at` declares. */
CWord parameter_name(const char *at);

/* parameters.c */
void drop_unused_parameters(const CDefinitions *source);

#endif
