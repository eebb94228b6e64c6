#include "robot/game/board_camera.h"

#include "board/base/clock.h"
#include "robot/vision/fallen_pieces.h"

/* Judging a square from one frame is rough, so a few that seem wrong are let pass. */
enum { TOLERATED_MISMATCHES = 3 };

static bool find_board(BoardCamera *vision, const Image *image, const Position *position,
                       Error *error)
{
    MoveDetector *detector = move_detector_create(image, position, &vision->hints, error);

    if (!detector)
        return false;

    Bitboard mismatches = move_detector_mismatches(detector, position);

    if (bitboard_count(mismatches) > TOLERATED_MISMATCHES && !vision->hints.has_grid) {
        move_detector_destroy(detector);
        return error_set(error, "the board differs from the position on %s",
                         squares_format(mismatches).text);
    }
    vision->detector = detector;
    vision->width = image->width;
    vision->home = *move_detector_grid(detector);
    return true;
}

static CameraStatus wait_longer(BoardCamera *vision, Error *error)
{
    if (!vision->waiting_since_ms)
        vision->waiting_since_ms = clock_now_ms();
    if (!vision->timeout_ms || clock_now_ms() - vision->waiting_since_ms < vision->timeout_ms)
        return CAMERA_IDLE;
    error_set(error, "no picture has come for %d s", (int)(vision->timeout_ms / 1000));
    return CAMERA_LOST;
}

static bool is_still(BoardCamera *vision, const CameraFrame *frame)
{
    if (!vision->camera->is_video)
        return true;

    const Grid *grid = vision->detector && !vision->is_being_aimed ? &vision->home : NULL;

    vision->was_still = motion_detector_is_still(&vision->motion, frame, grid);
    return vision->was_still;
}

CameraStatus board_camera_poll(BoardCamera *vision, const Position *position, Error *error)
{
    CameraFrame frame;
    GrabStatus grab = vision->camera->grab(vision->camera, &frame, error);
    CameraStatus status = CAMERA_IDLE;

    if (grab == GRAB_NOTHING_YET)
        return wait_longer(vision, error);
    vision->waiting_since_ms = 0;
    if (grab != GRAB_FRAME)
        return grab == GRAB_LOST ? CAMERA_LOST : CAMERA_BAD_FRAME;
    frame_observer_notify(&vision->observer, &frame.image);
    if (is_still(vision, &frame)) {
        if (vision->is_being_aimed)
            board_camera_forget_board(vision);

        bool seen = vision->detector ? move_detector_analyze(vision->detector, &frame.image, error)
                                     : find_board(vision, &frame.image, position, error);

        status = seen ? CAMERA_STILL_FRAME : CAMERA_BAD_FRAME;
    }
    image_free(&frame.image);
    return status;
}

bool board_camera_preview(BoardCamera *vision)
{
    CameraFrame frame;
    Error error;

    if (!vision->camera || !vision->camera->is_video ||
        vision->camera->grab(vision->camera, &frame, &error) != GRAB_FRAME)
        return false;
    frame_observer_notify(&vision->observer, &frame.image);
    image_free(&frame.image);
    return true;
}

void board_camera_hurry(BoardCamera *vision)
{
    if (vision->was_still)
        vision->motion.due_ms = 0;
    else
        vision->motion.started = false;
}

void board_camera_forget_board(BoardCamera *vision)
{
    move_detector_destroy(vision->detector);
    vision->detector = NULL;
}

bool board_camera_confirms(const BoardCamera *vision, const Position *position)
{
    const Evidence *evidence = move_detector_evidence(vision->detector);

    return reading_confirms(evidence, position) && !fallen_pieces(evidence, position);
}

Bitboard board_camera_squares_amiss(const BoardCamera *vision, const Position *position)
{
    const Evidence *evidence = move_detector_evidence(vision->detector);
    Bitboard strays =
        evidence_residuals(evidence, position).strays | fallen_pieces(evidence, position);

    return strays ? strays : squares_changed(move_detector_position(vision->detector), position);
}

bool board_camera_sees_shift(const BoardCamera *vision)
{
    const float tolerated_squares = 0.2f;

    return grid_shift(&vision->home, move_detector_grid(vision->detector)) > tolerated_squares;
}

void board_camera_release(BoardCamera *vision)
{
    camera_destroy(vision->camera);
    move_detector_destroy(vision->detector);
    image_free(&vision->hints.empty);
}
