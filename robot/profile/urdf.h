/* The chain from a URDF file's root to one of its links. Shapes and masses are not read. */
#pragma once

#include "board/base/error.h"
#include "robot/math/chain.h"
#include "robot/math/transform.h"

enum { URDF_NAME_SIZE = 48, URDF_MAX_BYTES = 16 << 20, URDF_MAX_JOINTS = 512 };

/* In the arm's frame, whose y is the URDF's x: forward. Lengths are in millimetres. */
typedef struct UrdfChain {
    int count;
    ChainJoint joints[CHAIN_MAX_JOINTS];
    char names[CHAIN_MAX_JOINTS][URDF_NAME_SIZE];
    double speeds[CHAIN_MAX_JOINTS]; /* 0 if the file gives none. */
    Transform tool;                  /* Of the tool link, with every joint at zero. */
} UrdfChain;

/* A failure names the file, and the line or the joint. */
bool urdf_parse(UrdfChain *out, const char *name, const void *bytes, size_t size,
                const char *tool_link, Error *error);
bool urdf_load(UrdfChain *out, const char *path, const char *tool_link, Error *error);
