#include "board/position.h"

#include <assert.h>
#include <string.h>

#include "board/king_safety.h"
#include "board/make.h"

void position_clear(Position *position, const Geometry *geometry)
{
    memset(position, 0, sizeof *position);
    memset(position->pieces, NO_PIECE, sizeof position->pieces);
    position->geometry = geometry;
    position->en_passant = position->skipped = NO_SQUARE;
    position->fullmove_number = 1;
}

void position_put(Position *position, Piece piece, Square square)
{
    assert(piece_at(position, square) == NO_PIECE &&
           bitboard_has(position->geometry->area, square));
    position->by_type[piece_type(piece)] |= square_bit(square);
    position->by_color[piece_color(piece)] |= square_bit(square);
    position->pieces[square] = (uint8_t)piece;
}

static bool check_army(const Position *position, Color color, Error *error)
{
    int kings = bitboard_count(pieces_of(position, color, KING));
    int pawns = bitboard_count(pieces_of(position, color, PAWN));
    int pieces = bitboard_count(position->by_color[color]);

    if (kings != 1)
        return error_set(error, "%s has %d kings, and needs exactly one", color_name(color), kings);
    if (pawns > FILES + MAX_EXTRA_PAWNS)
        return error_set(error, "%s has %d pawns; 16 is the most", color_name(color), pawns);
    if (pieces - int_max(pawns - FILES, 0) > MAX_SIDE_PIECES)
        return error_set(error, "%s has %d pieces; 16 is the most, apart from pawns beyond eight",
                         color_name(color), pieces);
    return true;
}

static bool check_playable(const Position *position, Error *error)
{
    Bitboard stranded = position->by_type[PAWN] & position->geometry->end_ranks;
    Color waiting = opponent_of(position->side);

    if (!check_army(position, WHITE, error) || !check_army(position, BLACK, error))
        return false;
    if (stranded)
        return error_set(error, "the pawn on %s stands on a back rank",
                         square_name(bitboard_first(stranded)).text);
    if (attackers_of(position, king_square(position, waiting), occupied_squares(position)) &
        position->by_color[position->side])
        return error_set(error, "%s is in check, but it is %s's move", color_name(waiting),
                         color_name(position->side));
    return true;
}

/* At most one rook on each side of a king that stands on its back rank. */
static Bitboard supported_castling(const Position *position, Color color)
{
    Bitboard back_rank = position->geometry->back_rank[color];
    Bitboard king = pieces_of(position, color, KING);
    Bitboard rooks = position->castling_rooks & pieces_of(position, color, ROOK) & back_rank;
    Bitboard queenside = rooks & (king - 1);
    Bitboard kingside = rooks ^ queenside;

    if (position->geometry->files != FILES || !(king & back_rank))
        return 0;
    return (queenside ? square_bit(bitboard_first(queenside)) : 0) |
           (kingside ? square_bit(bitboard_last(kingside)) : 0);
}

static bool supports_skipped_square(const Position *position)
{
    Color mover = opponent_of(position->side);

    if (position->skipped == NO_SQUARE)
        return false;

    Bitboard skipped = square_bit(position->skipped);

    return (skipped & position->geometry->double_step_via[mover]) &&
           (advance(mover, skipped) & pieces_of(position, mover, PAWN)) &&
           !((skipped | advance(position->side, skipped)) & occupied_squares(position));
}

static void compute_keys(Position *position)
{
    position->key = position->side == BLACK ? zobrist.black_to_move : 0;
    position->key ^= zobrist.en_passant[position->en_passant];
    position->key ^= castling_key(position->castling_rooks);
    position->pawn_key = position->non_pawn_key[WHITE] = position->non_pawn_key[BLACK] = 0;
    for (Bitboard set = occupied_squares(position); set;) {
        Square square = bitboard_pop(&set);

        toggle_keys(position, piece_at(position, square), square);
    }
}

bool position_finish(Position *position, Error *error)
{
    if (!check_playable(position, error))
        return false;

    position->castling_rooks =
        supported_castling(position, WHITE) | supported_castling(position, BLACK);
    if (supports_skipped_square(position))
        position->en_passant = legal_en_passant(position, position->side, position->skipped);
    else
        position->en_passant = position->skipped = NO_SQUARE;
    find_checks_and_pins(position, position->side);
    compute_keys(position);
    return true;
}

/* Places the piece on the back rank's n-th vacant square, with its black twin opposite. */
static void put_on_vacant(Position *position, PieceType type, Bitboard allowed, int n)
{
    Bitboard vacant = rank_bits(0) & allowed & ~position->by_color[WHITE];

    while (n-- > 0)
        bitboard_pop(&vacant);

    int file = bitboard_first(vacant);

    position_put(position, piece_of(WHITE, type), square_at(file, 0));
    position_put(position, piece_of(WHITE, PAWN), square_at(file, 1));
    position_put(position, piece_of(BLACK, PAWN), square_at(file, RANKS - 2));
    position_put(position, piece_of(BLACK, type), square_at(file, RANKS - 1));
}

void position_start_chess960(Position *position, int number)
{
    static const int knights[10][2] = {{0, 1}, {0, 2}, {0, 3}, {0, 4}, {1, 2},
                                       {1, 3}, {1, 4}, {2, 3}, {2, 4}, {3, 4}};

    assert(number >= 0 && number < 960);
    position_clear(position, geometry_of(FILES, RANKS));
    put_on_vacant(position, BISHOP, ~DARK_SQUARES, number % 4);
    put_on_vacant(position, BISHOP, DARK_SQUARES, number / 4 % 4);
    put_on_vacant(position, QUEEN, ALL_SQUARES, number / 16 % 6);
    put_on_vacant(position, KNIGHT, ALL_SQUARES, knights[number / 96][1]);
    put_on_vacant(position, KNIGHT, ALL_SQUARES, knights[number / 96][0]);
    put_on_vacant(position, KING, ALL_SQUARES, 1);
    put_on_vacant(position, ROOK, ALL_SQUARES, 0);
    put_on_vacant(position, ROOK, ALL_SQUARES, 0);
    position->castling_rooks = position->by_type[ROOK];
    position_finish(position, NULL);
}

void position_start(Position *position)
{
    position_start_chess960(position, 518);
}

static Square turned_over(const Geometry *geometry, Square square)
{
    return square_at(square_file(square), geometry_relative_rank(geometry, BLACK, square));
}

void position_flip_colors(Position *out, const Position *position)
{
    Position flipped;

    position_clear(&flipped, position->geometry);
    for (Bitboard set = occupied_squares(position); set;) {
        Square square = bitboard_pop(&set);
        Square opposite = turned_over(position->geometry, square);
        Piece piece = piece_at(position, square);

        position_put(&flipped, piece_of(opponent_of(piece_color(piece)), piece_type(piece)),
                     opposite);
        if (bitboard_has(position->castling_rooks, square))
            flipped.castling_rooks |= square_bit(opposite);
    }
    if (position->skipped != NO_SQUARE)
        flipped.skipped = turned_over(position->geometry, position->skipped);
    flipped.side = opponent_of(position->side);
    flipped.halfmove_clock = position->halfmove_clock;
    flipped.fullmove_number = position->fullmove_number;
    position_finish(&flipped, NULL);
    *out = flipped;
}

bool position_could_mate(const Position *position, Color color)
{
    Bitboard ours = position->by_color[color] & ~position->by_type[KING];
    Bitboard theirs = position->by_color[opponent_of(color)] & ~position->by_type[KING];
    Bitboard bishops = position->by_type[BISHOP];

    if (!ours || ours & (position->by_type[PAWN] | orthogonal_sliders(position)))
        return ours != 0;

    /* A lone minor mates only a king that is hemmed in by pieces who cannot then take or block. */
    if (ours & position->by_type[KNIGHT])
        return bitboard_has_several(ours) || (theirs & ~position->by_type[QUEEN]);
    return ((bishops & DARK_SQUARES) && (bishops & ~DARK_SQUARES)) ||
           (theirs & (position->by_type[PAWN] | position->by_type[KNIGHT]));
}

int position_material(const Position *position)
{
    int material = 0;

    for (PieceType type = PAWN; type < KING; type++)
        material += piece_worth_in_pawns(type) * bitboard_count(position->by_type[type]);
    return material;
}

bool position_needs_chess960(const Position *position)
{
    for (Color color = WHITE; color < COLORS; color++) {
        Bitboard rooks = position->castling_rooks & position->by_color[color];

        if (rooks && (square_file(king_square(position, color)) != FILE_E ||
                      rooks & ~(file_bits(FILE_A) | file_bits(FILE_H))))
            return true;
    }
    return false;
}
