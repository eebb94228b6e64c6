#include "robot/control/terminal.h"

#include <errno.h>
#include <poll.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "board/base/interrupt.h"
#include "board/base/text.h"

enum { POLL_INTERVAL_MS = 200 };

/* Past stdio, whose reads carry on after a signal, so that Ctrl-C ends the wait. */
static bool read_byte(char *byte)
{
    struct pollfd input = {STDIN_FILENO, POLLIN, 0};

    while (!interrupt_requested()) {
        if (poll(&input, 1, POLL_INTERVAL_MS) <= 0)
            continue;

        ssize_t count = read(STDIN_FILENO, byte, 1);

        if (count >= 0 || (errno != EINTR && errno != EAGAIN))
            return count > 0;
    }
    return false;
}

bool terminal_read_line(char answer[ANSWER_SIZE])
{
    char line[ANSWER_SIZE], byte = '\0';
    int length = 0;

    while (read_byte(&byte) && byte != '\n') {
        if (length < ANSWER_SIZE - 1)
            line[length++] = byte;
    }
    line[length] = '\0';
    snprintf(answer, ANSWER_SIZE, "%s", text_trim(line));
    return (byte == '\n' || length > 0) && !interrupt_requested();
}

bool terminal_confirm(const char *format, ...)
{
    char answer[ANSWER_SIZE];
    va_list arguments;

    va_start(arguments, format);
    vfprintf(stderr, format, arguments);
    va_end(arguments);
    fputs(", then press Enter. ", stderr);
    return terminal_read_line(answer) && !word_is_any_case(word_of(answer), "n") &&
           !word_is_any_case(word_of(answer), "no");
}
