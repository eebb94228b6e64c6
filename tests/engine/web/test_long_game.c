#include "tests/support/support.h"

#include "board/movegen.h"
#include "board/notation/coordinates.h"
#include "engine/web/store.h"

/* Captures nothing, and moves a pawn just often enough to stay clear of seventy-five moves. */
static Move prolonging_move(Game *game, Random *random)
{
    for (;;) {
        Position position = *game_position(game);
        Move move = random_legal_move(&position, random);
        bool by_pawn = piece_type(piece_at(&position, move_from(move))) == PAWN;

        ck_assert(game_play(game, move, NULL));

        bool goes_on = game_result(game) == RESULT_NONE && !game_position(game)->checkers;

        game_undo(game);
        if (goes_on && !move_is_capture(&position, move) &&
            (!by_pawn || position.halfmove_clock > 120) &&
            (by_pawn || position.halfmove_clock < 130 || random_below(random, 100) == 0))
            return move;
    }
}

START_TEST(the_longest_game_is_drawn_and_can_be_stored)
{
    GameSettings settings = {.mode = MODE_LOCAL, .start = position_from(START_FEN)};
    Store *store = store_create(scratch_path("long").text, 1, NULL);
    Random random = {3};
    WebGame web_game, loaded;
    HttpError error;

    ck_assert(web_game_init(&web_game, &settings, &error));
    while (!web_game_is_over(&web_game)) {
        GameAction action = {.kind = GAME_MOVE, .ply = game_plies(web_game.game)};
        MoveText move = coordinates_format(prolonging_move(web_game.game, &random), false);

        memcpy(action.move, move.text, sizeof move.text);
        ck_assert(
            web_game_apply(&web_game, &action, &web_game.seats[WHITE].token, false, 0, &error));
    }
    ck_assert(store_add(store, &web_game, 0, &error));
    ck_assert(store_load(store, &web_game.id, &loaded, &error));
    ck_assert_int_eq(game_plies(loaded.game), 2000);
    ck_assert_int_eq(game_ending(loaded.game), ENDING_ADJUDICATION);
    web_game_release(&web_game);
    web_game_release(&loaded);
    store_destroy(store);
}
END_TEST

TEST_MAIN(the_longest_game_is_drawn_and_can_be_stored)
