/* A serial port, through termios: 8 bits, no parity, one stop bit and no flow control. */
#pragma once

#include "robot/link/link.h"

/* Not yet open. The path must outlive it. While it is open, no other program can open it. */
Link *serial_link_create(const char *path, int baud, Error *error);

/* Sets any rate that the adapter can make, also one such as 250000 that termios has no name for. */
bool serial_set_baud(int descriptor, int baud);

/* The device's end of a pretended serial port. */
typedef struct PseudoTerminal {
    int device_end; /* Never blocks. */
    int host_end;   /* Kept open, so that hosts may come and go. */
    char path[64];  /* For a host to open. */
} PseudoTerminal;

bool pseudo_terminal_open(PseudoTerminal *out, Error *error);
void pseudo_terminal_close(PseudoTerminal *terminal);
