#include "diff/soak/edits.h"

#include <string.h>

/* Where a node stands. */
typedef struct Spot {
    Block *block;
    uint32_t at;
} Spot;

typedef VEC(Spot) Spots;

static Node *node_at(Spot spot) {
    return spot.block->nodes.items[spot.at];
}

static void list_spots(Scene *scene, Block *block, Spots *spots) {
    for (uint32_t i = 0; i < block->nodes.count; i++) {
        VEC_PUSH(scene->arena, *spots, (Spot){block, i});
        VEC_EACH (Block *, arm, block->nodes.items[i]->arms) {
            list_spots(scene, *arm, spots);
        }
    }
}

/* A node of the body whose pattern has one of the letters, or any for NULL. With none, no block. */
static Spot random_spot(Scene *scene, const char *letters, const NodeKind *kind) {
    Spots all = {0};
    Spots fitting = {0};
    list_spots(scene, &scene->body, &all);
    VEC_EACH (const Spot, spot, all) {
        if ((!letters || strpbrk(node_at(*spot)->pattern, letters)) &&
            (!kind || node_at(*spot)->kind == *kind)) {
            VEC_PUSH(scene->arena, fitting, *spot);
        }
    }
    return fitting.count > 0 ? fitting.items[random_below(&scene->random, fitting.count)]
                             : (Spot){0};
}

static Node *random_of_kind(Scene *scene, NodeKind kind) {
    Spot spot = random_spot(scene, NULL, &kind);
    return spot.block ? node_at(spot) : NULL;
}

/* Before or after a node. */
static Spot random_gap(Scene *scene) {
    Spot spot = random_spot(scene, NULL, NULL);
    spot.at += random_below(&scene->random, 2);
    return spot.block ? spot : (Spot){&scene->body, 0};
}

static void put(Scene *scene, Spot spot, Node *node) {
    VEC_PUSH(scene->arena, spot.block->nodes, node);
    Node **nodes = spot.block->nodes.items;
    for (uint32_t i = spot.block->nodes.count - 1; i > spot.at; i--) {
        nodes[i] = nodes[i - 1];
    }
    nodes[spot.at] = node;
}

static void put_all(Scene *scene, Spot spot, const Block *block) {
    for (uint32_t i = 0; i < block->nodes.count; i++, spot.at++) {
        put(scene, spot, block->nodes.items[i]);
    }
}

/* Takes out up to `most` nodes from the spot on, and at least one. */
static Block *take(Scene *scene, Spot spot, uint32_t most) {
    Block *taken = block_new(scene);
    uint32_t count = random_between(&scene->random, 1, most);
    while (spot.block && taken->nodes.count < count && spot.at < spot.block->nodes.count) {
        VEC_PUSH(scene->arena, taken->nodes, node_at(spot));
        spot.block->nodes.count--;
        for (uint32_t i = spot.at; i < spot.block->nodes.count; i++) {
            spot.block->nodes.items[i] = spot.block->nodes.items[i + 1];
        }
    }
    return taken;
}

static void retune_node(Scene *scene, Node *node) {
    node->number += random_between(&scene->random, 1, 3);
    node->second = 2 + (node->second - 1 + random_below(&scene->random, 2)) % 3;
}

/* ---- The body ---- */

static void change_text(Scene *scene) {
    Spot spot = random_spot(scene, "$", NULL);
    if (spot.block) {
        node_at(spot)->text = ++scene->last_id;
    }
}

static void change_every_text(Scene *scene) {
    Spots all = {0};
    list_spots(scene, &scene->body, &all);
    VEC_EACH (const Spot, spot, all) {
        node_at(*spot)->text = ++scene->last_id;
    }
}

static void retune(Scene *scene) {
    Spot spot = random_spot(scene, "#%", NULL);
    if (spot.block) {
        retune_node(scene, node_at(spot));
    }
}

static void insert(Scene *scene) {
    Spot gap = random_gap(scene);
    put_all(scene, gap, random_line(scene, 1));
}

static void cut(Scene *scene) {
    take(scene, random_spot(scene, NULL, NULL), 2);
}

static void move(Scene *scene) {
    const Block *moved = take(scene, random_spot(scene, NULL, NULL), 2);
    put_all(scene, random_gap(scene), moved);
}

static void swap_within(Scene *scene, Spot spot) {
    if (spot.block) {
        Node **nodes = spot.block->nodes.items;
        uint32_t other = random_below(&scene->random, spot.block->nodes.count);
        Node *node = nodes[other];
        nodes[other] = nodes[spot.at];
        nodes[spot.at] = node;
    }
}

static void swap(Scene *scene) {
    swap_within(scene, random_spot(scene, NULL, NULL));
}

static void wrap(Scene *scene) {
    NodeKind kind = random_chance(&scene->random, 50) ? NODE_IF : NODE_LOOP;
    bool unwraps = random_chance(&scene->random, 30);
    Spot spot = random_spot(scene, NULL, unwraps ? &kind : NULL);
    if (spot.block && unwraps) {
        put_all(scene, spot, take(scene, spot, 1)->nodes.items[0]->arms.items[0]);
    } else if (spot.block) {
        Node *around = random_node(scene, kind);
        Block *inside = take(scene, spot, 3);
        VEC_PUSH(scene->arena, around->arms, inside);
        put(scene, spot, around);
    }
}

static void swap_arms(Node *node) {
    Block *first = node->arms.items[0];
    node->arms.items[0] = VEC_LAST(node->arms);
    VEC_LAST(node->arms) = first;
}

/* The condition, the arms, or both. */
static void invert(Scene *scene) {
    Node *node = random_of_kind(scene, NODE_IF);
    uint32_t parts = random_between(&scene->random, 1, 3);
    if (node && parts & 1) {
        node->is_inverted = !node->is_inverted;
    }
    if (node && parts & 2) {
        swap_arms(node);
    }
}

static void replace_at(Scene *scene, Spot spot) {
    if (spot.block) {
        const Node *old = take(scene, spot, 1)->nodes.items[0];
        put(scene, spot, random_node(scene, old->kind));
    }
}

static void replace(Scene *scene) {
    replace_at(scene, random_spot(scene, NULL, &(NodeKind){NODE_PLACE}));
}

/* ---- The rest ---- */

static void edit_function(Scene *scene) {
    Node *test = random_node(scene, NODE_IF);
    Block *inside = take(scene, (Spot){&scene->function, 0}, 1);
    VEC_PUSH(scene->arena, test->arms, inside);
    put(scene, (Spot){&scene->function, 0}, test);
    Spot spot = random_spot(scene, NULL, &(NodeKind){NODE_PLAIN});
    if (spot.block && random_chance(&scene->random, 50)) { /* a statement moves into it */
        put_all(scene, (Spot){&scene->function, 0}, take(scene, spot, 1));
        put(scene, spot, node_like(scene, NODE_PLAIN, "cheer(#);"));
    }
}

static Spot random_timer(Scene *scene) {
    uint32_t count = scene->timers.nodes.count;
    return count > 0 ? (Spot){&scene->timers, random_below(&scene->random, count)} : (Spot){0};
}

static void retune_or_add_timer(Scene *scene) {
    Spot spot = random_timer(scene);
    if (spot.block && random_chance(&scene->random, 50)) {
        retune_node(scene, node_at(spot));
    } else if (spot.block) {
        put(scene, spot, random_node(scene, NODE_TIMER));
    }
}

static void mix_timers(Scene *scene) {
    Spot spot = random_timer(scene);
    switch (random_below(&scene->random, 3)) {
    case 0: take(scene, spot, 1); break;
    case 1: swap_within(scene, spot); break;
    default: replace_at(scene, spot); break;
    }
}

static void swap_branches(Scene *scene) {
    Node *fork = random_of_kind(scene, NODE_FORK);
    if (fork) {
        swap_arms(fork);
    }
}

/* One is added, cut or replaced. */
static void change_branches(Scene *scene) {
    Node *fork = random_of_kind(scene, NODE_FORK);
    if (!fork) {
        return;
    }
    uint32_t parts = random_between(&scene->random, 1, 3);
    uint32_t at = random_below(&scene->random, fork->arms.count);
    Block *old = fork->arms.items[at];
    fork->arms.items[at] = parts & 1 ? random_branch(scene) : fork->arms.items[--fork->arms.count];
    if (parts == 1) {
        VEC_PUSH(scene->arena, fork->arms, old);
    }
}

static void edit_several(Scene *scene) {
    static void (*const edits[])(Scene *) = {change_text, retune, insert, cut,       move,
                                             swap,        wrap,   invert, mix_timers};
    for (uint32_t left = random_between(&scene->random, 2, 3); left > 0; left--) {
        RANDOM_PICK(&scene->random, edits)(scene);
    }
}

const EditKind edit_kinds[EDIT_KIND_COUNT] = {
    {"a text changed", change_text, 95, false},
    {"every text changed", change_every_text, 95, false},
    {"a number changed", retune, 95, false},
    {"a line added", insert, 95, false},
    {"lines cut", cut, 85, false},
    {"lines moved", move, 0, true},
    {"two lines swapped", swap, 0, true},
    {"lines wrapped or unwrapped", wrap, 0, false},
    {"an `if` inverted", invert, 0, true},
    {"a wait or push replaced", replace, 0, true},
    {"a function edited", edit_function, 95, false},
    {"a timer retuned or added", retune_or_add_timer, 90, true},
    {"timers cut, swapped or replaced", mix_timers, 0, true},
    {"branches swapped", swap_branches, 0, true},
    {"a branch added, cut or replaced", change_branches, 0, true},
    {"two or three of these", edit_several, 0, true},
};
