/* One game at the table: who is there, and the waiting for whatever the person does next. */
#pragma once

#include "engine/play/player.h"
#include "robot/control/robot.h"
#include "robot/game/board_camera.h"
#include "robot/game/game_record.h"
#include "robot/game/hand_watch.h"
#include "robot/game/keyboard.h"
#include "robot/game/prompt.h"

/* What the robot is waiting for. */
typedef enum Awaited { AWAIT_MOVE, AWAIT_ANSWER, AWAIT_POSITION, AWAIT_CLEAR_BOARD } Awaited;

/* A program that plays the person's part at the table; {0} if a person does. */
typedef struct PersonProxy {
    /*
     * Does the next thing, before the robot looks again. `suggested` is the move that the robot
     * asks about. `line` is left empty unless it types.
     */
    bool (*act)(void *context, const Game *game, Awaited awaited, Move suggested, TypedLine *line,
                Error *error);

    /* Fails unless this is the move that it has finished making. */
    bool (*check)(void *context, Move recorded, Error *error);
    void *context;
} PersonProxy;

/* A second display and keyboard, as a phone is; {0} if there is none. */
typedef struct Remote {
    void (*show)(void *context); /* The session may have changed. */
    bool (*read)(void *context, TypedLine *line, int wait_ms);
    void *context;
} Remote;

typedef struct RobotSession {
    Game *game;
    Color person;
    Robot *robot;
    GameRecord record;
    Keyboard keyboard;
    BoardCamera vision; /* Its camera is NULL if moves are typed. */
    HandWatch watch;    /* Its camera is NULL unless that one is a video. */
    PersonProxy proxy;
    Remote remote;

    Stage stage;
    Prompt prompt;
    Error notice;           /* News for the remote that needs no answer; or empty. */
    atomic_bool is_stopped; /* The arm does not start until a person resumes. */
    Move correction;        /* What the person played, in place of a move that was misread. */
    bool engine_wants_draw;

    bool frame_unread;     /* The last frame is to be handed out once more. */
    int64_t lost_since_ms; /* 0 while the camera works. */
    Error last_notice;

    bool over; /* The person has left, or `failure` says what went wrong. */
    bool failed;
    Error failure;
} RobotSession;

typedef enum Event {
    EVENT_FRAME,       /* The detector has looked at a still frame. */
    EVENT_LINE,        /* The person has typed something other than "quit". */
    EVENT_CAMERA_LOST, /* The person has been told. */
    EVENT_TIME_UP,     /* Only in STAGE_PERSON. */
    EVENT_OVER
} Event;

/* `suggested` is the move being asked about, with AWAIT_ANSWER. */
Event session_wait(RobotSession *session, Awaited awaited, Move suggested, TypedLine *line);

/* Waits for a line alone. False if the session is over, or none can come. */
bool session_wait_for_line(RobotSession *session, TypedLine *line);

/*
 * Waits until the camera sees the game's position, or the person vouches for it. `request` is what
 * to say if it does not. Returns at once if there is no camera that works.
 */
void session_await_position(RobotSession *session, const char *request);

/* Ends the session as a failure, and returns false. */
bool session_fail(RobotSession *session, const Error *error);

/* Tells the person something on standard error, unless it was also the last thing told. */
void session_say(RobotSession *session, const char *format, ...) PRINTF_LIKE(2, 3);

/* Tells the remote too. The format gives a sentence that needs no answer. */
void session_notify(RobotSession *session, const char *format, ...) PRINTF_LIKE(2, 3);

/*
 * Puts a prompt, whose text is the format's, until the next prompt or stage. On standard error the
 * text is followed by `how_to_type`, which also ends the sentence.
 */
void session_prompt(RobotSession *session, Prompt prompt, const char *how_to_type,
                    const char *format, ...) PRINTF_LIKE(4, 5);

/* Forgets the prompt and the notice. */
void session_enter(RobotSession *session, Stage stage);

/* From any thread: halts the arm, and keeps it still until `is_stopped` is cleared. */
void session_stop(RobotSession *session);

static inline bool session_can_see(const RobotSession *session)
{
    return session->vision.camera && !session->lost_since_ms;
}
