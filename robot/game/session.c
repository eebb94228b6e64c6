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

static void show(RobotSession *session)
{
    if (session->remote.show)
        session->remote.show(session->remote.context);
}

void session_notify(RobotSession *session, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    vsnprintf(session->notice.message, sizeof session->notice.message, format, arguments);
    va_end(arguments);
    session_say(session, "%s", session->notice.message);
}

void session_prompt(RobotSession *session, Prompt prompt, const char *how_to_type,
                    const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    vsnprintf(prompt.text, sizeof prompt.text, format, arguments);
    va_end(arguments);
    session->prompt = prompt;
    session_say(session, "%s%s", prompt.text, how_to_type);
}

void session_enter(RobotSession *session, Stage stage)
{
    session->stage = stage;
    session->prompt = (Prompt){0};
    session->notice.message[0] = '\0';
    show(session);
}

void session_stop(RobotSession *session)
{
    /* In this order: whoever starts the arm cancels the halt first, and then reads the flag. */
    session->is_stopped = true;
    robot_halt(session->robot);
}

bool session_fail(RobotSession *session, const Error *error)
{
    if (!session->failed)
        session->failure = *error;
    session->failed = session->over = true;
    return false;
}

static bool can_get_lines(const RobotSession *session)
{
    return !session->keyboard.closed || session->remote.read;
}

static bool read_line(RobotSession *session, TypedLine *line, int wait_ms)
{
    const Remote *remote = &session->remote;

    show(session);
    session->over |= interrupt_requested();
    if (session->over || !(keyboard_read(&session->keyboard, line, remote->read ? 0 : wait_ms) ||
                           (remote->read && remote->read(remote->context, line, wait_ms))))
        return false;
    session->last_notice.message[0] = session->notice.message[0] = '\0';
    session->over = typed_line_is(line, "quit exit");
    return !session->over;
}

bool session_wait_for_line(RobotSession *session, TypedLine *line)
{
    while (!session->over && can_get_lines(session)) {
        bool has_frame = session->remote.show && board_camera_preview(&session->vision);

        if (read_line(session, line, has_frame ? 0 : IDLE_MS))
            return true;
    }
    return false;
}

/* Stop also stops the person's clock. */
static bool time_is_up(RobotSession *session)
{
    ChessClock *clock = game_clock(session->game);

    if (session->stage != STAGE_PERSON || !clock->timed)
        return false;
    if (session->is_stopped)
        chess_clock_stop(clock, clock_now_ms());
    else if (!clock->running)
        chess_clock_start(clock, session->person, clock_now_ms());
    return chess_clock_remaining_ms(clock, session->person, clock_now_ms()) == 0;
}

/* True if this is news. With no keyboard either, the game cannot go on for long. */
static bool note_loss(RobotSession *session, Error *error)
{
    bool is_news = !session->lost_since_ms;

    error_prefix(error, "the camera is lost");
    if (is_news) {
        session->lost_since_ms = clock_now_ms();
        session_say(session, "Sorry, %s. Type your moves until it is back.", error->message);
    } else if (!can_get_lines(session) && clock_now_ms() - session->lost_since_ms > RECOVERY_MS) {
        session_fail(session, error);
    }
    return is_news;
}

static Event watch_and_listen(RobotSession *session, TypedLine *line)
{
    BoardCamera *vision = &session->vision;

    /* If looking takes longer than a still frame does to come, the loop below never listens. */
    if (session->remote.read && read_line(session, line, 0))
        return EVENT_LINE;
    while (!session->over) {
        if (time_is_up(session))
            return EVENT_TIME_UP;

        Error error;
        CameraStatus status = board_camera_poll(vision, game_position(session->game), &error);
        bool idle = status == CAMERA_LOST || (status == CAMERA_IDLE && !vision->camera->is_video);

        if (status == CAMERA_LOST && note_loss(session, &error))
            return EVENT_CAMERA_LOST;
        if (status == CAMERA_BAD_FRAME)
            session_notify(session, "I cannot use this picture: %s.", error.message);
        if (status == CAMERA_BAD_FRAME && session->proxy.act)
            session_fail(session, &error);
        if (status == CAMERA_STILL_FRAME) {
            if (session->lost_since_ms)
                session_say(session, "The camera is back.");
            session->lost_since_ms = 0;
            if (session->stage == STAGE_SET_UP)
                session->notice.message[0] = '\0';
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
    show(session);
    if (session->proxy.act && !session->over) {
        if (!session->proxy.act(session->proxy.context, session->game, awaited, suggested, line,
                                &error))
            session_fail(session, &error);
        else if (line->text[0])
            return EVENT_LINE;
    }
    if (session->vision.camera)
        return watch_and_listen(session, line);
    while (!session->over && can_get_lines(session)) {
        if (time_is_up(session))
            return EVENT_TIME_UP;
        if (read_line(session, line, IDLE_MS))
            return EVENT_LINE;
    }
    session->over = true;
    return EVENT_OVER;
}

/* A quick person may have answered before a still frame came; that frame is then read as a move. */
static bool frame_shows_position(RobotSession *session)
{
    const Position *position = game_position(session->game);
    const Evidence *evidence = move_detector_evidence(session->vision.detector);

    if (board_camera_confirms(&session->vision, position)) {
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

    session_enter(session, STAGE_CHECKING);
    board_camera_hurry(&session->vision);

    /* No frame may ever show the board, and a remote has only the answers that a prompt offers. */
    if (session_can_see(session) && !session->vision.detector)
        session->prompt = (Prompt){.kind = PROMPT_PUT_RIGHT, .text = "I am looking for the board"};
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
        if (event == EVENT_FRAME || event == EVENT_LINE) {
            Bitboard amiss =
                has_looked ? board_camera_squares_amiss(&session->vision, position) : 0;

            session_prompt(session, (Prompt){.kind = PROMPT_PUT_RIGHT, .squares = amiss},
                           ", or type ok if the board is right.", "%s", request);
        }
    }
}
