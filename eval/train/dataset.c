#include "eval/train/dataset.h"

#include <math.h>
#include <stdlib.h>

#include "board/base/bytes.h"
#include "board/base/memory.h"
#include "eval/bare_king.h"
#include "eval/network.h"
#include "eval/samples.h"

enum { HELD_OUT_ONE_IN = 64, LARGEST_SCORE = 3000 };

Example example_of(const Position *position)
{
    Color mover = position->side;
    int turn = mover == BLACK ? 56 : 0;
    Bitboard occupied = occupied_squares(position);
    Example example = {.occupied = turn ? __builtin_bswap64(occupied) : occupied,
                       .material = (uint8_t)int_min(position_material(position), UINT8_MAX),
                       .views = {(uint8_t)(network_view(position, mover) ^ turn),
                                 (uint8_t)(network_view(position, opponent_of(mover)) ^ turn)}};
    int index = 0;

    for (Bitboard set = example.occupied; set; index++) {
        Piece piece = piece_at(position, bitboard_pop(&set) ^ turn) ^ mover;

        example.pieces[index / 2] |= (uint8_t)(piece << 4 * (index % 2));
    }
    return example;
}

int example_inputs(const Example *example, uint16_t inputs[2 * MAX_MEN][COLORS])
{
    int men = 0;

    for (Bitboard set = example->occupied; set; men++) {
        Square square = bitboard_pop(&set);
        Piece piece = example->pieces[men / 2] >> 4 * (men % 2) & 15;

        for (Color viewer = WHITE; viewer < COLORS; viewer++)
            inputs[men][viewer] =
                (uint16_t)network_input(viewer, example->views[viewer], piece, square);
    }
    return men;
}

/* Never 0, which marks an empty slot of the set. */
static uint64_t fingerprint_of(const SampleGame *game)
{
    uint32_t moves = bytes_crc32(game->moves, (size_t)game->plies * sizeof(Move));

    return random_stream(game->start.key, moves).state | 1;
}

static uint64_t *slot_for(uint64_t *slots, size_t capacity, uint64_t fingerprint)
{
    size_t index = scale_to_range(fingerprint, capacity);

    while (slots[index] && slots[index] != fingerprint)
        index = (index + 1) % capacity;
    return &slots[index];
}

static bool make_room_to_remember(Dataset *dataset)
{
    if ((size_t)dataset->games < dataset->seen_capacity / 2)
        return true;

    size_t capacity = 2 * dataset->seen_capacity + 1024;
    uint64_t *slots = calloc(capacity, sizeof *slots);

    if (!slots)
        return false;
    for (size_t i = 0; i < dataset->seen_capacity; i++) {
        if (dataset->seen[i])
            *slot_for(slots, capacity, dataset->seen[i]) = dataset->seen[i];
    }
    free(dataset->seen);
    dataset->seen = slots;
    dataset->seen_capacity = capacity;
    return true;
}

static bool is_instructive(const Position *position, Move best, int score)
{
    return !position->checkers && !move_is_capture(position, best) && !move_is_promotion(best) &&
           abs(score) <= LARGEST_SCORE && geometry_is_standard(position->geometry) &&
           bare_king_evaluate(position) == NO_SCORE;
}

static int half_points_at(const SampleGame *game, int ply)
{
    Color mover = game->start.side ^ ply % 2;

    return game->result == RESULT_DRAW ? 1 : 2 * (game->result == result_win_for(mover));
}

static void look_back(double outlooks[SAMPLE_MAX_PLIES + 1], const SampleGame *game,
                      double hindsight)
{
    outlooks[game->plies] = half_points_at(game, game->plies) / 2.0;
    for (int ply = game->plies - 1; ply >= 0; ply--) {
        double own = 1 / (1 + exp(-(double)game->scores[ply] / SCORE_PER_LOGIT));

        outlooks[ply] = hindsight * (1 - outlooks[ply + 1]) + (1 - hindsight) * own;
    }
}

static bool add_positions(Examples *examples, const SampleGame *game, double hindsight)
{
    Example *items = memory_grow(examples->items, &examples->capacity,
                                 examples->count + (size_t)game->plies, sizeof *items);
    Position position = game->start;
    double outlooks[SAMPLE_MAX_PLIES + 1];

    if (!items)
        return false;
    examples->items = items;
    look_back(outlooks, game, hindsight);
    for (int ply = 0; ply < game->plies; ply++) {
        if (is_instructive(&position, game->moves[ply], game->scores[ply])) {
            Example *example = &items[examples->count++];

            *example = example_of(&position);
            example->score = game->scores[ply];
            example->outlook = (uint16_t)lround(outlooks[ply] * UINT16_MAX);
            example->half_points = (uint8_t)half_points_at(game, ply);
        }
        position_play(&position, game->moves[ply]);
    }
    return true;
}

static bool add_game(Dataset *dataset, const SampleGame *game)
{
    if (!make_room_to_remember(dataset))
        return false;

    uint64_t fingerprint = fingerprint_of(game);
    uint64_t *slot = slot_for(dataset->seen, dataset->seen_capacity, fingerprint);

    if (*slot) {
        dataset->repeated_games++;
        return true;
    }
    *slot = fingerprint;
    dataset->games++;
    dataset->plies += game->plies;
    return add_positions(fingerprint / 2 % HELD_OUT_ONE_IN ? &dataset->training
                                                           : &dataset->held_out,
                         game, dataset->hindsight);
}

bool dataset_add_file(Dataset *dataset, const char *path, Error *error)
{
    SampleReader *reader = sample_reader_create(path, error);
    SampleGame game;
    ReadStatus status = READ_FAILED;

    if (!reader)
        return false;
    while ((status = sample_reader_next(reader, &game, error)) == READ_OK) {
        if (!add_game(dataset, &game)) {
            error_set(error, "%s: out of memory after %zu positions", path,
                      dataset->training.count);
            break;
        }
    }
    dataset->damaged_bytes += sample_reader_damaged_bytes(reader);
    sample_reader_destroy(reader);
    return status == READ_END;
}

void dataset_release(Dataset *dataset)
{
    free(dataset->training.items);
    free(dataset->held_out.items);
    free(dataset->seen);
    *dataset = (Dataset){0};
}

void examples_shuffle(Examples *examples, Random *random)
{
    for (size_t left = examples->count; left > 1; left--) {
        size_t chosen = scale_to_range(random_next(random), left);
        Example example = examples->items[chosen];

        examples->items[chosen] = examples->items[left - 1];
        examples->items[left - 1] = example;
    }
}
