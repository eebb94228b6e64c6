/*
 * The link to the four-axis arm's firmware, for both of its ends. A frame is one line:
 * "@11 c_2.00_17.00_15.00;*CRC4", with a sequence number and a CRC in hexadecimal.
 * docs/robot-protocols.md lists the instructions and replies.
 */
#pragma once

#include <stdint.h>

#include "robot/wire/instruction.h"

enum {
    WIRE_VERSION = 1,
    FRAME_SIZE = 80,
    STOP_BYTE = 0x18, /* Acts at once, outside any frame. */
    QUIET_MS = 500,   /* A moving arm holds still after this long without a sound frame. */
    WIRE_JOINTS = 4,
    FULL_SCALE = 4096 /* A reading is the sum of four 10-bit samples, from -10 V to +10 V. */
};

/* The first number of the reply "refused". */
typedef enum NakReason {
    REFUSED_GRAMMAR = 1,
    REFUSED_SEQUENCE,
    REFUSED_NOT_SET_UP,
    REFUSED_SETTING,
    REFUSED_REACH
} NakReason;

typedef struct Frame {
    uint8_t sequence;
    Instruction instruction;
} Frame;

/* Start from {0}. */
typedef struct FrameReader {
    char text[FRAME_SIZE];
    uint8_t length;
} FrameReader;

/* True when the byte completes a sound frame. Anything else is passed over. */
bool frame_read(FrameReader *reader, uint8_t byte, Frame *out);

/* Wraps an instruction of up to FRAME_SIZE - 12 characters, and returns the frame's length. */
int frame_write(char out[FRAME_SIZE], uint8_t sequence, const char *instruction);

/* CRC-16/CCITT-FALSE. */
uint16_t frame_crc(const char *text, int length);

static inline double volts_of_reading(double reading)
{
    return (reading + 2) * (20.0 / FULL_SCALE) - 10; /* Each sample was rounded down. */
}

static inline double reading_of_volts(double volts)
{
    return (volts + 10) * (FULL_SCALE / 20.0) - 2;
}
