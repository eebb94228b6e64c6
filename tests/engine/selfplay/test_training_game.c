#include <stdlib.h>

#include "board/movegen.h"
#include "engine/selfplay/opening.h"
#include "engine/selfplay/training_game.h"
#include "engine/selfplay/training_player.h"
#include "eval/bare_king.h"
#include "eval/network_file.h"
#include "tests/support/support.h"

static SampleGame sample;

START_TEST(a_game_ends_only_by_the_rules_or_with_a_proof)
{
    Player *player = training_player_create(10, network_embedded(), NULL);
    Game *game = game_from(START_FEN, "");
    int endings = 0;

    for (sample.number = 0; sample.number < 60; sample.number++) {
        ck_assert(training_game_play(&sample, player, game, (GameMix){30, 30, 0}, NULL, NULL));
        ck_assert_int_ne(sample.result, RESULT_NONE);
        endings += bitboard_count(occupied_squares(&sample.start)) <= 8;
        if (game_ending(game) == ENDING_ADJUDICATION && sample.plies < SAMPLE_MAX_PLIES)
            ck_assert(score_is_mate(sample.scores[sample.plies - 1]) ||
                      bare_king_evaluate(game_position_at(game, sample.plies - 1)) < -5000);
    }
    ck_assert(endings > 8 && endings < 30);
    game_destroy(game);
    player_destroy(player);
}
END_TEST

START_TEST(a_branch_is_short_and_is_stored_without_a_result)
{
    Player *player = training_player_create(10, network_embedded(), NULL);
    Game *game = game_from(START_FEN, "");
    Trunk *trunk = trunk_create(10, network_embedded(), 0, NULL);
    Path path = scratch_path("branches.samples");
    SampleLog log;

    ck_assert(sample_log_open(&log, path.text, 0, NULL));
    for (sample.number = 0; sample.number < 20; sample.number++) {
        ck_assert(training_game_play(&sample, player, game, (GameMix){.branch_percent = 100}, trunk,
                                     NULL) &&
                  sample_log_append(&log, &sample, NULL));
        ck_assert_int_le(sample.plies, 48);
    }
    sample_log_close(&log);

    SampleReader *reader = sample_reader_create(path.text, NULL);
    int games = 0;

    for (; sample_reader_next(reader, &sample, NULL) == READ_OK; games++)
        ck_assert(sample.result == RESULT_NONE && sample.plies > 0);
    ck_assert_int_eq(games, 20);
    sample_reader_destroy(reader);
    trunk_destroy(trunk);
    game_destroy(game);
    player_destroy(player);
}
END_TEST

static bool is_within_two_plies(const Position *from, Key key)
{
    MoveList moves, replies;
    Position child, grandchild;

    movegen_all(from, &moves);
    for (int i = 0; i < moves.count; i++) {
        position_make(&child, from, moves.moves[i]);
        movegen_all(&child, &replies);
        for (int j = 0; j < replies.count; j++) {
            position_make(&grandchild, &child, replies.moves[j]);
            if (grandchild.key == key)
                return true;
        }
    }
    return false;
}

START_TEST(a_branch_starts_two_plies_from_its_own_trunk_and_seldom_on_it)
{
    enum { GAMES = 40 };
    Player *player = training_player_create(10, network_embedded(), NULL);
    Game *game = game_from(START_FEN, "");
    Trunk *trunk = trunk_create(10, network_embedded(), 0, NULL);
    int on_trunk = 0;

    for (int i = 0; i < GAMES; i++) {
        int count = 0;
        bool is_near = false;

        sample.number = GAMES_PER_TRUNK - GAMES / 2 + (uint64_t)i;
        ck_assert(training_game_play(&sample, player, game, (GameMix){.branch_percent = 100}, trunk,
                                     NULL));

        Trunk *fresh = trunk_create(10, network_embedded(), 0, NULL);
        const Position *positions =
            trunk_positions(fresh, sample.seed, sample.number, &count, NULL);

        for (int ply = 0; ply < count; ply++) {
            is_near |= is_within_two_plies(&positions[ply], sample.start.key);
            on_trunk += positions[ply].key == sample.start.key;
        }
        ck_assert(is_near);
        trunk_destroy(fresh);
    }
    ck_assert_int_lt(on_trunk, GAMES / 2);
    trunk_destroy(trunk);
    game_destroy(game);
    player_destroy(player);
}
END_TEST

START_TEST(openings_differ_and_many_have_a_castled_king)
{
    enum { OPENINGS = 600 };
    Player *player = training_player_create(10, network_embedded(), NULL);
    Random random = {1};
    Key keys[OPENINGS];
    int castled = 0;

    for (int i = 0; i < OPENINGS; i++) {
        Position start;

        opening_invent(&start, player, 0, &random);
        keys[i] = start.key;
        for (int earlier = 0; earlier < i; earlier++)
            ck_assert_uint_ne(keys[earlier], start.key);
        castled += square_file(king_square(&start, WHITE)) == FILE_G ||
                   square_file(king_square(&start, BLACK)) == FILE_G;
    }
    ck_assert_int_gt(castled, OPENINGS / 6);
    player_destroy(player);
}
END_TEST

static Score score_of(const char *fen)
{
    Player *player = training_player_create(1, network_embedded(), NULL);
    Game *game = game_from(fen, "");
    Decision decision;

    ck_assert(player_decide(player, &(Turn){.game = game}, &decision, NULL));
    game_destroy(game);
    player_destroy(player);
    return decision.score;
}

START_TEST(a_label_does_not_depend_on_the_fifty_move_counter)
{
    Score fresh = score_of("4k3/8/1n2p3/4P3/8/8/8/R2QK3 w - - 0 60");

    ck_assert_int_gt(fresh, 300);
    ck_assert_int_eq(score_of("4k3/8/1n2p3/4P3/8/8/8/R2QK3 w - - 60 60"), fresh);
}
END_TEST

TEST_MAIN(a_game_ends_only_by_the_rules_or_with_a_proof,
          a_branch_is_short_and_is_stored_without_a_result,
          a_branch_starts_two_plies_from_its_own_trunk_and_seldom_on_it,
          openings_differ_and_many_have_a_castled_king,
          a_label_does_not_depend_on_the_fifty_move_counter)
