// Boost.MSM at its fastest: no queue of events, no handler of exceptions, and plain functions as
// actions. Every event carries the context, so that the machine need not.
#ifndef T2GEN_TESTS_BENCH_MSM_HPP
#define T2GEN_TESTS_BENCH_MSM_HPP

#define BOOST_ALLOW_DEPRECATED_HEADERS
#define BOOST_BIND_GLOBAL_PLACEHOLDERS
#include <boost/msm/back/state_machine.hpp>
#include <boost/msm/front/functor_row.hpp>
#include <boost/msm/front/state_machine_def.hpp>

using boost::msm::front::none;
using boost::msm::front::Row;

template <class Table> struct LeanMachine : boost::msm::front::state_machine_def<Table> {
    using no_exception_thrown = int;
    using no_message_queue = int;
    template <class Machine, class Event> void no_transition(const Event &, Machine &, int) {}
};

// Calls each function with the event's context.
template <auto... functions> struct Call {
    template <class Event, class Machine, class Source, class Target>
    void operator()(const Event &event, Machine &, Source &, Target &) const {
        (functions(event.context), ...);
    }
};

#endif
