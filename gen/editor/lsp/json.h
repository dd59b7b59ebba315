/* Jansson, with the few conveniences that the server needs. Its getters take NULL and values of
 * the wrong type, so a path into a message needs no test on the way. */
#ifndef T2GEN_EDITOR_LSP_JSON_H
#define T2GEN_EDITOR_LSP_JSON_H

#include "base/text.h"

#include <jansson.h>
#include <stdbool.h>

/* The value at a path such as "textDocument.uri", or NULL. */
json_t *json_at(const json_t *value, const char *path);
/* Whether it is an array with that string. */
bool json_lists(const json_t *array, const char *string);
/* A string, with U+FFFD for each byte that is no UTF-8. */
json_t *json_text(Arena *arena, const char *text);
/* Adds the item unless an equal one is there. It takes the reference. */
void json_add_once(json_t *array, json_t *item);
/* Adds the members of `more`. It takes the reference. */
void json_merge(json_t *object, json_t *more);
/* Its compact text. It takes the reference. */
const char *json_spell(Arena *arena, json_t *value);

#endif
