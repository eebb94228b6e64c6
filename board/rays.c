#include "board/rays.h"

Bitboard ray_walk(Square from, int file_step, int rank_step, Bitboard occupied)
{
    Bitboard ray = 0;
    int file = square_file(from) + file_step;
    int rank = square_rank(from) + rank_step;

    while (file >= 0 && file < FILES && rank >= 0 && rank < RANKS && !(ray & occupied)) {
        ray |= square_bit(square_at(file, rank));
        file += file_step;
        rank += rank_step;
    }
    return ray;
}

Bitboard ray_attacks(PieceType type, Square from, Bitboard occupied)
{
    int slant = type == BISHOP;

    return ray_walk(from, 1, slant, occupied) | ray_walk(from, -1, -slant, occupied) |
           ray_walk(from, -slant, 1, occupied) | ray_walk(from, slant, -1, occupied);
}

Bitboard ray_blockers(PieceType type, Square from)
{
    Bitboard end_files = (file_bits(FILE_A) | file_bits(FILE_H)) & ~file_bits(square_file(from));
    Bitboard end_ranks = (rank_bits(0) | rank_bits(RANKS - 1)) & ~rank_bits(square_rank(from));

    return ray_attacks(type, from, 0) & ~end_files & ~end_ranks;
}
