#include "robot/profile/profile.h"

#include <string.h>

#include "board/notation/fen.h"
#include "robot/wire/feetech.h"
#include "robot/wire/firmware_limits.h"

static bool is_profile(FILE *file)
{
    char line[256];

    for (int i = 0; i < INI_FILE_MAX_LINES && fgets(line, sizeof line, file); i++) {
        if (strncmp(line, "format", strlen("format")) == 0 && strstr(line, "torres-robot-profile"))
            return true;
    }
    return false;
}

const FileKind profile_file_kind = {.name = "a robot profile", .recognizes = is_profile};

bool profile_load(Profile *out, const char *path, Error *error)
{
    IniFile *file = ini_file_load(path, error);
    bool loaded = file && profile_read(out, file, error);

    ini_file_destroy(file);
    return loaded;
}

void profile_resolve_path(char out[PATH_SIZE], const char *profile_path, const char *name)
{
    const char *slash = strrchr(profile_path, '/');

    if (name[0] == '/')
        snprintf(out, PATH_SIZE, "%s", name);
    else
        snprintf(out, PATH_SIZE, "%.*s/%s", slash ? (int)(slash - profile_path) : 1,
                 slash ? profile_path : ".", name);
}

Variant profile_variant(const Profile *profile)
{
    return geometry_is_standard(layout_geometry(&profile->layout)) ? VARIANT_CHESS : VARIANT_SMALL;
}

bool profile_fits(const Profile *profile, const Position *position, Error *error)
{
    const Geometry *own = layout_geometry(&profile->layout), *other = position->geometry;

    return own == other ||
           error_set(error, "the position is for a board of %dx%d, and the profile's is %dx%d",
                     other->files, other->ranks, own->files, own->ranks);
}

/* The usual back rank, cut short on a narrow board but always with its king. */
static bool start_position(Position *out, const Layout *layout, Error *error)
{
    static const PieceType back_rank[] = {ROOK, KNIGHT, BISHOP, QUEEN, KING, BISHOP, KNIGHT, ROOK};

    position_clear(out, layout_geometry(layout));
    for (int file = 0; file < layout->files; file++) {
        PieceType type = file == FILE_D && layout->files == FILE_E ? KING : back_rank[file];

        position_put(out, piece_of(WHITE, type), square_at(file, 0));
        position_put(out, piece_of(WHITE, PAWN), square_at(file, 1));
        position_put(out, piece_of(BLACK, PAWN), square_at(file, layout->ranks - 2));
        position_put(out, piece_of(BLACK, type), square_at(file, layout->ranks - 1));
    }
    out->castling_rooks = layout->files == FILES ? out->by_type[ROOK] : 0;
    return position_finish(out, error);
}

bool profile_position(Position *out, const Profile *profile, const char *fen, Error *error)
{
    Position position;

    if (fen && strcmp(fen, "startpos") == 0)
        fen = NULL;

    /* Read as Chess960, KQkq also means what it should in an ordinary position. */
    bool is_read = fen ? fen_parse(&position, fen, VARIANT_CHESS960, NULL) ||
                             fen_parse(&position, fen, VARIANT_SMALL, error)
                       : start_position(&position, &profile->layout, error);

    if (!is_read || !profile_fits(profile, &position, error))
        return false;
    *out = position;
    return true;
}

const char *profile_joint_name(const Profile *profile, int joint)
{
    return joint < profile->mechanism.joint_count ? profile->joint_names[joint] : "gripper";
}

bool profile_joint_slides(const Profile *profile, int joint)
{
    return profile->mechanism.kind == MECHANISM_GANTRY ||
           profile->mechanism.chain.joints[joint].slides;
}

double profile_joint_units(const Profile *profile, int joint, double position)
{
    return profile_joint_slides(profile, joint) ? position : degrees_of(position);
}

void profile_reading_range(const Profile *profile, double *low, double *high)
{
    if (profile_uses_pwm(profile)) {
        *low = MIN_PULSE_US;
        *high = MAX_PULSE_US;
    } else if (profile->protocol == PROTOCOL_FEETECH) {
        *low = 0;
        *high = FEETECH_COUNTS - 1;
    } else {
        *high = profile->protocol == PROTOCOL_FOUR_AXIS ? FIRMWARE_MAX_VOLTS : 9999;
        *low = -*high;
    }
}

Point profile_jaw_offset(const Profile *profile)
{
    return point_scale(profile->mechanism.chain.jaw_heading, profile->tool.jaw_gap_mm);
}

/* Fingers that keep their heading make a capsule; any other tool is taken to be round. */
double profile_tool_distance(const Profile *profile, Point tool, Point other)
{
    const Tool *size = &profile->tool;
    Point heading = profile->mechanism.chain.jaw_heading;
    Point middle = point_subtract(tool, profile_jaw_offset(profile));
    double across = size->finger_mm > 0 ? size->finger_mm : size->width_mm;
    double half = (size->width_mm - across) / 2;
    double along = fmax(-half, fmin(point_dot(point_subtract(other, middle), heading), half));

    return point_distance_across(point_add(middle, point_scale(heading, along)), other) -
           across / 2;
}

double profile_hang_mm(const Profile *profile, PieceType type)
{
    return profile->tool.takes_top ? profile->layout.height_mm[type] : profile->tool.grip_mm;
}

bool profile_explain_reach(const Profile *profile, Point point, ReachStatus reach, Error *error)
{
    if (reach >= 0)
        error_set(error, "the %s %s would pass its limit", profile_joint_name(profile, reach),
                  profile->mechanism.kind == MECHANISM_GANTRY ? "axis" : "joint");
    else if (reach == REACH_JUMP)
        error_set(error, "on the way there the joints would have to jump to another posture");
    else if (reach == REACH_LEANS)
        error_set(error, "the tool cannot point down there");
    else
        error_set(error, "it is too %s the arm", reach == REACH_TOO_FAR ? "far from" : "close to");
    return error_prefix(error, "(%.1f, %.1f, %.1f) cm is out of reach", point.x / 10, point.y / 10,
                        point.z / 10);
}
