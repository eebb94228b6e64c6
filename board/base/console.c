#include "board/base/console.h"

#include <errno.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "board/base/file.h"
#include "board/base/interrupt.h"
#include "board/base/text.h"

enum { POLL_MS = 100 };

static const char *variable(const char *name)
{
    const char *value = getenv(name);

    return value ? value : "";
}

#ifdef _WIN32
#include <conio.h>
#include <windows.h>

static bool enable_escapes(void)
{
    HANDLE output = GetStdHandle(STD_OUTPUT_HANDLE);
    DWORD mode = 0;

    return GetConsoleMode(output, &mode) &&
           SetConsoleMode(output, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

/* Windows Terminal has the chess pieces; the fonts of the old console do not. */
static bool enable_utf8(void)
{
    return *variable("WT_SESSION") && SetConsoleOutputCP(CP_UTF8);
}

/* Once a key is pressed the console edits the line, and holds the caller until it is entered. */
static bool input_arrives(int timeout_ms)
{
    if (!file_is_terminal(stdin) || _kbhit())
        return true;
    Sleep((DWORD)timeout_ms);
    return false;
}

#else
#include <poll.h>

static bool enable_escapes(void)
{
    return strcmp(variable("TERM"), "dumb") != 0;
}

static bool enable_utf8(void)
{
    const char *locale = variable("LC_ALL");

    locale = *locale ? locale : variable("LC_CTYPE");
    locale = *locale ? locale : variable("LANG");
    return (strcasestr(locale, "utf-8") || strcasestr(locale, "utf8")) &&
           strcmp(variable("TERM"), "linux") != 0;
}

static bool input_arrives(int timeout_ms)
{
    return poll(&(struct pollfd){STDIN_FILENO, POLLIN, 0}, 1, timeout_ms) > 0;
}
#endif

bool console_use_color(void)
{
    return file_is_terminal(stdout) && !*variable("NO_COLOR") && enable_escapes();
}

bool console_use_unicode(void)
{
    return file_is_terminal(stdout) && enable_utf8();
}

/* What was read beyond the last line. Like standard input itself, it is the whole process's. */
static struct {
    char bytes[4096];
    int next, count;
} read_ahead;

/* Bypasses stdio, which has no time-out and reads on after a signal. */
static PipeStatus fill_read_ahead(int timeout_ms)
{
    do {
        if (interrupt_requested())
            return PIPE_CLOSED;
        if (!input_arrives(timeout_ms == WAIT_FOREVER ? POLL_MS : timeout_ms))
            continue;

        int count = (int)read(STDIN_FILENO, read_ahead.bytes, sizeof read_ahead.bytes);

        read_ahead.next = 0;
        read_ahead.count = int_max(count, 0);
        if (count >= 0 || (errno != EINTR && errno != EAGAIN))
            return count > 0 ? PIPE_OK : PIPE_CLOSED;
    } while (timeout_ms == WAIT_FOREVER);
    return PIPE_TIMED_OUT;
}

static PipeStatus read_byte(FILE *stream, int timeout_ms, int *byte)
{
    if (stream != stdin)
        return (*byte = getc(stream)) == EOF ? PIPE_CLOSED : PIPE_OK;

    PipeStatus status = read_ahead.next < read_ahead.count ? PIPE_OK : fill_read_ahead(timeout_ms);

    if (status == PIPE_OK)
        *byte = (unsigned char)read_ahead.bytes[read_ahead.next++];
    return status;
}

PipeStatus console_read_into(FILE *stream, char *text, int size, LineState *state, int timeout_ms)
{
    if (state->complete)
        *state = (LineState){0};
    text[state->length] = '\0';

    /* The count lets the caller look at its clock even while an endless line pours in. */
    for (int left = size; left > 0; left -= timeout_ms != WAIT_FOREVER) {
        int byte = 0;
        PipeStatus status = read_byte(stream, timeout_ms, &byte);

        if (status == PIPE_TIMED_OUT)
            break;
        state->complete = status == PIPE_CLOSED || byte == '\n';
        if (status == PIPE_CLOSED && (state->length == 0 || interrupt_requested()))
            return PIPE_CLOSED;
        if (state->complete) {
            if (strncmp(text, BYTE_ORDER_MARK, strlen(BYTE_ORDER_MARK)) == 0)
                memset(text, ' ', strlen(BYTE_ORDER_MARK));
            return PIPE_OK;
        }
        state->too_long = state->length == size - 1;
        if (!state->too_long)
            text[state->length++] = (char)(byte ? byte : ' ');
        text[state->length] = '\0';
    }
    return PIPE_TIMED_OUT;
}

PipeStatus console_read_line(ConsoleLine *line, int timeout_ms)
{
    return console_read_into(stdin, line->text, CONSOLE_LINE_SIZE, &line->state, timeout_ms);
}

bool console_is_yes(const char *answer)
{
    Word word = word_next(&answer);

    return (word_is_any_case(word, "yes") || word_is_any_case(word, "y")) &&
           !*text_skip_spaces(answer);
}

bool console_confirm(const char *format, ...)
{
    ConsoleLine line = {0};
    va_list arguments;

    fflush(stdout);
    va_start(arguments, format);
    vfprintf(stderr, format, arguments);
    va_end(arguments);
    fputs(" (yes/no) ", stderr);
    return console_read_line(&line, WAIT_FOREVER) == PIPE_OK && !line.state.too_long &&
           console_is_yes(line.text);
}
