/* One game at the table: who is there, and the waiting for whatever the person does next. */
#pragma once

#include "robot/game/eye.h"
#include "robot/game/record.h"
#include "robot/game/visitor.h"
#include "robot/robot.h"

typedef struct Sitting {
    Game *game;
    Color person;
    Robot *robot;
    Record record;
    Keyboard keyboard;
    Eye eye;         /* Its camera is NULL if moves are typed. */
    Visitor visitor; /* Its mind is NULL unless the person is simulated. */

    bool frame_unread;     /* The last frame is to be handed out once more. */
    int64_t lost_since_ms; /* 0 while the camera works. */
    Error last_notice;

    bool over; /* The person has left, or `failure` says what went wrong. */
    bool failed;
    Error failure;
} Sitting;

typedef enum Event {
    EVENT_FRAME,       /* The watcher has looked at a still frame. */
    EVENT_LINE,        /* The person has typed something other than "quit". */
    EVENT_CAMERA_LOST, /* The person has been told. */
    EVENT_OVER
} Event;

/* `suggested` is the move being asked about, with WISH_ANSWER. */
Event sitting_wait(Sitting *sitting, Wish wish, Move suggested, TypedLine *line);

/* Waits for a line alone. False if the sitting is over, or there is no keyboard. */
bool sitting_wait_for_line(Sitting *sitting, TypedLine *line);

/*
 * Waits until the camera sees the game's position, or the person vouches for it. `request` is what
 * to say if it does not. Returns at once if there is no camera that works.
 */
void sitting_await_position(Sitting *sitting, const char *request);

/* Ends the sitting as a failure, and returns false. */
bool sitting_fail(Sitting *sitting, const Error *error);

/* Tells the person something on standard error, unless it was also the last thing told. */
void sitting_say(Sitting *sitting, const char *format, ...) PRINTF_LIKE(2, 3);

static inline bool sitting_can_see(const Sitting *sitting)
{
    return sitting->eye.camera && !sitting->lost_since_ms;
}
