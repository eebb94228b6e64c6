/*
 * A mating move must attack the king and every square that it could flee to, either with the man
 * that moves or along a line that this man opens. Few moves can, and only those are played.
 */
#include "engine/compose/mate_in_one.h"

#include "board/fairy/movegen.h"

typedef struct Net {
    const FairyPosition *position;
    Square king;
    Bitboard occupied;       /* Without the king, which hides nothing behind itself. */
    Bitboard holes;          /* The king's square and its flights. */
    Bitboard screens;        /* Men that alone stand between a rider and a hole. */
    Bitboard opens[SQUARES]; /* Those holes, for each screen; unset for other squares. */
} Net;

static ALWAYS_INLINE void note_screens(Net *net, Square rider, Bitboard holes)
{
    while (holes) {
        Square hole = bitboard_pop(&holes);
        Bitboard screen = stops_between(rider, hole) & net->occupied;

        if (screen && !bitboard_has_several(screen)) {
            Square square = bitboard_first(screen);

            net->opens[square] =
                (net->screens & screen ? net->opens[square] : 0) | square_bit(hole);
            net->screens |= screen;
        }
    }
}

static ALWAYS_INLINE void survey(Net *net, const FairyPosition *position)
{
    Color us = position->side;
    Square king = position->king[opponent_of(us)];
    Bitboard neighbours =
        king_attacks(king) & position->geometry->area & ~position->by_color[opponent_of(us)];

    net->position = position;
    net->king = king;
    net->occupied = fairy_occupied(position) ^ square_bit(king);
    net->holes = square_bit(king) | (neighbours & ~fairy_attacks_by(position, us, net->occupied));
    net->screens = 0;

    UNROLLED
    for (Way way = 0; way < WAYS; way++) {
        for (Bitboard set = way_rides(way) ? position->by_way[way] & position->by_color[us] : 0;
             set;) {
            Square rider = bitboard_pop(&set);

            note_screens(net, rider, way_reach(way, us, rider) & net->holes);
        }
    }
}

static bool mates(const FairyPosition *position, Move move)
{
    FairyPosition child;

    fairy_make(&child, position, move);
    return fairy_is_checkmate(&child);
}

/* The squares from which a piece of this type would attack all the holes on an empty board. */
static ALWAYS_INLINE Bitboard posts_for(const Net *net, PieceType type, Bitboard holes,
                                        Bitboard among)
{
    const Scope *scope = net->position->army->types[type].scope[opponent_of(net->position->side)];

    while (holes && among)
        among &= scope[bitboard_pop(&holes)].attacks;
    return among;
}

/* `type` is what the man on `from` is once it has moved. */
static Move try_posts(const Net *net, Square from, PieceType type, Bitboard holes, Bitboard posts)
{
    const FairyPosition *position = net->position;

    while (posts) {
        Square to = bitboard_pop(&posts);
        Bitboard attacks = type_attacks(&position->army->types[type], position->side, to,
                                        net->occupied ^ square_bit(from));

        if (holes & ~attacks || !fairy_step_is_safe(position, from, to, to))
            continue;

        Move move = fairy_promotes(position, from) ? move_promoting(from, to, type)
                                                   : fairy_move_to(position, from, to);

        if (mates(position, move))
            return move;
    }
    return NO_MOVE;
}

static ALWAYS_INLINE Move mate_as(const Net *net, Square from, PieceType type, Bitboard within)
{
    Bitboard holes = net->holes & ~(bitboard_has(net->screens, from) ? net->opens[from] : 0);
    Bitboard posts = posts_for(net, type, holes, within);

    if (posts)
        posts &= fairy_targets(net->position, from);
    return posts ? try_posts(net, from, type, holes, posts) : NO_MOVE;
}

static ALWAYS_INLINE Move mate_by_man(const Net *net, Square from)
{
    const FairyPosition *position = net->position;
    const Scope *scope = &fairy_rules_at(position, from)->scope[position->side][from];
    PieceType type = fairy_type_at(position, from);
    Bitboard within = scope->attacks | scope->advances;
    Move move = NO_MOVE;

    if (!fairy_promotes(position, from)) {
        within |= type_is_pawn(type) ? rank_bits(position->side == WHITE ? 3 : 4) : 0;
        return mate_as(net, from, type, within);
    }
    for (type = QUEEN; type >= KNIGHT && move == NO_MOVE; type--)
        move = mate_as(net, from, type, within);
    return move;
}

/* Castling and en passant shift two men, so the net says nothing about them. */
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
    Net net;

    survey(&net, position);
    for (Bitboard men = position->by_color[position->side]; men;) {
        Move move = mate_by_man(&net, bitboard_pop(&men));

        if (move != NO_MOVE)
            return move;
    }
    return position->castling_rooks || position->en_passant != NO_SQUARE
               ? mate_by_rare_move(position)
               : NO_MOVE;
}
