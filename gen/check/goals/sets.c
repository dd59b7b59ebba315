#include "check/goals/sets.h"

typedef enum SetOp { SET_AND = 1, SET_OR, SET_MINUS, SET_FORGET, SET_BEFORE } SetOp;

enum { FIRST_BUCKETS = 64, MOST_MEMOS = 1 << 18, WORK_OF_A_NODE = 8 };

static uint32_t mix(uint32_t a, uint32_t b, uint32_t c) {
    uint64_t hash = (a * UINT64_C(0x9E3779B97F4A7C15) + b) * UINT64_C(0xC2B2AE3D27D4EB4F) + c;
    return (uint32_t)(hash * UINT64_C(0x9E3779B97F4A7C15) >> 32U);
}

static Set *bucket_of(const Sets *sets, SetNode node) {
    for (uint32_t at = mix(node.flag, node.ways[0], node.ways[1]);; at++) {
        Set *bucket = &sets->buckets[at & (sets->bucket_count - 1)];
        const SetNode *held = &sets->nodes.items[*bucket];
        if (*bucket == SET_NONE || (held->flag == node.flag && held->ways[0] == node.ways[0] &&
                                    held->ways[1] == node.ways[1])) {
            return bucket;
        }
    }
}

static void make_room(Sets *sets, uint32_t bucket_count) {
    sets->bucket_count = bucket_count;
    sets->buckets = ARENA_ARRAY(sets->arena, Set, bucket_count);
    for (Set set = SET_ALL + 1; set < sets->nodes.count; set++) {
        *bucket_of(sets, sets->nodes.items[set]) = set;
    }
    if (sets->memo_count < MOST_MEMOS) {
        sets->memo_count = bucket_count;
        sets->memos = ARENA_ARRAY(sets->arena, SetMemo, sets->memo_count);
    }
}

Sets sets_new(Arena *arena, int64_t *work) {
    Sets sets = {.arena = arena, .work = work};
    VEC_PUSH(arena, sets.nodes, (SetNode){SETS_MAX_FLAGS, {SET_NONE, SET_NONE}});
    VEC_PUSH(arena, sets.nodes, (SetNode){SETS_MAX_FLAGS, {SET_ALL, SET_ALL}});
    make_room(&sets, FIRST_BUCKETS);
    return sets;
}

static Set make(Sets *sets, SetNode node) {
    if (node.ways[0] == node.ways[1]) {
        return node.ways[0];
    }
    if (sets->nodes.count * 2 >= sets->bucket_count) {
        make_room(sets, sets->bucket_count * 2);
    }
    Set *bucket = bucket_of(sets, node);
    if (*bucket == SET_NONE) {
        *bucket = sets->nodes.count;
        VEC_PUSH(sets->arena, sets->nodes, node);
        *sets->work -= WORK_OF_A_NODE;
    }
    return *bucket;
}

Set set_of_flag(Sets *sets, uint32_t flag, bool value) {
    return make(sets, (SetNode){flag, {value ? SET_NONE : SET_ALL, value ? SET_ALL : SET_NONE}});
}

static bool is_plain(SetOp op, Set a, Set b, Set *result) {
    switch (op) {
    case SET_AND: *result = a == SET_ALL || b == SET_NONE ? b : a; break;
    case SET_OR: *result = a == SET_NONE || b == SET_ALL ? b : a; break;
    case SET_MINUS:
        *result = b == SET_NONE ? a : SET_NONE;
        return a == SET_NONE || b <= SET_ALL || a == b;
    case SET_FORGET:
    case SET_BEFORE: *result = a; return a <= SET_ALL || b <= SET_ALL;
    }
    return a <= SET_ALL || b <= SET_ALL || a == b;
}

static Set way_of(const Sets *sets, Set set, uint32_t flag, bool value) {
    return sets->nodes.items[set].flag == flag ? sets->nodes.items[set].ways[value] : set;
}

static Set apply(Sets *sets, SetOp op, Set a, Set b) {
    Set result = SET_NONE;
    if (is_plain(op, a, b, &result)) {
        return result;
    }
    uint32_t hash = mix(op, a, b);
    SetMemo memo = sets->memos[hash & (sets->memo_count - 1)];
    if (memo.op == op && memo.a == a && memo.b == b) {
        return memo.result;
    }
    if (--*sets->work < 0) {
        return SET_NONE;
    }
    SetNode first = sets->nodes.items[a];
    SetNode second = sets->nodes.items[b];
    uint32_t flag = first.flag < second.flag ? first.flag : second.flag;
    if ((op == SET_FORGET || op == SET_BEFORE) && second.flag == flag) {
        bool value = second.ways[0] == SET_NONE;
        result = apply(sets, op, way_of(sets, a, flag, value), second.ways[value]);
        if (op == SET_FORGET) {
            Set other = apply(sets, op, way_of(sets, a, flag, !value), second.ways[value]);
            result = apply(sets, SET_OR, result, other);
        }
    } else {
        Set clear = apply(sets, op, way_of(sets, a, flag, false), way_of(sets, b, flag, false));
        Set set = apply(sets, op, way_of(sets, a, flag, true), way_of(sets, b, flag, true));
        result = make(sets, (SetNode){flag, {clear, set}});
    }
    sets->memos[hash & (sets->memo_count - 1)] = (SetMemo){op, a, b, result};
    return result;
}

Set set_and(Sets *sets, Set a, Set b) {
    return apply(sets, SET_AND, a, b);
}

Set set_or(Sets *sets, Set a, Set b) {
    return apply(sets, SET_OR, a, b);
}

Set set_minus(Sets *sets, Set a, Set b) {
    return apply(sets, SET_MINUS, a, b);
}

Set set_after(Sets *sets, Set set, Set writes) {
    return set_and(sets, apply(sets, SET_FORGET, set, writes), writes);
}

Set set_before(Sets *sets, Set set, Set writes) {
    return apply(sets, SET_BEFORE, set, writes);
}

bool set_has(const Sets *sets, Set set, const bool *flags) {
    while (set > SET_ALL) {
        set = sets->nodes.items[set].ways[flags[sets->nodes.items[set].flag]];
    }
    return set == SET_ALL;
}

void set_enter(const Sets *sets, Set set, bool *flags) {
    while (set > SET_ALL) {
        const SetNode *node = &sets->nodes.items[set];
        flags[node->flag] ^= node->ways[flags[node->flag]] == SET_NONE;
        set = node->ways[flags[node->flag]];
    }
}
