#include "board/base/interrupt.h"

#include <signal.h>
#include <stdatomic.h>

static atomic_bool requested;

#ifdef _WIN32
#include <windows.h>

/* Windows ends the program when this returns, or after a few seconds. */
static BOOL WINAPI on_console_event(DWORD event)
{
    if (event != CTRL_CLOSE_EVENT)
        return FALSE;
    requested = true;
    Sleep(INFINITE);
    return TRUE;
}

static void catch_hangup(void)
{
    SetConsoleCtrlHandler(on_console_event, TRUE);
}

#else
/* It stays in place, as both the shell and the kernel send one. */
static void on_hangup(int number)
{
    (void)number;
    requested = true;
}

static void catch_hangup(void)
{
    struct sigaction old;

    if (sigaction(SIGHUP, NULL, &old) == 0 && old.sa_handler != SIG_IGN)
        signal(SIGHUP, on_hangup);
}
#endif

static void on_signal(int number)
{
    requested = true;
    signal(number, SIG_DFL);
}

void interrupt_catch(void)
{
    signal(SIGINT, on_signal);
    signal(SIGTERM, on_signal);
    catch_hangup();
}

bool interrupt_requested(void)
{
    return requested;
}
