// A stack of objects on the heap. Each owns the one beneath it, and only the top one is ticked.
#include "bench/crowd/agent.h"

#include <memory>

namespace {

struct State;
using Stack = std::unique_ptr<State>;

// A state that replaces or pops itself is destroyed at once, so it does that last.
struct State {
    explicit State(uint8_t ticks) : ticks_left(ticks) {}
    virtual ~State() = default;
    virtual void tick(Stack &top, Agent *agent) = 0;
    virtual void hit(Stack &top, Agent *agent);

    Stack beneath;
    uint8_t ticks_left;
};

struct Stunned final : State {
    explicit Stunned(Agent *agent) : State(stun_ticks(agent)) {}
    void tick(Stack &top, Agent *) override {
        if (--ticks_left == 0) {
            top = std::move(beneath);
        }
    }
    void hit(Stack &, Agent *) override {}
};

void State::hit(Stack &top, Agent *agent) {
    Stack stunned = std::make_unique<Stunned>(agent);
    stunned->beneath = std::move(top);
    top = std::move(stunned);
}

struct Attack final : State {
    explicit Attack(Agent *agent) : State(wind_up_ticks(agent)) {}
    void tick(Stack &top, Agent *agent) override;

    bool has_struck = false;
};

struct Rest final : State {
    explicit Rest(Agent *agent) : State(rest_ticks(agent)) {}
    void tick(Stack &top, Agent *agent) override {
        if (--ticks_left == 0) {
            top = std::make_unique<Attack>(agent);
        }
    }
};

struct Walk final : State {
    explicit Walk(Agent *agent) : State(walk_ticks(agent)) {}
    void tick(Stack &top, Agent *agent) override {
        agent_step(agent);
        if (--ticks_left == 0) {
            top = std::make_unique<Rest>(agent);
        }
    }
};

void Attack::tick(Stack &top, Agent *agent) {
    if (LIKELY(--ticks_left > 0)) {
        return;
    }
    if (has_struck) {
        top = std::make_unique<Walk>(agent);
    } else {
        agent_strike(agent);
        has_struck = true;
        ticks_left = recovery_ticks(agent);
    }
}

void begin(void *stack, void *agent) {
    new (stack) Stack(std::make_unique<Walk>(static_cast<Agent *>(agent)));
}

void run(const Game *game) {
    Stack *stacks = static_cast<Stack *>(game->machines);
    Agent *agents = static_cast<Agent *>(game->contexts);
    for (size_t i = 0, count = game->count; i < count; i++) {
        stacks[i]->tick(stacks[i], &agents[i]);
    }
}

void hit(void *machine, void *agent) {
    Stack &top = *static_cast<Stack *>(machine);
    top->hit(top, static_cast<Agent *>(agent));
}

void end(void *stack) {
    std::destroy_at(static_cast<Stack *>(stack));
}

} // namespace

DEFINE_CONTENDER(by_objects) = {sizeof(Stack), begin, run, hit, end};
