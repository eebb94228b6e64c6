/* Everything about one arm and its table, as read from an INI file. See docs/robot-profiles.md. */
#pragma once

#include "board/base/file.h"
#include "board/position.h"
#include "board/variant.h"
#include "robot/profile/ini_file.h"
#include "robot/profile/layout.h"
#include "robot/profile/mechanism.h"
#include "robot/profile/urdf.h"

typedef enum Protocol {
    PROTOCOL_FOUR_AXIS,
    PROTOCOL_FEETECH,
    PROTOCOL_GRBL,
    PROTOCOL_MARLIN,
    PROTOCOL_MAESTRO,
    PROTOCOL_SSC32
} Protocol;

enum { TOOL_CODE_SIZE = 32, MAX_SERVOS = MAX_JOINTS + 1, MIN_PULSE_US = 500, MAX_PULSE_US = 2500 };

typedef struct Tool {
    bool takes_top; /* A magnet or a suction cup. */

    bool survives_reset;      /* Whether it keeps hold of a piece when the controller restarts. */
    bool is_output_confirmed; /* A person has said that the spindle output drives this tool. */
    double width_mm;          /* Over all, when open. */
    double opening_mm;        /* Between a gripper's fingers. */
    double finger_mm; /* Across the fingers, if the roll joint keeps them between the neighbours; or
                         0. */
    double jaw_gap_mm; /* Left between a fixed jaw and the piece, on the way down and up. */
    double grip_mm;    /* How far above its base a gripper takes a piece. */
    int time_ms;       /* To open or close. */
    char codes[2][TOOL_CODE_SIZE]; /* A gantry's G-code to open [0] and to close [1]. */
    int counts[2];                 /* The same as readings of the tool's servo. */
} Tool;

typedef struct Profile {
    Protocol protocol;
    int baud;
    bool homes; /* Whether a gantry has switches to find its position by. */
    Mechanism mechanism;
    bool is_so101; /* With our own figures for its chain, instead of a URDF. */
    char joint_names[MAX_JOINTS][URDF_NAME_SIZE];
    int servo_ids[MAX_SERVOS]; /* Or channels: each joint's, and then the tool's. */
    bool has_park;
    Joints park;                                 /* A pose in which the power can be cut. */
    int gains[MAX_JOINTS], dampings[MAX_JOINTS]; /* Of the four-axis arm's PD loop. */
    double base_mm;                              /* The radius that an arm's own base takes up. */
    Point rest;
    Tool tool;
    Layout layout;
    double clearance_mm; /* Between whatever travels and the pieces under it. */
} Profile;

extern const FileKind profile_file_kind;

/* A failure names the file and the line. */
bool profile_load(Profile *out, const char *path, Error *error);
bool profile_read(Profile *out, IniFile *file, Error *error);

/* A file that a profile names is found from the folder of that profile. */
void profile_resolve_path(char out[PATH_SIZE], const char *profile_path, const char *name);

/* Chess on a board of 8 by 8, otherwise `small`. */
Variant profile_variant(const Profile *profile);

/* For --fen, which may be NULL: the usual start of the profile's board. It must fit that board. */
bool profile_position(Position *out, const Profile *profile, const char *fen, Error *error);

bool profile_fits(const Profile *profile, const Position *position, Error *error);

/* Also the name of the joint's section. One past the last joint is the gripper. */
const char *profile_joint_name(const Profile *profile, int joint);

/* A joint's position in the profile's own units, degrees or millimetres. */
double profile_joint_units(const Profile *profile, int joint, double position);
bool profile_joint_slides(const Profile *profile, int joint);

/* The readings that the device can give and take. */
void profile_reading_range(const Profile *profile, double *low, double *high);

/* How far below the tool point the base of a held piece is. */
double profile_hang_mm(const Profile *profile, PieceType type);

/* From where a piece stands to where the tool comes down and goes up, to spare it the fixed jaw. */
Point profile_jaw_offset(const Profile *profile);

/* As seen from above, from the outline of the open tool to another point; negative inside it. */
double profile_tool_distance(const Profile *profile, Point tool, Point other);

/* Whether its servos take pulses, and so report nothing of where they are. */
static inline bool profile_uses_pwm(const Profile *profile)
{
    return profile->protocol == PROTOCOL_MAESTRO || profile->protocol == PROTOCOL_SSC32;
}

/* Says why a point is out of reach, and returns false. */
bool profile_explain_reach(const Profile *profile, Point point, ReachStatus reach, Error *error);
