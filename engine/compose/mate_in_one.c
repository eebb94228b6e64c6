/*
 * A mating move must attack the king and every square that it could flee to, either with the piece
 * that moves or along a line that this piece opens. Few moves can, and only those are played.
 */
#include "engine/compose/mate_in_one.h"

#include "board/fairy/movegen.h"

typedef struct MatingNet {
    const FairyPosition *position;
    Square king;
    Bitboard occupied;       /* Without the king, which hides nothing behind itself. */
    Bitboard targets;        /* The king's square and its flights. */
    Bitboard blockers;       /* Pieces that alone stand between a rider and a target. */
    Bitboard opens[SQUARES]; /* Those targets, for each blocker; unset for other squares. */
} MatingNet;

static ALWAYS_INLINE void note_blockers(MatingNet *net, Square rider, Bitboard targets)
{
    while (targets) {
        Square target = bitboard_pop(&targets);
        Bitboard blocker = rider_squares_between(rider, target) & net->occupied;

        if (blocker && !bitboard_has_several(blocker)) {
            Square square = bitboard_first(blocker);

            net->opens[square] =
                (net->blockers & blocker ? net->opens[square] : 0) | square_bit(target);
            net->blockers |= blocker;
        }
    }
}

static ALWAYS_INLINE void find_mating_net(MatingNet *net, const FairyPosition *position)
{
    Color us = position->side;
    Square king = position->king[opponent_of(us)];
    Bitboard neighbours =
        king_attacks(king) & position->geometry->area & ~position->by_color[opponent_of(us)];

    net->position = position;
    net->king = king;
    net->occupied = fairy_occupied(position) ^ square_bit(king);
    net->targets = square_bit(king) | (neighbours & ~fairy_attacks_by(position, us, net->occupied));
    net->blockers = 0;

    UNROLLED
    for (Movement movement = 0; movement < MOVEMENTS; movement++) {
        for (Bitboard set = movement_rides(movement)
                                ? position->by_movement[movement] & position->by_color[us]
                                : 0;
             set;) {
            Square rider = bitboard_pop(&set);

            note_blockers(net, rider, movement_reach(movement, us, rider) & net->targets);
        }
    }
}

static bool mates(const FairyPosition *position, Move move)
{
    FairyPosition child;

    fairy_make(&child, position, move);
    return fairy_is_checkmate(&child);
}

/* The squares from which a piece of this type would attack all the targets on an empty board. */
static ALWAYS_INLINE Bitboard landings_for(const MatingNet *net, PieceType type, Bitboard targets,
                                           Bitboard among)
{
    const MoveMasks *masks =
        net->position->piece_set->types[type].masks[opponent_of(net->position->side)];

    while (targets && among)
        among &= masks[bitboard_pop(&targets)].attacks;
    return among;
}

/* `type` is what the piece on `from` is once it has moved. */
static Move try_landings(const MatingNet *net, Square from, PieceType type, Bitboard targets,
                         Bitboard landings)
{
    const FairyPosition *position = net->position;

    while (landings) {
        Square to = bitboard_pop(&landings);
        Bitboard attacks = type_attacks(&position->piece_set->types[type], position->side, to,
                                        net->occupied ^ square_bit(from));

        if (targets & ~attacks || !fairy_step_is_safe(position, from, to, to))
            continue;

        Move move = fairy_promotes(position, from) ? move_promoting(from, to, type)
                                                   : fairy_move_to(position, from, to);

        if (mates(position, move))
            return move;
    }
    return NO_MOVE;
}

static ALWAYS_INLINE Move mate_as(const MatingNet *net, Square from, PieceType type,
                                  Bitboard within)
{
    Bitboard targets = net->targets & ~(bitboard_has(net->blockers, from) ? net->opens[from] : 0);
    Bitboard landings = landings_for(net, type, targets, within);

    if (landings)
        landings &= fairy_targets(net->position, from);
    return landings ? try_landings(net, from, type, targets, landings) : NO_MOVE;
}

static ALWAYS_INLINE Move mate_by_piece(const MatingNet *net, Square from)
{
    const FairyPosition *position = net->position;
    const MoveMasks *masks = &fairy_rules_at(position, from)->masks[position->side][from];
    PieceType type = fairy_type_at(position, from);
    Bitboard within = masks->attacks | masks->advances;
    Move move = NO_MOVE;

    if (!fairy_promotes(position, from)) {
        within |= type_is_pawn(type) ? rank_bits(position->side == WHITE ? 3 : 4) : 0;
        return mate_as(net, from, type, within);
    }
    for (type = QUEEN; type >= KNIGHT && move == NO_MOVE; type--)
        move = mate_as(net, from, type, within);
    return move;
}

/* Castling and en passant shift two pieces, so the net says nothing about them. */
static Move mate_by_rare_move(const FairyPosition *position)
{
    Square king = position->king[position->side];
    Bitboard rooks = position->castling_rooks & position->by_color[position->side];
    Bitboard captors = position->en_passant == NO_SQUARE ? 0 : fairy_en_passant_captors(position);

    for (rooks &= rook_attacks(king, fairy_occupied(position)); rooks;) {
        Move move = move_of(king, bitboard_pop(&rooks), MOVE_CASTLE);

        if (fairy_move_is_legal(position, move) && mates(position, move))
            return move;
    }
    while (captors) {
        Move move = move_of(bitboard_pop(&captors), position->en_passant, MOVE_EN_PASSANT);

        if (mates(position, move))
            return move;
    }
    return NO_MOVE;
}

Move mate_in_one(const FairyPosition *position)
{
    MatingNet net;

    find_mating_net(&net, position);
    for (Bitboard pieces = position->by_color[position->side]; pieces;) {
        Move move = mate_by_piece(&net, bitboard_pop(&pieces));

        if (move != NO_MOVE)
            return move;
    }
    return position->castling_rooks || position->en_passant != NO_SQUARE
               ? mate_by_rare_move(position)
               : NO_MOVE;
}
