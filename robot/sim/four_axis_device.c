/* The real firmware, with simulated pins. */
#include <stdlib.h>
#include <string.h>

#include "robot/firmware/controller.h"
#include "robot/sim/dc_motors.h"

typedef struct FourAxisDevice {
    Device device;
    Controller controller;
    PdLoop loop;
    DcMotors motors;
} FourAxisDevice;

static void read_sensors(Simulator *simulator, int16_t readings[WIRE_JOINTS])
{
    for (int joint = 0; joint < WIRE_JOINTS; joint++) {
        int sum = 0;

        for (int sample = 0; sample < FULL_SCALE / 1024; sample++)
            sum += dc_motors_sample(simulator, joint);
        readings[joint] = (int16_t)sum;
    }
}

static void send(void *simulator, const char *text)
{
    simulator_send(simulator, text, strlen(text));
}

static void power_up(Device *device)
{
    FourAxisDevice *self = (FourAxisDevice *)device;
    Simulator *simulator = device->simulator;
    int16_t readings[WIRE_JOINTS];

    if (!simulator->profile->tool.survives_reset)
        sim_table_grip(&simulator->table, false);
    self->loop = (PdLoop){{0}};
    read_sensors(simulator, readings);
    controller_init(&self->controller, readings, send, simulator);
}

static void receive(Device *device, uint8_t byte)
{
    controller_receive(&((FourAxisDevice *)device)->controller, byte);
}

/* In the chip's order: the interrupt drives the motors, and then the main loop looks ahead. */
static void tick(Device *device)
{
    FourAxisDevice *self = (FourAxisDevice *)device;
    int16_t readings[WIRE_JOINTS], drives[WIRE_JOINTS];

    read_sensors(device->simulator, readings);
    pd_loop_run(&self->loop, &self->controller.command, readings, drives);
    dc_motors_run(&self->motors, device->simulator, drives, self->controller.command.gripper);
    controller_tick(&self->controller, readings);
}

Device *four_axis_device_create(void)
{
    FourAxisDevice *self = calloc(1, sizeof *self);

    if (self)
        self->device = (Device){.power_up = power_up, .receive = receive, .tick = tick};
    return (Device *)self;
}
