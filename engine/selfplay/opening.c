#include "engine/selfplay/opening.h"

#include "board/movegen.h"
#include "search/exchange.h"

enum { MIN_PLIES = 6, MAX_PLIES = 11, TRIES_FOR_A_SAFE_MOVE = 2, MAX_ATTEMPTS = 100 };

static Move random_move(const Position *position, const MoveList *list, Random *random)
{
    Move move = list->moves[random_below(random, list->count)];

    for (int i = 1; i < TRIES_FOR_A_SAFE_MOVE && !exchange_wins(position, move, -100); i++)
        move = list->moves[random_below(random, list->count)];
    return move;
}

static bool wander(Position *position, Random *random)
{
    MoveList list;

    movegen_all(position, &list);
    for (int plies = MIN_PLIES + random_below(random, MAX_PLIES - MIN_PLIES + 1);
         plies > 0 && list.count > 0; plies--) {
        position_play(position, random_move(position, &list, random));
        movegen_all(position, &list);
    }
    return list.count > 0;
}

void opening_randomize(Position *out, const Position *start, Random *random)
{
    for (int attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
        Position position = *start;

        if (wander(&position, random)) {
            *out = position;
            return;
        }
    }
    *out = *start;
}

void opening_invent(Position *out, int chess960_percent, Random *random)
{
    Position start;

    if (random_below(random, 100) < chess960_percent)
        position_start_chess960(&start, random_below(random, 960));
    else
        position_start(&start);
    opening_randomize(out, &start, random);
}
