#include "board/make.h"

#include <assert.h>

void position_make_with_changes(Position *child, const Position *parent, Move move,
                                PieceChanges *changes)
{
    assert(child != parent);
    changes->removed_count = changes->added_count = 0;
    make_move((MoveContext){child, changes, EVERYTHING}, parent, parent->side, move);
}

void position_make(Position *child, const Position *parent, Move move)
{
    PieceChanges unused;

    position_make_with_changes(child, parent, move, &unused);
}

void position_play(Position *position, Move move)
{
    Position parent = *position;

    position_make(position, &parent, move);
}

void position_make_null(Position *child, const Position *parent)
{
    assert(child != parent && !parent->checkers);
    *child = *parent;
    child->side = opponent_of(parent->side);
    child->key ^= zobrist.black_to_move ^ zobrist.en_passant[parent->en_passant];
    child->en_passant = child->skipped = NO_SQUARE;
    child->halfmove_clock++;
    child->fullmove_number += parent->side;
    find_checks_and_pins(child, child->side);
}
