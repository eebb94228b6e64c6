/* The Pololu Maestro's compact protocol. Only a command's first byte has its top bit set. */
#pragma once

enum {
    MAESTRO_SET_TARGET = 0x84,  /* A channel, then quarter-microseconds in two bytes of 7 bits. */
    MAESTRO_GET_POSITION = 0x90 /* A channel. The reply is the same unit in two whole bytes. */
};
