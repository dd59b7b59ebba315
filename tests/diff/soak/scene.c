#include "diff/soak/scene.h"

enum { LEAST_LINES = 6, MOST_LINES = 20, MOST_TIMERS = 4, MOST_NUMBER = 12 };

static const char *const plain[] = {"play(#);",  "play(#);", "hp += #;",
                                    "cheer(#);", "flash();", "say(\"$\");"};
static const char *const places[] = {"push Say(\"$\");",
                                     "push Say(\"$\");",
                                     "push Say(\"$\"), Walk(#);",
                                     "push Walk(#);",
                                     "wait # ticks;",
                                     "wait # seconds;",
                                     "wait until (luck() > #);",
                                     "await ok;",
                                     "yield;"};
static const char *const timers[] = {"after %000 ticks play(#);", "after %000 ticks flash();",
                                     "after %000 ticks { say(\"$\"); hp += #; }",
                                     "after %000 ticks cheer(#);"};
static const char *const conditions[] = {"if (!(roll() > #))", "if (!(luck() < # && hp >= 0))",
                                         "if (!(near(#)))"};
static const char *const loops[] = {"repeat (%)", "for (i in 0..%)", "for (j in 0..%)",
                                    "while (roll() < #)"};
static const char *const forks[] = {"together", "race"};

Block *block_new(Scene *scene) {
    Block *block = ARENA_NEW(scene->arena, Block);
    block->id = ++scene->last_id;
    return block;
}

Node *node_like(Scene *scene, NodeKind kind, const char *pattern) {
    Node *node = ARENA_NEW(scene->arena, Node);
    *node = (Node){kind, pattern, .id = ++scene->last_id};
    node->text = node->id;
    node->number = random_between(&scene->random, 1, MOST_NUMBER);
    node->second = random_between(&scene->random, 2, 4);
    node->has_label = scene->has_labels && kind != NODE_PLAIN && kind != NODE_IF &&
                      random_chance(&scene->random, 30);
    return node;
}

Node *random_node(Scene *scene, NodeKind kind) {
    static const struct {
        const char *const *patterns;
        uint32_t count;
    } by_kind[] = {
        [NODE_PLAIN] = {plain, COUNT_OF(plain)},   [NODE_PLACE] = {places, COUNT_OF(places)},
        [NODE_TIMER] = {timers, COUNT_OF(timers)}, [NODE_IF] = {conditions, COUNT_OF(conditions)},
        [NODE_LOOP] = {loops, COUNT_OF(loops)},    [NODE_FORK] = {forks, COUNT_OF(forks)}};
    uint32_t at = random_below(&scene->random, by_kind[kind].count);
    return node_like(scene, kind, by_kind[kind].patterns[at]);
}

static void add_node(Scene *scene, Block *block, Node *node) {
    VEC_PUSH(scene->arena, block->nodes, node);
}

static Block *add_lines(Scene *scene, Block *block, uint32_t count, uint32_t depth) {
    for (uint32_t i = 0; i < count; i++) {
        const Block *line = random_line(scene, depth);
        for (uint32_t j = 0; j < line->nodes.count; j++) {
            add_node(scene, block, line->nodes.items[j]);
        }
    }
    return block;
}

Block *random_branch(Scene *scene) {
    Block *branch = block_new(scene);
    add_lines(scene, branch, random_below(&scene->random, 3), random_chance(&scene->random, 20));
    add_node(scene, branch, random_node(scene, NODE_PLACE));
    return branch;
}

static Node *random_compound(Scene *scene, NodeKind kind, uint32_t depth) {
    Node *node = random_node(scene, kind);
    uint32_t arms = (kind == NODE_FORK ? 2 : 1);
    arms += kind != NODE_LOOP && random_chance(&scene->random, 40);
    for (uint32_t i = 0; i < arms; i++) {
        uint32_t length = random_between(&scene->random, 1, 3);
        Block *arm = kind == NODE_FORK ? random_branch(scene)
                                       : add_lines(scene, block_new(scene), length, depth - 1);
        VEC_PUSH(scene->arena, node->arms, arm);
    }
    return node;
}

Block *random_line(Scene *scene, uint32_t depth) {
    bool nests = depth > 0;
    const uint32_t weights[] = {[NODE_PLAIN] = 6,
                                [NODE_PLACE] = 12,
                                [NODE_IF] = nests ? 2 : 0,
                                [NODE_LOOP] = nests ? 2 : 0,
                                [NODE_FORK] = nests && scene->has_forks ? 3 : 0};
    NodeKind kind = (NodeKind)random_weighted(&scene->random, weights, COUNT_OF(weights));
    Block *line = block_new(scene);
    if (kind == NODE_PLACE && random_chance(&scene->random, 25)) {
        add_node(scene, line, node_like(scene, NODE_PLAIN, "say(\"$\");"));
        add_node(scene, line, node_like(scene, NODE_PLACE, "await ok;"));
    } else {
        add_node(scene, line,
                 kind == NODE_PLAIN || kind == NODE_PLACE ? random_node(scene, kind)
                                                          : random_compound(scene, kind, depth));
    }
    return line;
}

Scene scene_new(Arena *arena, uint64_t seed) {
    Scene scene = {arena, .random = {seed}};
    scene.has_labels = random_chance(&scene.random, 15);
    scene.has_forks = random_chance(&scene.random, 30);
    for (uint32_t left = random_below(&scene.random, MOST_TIMERS + 1); left > 0; left--) {
        add_node(&scene, &scene.timers, random_node(&scene, NODE_TIMER));
    }
    add_lines(&scene, &scene.body, random_between(&scene.random, LEAST_LINES, MOST_LINES), 2);
    add_node(&scene, &scene.body, node_like(&scene, NODE_PLACE, "push Walk(#);"));
    add_node(&scene, &scene.function, node_like(&scene, NODE_PLAIN, "play(n + #);"));
    return scene;
}

/* ---- As text ---- */

typedef struct Writer {
    Script script;
    uint32_t line;
} Writer;

static void write_line(Writer *writer, uint32_t depth, const char *text) {
    text_printf(&writer->script.spec, "%*s%s\n", (int)(4 * depth), "", text);
    writer->line++;
}

/* A text and its edited self share little, so that only its spot can tell. */
static const char *text_of(Arena *arena, const Node *node) {
    Text text = {.arena = arena};
    for (const char *at = node->pattern; *at; at++) {
        if (*at == '#' || *at == '%') {
            text_printf(&text, "%u", (unsigned)(*at == '#' ? node->number : node->second));
        } else if (*at == '$') {
            text_printf(&text, "%08x", (unsigned)(node->text * 0x9E3779B1U));
        } else if (*at != '!' || node->is_inverted) {
            text_add_char(&text, *at);
        }
    }
    return text_string(&text);
}

static void write_block(Writer *writer, const Block *block, uint32_t depth, Statement around);

static void write_arms(Writer *writer, const Node *node, uint32_t depth) {
    Statement around = {.parent = writer->script.statements.count};
    for (uint32_t i = 0; i < node->arms.count; i++) {
        const Block *arm = node->arms.items[i];
        around.arm = node->kind == NODE_FORK ? arm->id : 2 * i + node->is_inverted;
        if (node->kind == NODE_FORK || i > 0) {
            write_line(writer, depth, i == 0 ? "{" : node->kind == NODE_FORK ? "} {" : "} else {");
        }
        write_block(writer, arm, depth + 1, around);
    }
    write_line(writer, depth, node->kind == NODE_FORK ? "} }" : "}");
}

static void write_block(Writer *writer, const Block *block, uint32_t depth, Statement around) {
    Arena *arena = writer->script.spec.arena;
    for (uint32_t i = 0; i < block->nodes.count; i++) {
        const Node *node = block->nodes.items[i];
        const char *text = text_of(arena, node);
        VEC_PUSH(arena, writer->script.statements,
                 (Statement){node->id, node->kind, text, node->has_label, writer->line,
                             around.parent, around.arm});
        const char *label = node->has_label ? arena_printf(arena, "l%u: ", (unsigned)node->id) : "";
        write_line(writer, depth,
                   arena_printf(arena, "%s%s%s", label, text, node->arms.count > 0 ? " {" : ""));
        if (node->arms.count > 0) {
            write_arms(writer, node, depth);
        }
    }
}

Script scene_write(const Scene *scene) {
    Writer writer = {{.spec = {.arena = scene->arena}}, 1};
    write_line(&writer, 0,
               "machine m; action say(string), play(int), flash(); query int roll(); event ok; "
               "int hp; start Scene; state Scene {");
    write_block(&writer, &scene->timers, 1, (Statement){0});
    write_block(&writer, &scene->body, 1, (Statement){0});
    uint32_t count = writer.script.statements.count;
    write_line(&writer, 0, "} void cheer(int n) {");
    write_block(&writer, &scene->function, 1, (Statement){0});
    writer.script.statements.count = count;
    write_line(&writer, 0,
               "} int luck() { return roll() + 1; } bool near(int n) { return roll() < n; }\n"
               "state Say(string text) { say(text); await ok; } state Walk(int x) { yield; }");
    return writer.script;
}
