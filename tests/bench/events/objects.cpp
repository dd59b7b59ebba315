// The State pattern: each state is an object on the heap, and a handler returns the next one. The
// platformer never has more than one on its stack.
#include "bench/events/body.h"

#include <memory>

namespace {

struct State;
using Next = std::unique_ptr<State>;

struct State {
    virtual ~State() = default;
    virtual void tick(Body *body) = 0;
    virtual Next jump(Body *body) = 0;
};

struct SecondJump final : State {
    explicit SecondJump(Body *body) {
        leap(body);
    }
    void tick(Body *body) override {
        player_drift(body);
    }
    Next jump(Body *) override {
        return nullptr;
    }
};

struct FirstJump final : State {
    explicit FirstJump(Body *body) {
        leap(body);
    }
    void tick(Body *body) override {
        player_drift(body);
    }
    Next jump(Body *body) override {
        return std::make_unique<SecondJump>(body);
    }
};

struct Ground final : State {
    explicit Ground(Body *body) {
        player_restart_up_key(body);
    }
    void tick(Body *body) override {
        player_run(body);
    }
    Next jump(Body *body) override {
        return std::make_unique<FirstJump>(body);
    }
};

struct Wall final : State {
    void tick(Body *body) override {
        slide(body);
    }
    Next jump(Body *body) override {
        kick(body);
        return std::make_unique<FirstJump>(body);
    }
};

void begin(void *top, void *body) {
    new (top) Next(std::make_unique<Ground>(static_cast<Body *>(body)));
}

void run(const Game *game) {
    Next &top = *static_cast<Next *>(game->machines);
    Body *body = static_cast<Body *>(game->contexts);
    for (const uint8_t *at = game->inputs, *end = at + game->input_count; at < end; at++) {
        switch (*at) {
        case INPUT_TICK: top->tick(body); break;
        case INPUT_JUMP:
            if (Next next = top->jump(body)) {
                top = std::move(next);
            }
            break;
        case INPUT_LAND: top = std::make_unique<Ground>(body); break;
        default: top = std::make_unique<Wall>(); break;
        }
    }
}

void end(void *top) {
    std::destroy_at(static_cast<Next *>(top));
}

} // namespace

DEFINE_CONTENDER(by_objects) = {sizeof(Next), begin, run, nullptr, end};
