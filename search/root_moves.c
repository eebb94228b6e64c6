#include "search/root_moves.h"

#include "board/movegen.h"

/* Whether any position since the last capture or pawn move has occurred twice. */
static bool game_has_repeated(const SearchRequest *request)
{
    int reach = int_min(int_min(request->position->halfmove_clock, request->earlier_count),
                        FIFTY_MOVE_PLIES);

    for (int i = request->earlier_count - reach; i < request->earlier_count; i++) {
        for (int j = i + 1; j <= request->earlier_count; j++) {
            if (request->earlier[i].key ==
                (j < request->earlier_count ? &request->earlier[j] : request->position)->key)
                return true;
        }
    }
    return false;
}

static bool mates(const Position *position, Move move)
{
    Position child;

    if (!move_may_give_check(position, move))
        return false;
    position_make(&child, position, move);
    return position_is_checkmate(&child);
}

/* The tables know nothing of how the game came here. */
static bool repeats_a_third_time(const SearchRequest *request, Move move)
{
    Position child;

    position_make(&child, request->position, move);
    return search_request_occurrences(request, child.key) >= 2;
}

static void insert_by_rank(RootMoves *moves, RootMove move)
{
    int place = moves->count++;

    for (; place > 0 && moves->items[place - 1].rank < move.rank; place--)
        moves->items[place] = moves->items[place - 1];
    moves->items[place] = move;
}

void root_moves_find(RootMoves *moves, const SearchRequest *request)
{
    const Position *position = request->position;
    bool is_narrowed = request->search_moves && request->search_moves->count > 0;
    const MoveList *list = request->search_moves;
    MoveList legal;
    RootRanking ranking;

    movegen_all(position, &legal);
    list = is_narrowed ? list : &legal;

    bool ranked = bitboard_count(occupied_squares(position)) <= request->tablebases.probe_limit &&
                  tablebase_rank_root(&ranking, position, list, game_has_repeated(request),
                                      request->tablebases.ignores_fifty_move_rule);

    moves->count = 0;
    for (int i = 0; i < list->count; i++) {
        Move move = list->moves[i];

        /* A limit may end even the first iteration early, so a mate in one is not left to it. */
        if (mates(position, move))
            insert_by_rank(moves, (RootMove){move, INT32_MAX, score_mate_in(1)});
        else if (ranked && repeats_a_third_time(request, move))
            insert_by_rank(moves, (RootMove){move, ranking.draw_rank, SCORE_DRAW});
        else if (ranked)
            insert_by_rank(moves, (RootMove){move, ranking.rank[i], ranking.score[i]});
        else
            insert_by_rank(moves, (RootMove){move, 0, NO_SCORE});
    }
    moves->is_unrestricted =
        moves->count == legal.count &&
        (moves->count == 0 || moves->items[0].rank == moves->items[moves->count - 1].rank);
    moves->tablebases_ranked = ranked;
    moves->tablebases_ensure_progress = ranked && ranking.ensures_progress;
}

const RootMove *root_moves_get(const RootMoves *moves, Move move)
{
    for (int i = 0; i < moves->count; i++) {
        if (moves->items[i].move == move)
            return &moves->items[i];
    }
    return NULL;
}
