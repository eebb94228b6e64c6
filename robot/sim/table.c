/* The table as a person handles and sees it. table_tool.c has what the tool does to it. */
#include "robot/sim/table.h"

#define HAND_ERROR_MM 0.8 /* The most, along x and along y. */

void sim_table_init(SimTable *table, const Profile *profile, uint64_t seed)
{
    *table = (SimTable){
        .profile = profile, .random = {seed}, .tool = {profile->rest, 0, 0}, .carried = -1};
}

/* A piece is on a spot only if most of its base is. */
static int index_on(const SimTable *table, Spot spot)
{
    const Layout *layout = &table->profile->layout;
    Point centre = layout_point(layout, spot);
    double radius = layout_square_mm(layout) / 3;

    for (int i = 0; i < table->count; i++) {
        const SimPiece *piece = &table->pieces[i];

        if (!piece->fallen && !(table->is_held && i == table->carried) &&
            point_distance_across(piece->at, centre) < radius)
            return i;
    }
    return -1;
}

static void take_away(SimTable *table, int index)
{
    if (index < 0)
        return;
    table->pieces[index] = table->pieces[--table->count];
    if (table->carried == index) {
        table->carried = -1;
        table->is_held = false;
    } else if (table->carried == table->count) {
        table->carried = index;
    }
}

void sim_table_put(SimTable *table, Spot spot, Piece piece)
{
    Point at = layout_point(&table->profile->layout, spot);

    take_away(table, index_on(table, spot));
    if (piece == NO_PIECE || table->count == MAX_SIM_PIECES)
        return;
    at.x += HAND_ERROR_MM * (2 * random_unit(&table->random) - 1);
    at.y += HAND_ERROR_MM * (2 * random_unit(&table->random) - 1);
    table->pieces[table->count++] = (SimPiece){piece, at, false};
}

void sim_table_show(SimTable *table, const Position *position)
{
    for (int i = table->count - 1; i >= 0; i--) {
        if (table->pieces[i].fallen &&
            layout_spot_at(&table->profile->layout, table->pieces[i].at) < SQUARES)
            take_away(table, i);
    }
    for (Bitboard rest = position->geometry->area; rest;) {
        Square square = bitboard_pop(&rest);

        if (sim_table_piece_on(table, square) != piece_at(position, square))
            sim_table_put(table, square, piece_at(position, square));
    }
}

void sim_table_topple(SimTable *table, Spot spot)
{
    int index = index_on(table, spot);

    if (index >= 0)
        table->pieces[index].fallen = true;
}

void sim_table_arrange(SimTable *table, const Arrangement *before, const Arrangement *after)
{
    if (!before) {
        table->count = 0;
        table->carried = -1;
        table->is_held = false;
    } else if (before->held != NO_PIECE && after->held == NO_PIECE) {
        table->recovered += table->carried >= 0 && table->pieces[table->carried].fallen;
        take_away(table, table->carried);
    }
    for (Spot spot = 0; spot < SPOTS; spot++) {
        if (after->on[spot] != (before ? before->on[spot] : NO_PIECE) &&
            after->on[spot] != sim_table_piece_on(table, spot))
            sim_table_put(table, spot, after->on[spot]);
    }
}

void sim_table_set_up(SimTable *table, const Position *position)
{
    Arrangement arrangement;

    arrangement_init(&arrangement, &table->profile->layout, position);
    sim_table_arrange(table, NULL, &arrangement);
}

Piece sim_table_piece_on(const SimTable *table, Spot spot)
{
    int index = index_on(table, spot);

    return index < 0 ? NO_PIECE : table->pieces[index].piece;
}

static TransferText description_or_nothing(Piece piece)
{
    return piece == NO_PIECE ? (TransferText){"nothing"} : piece_description(piece);
}

bool sim_table_matches(const SimTable *table, const Position *position, Error *error)
{
    const Layout *layout = &table->profile->layout;
    int accounted = 0;

    if (table->missed || table->dropped > table->recovered || table->knocked)
        return error_set(error, "%s", table->first_accident.message);
    for (Spot spot = 0; spot < SPOTS; spot++) {
        Piece found = layout_has_spot(layout, spot) ? sim_table_piece_on(table, spot) : NO_PIECE;

        accounted += found != NO_PIECE;
        if (spot < SQUARES && found != piece_at(position, spot))
            return error_set(error, "on %s: found %s, expected %s", spot_name(spot).text,
                             description_or_nothing(found).text,
                             description_or_nothing(piece_at(position, spot)).text);
    }
    return accounted == table->count ||
           error_set(error, "a piece is in the tool, or between the squares and slots");
}

FenText sim_table_placement(const SimTable *table)
{
    const Layout *layout = &table->profile->layout;
    Mailbox squares;

    for (Square square = 0; square < SQUARES; square++)
        squares.on[square] =
            (uint8_t)(layout_has_spot(layout, square) ? sim_table_piece_on(table, square)
                                                      : NO_PIECE);
    return placement_format(squares.on, layout);
}
