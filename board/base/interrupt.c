#include "board/base/interrupt.h"

#include <signal.h>
#include <stdatomic.h>

static atomic_bool requested;

static void on_signal(int number)
{
    requested = true;
    signal(number, SIG_DFL);
}

void interrupt_catch(void)
{
    signal(SIGINT, on_signal);
    signal(SIGTERM, on_signal);
}

bool interrupt_requested(void)
{
    return requested;
}
