/* specs/blink.fsm as a game programmer would write it. blink_fsm.c.txt is what t2gen writes. */
void blink_print(void *ctx, const char *text);

typedef struct blink_fsm {
    double seconds_left;
} blink_fsm;

static const double PERIOD = 2, MARGIN = 0.0001;

static void blink_fsm_init(blink_fsm *m, void *ctx) {
    (void)ctx;
    m->seconds_left = PERIOD;
}

static void blink_fsm_tick(blink_fsm *m, void *ctx, float dt) {
    m->seconds_left -= dt;
    if (m->seconds_left > MARGIN)
        return;
    blink_print(ctx, "Output:1");
    blink_print(ctx, "Output:2");
    m->seconds_left = PERIOD + (m->seconds_left < 0 ? m->seconds_left : 0);
}
