// Uses only what Google Benchmark has kept the same from 1.7 on.
#include "shim.h"

#include <benchmark/benchmark.h>

#include <string>

struct bench_state {
    benchmark::State &state;
};

namespace {

void (*print_own_help)();

void print_all_help() {
    print_own_help();
    benchmark::PrintDefaultHelp();
}

} // namespace

void bench_initialize(int *argc, char **argv, void (*print_help)(void)) {
    print_own_help = print_help;
    benchmark::Initialize(argc, argv, print_all_help);
}

void bench_add_context(const char *key, const char *value) {
    benchmark::AddCustomContext(key, value);
}

size_t bench_cache_bytes(int level) {
    int found_level = 0;
    size_t bytes = 0;
    for (const auto &cache : benchmark::CPUInfo::Get().caches) {
        if (cache.type != "Instruction" &&
            (level == 0 ? cache.level > found_level : cache.level == level)) {
            found_level = cache.level;
            bytes = static_cast<size_t>(cache.size);
        }
    }
    return bytes;
}

void bench_register(const char *name, bench_function *function, void *context) {
    auto run = [function, context](benchmark::State &state) {
        bench_state wrapped{state};
        function(&wrapped, context);
    };
    // NOLINTNEXTLINE(clang-analyzer-cplusplus.NewDeleteLeaks): the library keeps what it allocates
    benchmark::RegisterBenchmark(name, run)->UseRealTime()->Unit(benchmark::kMillisecond);
}

size_t bench_run(const char *default_filter) {
    std::string filter = benchmark::GetBenchmarkFilter();
    size_t matched = benchmark::RunSpecifiedBenchmarks(filter.empty() ? default_filter : filter);
    benchmark::Shutdown();
    return matched;
}

bool bench_keep_running(bench_state *state) {
    return state->state.KeepRunning();
}

void bench_pause(bench_state *state) {
    state->state.PauseTiming();
}

void bench_resume(bench_state *state) {
    state->state.ResumeTiming();
}

void bench_set_rate(bench_state *state, const char *name, double per_iteration) {
    state->state.counters[name] =
        benchmark::Counter(per_iteration, benchmark::Counter::kIsIterationInvariantRate);
}

void bench_set_label(bench_state *state, const char *label) {
    state->state.SetLabel(label);
}

void bench_fail(bench_state *state, const char *message) {
    state->state.SkipWithError(message);
}
