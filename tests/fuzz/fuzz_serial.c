/*
 * Both ends of the serial link. The first byte picks the firmware or one of the host's drivers.
 * Each further line is a letter and a message, which is framed with a sound checksum.
 */
#include <stdlib.h>

#include "robot/firmware/controller.h"
#include "robot/link/arm.h"
#include "robot/plan/plan.h"
#include "robot/sim/sim_link.h"
#include "robot/wire/feetech.h"
#include "tests/fuzz/harness.h"

/* The letter of a line: how long to wait, in ticks or in the device's own replies. */
static int wait_of(const char *line)
{
    return line[0] & 31;
}

/* ---- The firmware, on an arm that follows its setpoints perfectly. */

static void expect_sound_reply(void *context, const char *text)
{
    FrameReader reader = {0};
    Frame frame;

    (void)context;
    for (; text[1]; text++)
        EXPECT(!frame_read(&reader, (uint8_t)*text, &frame));
    EXPECT(frame_read(&reader, (uint8_t)*text, &frame));
    EXPECT(frame.instruction.count == 1 + WIRE_JOINTS);
}

static void tick(Controller *controller, int16_t readings[WIRE_JOINTS])
{
    controller_tick(controller, readings);
    for (int i = 0; i < WIRE_JOINTS; i++) {
        readings[i] = controller->command.joints[i].reading;
        EXPECT(readings[i] >= 0 && readings[i] < FULL_SCALE);
    }
}

static void feed_firmware(const char *cursor)
{
    int16_t readings[WIRE_JOINTS] = {2000, 2400, 1600, 2000};
    Controller controller;

    controller_init(&controller, readings, expect_sound_reply, NULL);
    for (char *line; (line = fuzz_next_line(&cursor)); free(line)) {
        char frame[FRAME_SIZE];

        /* A line that is a frame already goes as it is. */
        frame_write(frame, (uint8_t)(controller.sequence + 1), line + (line[0] != '\0'));
        for (const char *at = line[0] == '@' ? line : frame; *at; at++)
            controller_receive(&controller, (uint8_t)*at);
        controller_receive(&controller, '\n');
        for (int i = 0; i < wait_of(line); i++)
            tick(&controller, readings);
    }
}

/* ---- The host, with a simulated machine whose replies are now and then replaced. */

typedef struct Meddler {
    Link link;
    Link *real;
    Protocol protocol;
    const char *script;
    int passed; /* Replies since the last that was replaced. */
} Meddler;

/* Adding 1 to each byte of a servo's packet lets a line of text hold its zeros. */
static int forge_packet(uint8_t *bytes, const char *message)
{
    Packet packet = {.id = bytes[2]};

    if (*message)
        packet.code = (uint8_t)(*message++ + 1);
    while (*message && packet.count < FEETECH_MAX_PARAMETERS)
        packet_add(&packet, (uint8_t)(*message++ + 1), 1);
    return packet_write(bytes, &packet);
}

/* The forgery takes the sequence number or the servo's id from the true reply. */
static int forge(Protocol protocol, uint8_t *bytes, int room, const char *message)
{
    char sequence[] = {(char)bytes[1], (char)bytes[2], '\0'};

    if (protocol == PROTOCOL_FOUR_AXIS)
        return frame_write((char *)bytes, (uint8_t)strtol(sequence, NULL, 16), message);
    if (protocol == PROTOCOL_FEETECH)
        return forge_packet(bytes, message);
    return int_min(snprintf((char *)bytes, (size_t)room, "%s\n", message), room);
}

static int receive_bytes(Link *link, uint8_t *bytes, int room, int timeout_ms)
{
    Meddler *self = (Meddler *)link;
    int count = self->real->receive(self->real, bytes, room, timeout_ms);

    if (count <= 0 || !*self->script || self->passed++ < wait_of(self->script))
        return count;

    char *line = fuzz_next_line(&self->script);

    self->passed = 0;
    if (line[0] && line[1])
        count = forge(self->protocol, bytes, room, line + 1);
    free(line);
    return count;
}

static bool open_link(Link *link, Error *error)
{
    return link_open(((Meddler *)link)->real, error);
}

static bool send_bytes(Link *link, const void *bytes, size_t size)
{
    link_send(((Meddler *)link)->real, bytes, size);
    return true;
}

static int64_t now_ms(const Link *link)
{
    return link_now_ms(((const Meddler *)link)->real);
}

static void destroy(Link *link)
{
    link_destroy(((Meddler *)link)->real);
}

static const Profile *profile_for(Protocol protocol)
{
    static const char *const paths[] = {[PROTOCOL_FOUR_AXIS] = "robot/profiles/four-axis.ini",
                                        [PROTOCOL_FEETECH] = "robot/profiles/so101.ini",
                                        [PROTOCOL_GRBL] = "robot/profiles/gantry.ini",
                                        [PROTOCOL_MARLIN] = "robot/profiles/gantry.ini"};
    static Profile profiles[LENGTH(paths)];
    Profile *profile = &profiles[protocol];

    EXPECT(profile->baud || profile_load(profile, paths[protocol], NULL));
    profile->protocol = protocol;
    profile->tool.is_output_confirmed = true;
    return profile;
}

static void work_arm(Protocol protocol, const char *script)
{
    const Profile *profile = profile_for(protocol);
    Simulator *simulator = simulator_create(profile, 1, NULL);
    Meddler meddler = {.link = {.name = "the link",
                                .open = open_link,
                                .send = send_bytes,
                                .receive = receive_bytes,
                                .now_ms = now_ms,
                                .destroy = destroy},
                       .real = sim_link_create(simulator, false, NULL),
                       .protocol = protocol,
                       .script = script};
    Arm *arm = arm_create(profile, &meddler.link, NULL);
    Point lower = point_add(profile->rest, (Point){0, 0, -5});
    Error error = {""};
    Joints readings;

    arm->is_output_confirmed = true;

    bool done = arm_prepare(arm, false, &error) && arm_move(arm, lower, &error) &&
                arm_grip(arm, true, &error) && arm_read(arm, &readings, &error);

    EXPECT(accepted(done, &error) || *script);
    EXPECT(isfinite(point_distance(arm_point(arm), lower)));
    arm_destroy(arm);
    simulator_destroy(simulator);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    if (size == 0)
        return 0;

    char *script = fuzz_text(bytes + 1, size - 1);
    int choice = bytes[0] - '0';

    if (choice >= PROTOCOL_FOUR_AXIS && choice <= PROTOCOL_MARLIN)
        work_arm((Protocol)choice, script);
    else
        feed_firmware(script);
    free(script);
    return 0;
}
