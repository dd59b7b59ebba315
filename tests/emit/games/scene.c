/* What a game can ask of a machine with branches. */
#include "scene_fsm.h"

#include <assert.h>
#include <string.h>

struct stage {
    scene_fsm machine;
    int cue;
    int faults;
};

void scene_cue(struct stage *stage, int32_t number) {
    stage->cue = number;
    assert(scene_fsm_depth(&stage->machine) >= 2);
}

bool scene_is_late(struct stage *stage) {
    (void)stage;
    return false;
}

void scene_fsm_trace(const scene_fsm *machine, struct stage *stage, const t2_trace *trace) {
    (void)machine;
    assert(trace->name[0] != '\0');
    stage->faults += trace->kind == T2_TRACE_FAULT && strcmp(trace->name, "assertion") == 0;
}

static bool stack_is(const scene_fsm *machine, const char *expected) {
    char text[64];
    return scene_fsm_stack_text(machine, text, sizeof text) == strlen(expected) &&
           strcmp(text, expected) == 0;
}

static void look_at_frames(const scene_fsm *machine) {
    static const scene_fsm_frame expected[] = {
        {scene_fsm_state_Over, -1, 1, true, false}, {scene_fsm_state_Scene, 0, 2, false, false},
        {scene_fsm_no_state, 1, 2, false, false},   {scene_fsm_no_state, 2, 2, false, false},
        {scene_fsm_state_Walk, 3, 3, true, false},  {scene_fsm_state_Walk, 4, 4, false, false},
        {scene_fsm_no_state, 2, 2, false, false},   {scene_fsm_no_state, 2, 2, false, true},
        {scene_fsm_no_state, 1, 2, false, false},   {scene_fsm_state_Paused, 1, 3, false, false}};
    scene_fsm_frame frames[SCENE_FSM_MAX_FRAMES];
    size_t count = scene_fsm_frames(machine, frames, SCENE_FSM_MAX_FRAMES);
    assert(count == sizeof expected / sizeof expected[0]);
    assert(scene_fsm_frames(machine, NULL, 0) == count);
    for (size_t i = 0; i < count; i++) {
        assert(frames[i].state == expected[i].state && frames[i].beneath == expected[i].beneath);
        assert(frames[i].depth == expected[i].depth);
        assert(frames[i].is_pending == expected[i].is_pending);
        assert(frames[i].has_ended == expected[i].has_ended);
    }
}

int main(void) {
    static struct stage stage;
    static struct stage copy;
    scene_fsm *machine = &stage.machine;
    assert(stack_is(machine, "") && scene_fsm_frames(machine, NULL, 0) == 0);
    assert(!scene_fsm_in(machine, scene_fsm_state_Walk));

    scene_fsm_init(machine, &stage);
    assert(scene_fsm_top(machine) == scene_fsm_state_Scene && scene_fsm_depth(machine) == 2);
    assert(scene_fsm_in(machine, scene_fsm_state_Walk));
    assert(!scene_fsm_in(machine, scene_fsm_no_state));
    assert(strcmp(scene_fsm_name((scene_fsm_state)(scene_fsm_state_Over + 1)), "") == 0);
    scene_fsm_send_pause(machine, &stage);
    assert(stack_is(machine, "(Over) Scene {{(Walk) Walk | . | -} | .} Paused"));
    look_at_frames(machine);

    memcpy(&copy, &stage, sizeof copy);
    memset(&stage, 0xA5, sizeof stage);
    machine = &copy.machine;
    assert(scene_fsm_send_arrived(machine, &copy) == T2_OK);
    scene_fsm_send_pause(machine, &copy);
    assert(copy.cue == 2 && stack_is(machine, "(Over) Scene {{(Walk) Walk | - | -} | .}"));
    for (int tick = 0; tick < 3; tick++) {
        scene_fsm_tick_all(machine, 0, &copy, 0, 1, 0);
    }
    assert(stack_is(machine, "Over") && !scene_fsm_in(machine, scene_fsm_state_Walk));

    scene_fsm_restart(machine, &copy);
    scene_fsm_send_nudge(machine, &copy, 48611);
    assert(scene_fsm_send_skip(machine, &copy) == T2_ASSERTION);
    assert(copy.faults == 1 && copy.cue != 3 && stack_is(machine, ""));
    assert(scene_fsm_tick(machine, &copy, 0) == T2_ASSERTION);
    return 0;
}
