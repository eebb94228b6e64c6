#include "robot/game/eye.h"

#include "board/base/clock.h"

/* Judging a square from one frame is rough, so a few that seem wrong are let pass. */
enum { TOLERATED_MISFITS = 3 };

static bool find_board(Eye *eye, const Image *image, const Position *position, Error *error)
{
    Watcher *watcher = watcher_create(image, position, &eye->hints, error);

    if (!watcher)
        return false;

    Bitboard misfits = watcher_misfits(watcher, position);

    if (bitboard_count(misfits) > TOLERATED_MISFITS && !eye->hints.has_grid) {
        watcher_destroy(watcher);
        return error_set(error, "the board differs from the position on %s",
                         squares_format(misfits).text);
    }
    eye->watcher = watcher;
    eye->home = *watcher_grid(watcher);
    return true;
}

static Glance wait_longer(Eye *eye, Error *error)
{
    if (!eye->waiting_since_ms)
        eye->waiting_since_ms = clock_now_ms();
    if (!eye->timeout_ms || clock_now_ms() - eye->waiting_since_ms < eye->timeout_ms)
        return GLANCE_NOTHING;
    error_set(error, "no picture has come for %d s", (int)(eye->timeout_ms / 1000));
    return GLANCE_LOST;
}

Glance eye_glance(Eye *eye, const Position *position, Error *error)
{
    Shot shot;
    Grab grab = eye->camera->grab(eye->camera, &shot, error);
    Glance glance = GLANCE_NOTHING;

    if (grab == GRAB_NOTHING_YET)
        return wait_longer(eye, error);
    eye->waiting_since_ms = 0;
    if (grab != GRAB_FRAME)
        return grab == GRAB_LOST ? GLANCE_LOST : GLANCE_TROUBLE;
    if (!eye->camera->is_video ||
        stillness_accepts(&eye->stillness, &shot, eye->watcher ? &eye->home : NULL)) {
        bool seen = eye->watcher ? watcher_look(eye->watcher, &shot.image, error)
                                 : find_board(eye, &shot.image, position, error);

        glance = seen ? GLANCE_BOARD : GLANCE_TROUBLE;
    }
    image_free(&shot.image);
    return glance;
}

bool eye_sees_board_moved(const Eye *eye)
{
    const float tolerated_squares = 0.2f;

    return grid_shift(&eye->home, watcher_grid(eye->watcher)) > tolerated_squares;
}

void eye_release(Eye *eye)
{
    camera_destroy(eye->camera);
    watcher_destroy(eye->watcher);
    image_free(&eye->hints.empty);
}
