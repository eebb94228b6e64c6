#include "eval/classical.h"

#include <stdlib.h>

const WdlModel classical_wdl_model = {.midpoint = {170, 100}, .spread = {70, 150}};

/* A term's worth with all the pieces on the board, and with none. */
typedef struct Phased {
    int middle, end;
} Phased;

enum { FULL_PHASE = 24, TEMPO = 15 };

static const Phased material[KING] = {{80, 110}, {340, 330}, {350, 350}, {470, 590}, {1000, 1100}};
static const Phased per_free_square[KING] = {{0, 0}, {6, 5}, {5, 5}, {3, 4}, {1, 4}};
static const int usual_free_squares[KING] = {0, 4, 6, 6, 12};
static const Phased per_central_step[PIECE_TYPES] = {{3, -1}, {7, 6}, {3, 2},
                                                     {1, 0},  {0, 5}, {-12, 12}};
static const int king_attack_weight[KING] = {0, 3, 2, 2, 3};

/* By the steps that the pawn still needs to promote. */
static const Phased passed_pawn[RANKS] = {{0, 0},  {70, 130}, {35, 80}, {12, 42},
                                          {0, 22}, {0, 10},   {0, 6}};

static const Phased bishop_pair = {25, 55};
static const Phased rook_without_own_pawn = {22, 6};
static const Phased doubled_pawn = {-8, -18};
static const Phased isolated_pawn = {-8, -10};
static const Phased connected_pawn_per_rank = {3, 2};
static const Phased shield_pawn = {14, 0};
static const Phased king_left_home = {-22, 0};
static const Phased attacked_by_pawn = {-40, -30};

static void add(Phased *sum, Phased term, int times)
{
    sum->middle += term.middle * times;
    sum->end += term.end * times;
}

static Bitboard ahead_of(Color color, Bitboard set)
{
    Bitboard ahead = 0;

    for (int i = 1; i < RANKS; i++)
        ahead |= set = advance(color, set);
    return ahead;
}

static Bitboard widened(Bitboard set)
{
    return set | toward_file_a(set) | toward_file_h(set);
}

static void add_passed_pawn(Phased *sum, const Position *position, Color us, Square square,
                            int rank)
{
    int steps_left = position->geometry->ranks - 1 - rank;
    Square next = square + pawn_step(us);
    int king_race = 2 * square_distance(king_square(position, opponent_of(us)), next) -
                    square_distance(king_square(position, us), next);

    add(sum, passed_pawn[steps_left], 1);
    sum->end += king_race * int_max(5 - steps_left, 0) * 3;
    if (piece_at(position, next) != NO_PIECE)
        sum->end -= passed_pawn[steps_left].end / 3;
}

static void add_pawns(Phased *sum, const Position *position, Color us)
{
    Color them = opponent_of(us);
    Bitboard pawns = pieces_of(position, us, PAWN);
    Bitboard stoppable = widened(ahead_of(them, pieces_of(position, them, PAWN)));
    Bitboard connected =
        pawn_attacks_of_all(us, pawns) | toward_file_a(pawns) | toward_file_h(pawns);

    add(sum, material[PAWN], bitboard_count(pawns));
    add(sum, doubled_pawn, bitboard_count(pawns & ahead_of(us, pawns)));
    for (Bitboard set = pawns; set;) {
        Square square = bitboard_pop(&set);
        Bitboard file = file_bits(square_file(square));
        int rank = geometry_relative_rank(position->geometry, us, square);

        add(sum, per_central_step[PAWN], geometry_centrality(position->geometry, square));
        add(sum, isolated_pawn, !(pawns & (widened(file) ^ file)));
        add(sum, connected_pawn_per_rank, bitboard_has(connected, square) ? rank : 0);
        if (!bitboard_has(stoppable, square))
            add_passed_pawn(sum, position, us, square, rank);
    }
}

static void add_pieces(Phased *sum, const Position *position, Color us)
{
    Color them = opponent_of(us);
    Bitboard pawns = pieces_of(position, us, PAWN);
    Bitboard unsafe = pawn_attacks_of_all(them, pieces_of(position, them, PAWN));
    Bitboard free = position->geometry->area & ~unsafe & ~pawns & ~position->by_type[KING];
    Bitboard king_zone = king_attacks(king_square(position, them)) & position->geometry->area;
    int pressure = 0;

    for (PieceType type = KNIGHT; type < KING; type++) {
        for (Bitboard set = pieces_of(position, us, type); set;) {
            Square square = bitboard_pop(&set);
            Bitboard attacks = piece_attacks(type, square, occupied_squares(position));

            add(sum, material[type], 1);
            add(sum, per_free_square[type],
                bitboard_count(attacks & free) - usual_free_squares[type]);
            add(sum, per_central_step[type], geometry_centrality(position->geometry, square) - 3);
            add(sum, attacked_by_pawn, bitboard_has(unsafe, square));
            add(sum, rook_without_own_pawn,
                type == ROOK && !(pawns & file_bits(square_file(square))));
            pressure += king_attack_weight[type] * bitboard_count(attacks & king_zone);
        }
    }
    add(sum, bishop_pair, bitboard_has_several(pieces_of(position, us, BISHOP)));

    /* Attackers help each other, and mostly need a queen among them. */
    sum->middle += int_min(pressure * pressure, 600) / (pieces_of(position, us, QUEEN) ? 2 : 6);
}

static void add_king(Phased *sum, const Position *position, Color us)
{
    Square king = king_square(position, us);
    Bitboard front = advance(us, widened(square_bit(king)));
    Bitboard shield = pieces_of(position, us, PAWN) & (front | advance(us, front));

    add(sum, per_central_step[KING], int_max(geometry_centrality(position->geometry, king), 1));
    add(sum, shield_pawn, int_min(bitboard_count(shield), 3));
    add(sum, king_left_home, int_min(geometry_relative_rank(position->geometry, us, king), 3));
}

static Phased worth_of_side(const Position *position, Color us)
{
    Phased sum = {0, 0};

    add_pawns(&sum, position, us);
    add_pieces(&sum, position, us);
    add_king(&sum, position, us);
    return sum;
}

/* 1 for a minor piece, 2 for a rook and 4 for a queen. */
static int force_of(const Position *position, Color color)
{
    return bitboard_count(pieces_of(position, color, KNIGHT) | pieces_of(position, color, BISHOP)) +
           2 * bitboard_count(pieces_of(position, color, ROOK)) +
           4 * bitboard_count(pieces_of(position, color, QUEEN));
}

Score classical_evaluate(const Position *position)
{
    Color us = position->side;
    Phased balance = worth_of_side(position, us);
    int phase = int_min(force_of(position, WHITE) + force_of(position, BLACK), FULL_PHASE);

    add(&balance, worth_of_side(position, opponent_of(us)), -1);

    Score score = (balance.middle * phase + balance.end * (FULL_PHASE - phase)) / FULL_PHASE;
    Color leader = score > 0 ? us : opponent_of(us);

    /* Without pawns, a lead of one minor piece rarely wins. */
    if (!pieces_of(position, leader, PAWN) && phase < FULL_PHASE / 3 && abs(score) < 480)
        score /= 8;
    return score + TEMPO;
}
