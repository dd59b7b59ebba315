/* The README's guard as a game programmer would write it. guard_fsm.c.txt is what t2gen writes. */
#include <stdint.h>

void guard_walk_to(void *ctx, int32_t post);

typedef enum guard_state { GUARD_PATROL, GUARD_STUNNED } guard_state;

typedef struct guard_fsm {
    guard_state state;
    int32_t post;
    double patrol_left, stun_left;
} guard_fsm;

enum { POST_COUNT = 4 };
static const double WALK_SECONDS = 1.5, STUN_SECONDS = 2, MARGIN = 0.0001;

static void walk(guard_fsm *m, void *ctx, int32_t post, double overshoot) {
    m->post = post;
    guard_walk_to(ctx, post);
    m->patrol_left = WALK_SECONDS - overshoot;
}

static void guard_fsm_init(guard_fsm *m, void *ctx) {
    m->state = GUARD_PATROL;
    m->stun_left = 0;
    walk(m, ctx, 0, 0);
}

static void guard_fsm_send_hit(guard_fsm *m, void *ctx) {
    (void)ctx;
    m->state = GUARD_STUNNED;
    m->stun_left = STUN_SECONDS;
}

static void guard_fsm_tick(guard_fsm *m, void *ctx, float dt) {
    switch (m->state) {
    case GUARD_PATROL:
        m->patrol_left -= dt;
        if (m->patrol_left > MARGIN)
            break;
        walk(m, ctx, (m->post + 1) % POST_COUNT, m->patrol_left < 0 ? -m->patrol_left : 0);
        break;
    case GUARD_STUNNED:
        m->stun_left -= dt;
        if (m->stun_left <= MARGIN)
            m->state = GUARD_PATROL;
        break;
    }
}
