#include "robot/game/arm_interlock.h"

#include "robot/game/take_back.h"

/* One wait for clearance. */
typedef struct Interlock {
    RobotSession *session;
    const Position *before; /* What the board should show; NULL once the arm has left its rest. */
    bool is_clear;          /* As of the latest event alone. */
    bool is_vouched;        /* A person has said yes, which is enough if the camera cannot tell. */
    bool is_made_by_hand;
} Interlock;

static bool has_video(const RobotSession *session)
{
    return session->watch.camera != NULL;
}

static bool can_watch(const Interlock *interlock)
{
    const RobotSession *session = interlock->session;

    return has_video(session) && session_can_see(session) && session->vision.detector &&
           (interlock->before || session->watch.is_prepared);
}

static void report_obstacle(RobotSession *session, Bitboard squares)
{
    session_prompt(session, (Prompt){.kind = PROMPT_IN_THE_WAY, .squares = squares},
                   ", or type ok if nothing is in the way.",
                   "I am waiting to move. Take your hand away, and leave the board as it was");
}

static void consider_frame(Interlock *interlock)
{
    RobotSession *session = interlock->session;
    const BoardCamera *vision = &session->vision;
    const Position *before = interlock->before;

    interlock->is_clear =
        before ? board_camera_confirms(vision, before) && !board_camera_sees_shift(vision)
               : hand_watch_is_clear(&session->watch);
    if (interlock->is_clear)
        return;
    interlock->is_made_by_hand =
        before && board_camera_confirms(vision, game_position(session->game));
    if (!interlock->is_made_by_hand && !session->is_stopped)
        report_obstacle(session, before ? board_camera_squares_amiss(vision, before) : 0);
}

/* The next frame must still agree with the one that the person has vouched for. */
static void accept_view(Interlock *interlock)
{
    RobotSession *session = interlock->session;

    if (interlock->before) {
        move_detector_accept(session->vision.detector, interlock->before);
        session->vision.home = *move_detector_grid(session->vision.detector);
    } else {
        hand_watch_accept_view(&session->watch);
    }
    board_camera_hurry(&session->vision);
}

static void consider_line(Interlock *interlock, const TypedLine *line)
{
    RobotSession *session = interlock->session;
    PromptKind asked = session->prompt.kind;

    if (asked == PROMPT_STOPPED && typed_line_is(line, "yes y"))
        session->is_stopped = false;
    else if (asked == PROMPT_CONFIRM && typed_line_is(line, "yes y"))
        interlock->is_vouched = true;
    else if (asked == PROMPT_IN_THE_WAY && typed_line_is(line, "ok"))
        accept_view(interlock);
    else if (take_back_is_correction(line))
        take_back_correct(session, line);
}

static void put_prompt(const Interlock *interlock)
{
    RobotSession *session = interlock->session;

    if (session->is_stopped)
        session_prompt(session, (Prompt){.kind = PROMPT_STOPPED}, " Type yes to resume.",
                       "The arm is stopped.");
    else if (!can_watch(interlock))
        session_prompt(session, (Prompt){.kind = PROMPT_CONFIRM}, " Then type yes.",
                       "I cannot see the board, so I will move without watching. Please keep your "
                       "hands away.");
    else if (session->prompt.kind != PROMPT_IN_THE_WAY)
        session->prompt = (Prompt){0};
}

static void await_event(Interlock *interlock)
{
    RobotSession *session = interlock->session;
    TypedLine line;
    Event event = has_video(session) ? session_wait(session, AWAIT_CLEAR_BOARD, NO_MOVE, &line)
                  : session_wait_for_line(session, &line) ? EVENT_LINE
                                                          : EVENT_OVER;

    interlock->is_clear = false;
    session->over |= event == EVENT_OVER;
    if (event == EVENT_FRAME && can_watch(interlock))
        consider_frame(interlock);
    else if (event == EVENT_LINE)
        consider_line(interlock, &line);
}

static bool start_watch(const Interlock *interlock)
{
    RobotSession *session = interlock->session;
    Error error;

    if ((!interlock->before ||
         hand_watch_prepare(&session->watch, move_detector_grid(session->vision.detector),
                            session->vision.width, &error)) &&
        hand_watch_start(&session->watch, &error))
        return true;
    session_notify(session, "I cannot watch my arm: %s.", error.message);
    return false;
}

static bool may_start(const Interlock *interlock)
{
    RobotSession *session = interlock->session;

    robot_cancel_halt(session->robot);
    if (session->is_stopped)
        return false;
    if (can_watch(interlock))
        return interlock->is_clear && start_watch(interlock);
    return interlock->is_vouched || !has_video(session);
}

static Clearance await_clearance(Interlock *interlock)
{
    RobotSession *session = interlock->session;

    session->watch.has_halted = false;
    session->frame_unread &= !has_video(session);
    board_camera_hurry(&session->vision);
    while (!session->over) {
        if (session->correction)
            return CLEARANCE_WITHDRAWN;
        if (interlock->is_made_by_hand)
            return CLEARANCE_MADE_BY_HAND;
        if (may_start(interlock)) {
            session_enter(session, STAGE_ARM_MOVING);
            return CLEARANCE_GIVEN;
        }
        put_prompt(interlock);
        await_event(interlock);
    }
    return CLEARANCE_REFUSED;
}

Clearance arm_interlock_begin(RobotSession *session, const Position *before)
{
    session->watch.is_prepared = false;
    session_enter(session, STAGE_ARM_READY);
    return await_clearance(&(Interlock){.session = session, .before = before});
}

Clearance arm_interlock_continue(RobotSession *session)
{
    session_enter(session, STAGE_ARM_PAUSED);
    return await_clearance(&(Interlock){.session = session, .is_vouched = true});
}

void arm_interlock_end(RobotSession *session)
{
    hand_watch_stop(&session->watch);
    session_enter(session, STAGE_ARM_PAUSED);
}
