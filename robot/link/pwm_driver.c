/*
 * Hobby servos on a Pololu Maestro or a Lynxmotion SSC-32. All pulse widths go out every 20 ms. The
 * controller can say only what it is sending: where the servos really are, nothing reports.
 */
#include <string.h>

#include "robot/link/driver.h"
#include "robot/wire/maestro.h"

enum { FRAME_TICKS = 2, FRAME_MS = FRAME_TICKS * TICK_MS, REPLY_MS = 100, ATTEMPTS = 5 };
enum { SETTLING_MS = 200, CHECK_FRAMES = 10, ARRIVAL_MS = 3000 };

typedef struct PwmArm {
    Arm arm;
    double pulses_us[MAX_SERVOS]; /* As last sent or read; 0 for none. The tool's is last. */
} PwmArm;

static int servo_count(const Arm *arm)
{
    return arm->profile->mechanism.joint_count + 1;
}

static bool is_maestro(const Arm *arm)
{
    return arm->profile->protocol == PROTOCOL_MAESTRO;
}

static void wait_until(Link *link, int64_t deadline_ms)
{
    for (uint8_t byte = 0; link_next_byte(link, deadline_ms, &byte);)
        continue;
}

/* The Micro Maestro has no command for several targets. An SSC-32 takes no time with a first pulse.
 */
static void send_pulses(PwmArm *self, bool is_timed)
{
    const Arm *arm = &self->arm;
    char bytes[MAX_SERVOS * 12 + 8];
    size_t size = 0;

    for (int i = 0; i < servo_count(arm); i++) {
        int channel = arm->profile->servo_ids[i];
        long quarters = lround(self->pulses_us[i] * 4);

        if (quarters > 0 && is_maestro(arm)) {
            memcpy(bytes + size,
                   (uint8_t[]){MAESTRO_SET_TARGET, (uint8_t)channel, quarters & 0x7F,
                               quarters >> 7 & 0x7F},
                   4);
            size += 4;
        } else if (quarters > 0) {
            size += (size_t)snprintf(bytes + size, sizeof bytes - size, "#%dP%ld", channel,
                                     lround(self->pulses_us[i]));
        }
    }
    if (!is_maestro(arm))
        size += (size_t)snprintf(bytes + size, sizeof bytes - size, is_timed ? "T%d\r" : "\r",
                                 FRAME_MS);
    link_send(arm->link, bytes, size);
}

/* The SSC-32 answers in steps of 10 microseconds. */
static bool query_pulse(const Arm *arm, int index, double *pulse_us)
{
    Link *link = arm->link;
    int channel = arm->profile->servo_ids[index];
    uint8_t low = 0, high = 0;
    char line[16];

    wait_until(link, link_now_ms(link));
    snprintf(line, sizeof line, "QP%d\r", channel);
    if (is_maestro(arm))
        link_send(link, (uint8_t[]){MAESTRO_GET_POSITION, (uint8_t)channel}, 2);
    else
        link_send_text(link, line);

    int64_t deadline_ms = link_now_ms(link) + REPLY_MS;

    if (!link_next_byte(link, deadline_ms, &low) ||
        (is_maestro(arm) && !link_next_byte(link, deadline_ms, &high)))
        return false;
    *pulse_us = is_maestro(arm) ? (low | high << 8) / 4.0 : low * 10.0;
    return *pulse_us == 0 || (*pulse_us >= MIN_PULSE_US && *pulse_us <= MAX_PULSE_US);
}

/* Replies have no checksum, but two that agree have not been garbled. */
static bool read_pulse(Arm *arm, int index, double *pulse_us, Error *error)
{
    for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
        double again = 0;

        if (query_pulse(arm, index, pulse_us) && query_pulse(arm, index, &again) &&
            fabs(again - *pulse_us) <= 20) {
            arm->link->garbled_bytes = 0;
            return true;
        }
    }
    return arm_fail_silent(arm, error);
}

/* Any other device's chatter would pass for pulse widths. */
static bool is_ssc32(Link *link)
{
    LineReader reader = {0};

    for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
        link_send_text(link,
                       "\x1b\rVER\r"); /* Escape cancels any command that was left unfinished. */

        const char *line = link_next_line(link, link_now_ms(link) + REPLY_MS, &reader);

        if (line && strstr(line, "SSC32"))
            return true;
    }
    return false;
}

static bool connect(Arm *arm, Error *error)
{
    PwmArm *self = (PwmArm *)arm;

    if (!is_maestro(arm) && !is_ssc32(arm->link))
        return arm_fail_silent(arm, error);
    arm->needs_homing = false;
    for (int i = 0; i < servo_count(arm); i++) {
        if (!read_pulse(arm, i, &self->pulses_us[i], error))
            return false;
        arm->needs_homing |= self->pulses_us[i] == 0 && i < servo_count(arm) - 1;
    }
    arm->was_reset |= arm->needs_homing;
    return true;
}

static Joints first_pose(const Profile *profile)
{
    Joints joints = profile->park;

    if (!profile->has_park)
        kinematics_reach(&profile->mechanism, profile->rest, &joints);
    return joints;
}

static bool read_pulses(Arm *arm, Joints *readings, Error *error)
{
    const Mechanism *mechanism = &arm->profile->mechanism;
    const double *pulses_us = ((PwmArm *)arm)->pulses_us;
    Joints first = first_pose(arm->profile);

    (void)error;
    for (int i = 0; i < mechanism->joint_count; i++)
        readings->at[i] =
            pulses_us[i] > 0 ? pulses_us[i] : joint_reading(&mechanism->joints[i], first.at[i]);
    return true;
}

static void aim_at(PwmArm *self, const Joints *joints)
{
    const Mechanism *mechanism = &self->arm.profile->mechanism;

    for (int i = 0; i < mechanism->joint_count; i++)
        self->pulses_us[i] = fmax(
            MIN_PULSE_US, fmin(joint_reading(&mechanism->joints[i], joints->at[i]), MAX_PULSE_US));
}

/* A Maestro's own limits of speed make it late, and those of range keep it short for good. */
static bool await_pulses(PwmArm *self, int64_t settling_ms, Error *error)
{
    Arm *arm = &self->arm;
    int64_t deadline_ms = link_now_ms(arm->link) + ARRIVAL_MS;

    for (int i = 0; i < servo_count(arm);) {
        double pulse_us = 0;

        if (!read_pulse(arm, i, &pulse_us, error))
            return false;
        if (fabs(pulse_us - self->pulses_us[i]) <= (is_maestro(arm) ? 1 : 11)) {
            i++;
            continue;
        }
        if (link_now_ms(arm->link) > deadline_ms)
            return error_set(error,
                             "the controller sends %.0f microseconds to the %s, not %.0f; check "
                             "that channel's mode and range",
                             pulse_us, profile_joint_name(arm->profile, i), self->pulses_us[i]);
        send_pulses(self, false);
        wait_until(arm->link, link_now_ms(arm->link) + FRAME_MS);
    }
    wait_until(arm->link, link_now_ms(arm->link) + settling_ms);
    return true;
}

/* A first pulse sends a servo to its place at full speed, so the arm must already be there. */
static bool home(Arm *arm, Error *error)
{
    const char *request = arm->profile->has_park
                              ? "put the limp arm in its park pose by hand"
                              : "hold the limp arm with its tool at the rest point";
    Joints first = first_pose(arm->profile);

    if (!arm->ask || !arm->ask(arm->ask_context, request))
        return error_set(error, "someone has yet to %s, and to answer yes", request);
    aim_at((PwmArm *)arm, &first);
    send_pulses((PwmArm *)arm, false);
    return await_pulses((PwmArm *)arm, SETTLING_MS, error);
}

/* After a restart the arm is limp, and the next pulses would fling it back up. */
static bool is_still_running(Arm *arm, Error *error)
{
    double pulse_us = 0;

    return read_pulse(arm, 0, &pulse_us, error) &&
           (pulse_us > 0 || arm->needs_homing || arm_fail_reset(arm, error));
}

static bool move(Arm *arm, const Trajectory *trajectory, Point to, Error *error)
{
    PwmArm *self = (PwmArm *)arm;

    (void)to;
    for (int32_t frame = 0; frame * FRAME_TICKS < trajectory->ticks; frame++) {
        int64_t next_ms = link_now_ms(arm->link) + FRAME_MS;

        if (arm_is_halted(arm))
            return arm_fail_halted(error);
        if (frame % CHECK_FRAMES == 0 && !is_still_running(arm, error))
            return false;
        trajectory_sample(trajectory, &arm->profile->mechanism, (frame + 1) * FRAME_TICKS,
                          &arm->joints);
        aim_at(self, &arm->joints);
        send_pulses(self, true);
        wait_until(arm->link, next_ms);
    }
    return await_pulses(self, SETTLING_MS, error);
}

static bool grip(Arm *arm, bool closes, Error *error)
{
    PwmArm *self = (PwmArm *)arm;

    if (!is_still_running(arm, error))
        return false;
    self->pulses_us[servo_count(arm) - 1] = arm->profile->tool.counts[closes];
    send_pulses(self, false);
    return await_pulses(self, arm->profile->tool.time_ms, error);
}

const Driver pwm_driver = {.size = sizeof(PwmArm),
                           .connect = connect,
                           .read = read_pulses,
                           .move = move,
                           .grip = grip,
                           .home = home};
