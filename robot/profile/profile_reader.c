/* The sections of a profile, and what makes each value sound. */
#include <ctype.h>

#include "board/base/bsd.h"
#include "board/base/text.h"
#include "robot/profile/chain_reader.h"
#include "robot/profile/profile.h"
#include "robot/wire/feetech.h"
#include "robot/wire/firmware_limits.h"

#define FORMAT "torres-robot-profile 1"

enum { MAX_MM = 5000, MIN_SQUARE_MM = 10 };

/* Exactly `count` numbers, separated by spaces or commas. */
static bool read_numbers(const char *text, double *numbers, int count)
{
    char copy[INI_FILE_MAX_ENTRY + 1], *rest = NULL;
    int found = 0;

    strlcpy(copy, text, sizeof copy);
    for (char *word = strtok_r(copy, " \t,", &rest); word; word = strtok_r(NULL, " \t,", &rest)) {
        if (found == count || !text_to_real(word, &numbers[found]) || fabs(numbers[found]) > MAX_MM)
            return false;
        found++;
    }
    return found == count;
}

static Point read_point(IniFile *file, const char *section, const char *key)
{
    const char *text = ini_file_text(file, section, key);
    double numbers[3] = {0};

    if (!read_numbers(text, numbers, 3))
        ini_file_refuse(file, "expected x y z in millimetres, not '%.40s'", text);
    return (Point){numbers[0], numbers[1], numbers[2]};
}

static bool read_yes(IniFile *file, const char *section, const char *key)
{
    return ini_file_choice(file, section, key, "no yes") == 1;
}

/* What the rest of the file must hold depends on this. */
static void read_driver(Profile *profile, IniFile *file)
{
    enum { FOUR_AXIS, SO101, GANTRY };
    static const Protocol protocols[] = {PROTOCOL_FOUR_AXIS, PROTOCOL_FEETECH, PROTOCOL_GRBL,
                                         PROTOCOL_FEETECH,   PROTOCOL_MAESTRO, PROTOCOL_SSC32};
    static const char *const turning[] = {"base", "shoulder", "elbow", "wrist", "roll"};
    static const char *const sliding[] = {"x", "y", "z", "", ""};
    const char *format = ini_file_text(file, "robot", "format");
    Mechanism *mechanism = &profile->mechanism;

    if (strcmp(format, FORMAT) != 0)
        ini_file_refuse(file, "this release reads '" FORMAT "', not '%.40s'", format);

    int driver =
        ini_file_choice(file, "robot", "driver", "four-axis so101 gantry feetech maestro ssc32");

    profile->protocol = protocols[driver];
    profile->is_so101 = driver == SO101;
    mechanism->kind = driver == FOUR_AXIS ? MECHANISM_FOUR_AXIS
                      : driver == GANTRY  ? MECHANISM_GANTRY
                                          : MECHANISM_CHAIN;
    mechanism->joint_count = driver == GANTRY ? 3 : 4;
    for (int i = 0; i < LENGTH(turning); i++)
        strlcpy(profile->joint_names[i], driver == GANTRY ? sliding[i] : turning[i],
                URDF_NAME_SIZE);
    if (driver == GANTRY && ini_file_choice(file, "robot", "dialect", "grbl marlin"))
        profile->protocol = PROTOCOL_MARLIN;
    if (mechanism->kind == MECHANISM_CHAIN)
        chain_reader_start(profile, file);
}

static void read_arm(Profile *profile, IniFile *file)
{
    Mechanism *mechanism = &profile->mechanism;

    profile->base_mm = ini_file_real(file, "arm", "base_mm", 0, MAX_MM);
    if (mechanism->kind == MECHANISM_CHAIN)
        return;
    mechanism->tool_mm = ini_file_real(file, "arm", "tool_mm", 0, FIRMWARE_MAX_LINK_MM);
    mechanism->upper_arm_mm = ini_file_real(file, "arm", "upper_arm_mm", 10, FIRMWARE_MAX_LINK_MM);
    mechanism->forearm_mm = ini_file_real(file, "arm", "forearm_mm", 10, FIRMWARE_MAX_LINK_MM);
    mechanism->shoulder_mm = ini_file_real(file, "arm", "shoulder_mm", 0, FIRMWARE_MAX_LINK_MM);
}

static bool has_urdf(const Profile *profile)
{
    return profile->mechanism.kind == MECHANISM_CHAIN && !profile->is_so101;
}

static void read_servo_id(Profile *profile, IniFile *file, const char *section, int index)
{
    int *ids = profile->servo_ids;

    ids[index] =
        profile_uses_pwm(profile)
            ? ini_file_integer(file, section, "channel", 0,
                               profile->protocol == PROTOCOL_SSC32 ? 31 : 23)
            : ini_file_integer_or(file, section, "id", 0, FEETECH_BROADCAST - 1, index + 1);
    for (int other = 0; other < index; other++) {
        if (ids[other] == ids[index])
            ini_file_refuse(file, "[%s] and [%s] both have number %d",
                            profile_joint_name(profile, other), section, ids[index]);
    }
}

/* A gear or a belt changes the scale, and nothing says what that of a PWM servo is. */
static void read_servo(Profile *profile, IniFile *file, int index)
{
    const char *name = profile_joint_name(profile, index);
    bool is_needed = profile_uses_pwm(profile) || profile_joint_slides(profile, index);
    double scale = is_needed || ini_file_has(file, name, "scale")
                       ? ini_file_real(file, name, "scale", 0.01, 1000)
                       : FEETECH_COUNTS / 360.0;

    profile->mechanism.joints[index].scale *= scale * profile_joint_units(profile, index, 1);
    read_servo_id(profile, file, name, index);
}

/* A joint that could turn farther than its servo reads is held to that. */
static void centre_in_range(Joint *joint, double lowest_reading, double highest_reading)
{
    double middle = (joint->low + joint->high) / 2,
           half = (highest_reading - lowest_reading) / 2 / fabs(joint->scale);

    joint->offset = (lowest_reading + highest_reading) / 2 - joint->scale * middle;
    joint->low = fmax(joint->low, middle - half);
    joint->high = fmin(joint->high, middle + half);
}

static void read_sensor(Profile *profile, IniFile *file, int index)
{
    const char *name = profile_joint_name(profile, index);
    Joint *joint = &profile->mechanism.joints[index];
    bool is_servo = profile->mechanism.kind == MECHANISM_CHAIN; /* Its readings are rounded. */
    double low, high;

    joint->scale = (!has_urdf(profile) || ini_file_has(file, name, "sign")) &&
                           ini_file_choice(file, name, "sign", "-1 1 +1") == 0
                       ? -1
                       : 1;
    if (profile->mechanism.kind == MECHANISM_CHAIN)
        read_servo(profile, file, index);
    if (profile->mechanism.kind == MECHANISM_FOUR_AXIS) {
        joint->scale *= ini_file_real(file, name, "volts_per_radian", 0.5, 20);
        profile->gains[index] = ini_file_integer(file, name, "gain", 1, FIRMWARE_MAX_GAIN);
        profile->dampings[index] = ini_file_integer(file, name, "td", 0, FIRMWARE_MAX_DAMPING);
    }
    profile_reading_range(profile, &low, &high);

    /* Servos with encoders are commonly centred in their range, and `calibrate` measures the truth.
     */
    if (has_urdf(profile) && !profile_uses_pwm(profile) && !ini_file_has(file, name, "offset"))
        centre_in_range(joint, low, high);
    else
        joint->offset = ini_file_real(file, name, "offset", -9999, 9999);

    double first = joint_reading(joint, joint->low), last = joint_reading(joint, joint->high);

    if (fmin(first, last) < low - 0.51 * is_servo || fmax(first, last) > high + 0.51 * is_servo)
        ini_file_refuse(file, "[%s]: min and max would read %.4g and %.4g, outside %g to %g", name,
                        first, last, low, high);
}

/* The profile may narrow the URDF's limits. Its speeds are often a motor's utmost, or made up. */
static void read_urdf_joint(Profile *profile, IniFile *file, int index)
{
    enum { USUAL_SPEED = 90, USUAL_ACCELERATION = 450 };
    const double rounding = 0.051;
    const char *name = profile_joint_name(profile, index);
    Joint *joint = &profile->mechanism.joints[index];
    double unit = 1 / profile_joint_units(profile, index, 1), low = joint->low / unit,
           high = joint->high / unit;

    joint->low = unit * fmax(ini_file_real_or(file, name, "min", low - rounding, high, low), low);
    joint->high =
        unit * fmin(ini_file_real_or(file, name, "max", low, high + rounding, high), high);
    if (joint->high <= joint->low)
        ini_file_refuse(file, "it must be greater than min");
    joint->speed =
        unit * ini_file_real_or(file, name, "speed", 1, 1000,
                                joint->speed > 0 ? fmax(fmin(joint->speed / unit, USUAL_SPEED), 1)
                                                 : USUAL_SPEED);
    joint->acceleration =
        unit * ini_file_real_or(file, name, "acceleration", 1, 20000, USUAL_ACCELERATION);
    read_sensor(profile, file, index);
}

static void read_joint(Profile *profile, IniFile *file, int index)
{
    const char *name = profile_joint_name(profile, index);
    Joint *joint = &profile->mechanism.joints[index];
    bool slides = profile_joint_slides(profile, index);
    double unit = 1 / profile_joint_units(profile, index, 1), most = slides ? MAX_MM : 180;

    if (has_urdf(profile)) {
        read_urdf_joint(profile, file, index);
        return;
    }
    joint->low = unit * ini_file_real(file, name, "min", -most, most);
    joint->high = unit * ini_file_real(file, name, "max", -most, most);
    if (joint->high <= joint->low)
        ini_file_refuse(file, "it must be greater than min");
    joint->speed = unit * ini_file_real(file, name, "speed", 1, slides ? 1000 : FIRMWARE_MAX_SPEED);
    joint->acceleration = unit * ini_file_real(file, name, "acceleration", 1,
                                               slides ? 20000 : FIRMWARE_MAX_ACCELERATION);
    read_sensor(profile, file, index);
}

static void read_park(Profile *profile, IniFile *file)
{
    const Mechanism *mechanism = &profile->mechanism;

    profile->has_park = mechanism->kind == MECHANISM_CHAIN && ini_file_has(file, "robot", "park");
    if (profile->has_park && !read_numbers(ini_file_text(file, "robot", "park"), profile->park.at,
                                           mechanism->joint_count))
        ini_file_refuse(file, "expected a number for each of the %d joints",
                        mechanism->joint_count);
    for (int i = 0; profile->has_park && i < mechanism->joint_count; i++) {
        double position = profile->park.at[i] / profile_joint_units(profile, i, 1);

        profile->park.at[i] =
            fmax(mechanism->joints[i].low, fmin(position, mechanism->joints[i].high));
    }
}

static void read_chain_tool(Profile *profile, IniFile *file)
{
    const Chain *chain = &profile->mechanism.chain;
    Tool *tool = &profile->tool;

    read_servo_id(profile, file, "tool", chain->count);
    if (tool->takes_top || !ini_file_has(file, "tool", "finger_mm"))
        return;
    tool->finger_mm = ini_file_real(file, "tool", "finger_mm", 1, tool->width_mm);
    if (chain->roll == NO_JOINT || point_dot(chain->tool.jaw, chain->tool.jaw) == 0)
        ini_file_refuse(file, "to turn the fingers, the arm needs a roll joint and a jaw_axis");
    tool->jaw_gap_mm = ini_file_real_or(file, "tool", "jaw_gap_mm", 0, tool->opening_mm / 2, 0);
}

/* One line of G-code, kept in capitals, with nothing that a controller would take for more. */
static void read_code(char *code, IniFile *file, const char *key)
{
    if (strlcpy(code, ini_file_text(file, "tool", key), TOOL_CODE_SIZE) >= TOOL_CODE_SIZE)
        ini_file_refuse(file, "it is longer than %d characters", TOOL_CODE_SIZE - 1);
    for (char *c = code; *c; c++)
        *c = (char)toupper((unsigned char)*c);
    if (code[0] != 'M' || !text_is_digit(code[1]) ||
        code[strspn(code, "MPSIT0123456789. ")] != '\0')
        ini_file_refuse(file, "expected an M code such as M8 or M280 P0 S90, not '%s'", code);
}

static void read_tool(Profile *profile, IniFile *file)
{
    Tool *tool = &profile->tool;
    MechanismKind kind = profile->mechanism.kind;
    double shortest = MAX_MM, low, high;

    profile_reading_range(profile, &low, &high);

    for (PieceType type = PAWN; type < PIECE_TYPES; type++)
        shortest = fmin(shortest, profile->layout.height_mm[type]);
    tool->takes_top = ini_file_choice(file, "tool", "kind", "gripper magnet suction");
    tool->survives_reset = read_yes(file, "tool", "survives_reset");
    if (kind == MECHANISM_GANTRY)
        tool->is_output_confirmed = ini_file_flag(file, "tool", "output_confirmed", false);
    tool->time_ms = ini_file_integer(file, "tool", "time_ms", 20, FIRMWARE_MAX_GRIP_MS);
    if (!tool->takes_top || ini_file_has(file, "tool", "opening_mm"))
        tool->opening_mm = ini_file_real(file, "tool", "opening_mm", 1, 300);
    if (!tool->takes_top && tool->opening_mm <= profile->layout.diameter_mm)
        ini_file_refuse(file, "the fingers must open wider than the pieces' diameter_mm");
    if (!tool->takes_top || ini_file_has(file, "tool", "grip_mm"))
        tool->grip_mm = ini_file_real(file, "tool", "grip_mm", 1, shortest);
    tool->width_mm =
        ini_file_real(file, "tool", "width_mm", tool->takes_top ? 1 : tool->opening_mm, 300);
    if (kind == MECHANISM_CHAIN)
        read_chain_tool(profile, file);
    for (int closed = 0; closed < 2 && kind != MECHANISM_FOUR_AXIS; closed++) {
        const char *key = closed ? "close" : "open";

        if (kind == MECHANISM_GANTRY)
            read_code(tool->codes[closed], file, key);
        else
            tool->counts[closed] = ini_file_integer(file, "tool", key, (int)low, (int)high);
    }
    if (kind != MECHANISM_FOUR_AXIS && tool->counts[0] == tool->counts[1] &&
        strcmp(tool->codes[0], tool->codes[1]) == 0)
        ini_file_refuse(file, "it must differ from open");
}

static void read_pieces(Profile *profile, IniFile *file)
{
    for (PieceType type = PAWN; type < PIECE_TYPES; type++) {
        char key[16];

        snprintf(key, sizeof key, "%s_mm", piece_type_name(type));
        profile->layout.height_mm[type] = ini_file_real(file, "pieces", key, 2, 300);
    }
    profile->layout.diameter_mm = ini_file_real(file, "pieces", "diameter_mm", 2, 200);
    profile->clearance_mm = ini_file_real(file, "pieces", "clearance_mm", 1, 100);
}

static void read_board(Layout *layout, IniFile *file)
{
    Point *corners = layout->corners;

    layout->files = ini_file_integer(file, "board", "files", MIN_BOARD_SIDE, FILES);
    layout->ranks = ini_file_integer(file, "board", "ranks", MIN_BOARD_SIDE, RANKS);
    corners[CORNER_A1] = read_point(file, "board", "a1");
    corners[CORNER_H1] = read_point(file, "board", "h1");
    corners[CORNER_A8] = read_point(file, "board", "a8");
    corners[CORNER_H8] = read_point(file, "board", "h8");

    Point across = point_subtract(corners[CORNER_H1], corners[CORNER_A1]);
    Point along = point_subtract(corners[CORNER_A8], corners[CORNER_A1]);
    double square = layout_square_mm(layout);
    double area = fabs(across.x * along.y - across.y * along.x);

    if (square < MIN_SQUARE_MM)
        ini_file_refuse(file, "the corners make squares of less than %d mm", MIN_SQUARE_MM);
    if (point_distance(point_add(corners[CORNER_A8], across), corners[CORNER_H8]) > square / 2 ||
        area < 0.9 * square * square * (layout->files - 1) * (layout->ranks - 1))
        ini_file_refuse(file, "the corners a1, h1, h8 and a8 do not make a rectangle");
}

static void add_slot(Layout *layout, IniFile *file, Point point, Piece spare)
{
    if (layout->slot_count == MAX_SLOTS) {
        ini_file_refuse(file, "there can be %d slots at most", MAX_SLOTS);
        return;
    }
    layout->slots[layout->slot_count] = point;
    layout->spares[layout->slot_count++] = spare;
}

static void read_slots(Layout *layout, IniFile *file)
{
    double z = ini_file_real(file, "slots", "z_mm", -MAX_MM, MAX_MM), n[5];

    for (const char *text; (text = ini_file_next(file, "slots", "spare"));) {
        Piece piece = piece_from_letter(*text);

        if (piece == NO_PIECE || !read_numbers(text + 1, n, 2))
            ini_file_refuse(file, "expected a piece's letter and its x y, not '%.40s'", text);
        else
            add_slot(layout, file, (Point){n[0], n[1], z}, piece);
    }
    for (const char *text; (text = ini_file_next(file, "slots", "row"));) {
        int count = read_numbers(text, n, 5) && n[4] == floor(n[4]) ? (int)n[4] : 0;

        if (count < 1)
            ini_file_refuse(file, "expected x y, x y, and a count of slots, not '%.40s'", text);
        for (int i = 0; i < count; i++)
            add_slot(layout, file,
                     point_between((Point){n[0], n[1], z}, (Point){n[2], n[3], z},
                                   (double)i / int_max(count - 1, 1)),
                     NO_PIECE);
    }
}

bool profile_read(Profile *out, IniFile *file, Error *error)
{
    Profile profile = {0};

    read_driver(&profile, file);
    if (!ini_file_is_sound(file, error))
        return false;
    profile.baud =
        ini_file_integer(file, "robot", "baud", profile_uses_pwm(&profile) ? 57600 : 300, 4000000);
    profile.rest = read_point(file, "robot", "rest");
    if (profile.mechanism.kind == MECHANISM_GANTRY)
        profile.homes = read_yes(file, "robot", "homing");
    else
        read_arm(&profile, file);
    for (int i = 0; i < profile.mechanism.joint_count; i++)
        read_joint(&profile, file, i);
    read_park(&profile, file);
    read_pieces(&profile, file);
    read_tool(&profile, file);
    read_board(&profile.layout, file);
    read_slots(&profile.layout, file);
    if (!ini_file_finish(file, error))
        return false;
    if (profile.mechanism.kind == MECHANISM_CHAIN)
        chain_reader_finish(&profile);
    *out = profile;
    return true;
}
