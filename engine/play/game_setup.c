#include "engine/play/game_setup.h"

#include "board/notation/fen.h"

enum { CHESS960_STARTS = 960 };

bool game_setup_finish(GameSetup *setup, Error *error)
{
    setup->players.timed = setup->clock != NULL;
    return fen_parse_options(&setup->start, &setup->variant, setup->variant_name, setup->fen,
                             error) &&
           (!setup->clock || time_control_parse(&setup->control, setup->clock, error));
}

void game_setup_restart(const GameSetup *setup, Game *game, const Position *start, Random *random)
{
    Position own = setup->start;

    if (setup->variant == VARIANT_CHESS960 && !setup->fen)
        position_start_chess960(&own, random_below(random, CHESS960_STARTS));
    game_restart(game, start ? start : &own, setup->variant);
    if (setup->clock)
        chess_clock_init(game_clock(game), setup->control);
}
