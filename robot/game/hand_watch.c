#include "robot/game/hand_watch.h"

#include "board/base/clock.h"
#include "robot/game/board_coordinates.h"

enum { LONGEST_SILENCE_MS = 3000 };

static bool fail_silent(Error *error)
{
    return error_set(error, "no picture has come for %d s", LONGEST_SILENCE_MS / 1000);
}

/* A prepared watch can use only frames of the size that it began with. */
static GrabStatus grab(HandWatch *watch, CameraFrame *frame, Error *error)
{
    GrabStatus status = watch->camera->grab(watch->camera, frame, error);

    if (status != GRAB_FRAME)
        return status;
    frame_observer_notify(&watch->observer, &frame->image);
    if (!watch->is_prepared || (frame->image.width == watch->detector.width &&
                                frame->image.height == watch->detector.height))
        return GRAB_FRAME;
    image_free(&frame->image);
    error_set(error, "the picture has changed its size");
    return GRAB_LOST;
}

static bool await_frame(HandWatch *watch, CameraFrame *frame, Error *error)
{
    for (int64_t began_ms = clock_now_ms(); clock_now_ms() - began_ms < LONGEST_SILENCE_MS;) {
        GrabStatus status = grab(watch, frame, error);

        if (status == GRAB_FRAME || status == GRAB_LOST)
            return status == GRAB_FRAME;
    }
    return fail_silent(error);
}

/* A gantry's beam comes from where it rests, and any other arm from its base. */
static Vec2 arm_home(const Profile *profile)
{
    bool is_gantry = profile->mechanism.kind == MECHANISM_GANTRY;

    return board_coordinates(&profile->layout, is_gantry ? profile->rest : (Point){0, 0, 0});
}

bool hand_watch_prepare(HandWatch *watch, const Grid *grid, int grid_width, Error *error)
{
    const Profile *profile = robot_profile(watch->robot);
    CameraFrame frame;
    Grid scaled = *grid;

    watch->is_prepared = false;
    if (!await_frame(watch, &frame, error))
        return false;
    for (int i = 0; i < 3; i++)
        scaled.to_picture.m[2][i] *= (double)grid_width / frame.image.width;
    intrusion_detector_init(&watch->detector, &frame.image, &scaled, arm_home(profile));
    image_free(&frame.image);
    watch->is_prepared = true;
    return true;
}

bool hand_watch_is_clear(HandWatch *watch)
{
    CameraFrame frame;
    Error error;

    if (!await_frame(watch, &frame, &error))
        return false;

    bool is_clear = !intrusion_detector_inspect(&watch->detector, &frame.image);

    image_free(&frame.image);
    return is_clear;
}

void hand_watch_accept_view(HandWatch *watch)
{
    CameraFrame frame;
    Error error;

    if (await_frame(watch, &frame, &error)) {
        intrusion_detector_rebase(&watch->detector, &frame.image);
        image_free(&frame.image);
    }
}

static void halt(HandWatch *watch, const Error *cause)
{
    if (watch->has_halted)
        return;
    robot_halt(watch->robot);
    watch->has_halted = true;
    watch->cause = *cause;
}

void hand_watch_poll(HandWatch *watch)
{
    CameraFrame frame;
    Error error;

    if (!watch->is_running)
        return;

    GrabStatus status = grab(watch, &frame, &error);

    if (status == GRAB_FRAME) {
        watch->seen_ms = clock_now_ms();
        watch->frames++;

        /* After a halt, the intruder might touch the arm and be taken for a part of it. */
        if (!watch->has_halted && intrusion_detector_track(&watch->detector, &frame.image))
            halt(watch, &(Error){"something entered the picture"});
        image_free(&frame.image);
    } else if (status == GRAB_LOST || clock_now_ms() - watch->seen_ms > LONGEST_SILENCE_MS) {
        if (status != GRAB_LOST)
            fail_silent(&error);
        error_prefix(&error, "the camera is lost");
        halt(watch, &error);
        clock_sleep_ms(10);
    }
}

static void *run(void *context)
{
    HandWatch *watch = context;

    while (watch->is_running)
        hand_watch_poll(watch);
    return NULL;
}

bool hand_watch_start(HandWatch *watch, Error *error)
{
    watch->has_halted = false;
    watch->seen_ms = clock_now_ms();
    watch->is_running = true;
    if (watch->is_stepped || thread_start(&watch->thread, run, watch))
        return true;
    watch->is_running = false;
    return error_set(error, "there is no thread to watch the arm with");
}

bool hand_watch_stop(HandWatch *watch)
{
    bool was_running = atomic_exchange(&watch->is_running, false);

    if (was_running && !watch->is_stepped)
        pthread_join(watch->thread, NULL);
    return was_running;
}
