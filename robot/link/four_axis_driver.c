/* The host's end of robot/wire/frame.h. The firmware finds and follows each trajectory itself. */
#include <stdarg.h>
#include <string.h>

#include "robot/link/driver.h"
#include "robot/wire/frame.h"

enum {
    REPEAT_MS = 100,
    SILENCE_MS = 3000, /* Also long enough for an Arduino's boot loader. */
    SETTLING_MS = 4000,
    MOST_RESTARTS = 5
};

typedef struct FourAxis {
    Arm arm;
    FrameReader reader;
    uint8_t sequence;
    Instruction reply; /* The latest: its detail, and then the readings. */
} FourAxis;

static bool reply_is(const FourAxis *self, const char *name)
{
    return strcmp(self->reply.name, name) == 0;
}

static Joints volts_in_reply(const FourAxis *self)
{
    Joints volts = {{0}};

    for (int i = 0; i < WIRE_JOINTS; i++)
        volts.at[i] = volts_of_reading(self->reply.numbers[1 + i]);
    return volts;
}

/* Waits for a reply to the present instruction, or for the news of a reset. */
static bool next_reply(FourAxis *self, int64_t deadline_ms)
{
    Frame frame;

    for (uint8_t byte = 0; link_next_byte(self->arm.link, deadline_ms, &byte);) {
        if (frame_read(&self->reader, byte, &frame) && frame.instruction.count == 1 + WIRE_JOINTS &&
            (frame.sequence == self->sequence || strcmp(frame.instruction.name, "boot") == 0)) {
            self->arm.link->garbled_bytes = 0;
            self->reply = frame.instruction;
            return true;
        }
    }
    return false;
}

/* One frame, sent again and again until it is over: that mends losses and keeps the arm going. */
static bool exchange(FourAxis *self, const char *instruction, int64_t allowed_ms, Error *error)
{
    static const uint8_t stop[] = {STOP_BYTE, STOP_BYTE, STOP_BYTE};
    Link *link = self->arm.link;
    char frame[FRAME_SIZE];
    bool greets = strncmp(instruction, "hello", 5) == 0, moves = instruction[0] == 'c';
    int64_t started_ms = link_now_ms(link), heard_ms = started_ms;

    frame_write(frame, ++self->sequence, instruction);
    for (int64_t now = started_ms; link->is_open && now - heard_ms < SILENCE_MS;
         now = link_now_ms(link)) {
        bool is_late = now - started_ms > allowed_ms + SETTLING_MS;

        if (is_late || (moves && arm_is_halted(&self->arm))) {
            link_send(link, stop, sizeof stop);
            return is_late ? error_set(error, "the arm took too long, and was stopped")
                           : arm_fail_halted(error);
        }
        link_send_text(link, frame);
        while (next_reply(self, now + REPEAT_MS)) {
            Joints volts = volts_in_reply(self);

            heard_ms = now;
            if (moves)
                arm_note_readings(&self->arm, &volts);
            if (!reply_is(self, "busy") && !(greets && reply_is(self, "boot")))
                return true;
        }
    }
    return arm_fail_silent(&self->arm, error);
}

static bool explain_reply(FourAxis *self, const char *instruction, Error *error)
{
    int detail = (int)self->reply.numbers[0];
    bool refuses = reply_is(self, "refused");

    if (reply_is(self, "boot") || (refuses && detail == REFUSED_SEQUENCE) ||
        (refuses && detail == REFUSED_NOT_SET_UP))
        return arm_fail_reset(&self->arm, error);
    if (reply_is(self, "stalled"))
        return arm_fail_stalled(&self->arm, int_clamp(detail, BASE, WRIST), error);
    if (refuses)
        return error_set(error, "the firmware refused %s as %s", instruction,
                         detail == REFUSED_REACH
                             ? "out of reach"
                             : "beyond what it allows; flash this release's firmware");
    return error_set(error, "the link keeps failing, and the arm is holding; check the cable");
}

static bool order(FourAxis *self, int64_t allowed_ms, Error *error, const char *format, ...)
    PRINTF_LIKE(4, 5);

static bool order(FourAxis *self, int64_t allowed_ms, Error *error, const char *format, ...)
{
    char instruction[FRAME_SIZE];
    va_list arguments;

    va_start(arguments, format);
    vsnprintf(instruction, sizeof instruction, format, arguments);
    va_end(arguments);

    /* A gap in the link, or noise that looks like the stop byte, halts the arm part of the way. */
    for (int attempt = 0; attempt < MOST_RESTARTS; attempt++) {
        if (!exchange(self, instruction, allowed_ms, error))
            return false;
        if (!reply_is(self, "quiet") && !reply_is(self, "stopped"))
            break;
    }
    return reply_is(self, "done") || explain_reply(self, instruction, error);
}

static bool set_up_joint(FourAxis *self, int index, Error *error)
{
    const Profile *profile = self->arm.profile;
    const Joint *joint = &profile->mechanism.joints[index];

    return order(self, 0, error, "joint_%d_%.3f_%.3f_%.1f_%.1f", index, degrees_of(joint->low),
                 degrees_of(joint->high), degrees_of(joint->speed),
                 degrees_of(joint->acceleration)) &&
           order(self, 0, error, "sensor_%d_%.5f_%.5f_%d_%d", index, joint->offset, joint->scale,
                 profile->gains[index], profile->dampings[index]);
}

static bool connect(Arm *arm, Error *error)
{
    FourAxis *self = (FourAxis *)arm;
    const Mechanism *mechanism = &arm->profile->mechanism;
    bool sound = order(self, 0, error, "hello_%d", WIRE_VERSION) &&
                 order(self, 0, error, "links_%.2f_%.2f_%.2f_%.2f", mechanism->upper_arm_mm,
                       mechanism->forearm_mm, mechanism->shoulder_mm, mechanism->tool_mm) &&
                 order(self, 0, error, "gripper_%d", arm->profile->tool.time_ms);

    for (int i = 0; sound && i < WIRE_JOINTS; i++)
        sound = set_up_joint(self, i, error);
    return sound;
}

static bool read_volts(Arm *arm, Joints *readings, Error *error)
{
    if (!order((FourAxis *)arm, 0, error, "where"))
        return false;
    *readings = volts_in_reply((FourAxis *)arm);
    return true;
}

static bool move(Arm *arm, const Trajectory *trajectory, Point to, Error *error)
{
    return order((FourAxis *)arm, 2 * (int64_t)trajectory->ticks * TICK_MS, error,
                 "c_%.2f_%.2f_%.2f", to.x / 10, to.y / 10, to.z / 10);
}

static bool grip(Arm *arm, bool closes, Error *error)
{
    return order((FourAxis *)arm, arm->profile->tool.time_ms, error, "p_%d", closes);
}

static bool relax(Arm *arm, Error *error)
{
    return order((FourAxis *)arm, 0, error, "relax");
}

const Driver four_axis_driver = {.size = sizeof(FourAxis),
                                 .connect = connect,
                                 .read = read_volts,
                                 .move = move,
                                 .grip = grip,
                                 .relax = relax};
