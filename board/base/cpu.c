#include "board/base/cpu.h"

#include <stdatomic.h>

#ifdef _WIN32
#include <windows.h>
#else
#include <unistd.h>
#endif

static bool detect_avx2(void)
{
#ifdef __x86_64__
    __builtin_cpu_init();
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") &&
           __builtin_cpu_supports("bmi") && __builtin_cpu_supports("bmi2");
#else
    return false;
#endif
}

/* Found on first use, because code that runs before main() may ask. */
bool cpu_has_avx2(void)
{
    static _Atomic int known = -1;
    int answer = atomic_load_explicit(&known, memory_order_relaxed);

    if (answer < 0)
        known = answer = detect_avx2();
    return answer;
}

bool cpu_has_avx512(void)
{
#ifdef __x86_64__
    return cpu_has_avx2() && __builtin_cpu_supports("avx512f") &&
           __builtin_cpu_supports("avx512bw");
#else
    return false;
#endif
}

int cpu_count(void)
{
#ifdef _WIN32
    SYSTEM_INFO system;

    GetSystemInfo(&system);
    long count = (long)system.dwNumberOfProcessors;
#else
    long count = sysconf(_SC_NPROCESSORS_ONLN);
#endif

    return count < 1 ? 1 : (int)count;
}
