#include "board/fairy/position.h"

#include <assert.h>
#include <string.h>

#include "board/base/random.h"
#include "board/make.h"

/* The row of NO_PIECE marks the en-passant victim. */
static Key piece_keys[MAX_FAIRY_TYPES * COLORS][SQUARES];

AT_START_UP static void fill_piece_keys(void)
{
    Random random = random_stream(MAX_FAIRY_TYPES, SQUARES);

    for (Piece piece = 0; piece < LENGTH(piece_keys); piece++) {
        for (Square square = 0; square < SQUARES; square++)
            piece_keys[piece][square] = random_next(&random);
    }
}

/* Puts the piece on each of the squares where it is not, and takes it from those where it is. */
static ALWAYS_INLINE void toggle(FairyPosition *position, Piece piece, Bitboard squares)
{
    const Bitboard *restrict in_movement =
        position->piece_set->types[piece_type(piece)].in_movement;
    Bitboard *restrict by_movement = position->by_movement;

    for (Movement movement = 0; movement < MOVEMENTS; movement++)
        by_movement[movement] ^= squares & in_movement[movement];
    position->by_color[piece_color(piece)] ^= squares;
}

static void take_off(FairyPosition *position, Square square)
{
    Piece piece = position->pieces[square];

    toggle(position, piece, square_bit(square));
    position->pieces[square] = NO_PIECE;
    position->key ^= piece_keys[piece][square];
}

static ALWAYS_INLINE void shift(FairyPosition *position, Piece piece, Square from, Square to)
{
    toggle(position, piece, square_bit(from) | square_bit(to));
    position->pieces[from] = NO_PIECE;
    position->pieces[to] = (uint8_t)piece;
    position->key ^= piece_keys[piece][from] ^ piece_keys[piece][to];
    if (piece_type(piece) == KING)
        position->king[piece_color(piece)] = (uint8_t)to;
}

void fairy_put(FairyPosition *position, Piece piece, Square square)
{
    assert(position->pieces[square] == NO_PIECE && bitboard_has(position->geometry->area, square));
    toggle(position, piece, square_bit(square));
    position->pieces[square] = (uint8_t)piece;
    position->key ^= piece_keys[piece][square];
    if (piece_type(piece) == KING)
        position->king[piece_color(piece)] = (uint8_t)square;
}

void fairy_clear(FairyPosition *position, const PieceSet *piece_set, const Geometry *geometry)
{
    *position = (FairyPosition){.key = random_stream(geometry->area, 0).state,
                                .piece_set = piece_set,
                                .geometry = geometry,
                                .en_passant = NO_SQUARE,
                                .en_passant_victim = NO_SQUARE};
    memset(position->pieces, NO_PIECE, sizeof position->pieces);
}

Bitboard fairy_en_passant_captors(const FairyPosition *position)
{
    Color us = position->side;
    Square to = position->en_passant;
    Bitboard captors = 0;

    for (Bitboard set = king_attacks(to) & position->by_color[us]; set;) {
        Square from = bitboard_pop(&set);

        if (type_is_pawn(fairy_type_at(position, from)) &&
            bitboard_has(fairy_rules_at(position, from)->masks[us][from].captures, to) &&
            fairy_step_is_safe(position, from, to, position->en_passant_victim))
            captors |= square_bit(from);
    }
    return captors;
}

static Key en_passant_key(const FairyPosition *position)
{
    return zobrist.en_passant[position->en_passant] ^
           piece_keys[NO_PIECE][position->en_passant_victim];
}

static void offer_en_passant(FairyPosition *position, Square skipped, Square victim)
{
    position->en_passant = (uint8_t)skipped;
    position->en_passant_victim = (uint8_t)victim;
    if (fairy_en_passant_captors(position))
        position->key ^= en_passant_key(position);
    else
        position->en_passant = position->en_passant_victim = NO_SQUARE;
}

static ALWAYS_INLINE Bitboard attackers_of_king(const FairyPosition *position, Color color)
{
    return fairy_attackers(position, opponent_of(color), position->king[color],
                           fairy_occupied(position));
}

/* ---- Setting up */

static Bitboard placement_of(const FairyPosition *position, Color color, PieceType type)
{
    Bitboard squares = 0;

    for (Square square = 0; square < SQUARES; square++)
        squares |= position->pieces[square] == piece_of(color, type) ? square_bit(square) : 0;
    return squares;
}

static Bitboard pawns_of(const FairyPosition *position, Color color)
{
    return placement_of(position, color, PAWN) | placement_of(position, color, BEROLINA);
}

static bool check_pieces(const FairyPosition *position, Color color, Error *error)
{
    int kings = bitboard_count(placement_of(position, color, KING));
    int pieces = bitboard_count(position->by_color[color]);
    Bitboard stranded = pawns_of(position, color) & position->geometry->end_ranks;

    if (stranded)
        return error_set(error, "the pawn on %s stands on a back rank",
                         square_name(bitboard_first(stranded)).text);
    if (pieces > MAX_SIDE_PIECES)
        return error_set(error, "%s has %d pieces; %d is the most", color_name(color), pieces,
                         MAX_SIDE_PIECES);
    return kings == 1 ||
           error_set(error, "%s has %d kings, and needs exactly one", color_name(color), kings);
}

/* Of the rooks on the king's back rank that claim the right, the outermost on each wing. */
static Bitboard castling_rooks_of(const FairyPosition *position, Color color)
{
    Bitboard home = position->geometry->files == FILES ? position->geometry->back_rank[color] : 0;
    Bitboard king = square_bit(position->king[color]) & home;
    Bitboard rooks =
        king ? position->castling_rooks & placement_of(position, color, ROOK) & home : 0;

    if (!rooks)
        return 0;
    return (square_bit(bitboard_first(rooks)) & (king - 1)) |
           (square_bit(bitboard_last(rooks)) & ~(king - 1));
}

/* The pawns that could have come over the skipped square with the last move. */
static Bitboard double_steppers(const FairyPosition *position, Square skipped)
{
    Color mover = opponent_of(position->side);
    Bitboard vacant = position->geometry->area & ~fairy_occupied(position);
    Bitboard steppers = 0;

    if (skipped == NO_SQUARE ||
        !bitboard_has(position->geometry->double_step_via[mover] & vacant, skipped))
        return 0;
    for (Bitboard set = pawns_of(position, mover); set;) {
        Square pawn = bitboard_pop(&set);
        const FairyType *type = fairy_rules_at(position, pawn);

        if (bitboard_has(type->masks[mover][skipped].advances, pawn) &&
            bitboard_has(type->masks[position->side][skipped].advances & vacant,
                         2 * skipped - pawn))
            steppers |= square_bit(pawn);
    }
    return steppers;
}

static bool settle_en_passant(FairyPosition *position, Error *error)
{
    Square skipped = position->en_passant;
    Bitboard victims = double_steppers(position, skipped);

    if (position->en_passant_victim != NO_SQUARE)
        victims &= square_bit(position->en_passant_victim);
    if (bitboard_has_several(victims))
        return error_set(error, "more than one pawn could have passed %s; name it, as in %s%s",
                         square_name(skipped).text, square_name(skipped).text,
                         square_name(bitboard_first(victims)).text);
    position->en_passant = position->en_passant_victim = NO_SQUARE;
    if (victims)
        offer_en_passant(position, skipped, bitboard_first(victims));
    return true;
}

bool fairy_finish(FairyPosition *position, Error *error)
{
    Color waiting = opponent_of(position->side);

    if (!check_pieces(position, WHITE, error) || !check_pieces(position, BLACK, error))
        return false;
    if (attackers_of_king(position, waiting))
        return error_set(error, "%s is in check, but it is %s's move", color_name(waiting),
                         color_name(position->side));

    position->castling_rooks =
        castling_rooks_of(position, WHITE) | castling_rooks_of(position, BLACK);
    position->key ^= castling_key(position->castling_rooks);
    position->key ^= position->side == BLACK ? zobrist.black_to_move : 0;
    position->checkers = attackers_of_king(position, position->side);
    return settle_en_passant(position, error);
}

void fairy_from_position(FairyPosition *out, const Position *position, const PieceSet *piece_set)
{
    fairy_clear(out, piece_set, position->geometry);
    for (Square square = 0; square < SQUARES; square++) {
        if (piece_at(position, square) != NO_PIECE)
            fairy_put(out, piece_at(position, square), square);
    }
    out->side = position->side;
    out->castling_rooks = position->castling_rooks;
    out->en_passant = (uint8_t)position->en_passant;
    fairy_finish(out, NULL);
}

/* ---- Moving */

static void castle(FairyPosition *child, Color us, Move move)
{
    take_off(child, move_from(move));
    take_off(child, move_to(move));
    fairy_put(child, piece_of(us, KING), castle_king_target(move));
    fairy_put(child, piece_of(us, ROOK), castle_rook_target(move));
}

/* What remains to be done once the pawn stands on its target. */
static void complete_pawn_move(FairyPosition *child, const FairyPosition *parent, Move move)
{
    Square to = move_to(move);

    if (move_kind(move) == MOVE_DOUBLE_STEP) {
        offer_en_passant(child, (move_from(move) + to) / 2, to);
    } else if (move_kind(move) == MOVE_EN_PASSANT) {
        take_off(child, parent->en_passant_victim);
    } else {
        take_off(child, to);
        fairy_put(child, piece_of(parent->side, move_promotion(move)), to);
    }
}

static void drop_castling_rights(FairyPosition *child, const FairyPosition *parent, Move move)
{
    Bitboard lost = square_bit(move_from(move)) | square_bit(move_to(move));

    if (move_from(move) == parent->king[parent->side])
        lost |= parent->geometry->back_rank[parent->side];
    child->key ^= castling_key(parent->castling_rooks & lost);
    child->castling_rooks &= ~lost;
}

void fairy_make(FairyPosition *child, const FairyPosition *parent, Move move)
{
    assert(child != parent);
    *child = *parent;
    child->side = opponent_of(parent->side);
    child->key ^= zobrist.black_to_move;
    if (UNLIKELY(parent->en_passant != NO_SQUARE)) {
        child->key ^= en_passant_key(parent);
        child->en_passant = child->en_passant_victim = NO_SQUARE;
    }
    if (parent->castling_rooks)
        drop_castling_rights(child, parent, move);

    if (UNLIKELY(move_kind(move) == MOVE_CASTLE)) {
        castle(child, parent->side, move);
    } else {
        if (parent->pieces[move_to(move)] != NO_PIECE)
            take_off(child, move_to(move));
        shift(child, parent->pieces[move_from(move)], move_from(move), move_to(move));
        if (UNLIKELY(move_kind(move) != MOVE_NORMAL))
            complete_pawn_move(child, parent, move);
    }
    child->checkers = attackers_of_king(child, child->side);
}

void fairy_play(FairyPosition *position, Move move)
{
    FairyPosition parent = *position;

    fairy_make(position, &parent, move);
}

Key fairy_key_after(const FairyPosition *position, Move move)
{
    Square to = move_to(move);
    const Key *mover = piece_keys[position->pieces[move_from(move)]];
    Key taken = position->pieces[to] == NO_PIECE ? 0 : piece_keys[position->pieces[to]][to];
    FairyPosition child;

    if (move_kind(move) == MOVE_NORMAL && !position->castling_rooks &&
        position->en_passant == NO_SQUARE)
        return position->key ^ zobrist.black_to_move ^ mover[move_from(move)] ^ mover[to] ^ taken;
    fairy_make(&child, position, move);
    return child.key;
}
