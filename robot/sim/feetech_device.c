/* STS3215 servos on one bus, modelled from their memory table. */
#include <stdlib.h>
#include <string.h>

#include "robot/motion/trajectory.h"
#include "robot/sim/simulator.h"
#include "robot/wire/feetech.h"

/* In counts and seconds. */
#define TOP_SPEED 3400.0
#define TOP_ACCELERATION 40000.0
#define STIFFNESS 30.0 /* Speed for each count of error. */
#define SAG 2.0        /* Of the shoulder and the elbow, under the arm's weight. */
#define FALLING_SPEED 200.0

typedef struct SimServo {
    uint8_t registers[REGISTERS];
    double position, speed;
} SimServo;

typedef struct FeetechDevice {
    Device device;
    PacketReader reader;
    SimServo servos[MAX_SERVOS];
} FeetechDevice;

static int get_word(const SimServo *servo, int address)
{
    return feetech_word(&servo->registers[address]);
}

static void set_word(SimServo *servo, int address, int value)
{
    servo->registers[address] = (uint8_t)value;
    servo->registers[address + 1] = (uint8_t)(value >> 8);
}

static void update_sensors(FeetechDevice *self, int index)
{
    Simulator *simulator = self->device.simulator;
    SimServo *servo = &self->servos[index];
    bool is_hot = simulator->fault == FAULT_HEAT && index == SHOULDER;
    bool is_starved = simulator->fault == FAULT_ALARM;
    double noisy = servo->position + 2 * random_unit(&simulator->random) - 1;

    set_word(servo, REGISTER_POSITION, int_clamp((int)lround(noisy), 0, FEETECH_COUNTS - 1));
    servo->registers[REGISTER_DECIVOLTS] = is_starved ? 39 : 74;
    servo->registers[REGISTER_CELSIUS] = is_hot ? 68 : 35;
    servo->registers[REGISTER_STATUS] = is_starved ? ALARM_VOLTAGE : 0;
    servo->registers[REGISTER_MOVING] = fabs(servo->speed) > 20;
}

static void answer(FeetechDevice *self, int index, int address, int count)
{
    SimServo *servo = &self->servos[index];
    uint8_t bytes[FEETECH_PACKET_SIZE];

    if (address + count > REGISTERS)
        return;
    update_sensors(self, index);

    Packet reply = {servo->registers[REGISTER_ID], servo->registers[REGISTER_STATUS], count, {0}};

    memcpy(reply.parameters, &servo->registers[address], (size_t)count);
    simulator_send(self->device.simulator, bytes, (size_t)packet_write(bytes, &reply));
}

static void store(SimServo *servo, int address, const uint8_t *bytes, int count)
{
    if (address + count <= REGISTER_POSITION ||
        (address == REGISTER_MAX_ACCELERATION && count == 1))
        memcpy(&servo->registers[address], bytes, (size_t)count);
}

static int tool_index(const FeetechDevice *self)
{
    return self->device.simulator->profile->mechanism.joint_count;
}

/* -1 if no servo has the id. */
static int index_of(const FeetechDevice *self, int id)
{
    int index = tool_index(self);

    while (index >= 0 && self->device.simulator->profile->servo_ids[index] != id)
        index--;
    return index;
}

static void handle_broadcast(FeetechDevice *self, const Packet *packet)
{
    const uint8_t *parameters = packet->parameters;
    int address = parameters[0], size = parameters[1];
    int stride = packet->code == FEETECH_SYNC_WRITE ? size + 1 : 1;

    for (int at = 2; at + stride <= packet->count; at += stride) {
        int index = index_of(self, parameters[at]);

        if (index >= 0 && packet->code == FEETECH_SYNC_WRITE)
            store(&self->servos[index], address, &parameters[at + 1], size);
        else if (index >= 0 && packet->code == FEETECH_SYNC_READ)
            answer(self, index, address, size);
    }
}

static void receive(Device *device, uint8_t byte)
{
    FeetechDevice *self = (FeetechDevice *)device;
    Packet packet;

    if (!packet_read(&self->reader, byte, &packet))
        return;
    if (packet.id == FEETECH_BROADCAST && packet.count >= 2)
        handle_broadcast(self, &packet);

    int index = index_of(self, packet.id);

    if (index < 0)
        return;
    if (packet.code == FEETECH_WRITE && packet.count >= 2)
        store(&self->servos[index], packet.parameters[0], packet.parameters + 1, packet.count - 1);
    if (packet.code == FEETECH_READ && packet.count == 2)
        answer(self, index, packet.parameters[0], packet.parameters[1]);
    else if (packet.code == FEETECH_PING || packet.code == FEETECH_WRITE)
        answer(self, index, 0, 0);
}

/* `weight` is the sense in which the load pulls: 1, -1, or 0 for none. */
static void run_servo(SimServo *servo, double weight)
{
    const uint8_t *registers = servo->registers;
    double top = get_word(servo, REGISTER_SPEED) > 0 ? get_word(servo, REGISTER_SPEED) : TOP_SPEED;
    double push = registers[REGISTER_ACCELERATION] ? registers[REGISTER_ACCELERATION] * 100.0
                                                   : TOP_ACCELERATION;
    double error = get_word(servo, REGISTER_GOAL) + weight * SAG - servo->position;
    double wanted = copysign(fmin(fmin(top, TOP_SPEED), STIFFNESS * fabs(error)), error);

    push /= TICKS_PER_SECOND;
    if (registers[REGISTER_TORQUE] != 1)
        wanted = weight * FALLING_SPEED;
    servo->speed += fmax(-push, fmin(wanted - servo->speed, push));
    servo->position =
        fmax(0, fmin(servo->position + servo->speed / TICKS_PER_SECOND, FEETECH_COUNTS - 1));
}

/* The jaw meets a piece three quarters of the way from open to closed. */
static void run_gripper(SimServo *servo, Simulator *simulator)
{
    const Tool *tool = &simulator->profile->tool;
    double travel = tool->counts[1] - tool->counts[0];

    if (simulator->is_guided) {
        servo->position = tool->counts[simulator->tool_is_told_to_close];
        return;
    }
    run_servo(servo, 0);

    double closure = (servo->position - tool->counts[0]) / travel;

    simulator->tool_is_told_to_close = closure > 0.7;
    sim_table_grip(&simulator->table, closure > 0.7);
    if (simulator->table.is_held && !tool->takes_top && closure > 0.75) {
        servo->position = tool->counts[0] + 0.75 * travel;
        servo->speed = 0;
    }
}

static void tick(Device *device)
{
    FeetechDevice *self = (FeetechDevice *)device;
    Simulator *simulator = device->simulator;

    self->reader.length = 0; /* A pause ends any packet. */
    for (int i = 0; i < tool_index(self); i++) {
        const Joint *joint = &simulator->profile->mechanism.joints[i];
        SimServo *servo = &self->servos[i];

        servo->position = joint_reading(joint, simulator->joints.at[i]);
        if (simulator->is_guided || (i == BASE && simulator->fault == FAULT_STALL))
            servo->speed = 0;
        else
            run_servo(servo, simulator->profile->is_so101 && (i == SHOULDER || i == ELBOW)
                                 ? copysign(1, joint->scale)
                                 : 0);
        simulator->joints.at[i] = joint_position(joint, servo->position);
    }
    run_gripper(&self->servos[tool_index(self)], simulator);
}

static void power_up(Device *device)
{
    FeetechDevice *self = (FeetechDevice *)device;
    const Simulator *simulator = device->simulator;
    const Profile *profile = simulator->profile;

    for (int i = 0; i <= tool_index(self); i++) {
        SimServo *servo = &self->servos[i];

        if (i != tool_index(self))
            servo->position = joint_reading(&profile->mechanism.joints[i], simulator->joints.at[i]);
        else if (simulator->ticks == 0 || !profile->tool.survives_reset)
            servo->position = profile->tool.counts[0];
        memset(servo->registers, 0, sizeof servo->registers);
        servo->registers[REGISTER_ID] = (uint8_t)profile->servo_ids[i];
        servo->registers[REGISTER_LOCK] = 1;
        set_word(servo, REGISTER_MODEL, FEETECH_STS3215);
        set_word(servo, REGISTER_TORQUE_LIMIT, 1000);
    }
    /* The simulation starts with the arm holding its rest pose, as an earlier run would leave it.
     */
    for (int i = 0; simulator->ticks == 0 && i <= tool_index(self); i++) {
        set_word(&self->servos[i], REGISTER_GOAL, (int)self->servos[i].position);
        self->servos[i].registers[REGISTER_TORQUE] = 1;
    }
}

Device *feetech_device_create(void)
{
    FeetechDevice *self = calloc(1, sizeof *self);

    if (self)
        self->device = (Device){.power_up = power_up, .receive = receive, .tick = tick};
    return (Device *)self;
}
