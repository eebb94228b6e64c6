/* Finds the magic multipliers by trial and prints board/magic_numbers.h; see `make magics`. */
#include <inttypes.h>
#include <stdio.h>

#include "board/base/random.h"
#include "board/rays.h"

enum { MAX_SUBSETS = 1 << 12 };

typedef struct Subsets {
    Bitboard occupied[MAX_SUBSETS], attacks[MAX_SUBSETS];
    int count, shift;
} Subsets;

/* Two occupancies may share a slot only if they give the same attacks. */
static bool separates(const Subsets *subsets, uint64_t multiplier)
{
    Bitboard slots[MAX_SUBSETS] = {0};

    for (int i = 0; i < subsets->count; i++) {
        Bitboard *slot = &slots[subsets->occupied[i] * multiplier >> subsets->shift];

        if (*slot && *slot != subsets->attacks[i])
            return false;
        *slot = subsets->attacks[i];
    }
    return true;
}

static uint64_t find_multiplier(PieceType type, Square square, Random *random)
{
    Bitboard blockers = ray_blockers(type, square);
    Subsets subsets = {.shift = 64 - bitboard_count(blockers)};
    Bitboard occupied = 0;

    do {
        subsets.occupied[subsets.count] = occupied;
        subsets.attacks[subsets.count++] = ray_attacks(type, square, occupied);
        occupied = (occupied - blockers) & blockers;
    } while (occupied);

    for (;;) {
        uint64_t sparse = ALL_SQUARES; /* Multipliers with few bits succeed far more often. */

        for (int i = 0; i < 3; i++)
            sparse &= random_next(random);
        if (bitboard_count(blockers * sparse >> 56) >= 6 && separates(&subsets, sparse))
            return sparse;
    }
}

int main(void)
{
    Random random = {1912};

    puts("/* Written by `make magics`. */\n#pragma once\n\n#include <stdint.h>");
    for (PieceType type = BISHOP; type <= ROOK; type++) {
        printf("\nstatic const uint64_t %s_multipliers[64] = {\n", piece_type_name(type));
        for (Square square = 0; square < SQUARES; square++)
            printf("%s0x%016" PRIX64 ",%s", square % 4 ? " " : "    ",
                   find_multiplier(type, square, &random), square % 4 == 3 ? "\n" : "");
        puts("};");
    }
    return 0;
}
