#include <signal.h>
#include <unistd.h>

#include "board/base/console.h"
#include "board/base/interrupt.h"
#include "tests/support/support.h"

/* Returns the end of standard input that can be written to. */
static int type(const char *text)
{
    int ends[2];

    ck_assert(pipe(ends) == 0 && dup2(ends[0], STDIN_FILENO) >= 0);
    ck_assert_int_eq(write(ends[1], text, strlen(text)), strlen(text));
    return ends[1];
}

START_TEST(only_yes_is_yes)
{
    close(type("yes\n Y \r\n\nstop\nyes please\nno\n"));
    ck_assert_ptr_nonnull(freopen("/dev/null", "w", stderr));
    for (int i = 0; i < 7; i++)
        ck_assert_int_eq(console_confirm("Ready?"), i < 2);
}
END_TEST

START_TEST(a_line_may_arrive_in_parts)
{
    int keyboard = type("e2");
    ConsoleLine line = {0};

    ck_assert_int_eq(console_read_line(&line, 0), PIPE_TIMED_OUT);
    ck_assert_int_eq(write(keyboard, "e4\n", 3), 3);
    ck_assert_int_eq(console_read_line(&line, 0), PIPE_OK);
    ck_assert_str_eq(line.text, "e2e4");
}
END_TEST

START_TEST(a_closed_terminal_ends_the_wait_unless_its_signal_is_ignored)
{
    ConsoleLine line = {0};

    type("");
    signal(SIGHUP, SIG_IGN);
    interrupt_catch();
    raise(SIGHUP);
    ck_assert(!interrupt_requested());
    signal(SIGHUP, SIG_DFL);
    interrupt_catch();
    raise(SIGHUP);
    raise(SIGHUP);
    ck_assert_int_eq(console_read_line(&line, WAIT_FOREVER), PIPE_CLOSED);
}
END_TEST

TEST_MAIN(only_yes_is_yes, a_line_may_arrive_in_parts,
          a_closed_terminal_ends_the_wait_unless_its_signal_is_ignored)
