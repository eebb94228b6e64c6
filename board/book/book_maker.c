#include "board/book/book_maker.h"

#include <stdlib.h>

#include "board/book/polyglot.h"

void book_maker_release(BookMaker *maker)
{
    opening_tree_release(&maker->tree);
}

static bool is_marked_bad(const PgnGame *game, int index)
{
    while (++index < game->item_count) {
        const PgnItem *note = &game->items[index];

        if (note->kind != PGN_GLYPH && note->kind != PGN_COMMENT)
            break;
        if (note->kind == PGN_GLYPH &&
            (note->number == GLYPH_MISTAKE || note->number == GLYPH_BLUNDER))
            return true;
    }
    return false;
}

/* Adds the line that starts at item `*index`, and moves the index to its end. */
static bool add_line(BookMaker *maker, const PgnGame *game, int *index, Position position, int ply,
                     Error *error)
{
    Result result = maker->ignore_results || *index > 0 ? RESULT_DRAW : game->result;
    Position before = position;
    int ply_before = ply;

    for (; *index < game->item_count && game->items[*index].kind != PGN_CLOSE; ++*index) {
        const PgnItem *item = &game->items[*index];

        if (item->kind == PGN_OPEN) {
            ++*index;
            if (!add_line(maker, game, index, before,
                          maker->takes_variations ? ply_before : maker->depth, error))
                return false;
        }
        if (item->kind != PGN_MOVE)
            continue;
        ply_before = ply;
        if (ply >= maker->depth)
            continue;
        before = position;
        ply = item->move == NO_MOVE ? maker->depth : ply + 1;
        if (item->move == NO_MOVE)
            continue;
        if (maker->wanted[position.side] && polyglot_covers(&position) &&
            !(maker->takes_variations && is_marked_bad(game, *index)) &&
            !opening_tree_count(&maker->tree, polyglot_key(&position), position.side, item->move,
                                result, error))
            return false;
        position_play(&position, item->move);
    }
    return true;
}

bool book_maker_add_game(BookMaker *maker, const PgnGame *game, Error *error)
{
    int index = 0;

    maker->tree.games++;
    return add_line(maker, game, &index, game->start, 0, error);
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
