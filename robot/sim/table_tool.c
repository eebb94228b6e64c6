/* What the tool does to the pieces on the simulated table. */
#include "robot/plan/arrangement.h"
#include "robot/sim/table.h"

#define GIVE_MM 3.0         /* How far a tool can press on something before it is a crash. */
#define SAFE_DROP_MM 4.0    /* A piece that falls farther, */
#define SAFE_LEAN 0.1       /* or is let go at a greater angle, falls over. */
#define MAGNET_REACH_MM 3.0 /* Above a piece's top. */

static void note_accident(SimTable *table, int *counter, const char *what, const SimPiece *piece)
{
    Spot near = layout_spot_at(&table->profile->layout, piece ? piece->at : table->tool.point);

    if (table->missed + table->dropped + table->knocked == 0)
        error_set(&table->first_accident, "the tool %s%s %s %s", what,
                  piece ? piece_description(piece->piece).text : "", near == NO_SPOT ? "off" : "at",
                  near == NO_SPOT ? "the board" : spot_name(near).text);
    ++*counter;
}

static double surface_under(const SimTable *table, Point point)
{
    const Layout *layout = &table->profile->layout;
    Spot spot = layout_spot_at(layout, point);

    if (spot == NO_SPOT)
        spot = layout->slot_count ? SQUARES : 0;
    return layout_point(layout, spot).z;
}

static double top_of(const SimTable *table, const SimPiece *piece)
{
    return piece->at.z + table->profile->layout.height_mm[piece_type(piece->piece)];
}

/* Whether closing the tool now would take this piece. */
static bool is_within_grasp(const SimTable *table, const SimPiece *piece)
{
    const Tool *tool = &table->profile->tool;
    double diameter = table->profile->layout.diameter_mm, top = top_of(table, piece);
    double off_centre = point_distance_across(table->tool.point, piece->at),
           z = table->tool.point.z;

    if (tool->takes_top)
        return off_centre < diameter / 4 && z > top - GIVE_MM && z < top + MAGNET_REACH_MM;

    /* With a fixed jaw, the piece may be anywhere from the middle of the opening to that jaw. */
    Point middle = point_subtract(table->tool.point, profile_jaw_offset(table->profile));

    off_centre = fmin(off_centre, point_distance_across(middle, piece->at));
    return off_centre < (tool->opening_mm - diameter) / 2 && z < top;
}

/* A tilted tool's body leans back over the pieces that are nearer to the arm's base. */
static Point tool_axis_at(Pose tool, double z)
{
    double radius = hypot(tool.point.x, tool.point.y) + 1e-9;

    return point_scale(tool.point, 1 - (z - tool.point.z) * tan(tool.tilt) / radius);
}

static bool tool_hits(const SimTable *table, const SimPiece *piece)
{
    const Profile *profile = table->profile;
    double top = top_of(table, piece);
    double touching = profile->layout.diameter_mm / 2;

    if (table->tool.point.z >= top)
        return false;
    if (is_within_grasp(table, piece) && (profile->tool.takes_top || !table->is_closed))
        return false;

    /* A moving jaw that has closed no longer stands out to its side. */
    Point other =
        point_subtract(piece->at, point_scale(profile_jaw_offset(profile), table->is_closed));

    return profile_tool_distance(profile, table->tool.point, other) < touching ||
           profile_tool_distance(profile, tool_axis_at(table->tool, top), other) < touching;
}

static bool load_hits(const SimTable *table, const SimPiece *load, const SimPiece *piece)
{
    return load->at.z < top_of(table, piece) &&
           point_distance_across(load->at, piece->at) < table->profile->layout.diameter_mm;
}

static void check_for_crash(SimTable *table, Point lowest)
{
    const Layout *layout = &table->profile->layout;
    double highest = fmax(layout->corners[CORNER_A1].z, layout->corners[CORNER_H8].z);
    bool crashes = lowest.z < fmax(highest, layout->slots[0].z) &&
                   lowest.z < surface_under(table, lowest) - GIVE_MM;

    if (crashes && !table->has_crashed)
        note_accident(table, &table->knocked, "ran into the table", NULL);
    table->has_crashed = crashes;
}

void sim_table_move_tool(SimTable *table, Pose tool)
{
    SimPiece *load = table->is_held ? &table->pieces[table->carried] : NULL;
    double far = 2 * (table->profile->tool.width_mm + table->profile->layout.diameter_mm);

    table->tool = tool;
    if (load)
        load->at = point_at_height(tool.point, tool.point.z - table->hang_mm);
    check_for_crash(table, load ? load->at : tool.point);
    for (SimPiece *piece = table->pieces; piece < table->pieces + table->count; piece++) {
        if (fabs(piece->at.x - tool.point.x) > far || fabs(piece->at.y - tool.point.y) > far ||
            piece == load || piece->fallen)
            continue;
        if (tool_hits(table, piece) || (load && load_hits(table, load, piece))) {
            note_accident(table, &table->knocked, "knocked over the ", piece);
            piece->fallen = true;
        }
    }
}

static void take(SimTable *table)
{
    Point at = table->tool.point;

    for (int i = 0; i < table->count; i++) {
        if (!table->pieces[i].fallen && is_within_grasp(table, &table->pieces[i])) {
            table->carried = i;
            table->is_held = true;
            table->hang_mm = at.z - table->pieces[i].at.z;
            table->grip_tilt = table->tool.tilt;
            return;
        }
    }
    /* Closing higher up than any piece is taken is no attempt at one. */
    if (at.z < surface_under(table, at) + profile_hang_mm(table->profile, KING) + GIVE_MM)
        note_accident(table, &table->missed, "closed on nothing", NULL);
}

static void let_go(SimTable *table)
{
    const Layout *layout = &table->profile->layout;
    SimPiece *piece = &table->pieces[table->carried];
    Spot spot = layout_spot_at(layout, piece->at);
    double surface = surface_under(table, piece->at);

    table->is_held = false;
    piece->fallen = piece->at.z > surface + SAFE_DROP_MM ||
                    fabs(table->tool.tilt - table->grip_tilt) > SAFE_LEAN;
    piece->at.z = surface;
    if (piece->fallen) {
        note_accident(table, &table->dropped, "dropped the ", piece);
    } else if (spot != NO_SPOT) {
        double error_mm = point_distance_across(piece->at, layout_point(layout, spot));

        table->placed++;
        table->error_sum_mm += error_mm;
        table->worst_error_mm = fmax(table->worst_error_mm, error_mm);
    }
}

void sim_table_grip(SimTable *table, bool closes)
{
    if (closes && !table->is_closed)
        take(table);
    else if (!closes && table->is_held)
        let_go(table);
    table->is_closed = closes;
}
