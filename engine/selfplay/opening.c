#include "engine/selfplay/opening.h"

#include <stdlib.h>

#include "board/movegen.h"
#include "engine/selfplay/training_player.h"
#include "eval/bare_king.h"
#include "search/see.h"

enum { MIN_PLIES = 6, MAX_PLIES = 11, TRIES_FOR_A_SAFE_MOVE = 2, MAX_ATTEMPTS = 100 };

static Move random_move(const Position *position, const MoveList *list, Random *random)
{
    Move move = list->moves[random_below(random, list->count)];

    for (int i = 1; i < TRIES_FOR_A_SAFE_MOVE && !see_at_least(position, move, -100); i++)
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

/* Each side gets a Chess960 back rank of its own. */
static void start_double_chess960(Position *out, Random *random)
{
    position_clear(out, geometry_of(FILES, RANKS));
    for (Color color = WHITE; color < COLORS; color++) {
        Position source;

        position_start_chess960(&source, random_below(random, 960));
        for (Bitboard set = source.by_color[color]; set;) {
            Square square = bitboard_pop(&set);

            position_put(out, piece_at(&source, square), square);
        }
    }
    out->castling_rooks = out->by_type[ROOK];
    position_finish(out, NULL);
}

/* The player chooses among the moves that win material and a random part of the others. */
static void play_plausibly(Position *position, int offered_percent, Player *player, Random *random)
{
    MoveList legal, offered = {0};
    Position next;

    movegen_all(position, &legal);
    for (int i = 0; i < legal.count; i++) {
        if (see_at_least(position, legal.moves[i], 1) ||
            random_below(random, 100) < offered_percent)
            offered.moves[offered.count++] = legal.moves[i];
    }
    position_make(&next, position, training_player_pick(player, position, &offered));
    if (movegen_count(&next) > 0)
        *position = next;
}

static void choose_start(Position *out, int chess960_percent, Random *random)
{
    if (random_below(random, 100) < chess960_percent)
        start_double_chess960(out, random);
    else
        position_start(out);
}

void opening_invent(Position *out, Player *player, int chess960_percent, Random *random)
{
    enum { RANDOM_PERCENT = 12, LEAST_PLIES = 10, MOST_PLIES = 17 };
    Position start;

    choose_start(&start, chess960_percent, random);
    if (random_below(random, 100) < RANDOM_PERCENT) {
        opening_randomize(out, &start, random);
        return;
    }

    int plies = LEAST_PLIES + random_below(random, MOST_PLIES - LEAST_PLIES + 1);

    /* The first moves are the most varied, and the later ones the soundest. */
    *out = start;
    for (int ply = 0; ply < plies; ply++)
        play_plausibly(out, 25 + 3 * ply, player, random);
}

void opening_deviate(Position *position, Player *player, Random *random)
{
    enum { OFFERED_PERCENT = 35 };

    for (Color color = WHITE; color < COLORS; color++)
        play_plausibly(position, OFFERED_PERCENT, player, random);
}

void opening_invent_sound(Position *out, Player *player, int chess960_percent, Random *random)
{
    enum { PLIES = 10, OFFERED_PERCENT = 65 };

    choose_start(out, chess960_percent, random);
    opening_deviate(out, player, random);
    for (int ply = 0; ply < PLIES; ply++)
        play_plausibly(out, OFFERED_PERCENT, player, random);
}

static void put_at_random(Position *position, Piece piece, Random *random)
{
    Bitboard barred = occupied_squares(position) |
                      (piece_type(piece) == PAWN ? position->geometry->end_ranks : 0);
    Square square = random_below(random, SQUARES);

    while (bitboard_has(barred, square))
        square = random_below(random, SQUARES);
    position_put(position, piece, square);
}

/* Returns whether the position is legal, unfinished and not plainly lopsided. */
static bool scatter_pieces(Position *position, int count, Random *random)
{
    enum { LARGEST_LEAD = 450 };
    static const PieceType types[] = {PAWN,   PAWN,   PAWN, PAWN, PAWN,
                                      KNIGHT, BISHOP, ROOK, ROOK, QUEEN};
    int lead = 0;

    position_clear(position, geometry_of(FILES, RANKS));
    position->side = random_below(random, COLORS);
    for (Color color = WHITE; color < COLORS; color++)
        put_at_random(position, piece_of(color, KING), random);
    for (int i = 0; i < count; i++) {
        Color color = random_below(random, COLORS);
        PieceType type = types[random_below(random, LENGTH(types))];

        put_at_random(position, piece_of(color, type), random);
        lead += color == WHITE ? see_value(type) : -see_value(type);
    }
    /* Among four pieces, even a queen against a pawn is often drawn. */
    return (count <= 2 || abs(lead) <= LARGEST_LEAD) && position_finish(position, NULL) &&
           !position_lacks_mating_material(position) && movegen_count(position) > 0 &&
           bare_king_evaluate(position) == NO_SCORE;
}

void opening_invent_ending(Position *out, Random *random)
{
    static const int counts[] = {2, 2, 2, 2, 2, 2, 3, 3, 4, 4, 5, 6};
    int count = counts[random_below(random, LENGTH(counts))];

    while (!scatter_pieces(out, count, random))
        continue;
}
