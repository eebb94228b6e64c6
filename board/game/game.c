#include "board/game/game.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "board/base/memory.h"
#include "board/game/helpmate.h"
#include "board/movegen.h"

enum { SEVENTY_FIVE_MOVE_PLIES = 150 };

struct Game {
    Position *positions;
    Move *moves;
    size_t position_capacity, move_capacity;
    int plies;
    Variant variant;
    Result declared_result;
    Ending declared_ending;
    ChessClock clock;
};

static bool reserve(Game *game, int plies)
{
    size_t needed = (size_t)plies + 1;
    Position *positions =
        memory_grow(game->positions, &game->position_capacity, needed, sizeof *positions);

    if (!positions)
        return false;
    game->positions = positions;

    Move *moves = memory_grow(game->moves, &game->move_capacity, needed, sizeof *moves);

    if (moves)
        game->moves = moves;
    return moves != NULL;
}

Game *game_create(const Position *start, Variant variant)
{
    Game *game = calloc(1, sizeof *game);

    if (!game || !reserve(game, 0)) {
        game_destroy(game);
        return NULL;
    }
    game_restart(game, start, variant);
    return game;
}

Game *game_copy(const Game *game)
{
    Game *copy = game_create(game->positions, game->variant);

    if (!copy || !reserve(copy, game->plies)) {
        game_destroy(copy);
        return NULL;
    }
    memcpy(copy->positions, game->positions, ((size_t)game->plies + 1) * sizeof(Position));
    memcpy(copy->moves, game->moves, (size_t)game->plies * sizeof(Move));
    copy->plies = game->plies;
    copy->declared_result = game->declared_result;
    copy->declared_ending = game->declared_ending;
    copy->clock = game->clock;
    return copy;
}

void game_destroy(Game *game)
{
    if (!game)
        return;
    free(game->positions);
    free(game->moves);
    free(game);
}

static void forget_declaration(Game *game)
{
    game->declared_result = RESULT_NONE;
    game->declared_ending = ENDING_NONE;
}

void game_restart(Game *game, const Position *start, Variant variant)
{
    game->positions[0] = *start;
    game->plies = 0;
    game->variant = variant;
    game->clock = (ChessClock){0};
    forget_declaration(game);
}

Variant game_variant(const Game *game)
{
    return game->variant;
}

int game_plies(const Game *game)
{
    return game->plies;
}

const Position *game_position(const Game *game)
{
    return &game->positions[game->plies];
}

const Position *game_position_at(const Game *game, int ply)
{
    assert(ply >= 0 && ply <= game->plies);
    return &game->positions[ply];
}

Move game_move_at(const Game *game, int ply)
{
    assert(ply >= 0 && ply < game->plies);
    return game->moves[ply];
}

Move game_last_move(const Game *game)
{
    return game->plies > 0 ? game->moves[game->plies - 1] : NO_MOVE;
}

bool game_play(Game *game, Move move, Error *error)
{
    assert(move == NO_MOVE || move_is_legal(game_position(game), move));
    if (game->plies == MAX_GAME_PLIES)
        return error_set(error, "the game is longer than %d plies", MAX_GAME_PLIES);
    if (!reserve(game, game->plies + 1))
        return error_set(error, "out of memory");

    Position *parent = &game->positions[game->plies];

    if (move == NO_MOVE)
        position_make_null(parent + 1, parent);
    else
        position_make(parent + 1, parent, move);
    game->moves[game->plies++] = move;
    return true;
}

bool game_play_at(Game *game, Move move, int64_t now_ms, Error *error)
{
    Color mover = game_position(game)->side;

    if (!game_play(game, move, error))
        return false;
    chess_clock_press(&game->clock, mover, now_ms);
    if (game_result(game) != RESULT_NONE)
        chess_clock_stop(&game->clock, now_ms);
    return true;
}

bool game_undo(Game *game)
{
    if (game->plies == 0)
        return false;
    game->plies--;
    forget_declaration(game);
    return true;
}

int game_repetitions(const Game *game)
{
    const Position *now = game_position(game);
    int oldest = int_max(game->plies - now->halfmove_clock, 0);
    int count = 0;

    for (int ply = game->plies; ply >= oldest; ply -= 2)
        count += game->positions[ply].key == now->key;
    return count;
}

Ending game_ending(const Game *game)
{
    const Position *position = game_position(game);

    if (game->declared_ending != ENDING_NONE)
        return game->declared_ending;
    if (movegen_count(position) == 0)
        return position->checkers ? ENDING_CHECKMATE : ENDING_STALEMATE;
    if (position_lacks_mating_material(position))
        return ENDING_DEAD_MATERIAL;
    if (position->halfmove_clock >= SEVENTY_FIVE_MOVE_PLIES)
        return ENDING_SEVENTY_FIVE_MOVES;
    return game_repetitions(game) >= 5 ? ENDING_FIVEFOLD : ENDING_NONE;
}

Result game_result(const Game *game)
{
    if (game->declared_ending != ENDING_NONE)
        return game->declared_result;

    Ending ending = game_ending(game);

    if (ending == ENDING_CHECKMATE)
        return result_win_for(opponent_of(game_position(game)->side));
    return ending == ENDING_NONE ? RESULT_NONE : RESULT_DRAW;
}

Ending game_claimable_draw(const Game *game)
{
    if (game_ending(game) != ENDING_NONE)
        return ENDING_NONE;
    if (game_repetitions(game) >= 3)
        return ENDING_THREEFOLD;
    return game_position(game)->halfmove_clock >= FIFTY_MOVE_PLIES ? ENDING_FIFTY_MOVES
                                                                   : ENDING_NONE;
}

bool game_claim_draw(Game *game)
{
    Ending ending = game_claimable_draw(game);

    if (ending != ENDING_NONE)
        game_declare(game, RESULT_DRAW, ending);
    return ending != ENDING_NONE;
}

void game_declare(Game *game, Result result, Ending ending)
{
    assert(result != RESULT_NONE && ending != ENDING_NONE);
    if (game_ending(game) == ENDING_NONE) {
        game->declared_result = result;
        game->declared_ending = ending;
    }
}

ChessClock *game_clock(Game *game)
{
    return &game->clock;
}

const ChessClock *game_clock_view(const Game *game)
{
    return &game->clock;
}

void game_check_clock(Game *game, int64_t now_ms)
{
    Color mover = game_position(game)->side;
    Color other = opponent_of(mover);

    if (!game->clock.timed || chess_clock_remaining_ms(&game->clock, mover, now_ms) > 0)
        return;
    chess_clock_stop(&game->clock, now_ms);
    if (game_ending(game) == ENDING_NONE)
        game_declare(game,
                     helpmate_is_impossible(game_position(game), other) ? RESULT_DRAW
                                                                        : result_win_for(other),
                     ENDING_TIME);
}

const char *result_text(Result result)
{
    static const char *const texts[] = {"*", "1-0", "0-1", "1/2-1/2"};

    return texts[result];
}

const char *ending_text(Ending ending)
{
    static const char *const texts[] = {
        [ENDING_NONE] = "unfinished",
        [ENDING_CHECKMATE] = "checkmate",
        [ENDING_STALEMATE] = "stalemate",
        [ENDING_DEAD_MATERIAL] = "insufficient material",
        [ENDING_FIVEFOLD] = "fivefold repetition",
        [ENDING_SEVENTY_FIVE_MOVES] = "the seventy-five-move rule",
        [ENDING_THREEFOLD] = "threefold repetition",
        [ENDING_FIFTY_MOVES] = "the fifty-move rule",
        [ENDING_RESIGNATION] = "resignation",
        [ENDING_AGREEMENT] = "agreement",
        [ENDING_TIME] = "time",
        [ENDING_FORFEIT] = "forfeit",
        [ENDING_ADJUDICATION] = "adjudication",
    };

    return texts[ending];
}
