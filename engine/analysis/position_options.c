#include "engine/analysis/position_options.h"

#include "board/game/move_line.h"
#include "board/notation/fen.h"

Game *position_options_game(const PositionOptions *options, Error *error)
{
    Position start;
    Variant variant;

    if (!fen_parse_options(&start, &variant, options->variant, options->fen, error))
        return NULL;

    Game *game = game_create(&start, position_needs_chess960(&start) ? VARIANT_CHESS960 : variant);

    if (!game) {
        error_set(error, "out of memory");
    } else if (options->moves && !move_line_play(game, options->moves, error)) {
        error_prefix(error, "--moves");
        game_destroy(game);
        return NULL;
    }
    return game;
}
