#include "board/book/book_maker.h"

#include <stdlib.h>

#include "board/book/polyglot.h"

void book_maker_release(BookMaker *maker)
{
    opening_tree_release(&maker->tree);
}

bool book_maker_add_game(BookMaker *maker, const PgnGame *game, Error *error)
{
    Position position = game->start;
    Result result = maker->ignore_results ? RESULT_DRAW : game->result;
    int cursor = 0;

    maker->tree.games++;
    for (int ply = 0; ply < maker->depth; ply++) {
        Move move = pgn_next_main_move(game, &cursor);

        if (move == NO_MOVE)
            break;
        if (maker->wanted[position.side] && polyglot_covers(&position) &&
            !opening_tree_count(&maker->tree, polyglot_key(&position), position.side, move, result,
                                error))
            return false;
        position_play(&position, move);
    }
    return true;
}

static int64_t weight_of(const OpeningEdge *edge)
{
    const int *games = edge->results.by_result;

    return 2 * (int64_t)games[result_win_for(edge->mover)] + games[RESULT_DRAW] +
           games[RESULT_NONE];
}

/* By key, and within a key the heaviest first. */
static int compare_edges(const void *first, const void *second)
{
    const OpeningEdge *a = first;
    const OpeningEdge *b = second;

    if (a->key != b->key)
        return a->key < b->key ? -1 : 1;
    if (weight_of(a) != weight_of(b))
        return weight_of(a) > weight_of(b) ? -1 : 1;
    return a->move - b->move;
}

BookSize book_maker_write(BookMaker *maker, FILE *file)
{
    OpeningEdge *edges = maker->tree.edges;
    BookSize size = {0};
    int64_t heaviest = 0;

    for (int i = 0; i < maker->tree.count; i++) {
        if (weight_of(&edges[i]) > 0 && results_games(edges[i].results) >= maker->min_games)
            edges[size.moves++] = edges[i];
    }
    if (size.moves > 0)
        qsort(edges, (size_t)size.moves, sizeof *edges, compare_edges);

    for (int i = 0; i < size.moves; i++) {
        int64_t weight = weight_of(&edges[i]);
        uint8_t bytes[POLYGLOT_ENTRY_BYTES];

        if (i == 0 || edges[i].key != edges[i - 1].key) {
            size.positions++;
            heaviest = weight;
        }
        if (heaviest > POLYGLOT_MAX_WEIGHT)
            weight = int64_max(weight * POLYGLOT_MAX_WEIGHT / heaviest, 1);
        polyglot_entry_write(bytes, (PolyglotEntry){edges[i].key, polyglot_move_code(edges[i].move),
                                                    (uint16_t)weight});
        fwrite(bytes, 1, sizeof bytes, file);
    }
    return size;
}
