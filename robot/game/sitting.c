#include "robot/game/sitting.h"

#include <stdarg.h>
#include <string.h>

#include "board/base/clock.h"
#include "board/base/interrupt.h"

enum { IDLE_MS = 100, RECOVERY_MS = 5000 };

void sitting_say(Sitting *sitting, const char *format, ...)
{
    Error notice;
    va_list arguments;

    va_start(arguments, format);
    vsnprintf(notice.message, sizeof notice.message, format, arguments);
    va_end(arguments);
    if (strcmp(notice.message, sitting->last_notice.message) != 0)
        fprintf(stderr, "%s\n", notice.message);
    sitting->last_notice = notice;
}

bool sitting_fail(Sitting *sitting, const Error *error)
{
    if (!sitting->failed)
        sitting->failure = *error;
    sitting->failed = sitting->over = true;
    return false;
}

static bool read_line(Sitting *sitting, TypedLine *line, int wait_ms)
{
    sitting->over |= interrupt_requested();
    if (sitting->over || !keyboard_read(&sitting->keyboard, line, wait_ms))
        return false;
    sitting->last_notice.message[0] = '\0';
    sitting->over = typed_line_is(line, "quit exit");
    return !sitting->over;
}

bool sitting_wait_for_line(Sitting *sitting, TypedLine *line)
{
    while (!sitting->over && !sitting->keyboard.closed) {
        if (read_line(sitting, line, IDLE_MS))
            return true;
    }
    return false;
}

/* True if this is news. With no keyboard either, the game cannot go on for long. */
static bool note_loss(Sitting *sitting, Error *error)
{
    bool is_news = !sitting->lost_since_ms;

    error_prefix(error, "the camera is lost");
    if (is_news) {
        sitting->lost_since_ms = clock_now_ms();
        sitting_say(sitting, "Sorry, %s. Type your moves until it is back.", error->message);
    } else if (sitting->keyboard.closed && clock_now_ms() - sitting->lost_since_ms > RECOVERY_MS) {
        sitting_fail(sitting, error);
    }
    return is_news;
}

static Event watch_and_listen(Sitting *sitting, TypedLine *line)
{
    Eye *eye = &sitting->eye;

    while (!sitting->over) {
        Error error;
        Glance glance = eye_glance(eye, game_position(sitting->game), &error);
        bool idle = glance == GLANCE_LOST || (glance == GLANCE_NOTHING && !eye->camera->is_video);

        if (glance == GLANCE_LOST && note_loss(sitting, &error))
            return EVENT_CAMERA_LOST;
        if (glance == GLANCE_TROUBLE)
            sitting_say(sitting, "I cannot use this picture: %s.", error.message);
        if (glance == GLANCE_TROUBLE && sitting->visitor.mind)
            sitting_fail(sitting, &error);
        if (glance == GLANCE_BOARD) {
            if (sitting->lost_since_ms)
                sitting_say(sitting, "The camera is back.");
            sitting->lost_since_ms = 0;
            return EVENT_FRAME;
        }
        if (read_line(sitting, line, idle ? IDLE_MS : 0))
            return EVENT_LINE;
    }
    return EVENT_OVER;
}

Event sitting_wait(Sitting *sitting, Wish wish, Move suggested, TypedLine *line)
{
    Error error;

    if (sitting->frame_unread) {
        sitting->frame_unread = false;
        return EVENT_FRAME;
    }
    if (sitting->visitor.mind && !sitting->over) {
        if (!visitor_act(&sitting->visitor, sitting->game, wish, suggested, line, &error))
            sitting_fail(sitting, &error);
        else if (line->text[0])
            return EVENT_LINE;
    }
    if (sitting->eye.camera)
        return watch_and_listen(sitting, line);
    if (sitting_wait_for_line(sitting, line))
        return EVENT_LINE;
    sitting->over = true;
    return EVENT_OVER;
}

/* A quick person may have answered before a still frame came; that frame is then read as a move. */
static bool frame_shows_position(Sitting *sitting)
{
    const Position *position = game_position(sitting->game);
    const Evidence *evidence = watcher_evidence(sitting->eye.watcher);

    if (reading_confirms(evidence, position)) {
        watcher_accept(sitting->eye.watcher, position);
        return true;
    }
    sitting->frame_unread =
        position->side == sitting->person && reading_of(evidence, position).verdict == VERDICT_MOVE;
    return sitting->frame_unread;
}

void sitting_await_position(Sitting *sitting, const char *request)
{
    const Position *position = game_position(sitting->game);
    bool has_looked = false;
    TypedLine line;

    sitting->visitor.ignored = 0;
    while (sitting_can_see(sitting) && !sitting->over) {
        Event event = sitting_wait(sitting, WISH_POSITION, NO_MOVE, &line);

        has_looked |= event == EVENT_FRAME;
        if (event == EVENT_FRAME && frame_shows_position(sitting))
            return;
        if (event == EVENT_LINE && typed_line_is(&line, "ok yes y")) {
            if (has_looked)
                watcher_accept(sitting->eye.watcher, position);
            return;
        }
        if (event == EVENT_FRAME || event == EVENT_LINE)
            sitting_say(sitting, "%s, or type ok if the board is right.", request);
    }
}
