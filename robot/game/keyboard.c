#include "robot/game/keyboard.h"

#include <errno.h>
#include <poll.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "board/base/clock.h"
#include "board/base/text.h"

static void take_line(Keyboard *keyboard, TypedLine *line)
{
    static const char byte_order_mark[] = "\xEF\xBB\xBF";
    char *text = keyboard->pending.text;

    text[keyboard->length] = '\0';
    keyboard->length = 0;
    if (strncmp(text, byte_order_mark, strlen(byte_order_mark)) == 0)
        text += strlen(byte_order_mark);
    text = text_trim(text);
    memcpy(line->text, text, strlen(text) + 1);
}

/* One byte at a time: people type little, and nothing is then held back from the next reader. */
bool keyboard_read(Keyboard *keyboard, TypedLine *line, int wait_ms)
{
    enum { MOST_BYTES_AT_ONCE = 4096 };
    struct pollfd input = {.fd = STDIN_FILENO, .events = POLLIN};

    if (keyboard->closed)
        clock_sleep_ms(wait_ms);
    for (int i = 0; i < MOST_BYTES_AT_ONCE && !keyboard->closed && poll(&input, 1, wait_ms) > 0;
         i++) {
        char byte = '\0';
        ssize_t count = read(STDIN_FILENO, &byte, 1);

        keyboard->closed = count == 0 || (count < 0 && errno != EINTR && errno != EAGAIN);
        if (byte == '\n' || (keyboard->closed && keyboard->length > 0)) {
            take_line(keyboard, line);
            return true;
        }
        if (byte && keyboard->length + 1 < TYPED_LINE_SIZE)
            keyboard->pending.text[keyboard->length++] = byte;
    }
    return false;
}
