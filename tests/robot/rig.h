/* Profiles and simulated robots for the tests. */
#pragma once

#include <stdlib.h>

#include "robot/commands/rig.h"
#include "robot/plan/plan.h"
#include "tests/support/support.h"

#define assert_ok(call, error) ck_assert_msg(call, "%s", (error).message)

#define FOUR_AXIS "robot/profiles/four-axis.ini"
#define SO101 "robot/profiles/so101.ini"
#define SO101_RELEASED "tests/robot/samples/so101-1.ini"
#define GANTRY "robot/profiles/gantry.ini"

/* A copy of a profile with each text replaced by the next, up to a NULL. */
static inline Path edited(const char *name, const char *path, const char *const *edits)
{
    static char text[16384], rest[16384];
    size_t size = 0;
    uint8_t *bytes = file_read_all(path, sizeof text / 2, &size, NULL);

    ck_assert_ptr_nonnull(bytes);
    memcpy(text, bytes, size + 1);
    free(bytes);
    for (; *edits; edits += 2) {
        char *at = strstr(text, edits[0]);

        ck_assert_msg(at, "%s lacks %s", path, edits[0]);
        snprintf(rest, sizeof rest, "%s", at + strlen(edits[0]));
        snprintf(at, sizeof text - (size_t)(at - text), "%s%s", edits[1], rest);
    }
    return scratch_file(name, text, strlen(text));
}

#define EDITED(name, path, ...) edited(name, path, (const char *const[]){__VA_ARGS__, NULL})

typedef enum Machine { ARM_8X6, ARM_8X8, ARM_SO101, GRBL, GRBL_MAGNET, MARLIN, MACHINES } Machine;

static inline Path machine_path(Machine machine)
{
    switch (machine) {
    case ARM_8X6:
        return (Path){FOUR_AXIS};
    case ARM_8X8:
        return EDITED("8x8.ini", FOUR_AXIS, "ranks = 6", "ranks = 8", "a1 = 91 230", "a1 = 77 236",
                      "h1 = -91 230", "h1 = -77 236", "h8 = -91 100", "h8 = -77 82", "a8 = 91 100",
                      "a8 = 77 82");
    case ARM_SO101:
        return (Path){SO101};
    case GRBL:
        return (Path){GANTRY};
    case GRBL_MAGNET:
        return EDITED("magnet.ini", GANTRY, "\nkind = gripper", "\nkind = magnet",
                      "\nopen = M3 S1000", "\nopen = M9", "\nclose = M5", "\nclose = M8",
                      "\nsurvives_reset = yes", "\nsurvives_reset = no");
    default:
        return EDITED("marlin.ini", GANTRY, "= grbl", "= marlin", "= -480", "= 0", "= -380", "= 0",
                      "= -170", "= 0", "\nopen = M3 S1000", "\nopen = M280 P0 S90", "\nclose = M5",
                      "\nclose = M280 P0 S30");
    }
}

static inline Profile profile_at(const char *path)
{
    Profile profile;
    Error error;

    assert_ok(profile_load(&profile, path, &error), error);
    return profile;
}

static inline Position position_on(const Profile *profile, const char *fen)
{
    Position position;
    Error error;

    assert_ok(profile_position(&position, profile, fen, &error), error);
    return position;
}

static inline Rig *open_rig(const char *profile_path, const char *state, bool uses_terminal)
{
    RigOptions options = {
        .profile = profile_path, .sim = true, .state = state, .uses_terminal = uses_terminal};
    Rig *rig = calloc(1, sizeof *rig);
    Error error;

    assert_ok(rig_open_robot(rig, &options, &error), error);
    return rig;
}

static inline Rig *simulated(const char *profile_path)
{
    return open_rig(profile_path, NULL, false);
}

static inline void close_rig(Rig *rig)
{
    rig_close(rig);
    free(rig);
}

/* Has the arm play a move, and checks the table against the position after it. */
static inline void arm_plays(Rig *rig, Position *position, const char *text)
{
    Move move = move_in(position, text);
    Error error;

    assert_ok(robot_move(rig->robot, position, move, &error), error);
    position_play(position, move);
    assert_ok(sim_table_matches(&rig->simulator->table, position, &error), error);
}
