#include "robot/game/keyboard.h"

#include <stdio.h>

#include "board/base/clock.h"
#include "board/base/text.h"

bool keyboard_read(Keyboard *keyboard, TypedLine *line, int wait_ms)
{
    if (keyboard->closed) {
        clock_sleep_ms(wait_ms);
        return false;
    }

    PipeStatus status = console_read_line(&keyboard->pending, wait_ms);

    keyboard->closed = status == PIPE_CLOSED;
    if (status == PIPE_OK)
        snprintf(line->text, sizeof line->text, "%s", text_trim(keyboard->pending.text));
    return status == PIPE_OK;
}

bool typed_line_is(const TypedLine *line, const char *words)
{
    for (Word word = word_next(&words); word.length; word = word_next(&words)) {
        if (word_is_any_case(word, line->text))
            return true;
    }
    return false;
}
