#include "eval/known_endings.h"

#include <pthread.h>

/* Below any other won ending, so that there is no gain in giving pieces away to reach this one. */
enum { KPK_WIN = 1100, KPK_WIN_PER_RANK = 60, KPK_WIN_PER_KING_STEP = 10 };

/*
 * The KPK bitbase: by side to move, White's pawn and White's king, the squares of the black king
 * for which White wins.
 */
static Bitboard white_wins[COLORS][SQUARES][SQUARES];

static Bitboard king_steps_of_all(Bitboard kings)
{
    Bitboard beside = toward_file_a(kings) | toward_file_h(kings);

    return beside | advance(WHITE, beside | kings) | advance(BLACK, beside | kings);
}

/* With Black to move: a new queen or rook wins unless it is taken or stalemates. */
static Bitboard promotion_wins(Square promoted, Square king)
{
    Bitboard wins = 0;

    for (PieceType type = ROOK; type <= QUEEN; type++) {
        Bitboard attacked = piece_attacks(type, promoted, square_bit(king)) | king_attacks(king);
        Bitboard takes = bitboard_has(attacked, promoted) ? 0 : king_attacks(promoted);

        wins |= (attacked | king_steps_of_all(~attacked)) & ~takes;
    }
    return wins & ~square_bit(promoted);
}

static Bitboard wins_with_white_to_move(Square pawn, Square king)
{
    Square ahead = pawn + FILES;
    Bitboard wins = 0;

    for (Bitboard steps = king_attacks(king) & ~square_bit(pawn); steps;)
        wins |= white_wins[BLACK][pawn][bitboard_pop(&steps)];
    if (ahead == king)
        return wins;
    wins |= square_rank(ahead) == RANKS - 1 ? promotion_wins(ahead, king)
                                            : white_wins[BLACK][ahead][king];
    if (square_rank(pawn) == 1 && ahead + FILES != king)
        wins |= white_wins[BLACK][ahead + FILES][king] & ~square_bit(ahead);
    return wins;
}

/* Returns whether anything changed. */
static bool propagate(Square pawn, Square king)
{
    Bitboard legal = ~(king_attacks(king) | square_bit(king) | square_bit(pawn));
    Bitboard safe = ~(king_attacks(king) | square_bit(king) | pawn_attacks(WHITE, pawn));
    Bitboard before = white_wins[WHITE][pawn][king];
    Bitboard wins = wins_with_white_to_move(pawn, king) & legal & safe;

    /* Black is lost where it has a step, and none that takes the pawn or holds the draw. */
    white_wins[WHITE][pawn][king] = wins;
    white_wins[BLACK][pawn][king] =
        legal & king_steps_of_all(safe) & ~king_steps_of_all(safe & ~wins);
    return wins != before;
}

/* Retrograde analysis, from the most advanced pawn back. */
static void fill_bitbase(void)
{
    for (Square pawn = SQUARES - FILES - 1; pawn >= FILES; pawn--) {
        for (bool changed = true; changed;) {
            changed = false;
            for (Square king = 0; king < SQUARES; king++)
                changed |= king != pawn && propagate(pawn, king);
        }
    }
}

static Score kpk_score(const Position *position, Color strong)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    int flip = strong == BLACK ? 56 : 0;
    Square pawn = bitboard_first(position->by_type[PAWN]) ^ flip;
    Square king = king_square(position, strong) ^ flip;

    pthread_once(&once, fill_bitbase);
    if (!bitboard_has(white_wins[position->side ^ strong][pawn][king],
                      king_square(position, opponent_of(strong)) ^ flip))
        return SCORE_DRAW;
    return KPK_WIN + KPK_WIN_PER_RANK * square_rank(pawn) -
           KPK_WIN_PER_KING_STEP * square_distance(king, pawn + FILES);
}

static bool king_holds_the_corner(const Position *position, Color strong)
{
    Bitboard pawns = position->by_type[PAWN];
    int file = square_file(bitboard_first(pawns));
    Square corner = square_at(file, strong == WHITE ? RANKS - 1 : 0);
    Bitboard corner_color = bitboard_has(DARK_SQUARES, corner) ? DARK_SQUARES : ~DARK_SQUARES;

    return (file == FILE_A || file == FILE_H) && !(pawns & ~file_bits(file)) &&
           !(position->by_type[BISHOP] & corner_color) &&
           square_distance(king_square(position, opponent_of(strong)), corner) <= 1;
}

Score known_ending_evaluate(const Position *position)
{
    const Bitboard *all = position->by_type;

    if (!all[PAWN] || all[KNIGHT] | all[ROOK] | all[QUEEN] || !position_has_bare_king(position) ||
        !geometry_is_standard(position->geometry))
        return NO_SCORE;

    Color strong = all[PAWN] & position->by_color[WHITE] ? WHITE : BLACK;

    if (bitboard_count(occupied_squares(position)) == 3)
        return (position->side == strong ? 1 : -1) * kpk_score(position, strong);
    return king_holds_the_corner(position, strong) ? SCORE_DRAW : NO_SCORE;
}
