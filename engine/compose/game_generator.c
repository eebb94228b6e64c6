#include "engine/compose/game_generator.h"

#include <stdlib.h>

#include "board/fairy/movegen.h"
#include "board/notation/fen.h"
#include "engine/compose/fairy_search.h"
#include "engine/compose/lines.h"
#include "engine/play/search_player.h"
#include "eval/choice.h"

enum { WEAKER, STRONGER, ROLES };

enum {
    MAX_GENERATED_PLIES = 200,
    MAX_OPENING_PLIES = 8, /* Played at random, so that games differ. */
    RANDOM_MOVE_ODDS = 6,  /* The weaker player makes one move in so many at random. */
    CHEAP_MATE_MOVES = 3,  /* Mates up to this length cost less to find than a move does. */
    PLAYER_HASH_MB = 1
};

static const Limits engine_limits[ROLES] = {{.depth = 1}, {.depth = 4, .nodes = 1000}};
static const int fairy_depths[ROLES] = {1, 2};

struct GameGenerator {
    const VariantRules *rules;
    bool start_is_given;
    FairyPosition start;
    ProofTable *table;

    /* The engine and its view of the game; NULL in `fairy`, which the engine cannot play. */
    NetworkChoice network;
    Player *players[ROLES];
    Game *game;

    Random random;
    Prover prover;
    FairyPosition history[MAX_GENERATED_PLIES + 2 * MAX_MATE_MOVES];
    int plies;
};

static bool create_players(GameGenerator *generator, const char *fen, Error *error)
{
    Variant variant = generator->rules->variant;
    Position start;

    if (!fen_parse(&start, fen ? fen : variant_start_fen(variant), variant, error) ||
        !network_choose(&generator->network, NULL, error))
        return false;
    for (int role = WEAKER; role < ROLES; role++) {
        generator->players[role] = search_player_create(engine_limits[role], PLAYER_HASH_MB,
                                                        generator->network.network, error);
        if (!generator->players[role])
            return false;
    }
    generator->game = game_create(&start, variant);
    return generator->game || error_set(error, "out of memory");
}

static bool read_start(GameGenerator *generator, const char *fen, Error *error)
{
    if (!rules_parse_fen(generator->rules, &generator->start, fen, error))
        return error_prefix(error, "--fen");
    return fairy_has_move(&generator->start) || error_set(error, "--fen: the game is already over");
}

GameGenerator *game_generator_create(const VariantRules *rules, const char *fen, ProofTable *table,
                                     Error *error)
{
    GameGenerator *generator = calloc(1, sizeof *generator);

    if (!generator) {
        error_set(error, "out of memory");
        return NULL;
    }
    generator->rules = rules;
    generator->start_is_given = fen != NULL;
    generator->table = table;
    if (read_start(generator, fen, error) &&
        (rules->fairy || create_players(generator, fen, error)))
        return generator;
    game_generator_destroy(generator);
    return NULL;
}

void game_generator_destroy(GameGenerator *generator)
{
    if (!generator)
        return;
    player_destroy(generator->players[WEAKER]);
    player_destroy(generator->players[STRONGER]);
    network_choice_release(&generator->network);
    game_destroy(generator->game);
    free(generator);
}

/* About half of the pieces change. Where the user has defined pieces, those are the ones used. */
static PieceType random_fairy_type(const PieceSet *piece_set, PieceType type, Random *random)
{
    PieceType first = piece_set->count > FIRST_USER_TYPE ? FIRST_USER_TYPE : ARCHBISHOP;

    if (type == KING || random_below(random, 2) == 0)
        return type;
    return type == PAWN ? BEROLINA : first + random_below(random, piece_set->count - first);
}

/* Both sides get the same pieces. False if a king would start in check. */
static bool randomize_fairy_pieces(FairyPosition *out, const FairyPosition *start, Random *random)
{
    fairy_clear(out, start->piece_set, start->geometry);
    for (Bitboard pieces = start->by_color[WHITE]; pieces;) {
        Square square = bitboard_pop(&pieces);
        int opposite_rank = geometry_relative_rank(start->geometry, BLACK, square);
        PieceType type = random_fairy_type(start->piece_set, fairy_type_at(start, square), random);

        fairy_put(out, piece_of(WHITE, type), square);
        fairy_put(out, piece_of(BLACK, type), square_at(square_file(square), opposite_rank));
    }
    out->castling_rooks = start->castling_rooks;
    return fairy_finish(out, NULL);
}

static void set_up(GameGenerator *generator)
{
    generator->plies = 0;
    generator->history[0] = generator->start;
    proof_table_clear(generator->table);
    prover_init(&generator->prover, generator->table, 0);
    if (generator->game) {
        Position start = *game_position_at(generator->game, 0);

        game_restart(generator->game, &start, generator->rules->variant);
        player_new_game(generator->players[WEAKER], random_next(&generator->random));
        player_new_game(generator->players[STRONGER], random_next(&generator->random));
    } else if (!generator->start_is_given) {
        while (
            !randomize_fairy_pieces(&generator->history[0], &generator->start, &generator->random))
            continue;
    }
}

static void record(GameGenerator *generator, Move move)
{
    fairy_make(&generator->history[generator->plies + 1], &generator->history[generator->plies],
               move);
    generator->plies++;
}

/* NO_MOVE if the game is over. */
static Move choose_move(GameGenerator *generator, int role, bool at_random)
{
    const FairyPosition *position = &generator->history[generator->plies];
    Decision decision;
    FairyMoves list;

    fairy_list_moves(position, &list);
    if (list.count == 0 || (generator->game && game_result(generator->game) != RESULT_NONE))
        return NO_MOVE;
    if (at_random || (role == WEAKER && random_below(&generator->random, RANDOM_MOVE_ODDS) == 0))
        return list.moves[random_below(&generator->random, list.count)];
    if (!generator->game)
        return fairy_search_move(position, fairy_depths[role], &generator->random);
    if (!player_decide(generator->players[role], &(Turn){.game = generator->game}, &decision, NULL))
        return NO_MOVE;
    return decision.move;
}

static int mate_length_at(GameGenerator *generator, int ply, int limit)
{
    Move unused = NO_MOVE;

    return ply < 0 ? NO_MATE
                   : prover_attack(&generator->prover, &generator->history[ply], limit, &unused);
}

/*
 * Once the mate is forced, both sides play it out perfectly; otherwise the weaker player would
 * hasten it, and leave a position that is not yet lost. Long mates are too dear to look for at
 * every move, so they are traced back from a short one.
 */
static bool finish_if_forced(GameGenerator *generator, int length)
{
    int found = mate_length_at(generator, generator->plies, int_min(length, CHEAP_MATE_MOVES));
    MainLine line;

    if (found == NO_MATE)
        return false;
    while (found < length &&
           (found = mate_length_at(generator, generator->plies - 2, length)) != NO_MATE)
        generator->plies -= 2;
    if (lines_find_main(&line, &generator->prover, &generator->history[generator->plies], length)) {
        for (int i = 0; i < line.plies; i++)
            record(generator, line.moves[i]);
    }
    return true;
}

bool game_generator_play(GameGenerator *generator, Random random, int length,
                         FairyPosition *before_mate)
{
    Color stronger = generator->start_is_given ? random_below(&random, COLORS) : WHITE;
    int opening_plies = random_below(&random, MAX_OPENING_PLIES + 1);

    generator->random = random;
    set_up(generator);
    while (generator->plies < MAX_GENERATED_PLIES && !generator->prover.gave_up) {
        int role = generator->history[generator->plies].side == stronger ? STRONGER : WEAKER;
        bool in_opening = generator->plies < opening_plies;

        if (role == STRONGER && !in_opening && finish_if_forced(generator, length))
            break;

        Move move = choose_move(generator, role, in_opening);

        if (move == NO_MOVE || (generator->game && !game_play(generator->game, move, NULL)))
            break;
        record(generator, move);
    }
    if (!fairy_is_checkmate(&generator->history[generator->plies]) ||
        generator->plies < 2 * length - 1)
        return false;
    *before_mate = generator->history[generator->plies - (2 * length - 1)];
    return true;
}
