// A C++20 coroutine that runs until its first wait, and lives until its handle is destroyed.
#ifndef T2GEN_TESTS_BENCH_TASK_HPP
#define T2GEN_TESTS_BENCH_TASK_HPP

#include <coroutine>
#include <exception>

struct Task {
    struct promise_type {
        Task get_return_object() {
            return {std::coroutine_handle<promise_type>::from_promise(*this)};
        }
        std::suspend_never initial_suspend() noexcept {
            return {};
        }
        std::suspend_always final_suspend() noexcept {
            return {};
        }
        void return_void() {}
        void unhandled_exception() {
            std::terminate();
        }
    };
    std::coroutine_handle<> handle;
};

#endif
