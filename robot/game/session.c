#include "robot/game/session.h"

#include <stdarg.h>
#include <string.h>

#include "board/base/clock.h"
#include "board/base/interrupt.h"

enum { IDLE_MS = 100, RECOVERY_MS = 5000 };

void session_say(RobotSession *session, const char *format, ...)
{
    Error notice;
    va_list arguments;

    va_start(arguments, format);
    vsnprintf(notice.message, sizeof notice.message, format, arguments);
    va_end(arguments);
    if (strcmp(notice.message, session->last_notice.message) != 0)
        fprintf(stderr, "%s\n", notice.message);
    session->last_notice = notice;
}

bool session_fail(RobotSession *session, const Error *error)
{
    if (!session->failed)
        session->failure = *error;
    session->failed = session->over = true;
    return false;
}

static bool read_line(RobotSession *session, TypedLine *line, int wait_ms)
{
    session->over |= interrupt_requested();
    if (session->over || !keyboard_read(&session->keyboard, line, wait_ms))
        return false;
    session->last_notice.message[0] = '\0';
    session->over = typed_line_is(line, "quit exit");
    return !session->over;
}

bool session_wait_for_line(RobotSession *session, TypedLine *line)
{
    while (!session->over && !session->keyboard.closed) {
        if (read_line(session, line, IDLE_MS))
            return true;
    }
    return false;
}

/* True if this is news. With no keyboard either, the game cannot go on for long. */
static bool note_loss(RobotSession *session, Error *error)
{
    bool is_news = !session->lost_since_ms;

    error_prefix(error, "the camera is lost");
    if (is_news) {
        session->lost_since_ms = clock_now_ms();
        session_say(session, "Sorry, %s. Type your moves until it is back.", error->message);
    } else if (session->keyboard.closed && clock_now_ms() - session->lost_since_ms > RECOVERY_MS) {
        session_fail(session, error);
    }
    return is_news;
}

static Event watch_and_listen(RobotSession *session, TypedLine *line)
{
    BoardCamera *vision = &session->vision;

    while (!session->over) {
        Error error;
        CameraStatus status = board_camera_poll(vision, game_position(session->game), &error);
        bool idle = status == CAMERA_LOST || (status == CAMERA_IDLE && !vision->camera->is_video);

        if (status == CAMERA_LOST && note_loss(session, &error))
            return EVENT_CAMERA_LOST;
        if (status == CAMERA_BAD_FRAME)
            session_say(session, "I cannot use this picture: %s.", error.message);
        if (status == CAMERA_BAD_FRAME && session->proxy.act)
            session_fail(session, &error);
        if (status == CAMERA_STILL_FRAME) {
            if (session->lost_since_ms)
                session_say(session, "The camera is back.");
            session->lost_since_ms = 0;
            return EVENT_FRAME;
        }
        if (read_line(session, line, idle ? IDLE_MS : 0))
            return EVENT_LINE;
    }
    return EVENT_OVER;
}

Event session_wait(RobotSession *session, Awaited awaited, Move suggested, TypedLine *line)
{
    Error error;

    if (session->frame_unread) {
        session->frame_unread = false;
        return EVENT_FRAME;
    }
    if (session->proxy.act && !session->over) {
        if (!session->proxy.act(session->proxy.context, session->game, awaited, suggested, line,
                                &error))
            session_fail(session, &error);
        else if (line->text[0])
            return EVENT_LINE;
    }
    if (session->vision.camera)
        return watch_and_listen(session, line);
    if (session_wait_for_line(session, line))
        return EVENT_LINE;
    session->over = true;
    return EVENT_OVER;
}

/* A quick person may have answered before a still frame came; that frame is then read as a move. */
static bool frame_shows_position(RobotSession *session)
{
    const Position *position = game_position(session->game);
    const Evidence *evidence = move_detector_evidence(session->vision.detector);

    if (reading_confirms(evidence, position)) {
        move_detector_accept(session->vision.detector, position);
        return true;
    }
    session->frame_unread =
        position->side == session->person && reading_of(evidence, position).verdict == VERDICT_MOVE;
    return session->frame_unread;
}

void session_await_position(RobotSession *session, const char *request)
{
    const Position *position = game_position(session->game);
    bool has_looked = false;
    TypedLine line;

    while (session_can_see(session) && !session->over) {
        Event event = session_wait(session, AWAIT_POSITION, NO_MOVE, &line);

        has_looked |= event == EVENT_FRAME;
        if (event == EVENT_FRAME && frame_shows_position(session))
            return;
        if (event == EVENT_LINE && typed_line_is(&line, "ok yes y")) {
            if (has_looked)
                move_detector_accept(session->vision.detector, position);
            return;
        }
        if (event == EVENT_FRAME || event == EVENT_LINE)
            session_say(session, "%s, or type ok if the board is right.", request);
    }
}
