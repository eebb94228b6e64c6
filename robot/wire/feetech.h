/* Packets and registers of the Feetech STS3215 servo: FF FF id length code parameters sum. */
#pragma once

#include "board/base/compiler.h"

enum { FEETECH_BROADCAST = 0xFE, FEETECH_MAX_PARAMETERS = 96, FEETECH_PACKET_SIZE = 102 };
enum { FEETECH_STS3215 = 777, FEETECH_COUNTS = 4096 };

enum {
    FEETECH_PING = 0x01,
    FEETECH_READ = 0x02,
    FEETECH_WRITE = 0x03,
    FEETECH_SYNC_READ = 0x82,
    FEETECH_SYNC_WRITE = 0x83
};

/* Those marked * are two bytes, low byte first. */
enum {
    REGISTER_MODEL = 3, /* * */
    REGISTER_ID = 5,
    REGISTER_PHASE = 18, /* With PHASE_MULTI_TURN, positions can leave 0 to 4095. */
    REGISTER_P_GAIN = 21,
    REGISTER_MODE = 33,         /* 0 is position control. */
    REGISTER_TORQUE = 40,       /* 0 or 1. Never 128, which moves the servo's centre. */
    REGISTER_ACCELERATION = 41, /* In 100 counts/s/s; 0 is the most. */
    REGISTER_GOAL = 42,         /* * */
    REGISTER_TIME = 44,         /* * */
    REGISTER_SPEED = 46,        /* * In counts/s; 0 is the most. */
    REGISTER_TORQUE_LIMIT = 48, /* * In thousandths. */
    REGISTER_LOCK = 55, /* While it is 1, changes to stored registers are lost with the power. */
    REGISTER_POSITION = 56, /* * */
    REGISTER_LOAD = 60,     /* * */
    REGISTER_DECIVOLTS = 62,
    REGISTER_CELSIUS = 63,
    REGISTER_STATUS = 65,
    REGISTER_MOVING = 66,
    REGISTER_MAX_ACCELERATION = 85, /* Caps REGISTER_ACCELERATION. */
    REGISTERS = 87
};

enum { PHASE_MULTI_TURN = 0x10 };

enum { ALARM_VOLTAGE = 1, ALARM_ENCODER = 2, ALARM_HEAT = 4, ALARM_CURRENT = 8, ALARM_LOAD = 32 };

typedef struct Packet {
    uint8_t id;
    uint8_t code; /* The instruction, or in a reply the alarms. */
    int count;
    uint8_t parameters[FEETECH_MAX_PARAMETERS];
} Packet;

/* Appends a parameter of one or two bytes. */
void packet_add(Packet *packet, int value, int size);

/* Returns the length. */
int packet_write(uint8_t out[FEETECH_PACKET_SIZE], const Packet *packet);

/* Start from {0}. */
typedef struct PacketReader {
    uint8_t bytes[FEETECH_PACKET_SIZE];
    int length;
} PacketReader;

/* True when the byte completes a sound packet. Anything else is passed over. */
bool packet_read(PacketReader *reader, uint8_t byte, Packet *out);

/* A two-byte register, whose top bit is the sign. */
static inline int feetech_word(const uint8_t *bytes)
{
    int size = bytes[0] | (bytes[1] & 0x7F) << 8;

    return bytes[1] & 0x80 ? -size : size;
}
