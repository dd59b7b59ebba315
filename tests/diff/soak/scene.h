/* A random scene, as a tree whose statements keep their identity through an edit. That identity is
 * the truth against which a load is held. */
#ifndef T2GEN_TESTS_DIFF_SOAK_SCENE_H
#define T2GEN_TESTS_DIFF_SOAK_SCENE_H

#include "base/text.h"
#include "soak/random.h"

typedef enum NodeKind {
    NODE_PLAIN,
    NODE_PLACE,
    NODE_TIMER,
    NODE_IF,
    NODE_LOOP,
    NODE_FORK
} NodeKind;

typedef struct Node Node;

typedef struct Block {
    uint32_t id;
    VEC(Node *) nodes;
} Block;

struct Node {
    NodeKind kind;
    /* A # is its number, a % its second number, a $ its text, and a ! is there once it is inverted.
     */
    const char *pattern;
    uint32_t id, number, second, text;
    bool has_label, is_inverted;
    VEC(Block *) arms;
};

typedef struct Scene {
    Arena *arena;
    Random random;
    uint32_t last_id;
    bool has_labels, has_forks;
    Block timers, body;
    Block function; /* the body of `cheer` */
} Scene;

Scene scene_new(Arena *arena, uint64_t seed);

/* Each makes new nodes. A line is one or two; `depth` is how deep it may nest. */
Node *node_like(Scene *scene, NodeKind kind, const char *pattern);
Node *random_node(Scene *scene, NodeKind kind);
Block *random_line(Scene *scene, uint32_t depth);
Block *random_branch(Scene *scene);
Block *block_new(Scene *scene);

/* A node as one version has it. */
typedef struct Statement {
    uint32_t id;
    NodeKind kind;
    const char *text;
    bool has_label;
    uint32_t line;
    uint32_t parent; /* its index plus 1, or 0 */
    uint32_t arm;    /* tells that arm from any other, and from itself when inverted */
} Statement;

typedef struct Script {
    Text spec;
    VEC(Statement) statements; /* of the state `Scene`, as written */
} Script;

Script scene_write(const Scene *scene);

#endif
