/* Puts a robot together from the command line's choice of real or simulated parts. */
#pragma once

#include "board/base/command.h"
#include "robot/control/robot.h"
#include "robot/sim/simulator.h"

typedef struct RigOptions {
    const char *profile, *port;
    bool sim;
    int64_t seed;            /* Of the simulator's noise. */
    const char *state;       /* A file that records the table after every step; or NULL. */
    const char *log;         /* A file that gets the serial traffic; or NULL. */
    bool uses_terminal;      /* Whether --sim passes its bytes through a pseudo-terminal. */
    char shipped[PATH_SIZE]; /* Where `profile` points, if it named a shipped one. */
} RigOptions;

#define PROFILE_OPTION(path)             \
    OPTION_TEXT("profile", "FILE", path, \
                "the arm and its table, or so101, four-axis or gantry (required)")

/* --profile, --port and --sim, for the option table of a command that moves the arm. */
#define RIG_OPTIONS(options)                                                           \
    PROFILE_OPTION(&(options)->profile),                                               \
        OPTION_TEXT("port", "DEVICE", &(options)->port, "such as /dev/ttyUSB0"),       \
        OPTION_FLAG("sim", &(options)->sim, "a simulated arm, faster than real time"), \
        OPTION_TEXT("log", "FILE", &(options)->log, "add the serial traffic to this file")

/* A bare name that is no file, such as "so101", stands for the shipped profile of that name. */
const char *rig_find_profile(const char *name, char found[PATH_SIZE]);

/* Exits with a usage error if there is no path. */
bool command_load_profile(const CommandCall *call, Profile *out, const char *path, Error *error);

/* Exits with a usage error unless there is a profile, and exactly one of --port and --sim. */
void rig_check_options(const CommandCall *call, RigOptions *options);

/* Start from {0}, and call rig_close() also after a failure. Its parts point into it. */
typedef struct Rig {
    Profile profile;
    Simulator *simulator; /* NULL without --sim. */
    Arm *arm;
    Robot *robot;
} Rig;

/* Makes the bare arm for the profile that the rig already holds, but does not connect. */
bool rig_open_arm(Rig *rig, const RigOptions *options, Error *error);

/* Loads the profile and the table's state, checks that every spot is in reach, and connects. */
bool rig_open_robot(Rig *rig, const RigOptions *options, Error *error);

void rig_close(Rig *rig);
