/* Reading and writing the registers of all the servos at once, for feetech_driver.c. */
#pragma once

#include "robot/link/driver.h"
#include "robot/wire/feetech.h"

enum { LAG_TICKS = 16 }; /* How far behind its goals a healthy servo may run. */

typedef struct Servo {
    uint8_t registers[REGISTERS]; /* From REGISTER_TORQUE on, as last reported. */
    uint8_t alarms;
    bool is_fresh; /* It has reported since it was last asked. */
    int64_t heard_ms;
    int goal, past_goals[LAG_TICKS]; /* Where it should be. */
    int sag; /* Added to the goal that is sent, as the servo has no integral term. */

    int bad_reports; /* In a row. One alone may be noise that slipped past the 8-bit sum. */
} Servo;

typedef struct Feetech {
    Arm arm;
    PacketReader reader;
    Servo servos[MAX_SERVOS]; /* The joints', and then the gripper's. */
    int count;
    uint8_t asked_address, asked_size; /* Of the registers in the replies that are due. */
    int64_t tick, tick_ms;
} Feetech;

static inline int servo_word(const Servo *servo, int address)
{
    return feetech_word(&servo->registers[address]);
}

int feetech_id(const Feetech *self, int index);

/* One sync write, which gets no reply. */
void feetech_write_all(Feetech *self, uint8_t address, uint8_t size, const int values[MAX_SERVOS]);

/* One sync read, whose replies are then due. */
void feetech_request(Feetech *self, uint8_t address, uint8_t size);

/* The index of the servo that reports next, or -1 at the deadline. */
int feetech_next_reply(Feetech *self, int64_t deadline_ms);

/* -1 if all have reported. */
int feetech_first_unheard(const Feetech *self);

/* The servos are chained, so the first that is missing shows where the break is. */
bool feetech_fail_silent(Feetech *self, int index, Error *error);

/* Asks until all have replied, into each servo's registers. */
bool feetech_read_all(Feetech *self, uint8_t address, uint8_t size, Error *error);

/* Writes to everyone get no reply, so each is read back. */
bool feetech_set_all(Feetech *self, uint8_t address, uint8_t size, const int *values, Error *error);

bool feetech_set_all_to(Feetech *self, uint8_t address, uint8_t size, int value, Error *error);
