/*
 * A machine and its table, driven by the very bytes that hardware would get. It never reads the
 * clock: time passes only in simulator_tick().
 */
#pragma once

#include "robot/motion/kinematics.h"
#include "robot/sim/table.h"

typedef enum Fault {
    FAULT_NONE,
    FAULT_SILENCE, /* No byte gets through, either way. */
    FAULT_UNPLUGGED,
    FAULT_RESET, /* The power fails for a moment. */
    FAULT_ALARM, /* A gantry hits a limit switch; the SO-101's supply sags. */
    FAULT_STALL, /* An arm's base cannot turn. */
    FAULT_HEAT,  /* The SO-101's shoulder overheats. */
    FAULTS
} Fault;

typedef struct Simulator Simulator;
typedef struct Device Device;

/* A controller and its motors. Each kind starts its own struct with this one, and is free()d. */
struct Device {
    Simulator *simulator;
    void (*power_up)(Device *device);
    void (*receive)(Device *device, uint8_t byte);
    void (*tick)(Device *device);
};

struct Simulator {
    const Profile *profile;
    Device *device;
    SimTable table;
    Random random;
    int64_t ticks;

    Joints joints;  /* As they truly are. */
    bool is_guided; /* By a person's hand, so the motors do not move them. */
    bool tool_is_told_to_close;
    int tool_ticks; /* Since the tool was told to do what it is not yet doing. */

    double noise; /* The share of frames that are lost, repeated or corrupted, each way. */
    int64_t corrupted_frames;
    Fault fault; /* Lasts until someone sets it back, except for a reset. */
    Fault coming_fault;
    int64_t coming_at_tick;

    /* Called at the end of every tick; may be NULL. */
    void (*on_tick)(void *context, const Simulator *simulator);
    void *tick_context;

    uint8_t outbox[2048]; /* For the host. */
    int outbox_count;
};

/* With the arm at rest and the table empty. The profile must outlive it. */
Simulator *simulator_create(const Profile *profile, uint64_t seed, Error *error);
void simulator_destroy(Simulator *simulator);

/* One frame from the host. */
void simulator_receive(Simulator *simulator, const uint8_t *bytes, size_t size);

/* Takes what the device has sent, and returns the count. */
int simulator_collect(Simulator *simulator, uint8_t *bytes, int room);

/* Ten milliseconds. */
void simulator_tick(Simulator *simulator);

void simulator_schedule(Simulator *simulator, Fault fault, int64_t after_ms);

/* Whether this machine can have the fault and notice it. */
bool simulator_can_have(const Simulator *simulator, Fault fault);

/* "silence", "unplug", "reset", "alarm", "stall" or "heat". */
const char *fault_name(Fault fault);

/* ---- For the devices */

/* One frame to the host. */
void simulator_send(Simulator *simulator, const void *bytes, size_t size);
void simulator_print(Simulator *simulator, const char *format, ...) PRINTF_LIKE(2, 3);

Device *four_axis_device_create(void);
Device *feetech_device_create(void);
Device *grbl_device_create(void);
Device *marlin_device_create(void);
Device *maestro_device_create(void);
Device *ssc32_device_create(void);
