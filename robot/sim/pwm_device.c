/* Hobby servos on a Pololu Maestro or a Lynxmotion SSC-32, modelled from their makers' manuals. */
#include <stdlib.h>
#include <string.h>

#include "robot/motion/trajectory.h"
#include "robot/sim/line_buffer.h"
#include "robot/sim/simulator.h"
#include "robot/wire/maestro.h"

enum { CHANNELS = 32 };

#define TOP_SPEED_US 4000.0 /* Of pulse width, in a second. */
#define LAG_SECONDS 0.04

typedef struct PwmDevice {
    Device device;
    double pulses_us[CHANNELS]; /* 0 leaves the servo limp. */
    uint8_t command[4];         /* The Maestro's, so far. */
    int length;
    LineBuffer buffer; /* The SSC-32's. */
} PwmDevice;

static void receive_maestro(Device *device, uint8_t byte)
{
    PwmDevice *self = (PwmDevice *)device;
    const uint8_t *command = self->command;

    if (byte & 0x80)
        self->length = 0;
    if (((byte & 0x80) || self->length > 0) && self->length < LENGTH(self->command))
        self->command[self->length++] = byte;
    if (command[0] == MAESTRO_SET_TARGET && self->length == 4) {
        self->pulses_us[command[1] % CHANNELS] = (command[2] | command[3] << 7) / 4.0;
        self->length = 0;
    } else if (command[0] == MAESTRO_GET_POSITION && self->length == 2) {
        int quarters = (int)(self->pulses_us[command[1] % CHANNELS] * 4);

        simulator_send(device->simulator, (uint8_t[]){(uint8_t)quarters, (uint8_t)(quarters >> 8)},
                       2);
        self->length = 0;
    }
}

/* Group moves are as short as the host's own steps, so their time is left out. */
static void run_ssc32_line(PwmDevice *self, char *line)
{
    unsigned long channel = 0;

    if (strcmp(line, "VER") == 0)
        simulator_print(self->device.simulator, "SSC32-V2.50USB\r");
    while (*line) {
        if (strncmp(line, "QP", 2) == 0) {
            channel = strtoul(line + 2, &line, 10) % CHANNELS;
            simulator_send(self->device.simulator,
                           &(uint8_t){(uint8_t)(self->pulses_us[channel] / 10)}, 1);
        } else if (*line == '#') {
            channel = strtoul(line + 1, &line, 10) % CHANNELS;
        } else if (*line == 'P') {
            self->pulses_us[channel] = fmin((double)strtoul(line + 1, &line, 10), MAX_PULSE_US);
        } else {
            line++;
        }
    }
}

static void receive_ssc32(Device *device, uint8_t byte)
{
    PwmDevice *self = (PwmDevice *)device;
    char line[LINE_BUFFER_SIZE];

    line_buffer_add(&self->buffer, byte);
    for (; line_buffer_peek(&self->buffer, line); line_buffer_drop(&self->buffer))
        run_ssc32_line(self, line);
}

static void tick(Device *device)
{
    const PwmDevice *self = (PwmDevice *)device;
    Simulator *simulator = device->simulator;
    const Profile *profile = simulator->profile;
    int count = profile->mechanism.joint_count;
    double tool_us = self->pulses_us[profile->servo_ids[count]];

    for (int i = 0; i < count; i++) {
        const Joint *joint = &profile->mechanism.joints[i];
        double pulse_us = self->pulses_us[profile->servo_ids[i]],
               at_us = joint_reading(joint, simulator->joints.at[i]);
        double speed = fmax(-TOP_SPEED_US, fmin((pulse_us - at_us) / LAG_SECONDS, TOP_SPEED_US));

        if (pulse_us > 0 && !simulator->is_guided)
            simulator->joints.at[i] = joint_position(joint, at_us + speed / TICKS_PER_SECOND);
    }
    if (tool_us > 0)
        simulator->tool_is_told_to_close =
            fabs(tool_us - profile->tool.counts[1]) < fabs(tool_us - profile->tool.counts[0]);
}

/* Both controllers start without pulses, and the arm then lies where it was parked. */
static void power_up(Device *device)
{
    Simulator *simulator = device->simulator;

    *(PwmDevice *)device = (PwmDevice){.device = *device};
    if (simulator->ticks == 0 && simulator->profile->has_park)
        simulator->joints = simulator->profile->park;
}

static Device *create(void (*receive)(Device *device, uint8_t byte))
{
    PwmDevice *self = calloc(1, sizeof *self);

    if (self)
        self->device = (Device){.power_up = power_up, .receive = receive, .tick = tick};
    return (Device *)self;
}

Device *maestro_device_create(void)
{
    return create(receive_maestro);
}

Device *ssc32_device_create(void)
{
    return create(receive_ssc32);
}
