#include "board/base/console.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "board/base/file.h"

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
static bool input_arrives(const ConsoleLine *line, int timeout_ms)
{
    if (line->length > 0 || !file_is_terminal(stdin) || _kbhit())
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

static bool input_arrives(const ConsoleLine *line, int timeout_ms)
{
    (void)line;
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

PipeStatus console_read_line(ConsoleLine *line, int timeout_ms)
{
    if (line->complete)
        *line = (ConsoleLine){.length = 0};

    /* The count lets the caller look at its clock even while an endless line pours in. */
    for (int count = 0; count < CONSOLE_LINE_SIZE && input_arrives(line, timeout_ms); count++) {
        char c = '\0';
        bool ended = read(STDIN_FILENO, &c, 1) != 1;

        line->complete = ended || c == '\n';
        if (line->complete)
            return ended && line->length == 0 ? PIPE_CLOSED : PIPE_OK;
        if (line->length == CONSOLE_LINE_SIZE - 1)
            line->too_long = true;
        else if (c != '\0')
            line->text[line->length++] = c;
    }
    return PIPE_TIMED_OUT;
}
