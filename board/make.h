/* The steps of making a move, inline so that perft can leave out what it never reads. */
#pragma once

#include <string.h>

#include "board/king_safety.h"

typedef enum MakeDetail {
    BITBOARDS_ONLY, /* Enough to count the child's moves, but not to make one. */
    EVERYTHING
} MakeDetail;

static inline Key castling_key(Bitboard rooks)
{
    Key key = 0;

    while (rooks)
        key ^= zobrist.castling_rook[bitboard_pop(&rooks)];
    return key;
}

static ALWAYS_INLINE void toggle_keys(Position *position, Piece piece, Square square)
{
    Key key = zobrist.piece[piece][square];
    Key if_pawn = piece_type(piece) == PAWN ? key : 0;

    position->key ^= key;
    position->pawn_key ^= if_pawn;
    position->non_pawn_key[piece_color(piece)] ^= key ^ if_pawn;
}

/* A move under way. */
typedef struct MoveContext {
    Position *child;
    PieceChanges *changes;
    MakeDetail detail;
} MoveContext;

static ALWAYS_INLINE void remove_piece(MoveContext context, Color color, PieceType type,
                                       Square square)
{
    Piece piece = piece_of(color, type);

    context.child->by_type[type] ^= square_bit(square);
    context.child->by_color[color] ^= square_bit(square);
    if (context.detail == EVERYTHING) {
        context.child->pieces[square] = NO_PIECE;
        toggle_keys(context.child, piece, square);
        context.changes->removed[context.changes->removed_count++] =
            (Placement){(uint8_t)piece, (uint8_t)square};
    }
}

static ALWAYS_INLINE void put_piece(MoveContext context, Color color, PieceType type, Square square)
{
    Piece piece = piece_of(color, type);

    context.child->by_type[type] ^= square_bit(square);
    context.child->by_color[color] ^= square_bit(square);
    if (context.detail == EVERYTHING) {
        context.child->pieces[square] = (uint8_t)piece;
        toggle_keys(context.child, piece, square);
        context.changes->added[context.changes->added_count++] =
            (Placement){(uint8_t)piece, (uint8_t)square};
    }
}

static ALWAYS_INLINE void move_pieces(MoveContext context, const Position *parent, Color us,
                                      Move move)
{
    Color them = opponent_of(us);
    Square to = move_to(move);
    PieceType mover = piece_type(piece_at(parent, move_from(move)));

    remove_piece(context, us, mover, move_from(move));
    if (UNLIKELY(move_kind(move) == MOVE_CASTLE)) {
        remove_piece(context, us, ROOK, to);
        put_piece(context, us, KING, castle_king_target(move));
        put_piece(context, us, ROOK, castle_rook_target(move));
        return;
    }
    if (piece_at(parent, to) != NO_PIECE)
        remove_piece(context, them, piece_type(piece_at(parent, to)), to);
    else if (UNLIKELY(move_kind(move) == MOVE_EN_PASSANT))
        remove_piece(context, them, PAWN, en_passant_victim(move));
    put_piece(context, us, UNLIKELY(move_is_promotion(move)) ? move_promotion(move) : mover, to);
}

/* `us` is the parent's side to move; a constant there specialises the whole function. */
static ALWAYS_INLINE void make_move(MoveContext context, const Position *parent, Color us,
                                    Move move)
{
    Position *child = context.child;
    Color them = opponent_of(us);
    PieceType mover = piece_type(piece_at(parent, move_from(move)));
    Square skipped =
        move_kind(move) == MOVE_DOUBLE_STEP ? move_to(move) - pawn_step(us) : NO_SQUARE;
    Bitboard disturbed = square_bit(move_from(move)) | square_bit(move_to(move)) |
                         (mover == KING ? parent->geometry->back_rank[us] : 0);

    memcpy(child, parent,
           context.detail == EVERYTHING ? sizeof *child : offsetof(Position, checkers));
    move_pieces(context, parent, us, move);
    child->castling_rooks &= ~disturbed;
    child->side = them;
    child->en_passant = skipped == NO_SQUARE ? NO_SQUARE : legal_en_passant(child, them, skipped);
    find_checks_and_pins(child, them);

    if (context.detail == EVERYTHING) {
        bool irreversible = mover == PAWN || move_is_capture(parent, move);

        child->key ^= zobrist.black_to_move ^ castling_key(parent->castling_rooks & disturbed) ^
                      zobrist.en_passant[parent->en_passant] ^
                      zobrist.en_passant[child->en_passant];
        child->skipped = skipped;
        child->halfmove_clock = irreversible ? 0 : parent->halfmove_clock + 1;
        child->fullmove_number += us;
    }
}
