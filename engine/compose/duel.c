#include "engine/compose/duel.h"

#include <stdlib.h>

#include "board/fairy/movegen.h"
#include "board/notation/fen.h"
#include "engine/compose/lines.h"
#include "engine/compose/sparring.h"
#include "engine/play/search_player.h"
#include "eval/choice.h"

enum { WEAKER, STRONGER, ROLES };

enum {
    MAX_DUEL_PLIES = 200,
    MAX_OPENING_PLIES = 8, /* Played at random, so that games differ. */
    LAPSE_ODDS = 6,        /* The weaker player makes one move in so many at random. */
    SEEN_AT_A_GLANCE = 3,  /* Mates up to this length cost less to find than a move does. */
    PLAYER_HASH_MB = 1
};

static const Limits engine_limits[ROLES] = {{.depth = 1}, {.depth = 4, .nodes = 1000}};
static const int sparring_depths[ROLES] = {1, 2};

struct Duel {
    const Rules *rules;
    bool start_is_given;
    FairyPosition start;
    ProofTable *table;

    /* The engine and its view of the game; NULL in `fairy`, which the engine cannot play. */
    NetworkChoice network;
    Player *players[ROLES];
    Game *game;

    Random random;
    Prover prover;
    FairyPosition history[MAX_DUEL_PLIES + 2 * MAX_MATE_MOVES];
    int plies;
};

static bool engage_engine(Duel *duel, const char *fen, Error *error)
{
    Variant variant = duel->rules->variant;
    Position start;

    if (!fen_parse(&start, fen ? fen : variant_start_fen(variant), variant, error) ||
        !network_choose(&duel->network, NULL, error))
        return false;
    for (int role = WEAKER; role < ROLES; role++) {
        duel->players[role] =
            search_player_create(engine_limits[role], PLAYER_HASH_MB, duel->network.network, error);
        if (!duel->players[role])
            return false;
    }
    duel->game = game_create(&start, variant);
    return duel->game || error_set(error, "out of memory");
}

static bool read_start(Duel *duel, const char *fen, Error *error)
{
    if (!rules_parse_fen(duel->rules, &duel->start, fen, error))
        return error_prefix(error, "--fen");
    return fairy_has_move(&duel->start) || error_set(error, "--fen: the game is already over");
}

Duel *duel_create(const Rules *rules, const char *fen, ProofTable *table, Error *error)
{
    Duel *duel = calloc(1, sizeof *duel);

    if (!duel) {
        error_set(error, "out of memory");
        return NULL;
    }
    duel->rules = rules;
    duel->start_is_given = fen != NULL;
    duel->table = table;
    if (read_start(duel, fen, error) && (rules->fairy || engage_engine(duel, fen, error)))
        return duel;
    duel_destroy(duel);
    return NULL;
}

void duel_destroy(Duel *duel)
{
    if (!duel)
        return;
    player_destroy(duel->players[WEAKER]);
    player_destroy(duel->players[STRONGER]);
    network_choice_release(&duel->network);
    game_destroy(duel->game);
    free(duel);
}

/* About half of the men change. Where the user has defined pieces, those are the ones used. */
static PieceType enchanted(const Army *army, PieceType type, Random *random)
{
    PieceType first = army->count > FIRST_USER_TYPE ? FIRST_USER_TYPE : ARCHBISHOP;

    if (type == KING || random_below(random, 2) == 0)
        return type;
    return type == PAWN ? BEROLINA : first + random_below(random, army->count - first);
}

/* Both sides get the same men. False if a king would start in check. */
static bool enchant(FairyPosition *out, const FairyPosition *start, Random *random)
{
    fairy_clear(out, start->army, start->geometry);
    for (Bitboard men = start->by_color[WHITE]; men;) {
        Square square = bitboard_pop(&men);
        int opposite_rank = geometry_relative_rank(start->geometry, BLACK, square);
        PieceType type = enchanted(start->army, fairy_type_at(start, square), random);

        fairy_put(out, piece_of(WHITE, type), square);
        fairy_put(out, piece_of(BLACK, type), square_at(square_file(square), opposite_rank));
    }
    out->castling_rooks = start->castling_rooks;
    return fairy_finish(out, NULL);
}

static void set_up(Duel *duel)
{
    duel->plies = 0;
    duel->history[0] = duel->start;
    proof_table_clear(duel->table);
    prover_init(&duel->prover, duel->table, 0);
    if (duel->game) {
        Position start = *game_position_at(duel->game, 0);

        game_restart(duel->game, &start, duel->rules->variant);
        player_new_game(duel->players[WEAKER], random_next(&duel->random));
        player_new_game(duel->players[STRONGER], random_next(&duel->random));
    } else if (!duel->start_is_given) {
        while (!enchant(&duel->history[0], &duel->start, &duel->random))
            continue;
    }
}

static void record(Duel *duel, Move move)
{
    fairy_make(&duel->history[duel->plies + 1], &duel->history[duel->plies], move);
    duel->plies++;
}

/* NO_MOVE if the game is over. */
static Move choose_move(Duel *duel, int role, bool at_random)
{
    const FairyPosition *position = &duel->history[duel->plies];
    Decision decision;
    FairyMoves list;

    fairy_list_moves(position, &list);
    if (list.count == 0 || (duel->game && game_result(duel->game) != RESULT_NONE))
        return NO_MOVE;
    if (at_random || (role == WEAKER && random_below(&duel->random, LAPSE_ODDS) == 0))
        return list.moves[random_below(&duel->random, list.count)];
    if (!duel->game)
        return sparring_choose(position, sparring_depths[role], &duel->random);
    if (!player_decide(duel->players[role], &(Turn){.game = duel->game}, &decision, NULL))
        return NO_MOVE;
    return decision.move;
}

static int mate_length_at(Duel *duel, int ply, int limit)
{
    Move unused = NO_MOVE;

    return ply < 0 ? NO_MATE : prover_attack(&duel->prover, &duel->history[ply], limit, &unused);
}

/*
 * Once the mate is forced, both sides play it out perfectly; otherwise the weaker player would
 * hasten it, and leave a position that is not yet lost. Long mates are too dear to look for at
 * every move, so they are traced back from a short one.
 */
static bool finish_if_forced(Duel *duel, int length)
{
    int found = mate_length_at(duel, duel->plies, int_min(length, SEEN_AT_A_GLANCE));
    MainLine line;

    if (found == NO_MATE)
        return false;
    while (found < length && (found = mate_length_at(duel, duel->plies - 2, length)) != NO_MATE)
        duel->plies -= 2;
    if (lines_find_main(&line, &duel->prover, &duel->history[duel->plies], length)) {
        for (int i = 0; i < line.plies; i++)
            record(duel, line.moves[i]);
    }
    return true;
}

bool duel_play(Duel *duel, Random random, int length, FairyPosition *before_mate)
{
    Color stronger = duel->start_is_given ? random_below(&random, COLORS) : WHITE;
    int opening_plies = random_below(&random, MAX_OPENING_PLIES + 1);

    duel->random = random;
    set_up(duel);
    while (duel->plies < MAX_DUEL_PLIES && !duel->prover.gave_up) {
        int role = duel->history[duel->plies].side == stronger ? STRONGER : WEAKER;
        bool in_opening = duel->plies < opening_plies;

        if (role == STRONGER && !in_opening && finish_if_forced(duel, length))
            break;

        Move move = choose_move(duel, role, in_opening);

        if (move == NO_MOVE || (duel->game && !game_play(duel->game, move, NULL)))
            break;
        record(duel, move);
    }
    if (!fairy_is_checkmate(&duel->history[duel->plies]) || duel->plies < 2 * length - 1)
        return false;
    *before_mate = duel->history[duel->plies - (2 * length - 1)];
    return true;
}
