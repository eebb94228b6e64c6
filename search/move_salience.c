#include "search/move_salience.h"

#include "board/movegen.h"
#include "search/see.h"

enum {
    CAPTURE = 120,
    ESCAPE = 80,
    QUEENING = 400,
    UNDERPROMOTION = -600,
    CHECK = 90,
    MATE = 250,
    CASTLING = 220,
    DEVELOPMENT = 110,
    PER_CENTRAL_STEP = 20,
    RETREAT = -50,
    EARLY_KING_WALK = -250,
    EARLY_HEAVY_PIECE = -60,
    LATE_PAWN_PUSH = 90,
    INTO_DANGER = -170,
    BLUR = 60,
    OPENING_MATERIAL = 66,
    ENDGAME_MATERIAL = 30
};

static bool is_threatened(const Position *position, Square square)
{
    Bitboard all = attackers_of(position, square, occupied_squares(position));
    Bitboard attackers = all & position->by_color[opponent_of(position->side)];
    int value = see_value(piece_type(piece_at(position, square)));

    for (PieceType type = PAWN; type < KING && see_value(type) < value; type++) {
        if (attackers & position->by_type[type])
            return true;
    }
    return attackers && attackers == all;
}

/* Taking something, or saving something. */
static int material_appeal(const Position *position, Move move)
{
    PieceType victim = captured_type(position, move);
    int appeal = victim == NO_TYPE ? 0 : CAPTURE + see_value(victim) / 2;

    if (move_is_promotion(move))
        appeal += move_promotion(move) == QUEEN ? QUEENING : UNDERPROMOTION;
    if (!see_at_least(position, move, -see_value(PAWN) / 2))
        return appeal + INTO_DANGER;
    if (is_threatened(position, move_from(move)))
        appeal += ESCAPE + see_value(piece_type(piece_at(position, move_from(move)))) / 10;
    return appeal;
}

/* The maxims that beginners are taught. */
static int placement_appeal(const Position *position, Move move)
{
    const Geometry *geometry = position->geometry;
    PieceType mover = piece_type(piece_at(position, move_from(move)));
    int material = position_material(position);
    int from_rank = geometry_relative_rank(geometry, position->side, move_from(move));
    int to_rank = geometry_relative_rank(geometry, position->side, move_to(move));
    int inward = geometry_centrality(geometry, move_to(move)) -
                 geometry_centrality(geometry, move_from(move));
    int appeal = PER_CENTRAL_STEP * inward + (to_rank < from_rank ? RETREAT : 0);

    if (mover == PAWN && material <= ENDGAME_MATERIAL)
        return LATE_PAWN_PUSH;
    if (mover == PAWN)
        return PER_CENTRAL_STEP * (2 * geometry_centrality(geometry, move_to(move)) - 6);
    if (mover == KING)
        return material > ENDGAME_MATERIAL ? EARLY_KING_WALK : appeal;
    if (mover >= ROOK)
        return appeal / 2 + (material >= OPENING_MATERIAL ? EARLY_HEAVY_PIECE : 0);
    return appeal + (from_rank == 0 && inward > 1 ? DEVELOPMENT : 0);
}

int move_salience(const Position *position, Move move)
{
    Position child;

    position_make(&child, position, move);

    int appeal = (child.checkers ? CHECK : 0) + (position_is_checkmate(&child) ? MATE : 0);

    if (move_kind(move) == MOVE_CASTLE)
        return appeal + CASTLING;
    return appeal + material_appeal(position, move) + placement_appeal(position, move);
}

void move_salience_keep_most(MoveList *list, const Position *position, int count, Random *random)
{
    double appeals[MAX_MOVES] = {0};

    for (int i = 0; i < list->count; i++)
        appeals[i] = move_salience(position, list->moves[i]) + BLUR * random_normal(random);
    while (list->count > count) {
        int dullest = 0;

        for (int i = 1; i < list->count; i++)
            dullest = appeals[i] < appeals[dullest] ? i : dullest;
        list->count--;
        list->moves[dullest] = list->moves[list->count];
        appeals[dullest] = appeals[list->count];
    }
}
