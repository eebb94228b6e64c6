#include "board/game/helpmate.h"

#include <stdlib.h>

#include "board/key_map.h"
#include "board/movegen.h"

enum { MAX_POSITIONS = 10000 };

/* ---- A locked wall of pawns */

static Bitboard attacks_from_all(PieceType type, Bitboard squares, Bitboard occupied)
{
    Bitboard attacks = 0;

    while (squares)
        attacks |= piece_attacks(type, bitboard_pop(&squares), occupied);
    return attacks;
}

/* Every square that these pieces could come to, if only the walls stood in their way. */
static Bitboard region_of(PieceType type, Bitboard region, Bitboard walls)
{
    for (Bitboard fresh = region; fresh; region |= fresh)
        fresh = attacks_from_all(type, fresh, walls) & ~walls & ~region;
    return region;
}

/*
 * No pawn can ever move, capture or be captured, wherever the pieces go, and none of the winner's
 * can attack a square that the other king may stand on.
 */
static bool is_walled_off(const Position *position, Color winner)
{
    Bitboard pawns = position->by_type[PAWN];
    Bitboard walls = pawns | ~position->geometry->area;
    Bitboard king_region = 0;
    Bitboard checks = 0;

    if (position->en_passant != NO_SQUARE || position->checkers)
        return false;
    for (Color us = WHITE; us < COLORS; us++) {
        Bitboard their_pawns = pieces_of(position, opponent_of(us), PAWN);
        Bitboard guarded = pawn_attacks_of_all(opponent_of(us), their_pawns);
        Bitboard our_pawns = pieces_of(position, us, PAWN);
        Bitboard king = region_of(KING, pieces_of(position, us, KING), walls | guarded);

        if (advance(us, our_pawns) & ~pawns || our_pawns & guarded ||
            attacks_from_all(KING, king, walls) & their_pawns & ~guarded)
            return false;
        king_region |= us == winner ? 0 : king;
        for (PieceType type = KNIGHT; type < KING; type++) {
            Bitboard region = region_of(type, pieces_of(position, us, type), walls);
            Bitboard attacks = attacks_from_all(type, region, walls);

            if (region & guarded || attacks & their_pawns)
                return false;
            checks |= us == winner ? attacks : 0;
        }
    }
    return !(checks & king_region);
}

/* ---- Every series of moves */

typedef struct HelpmateSearch {
    Color winner;
    Position *queue;
    int count;
    KeyMap seen;
} HelpmateSearch;

/* Queues a position that is not yet settled. False if there is no room for it. */
static bool visit(HelpmateSearch *search, const Position *position)
{
    if (key_map_get(&search->seen, position->key) != NO_INDEX ||
        !position_could_mate(position, search->winner) || is_walled_off(position, search->winner))
        return true;
    if (search->count == MAX_POSITIONS || !key_map_put(&search->seen, position->key, search->count))
        return false;
    search->queue[search->count++] = *position;
    return true;
}

bool helpmate_is_impossible(const Position *position, Color winner)
{
    HelpmateSearch search = {.winner = winner, .queue = malloc(MAX_POSITIONS * sizeof(Position))};
    bool proved = search.queue ? visit(&search, position) : !position_could_mate(position, winner);

    for (int next = 0; proved && next < search.count; next++) {
        const Position *parent = &search.queue[next];
        MoveList list;

        movegen_all(parent, &list);
        proved = list.count > 0 || !parent->checkers || parent->side == winner;
        for (int i = 0; proved && i < list.count; i++) {
            Position child;

            position_make(&child, parent, list.moves[i]);
            proved = visit(&search, &child);
        }
    }
    free(search.queue);
    key_map_release(&search.seen);
    return proved;
}
