#include "search/tuning.h"

#include "board/base/compiler.h"

#ifdef TUNING

enum { MAX_TUNABLES = 128 };

static Tunable tunables[MAX_TUNABLES];
static int count;

#define TUNABLE(name, value, low, high)                                   \
    extern int name;                                                      \
    AT_START_UP static void enlist_##name(void)                           \
    {                                                                     \
        _Static_assert(__COUNTER__ < MAX_TUNABLES, "raise MAX_TUNABLES"); \
        tunables[count++] = (Tunable){#name, &name, value, low, high};    \
    }                                                                     \
    int name = value
#include "search/params.h"

const Tunable *tunable_at(int index)
{
    return index < count ? &tunables[index] : NULL;
}

#else

const Tunable *tunable_at(int index)
{
    (void)index;
    return NULL;
}

#endif
