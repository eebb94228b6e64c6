/* Files built into the program. */
#pragma once

#include <stdint.h>

#ifdef _WIN32
#define EMBED_SECTION ".section .rdata,\"dr\"\n"
#else
#define EMBED_SECTION ".section .rodata\n"
#endif

/*
 * Defines `name` and `name_end` around the bytes of a file, whose path is from the root of the
 * source. A NUL follows the end. The Makefile must make the object depend on the file.
 */
#define EMBED_FILE(name, path)                                                            \
    __asm__(EMBED_SECTION ".global " #name ", " #name "_end\n" #name ":\n.incbin \"" path \
                          "\"\n" #name "_end:\n.byte 0\n.text\n");                        \
    extern const uint8_t name[], name##_end[]
