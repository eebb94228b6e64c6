#include "eval/train/sparse_batch.h"

/* The king bucket of each side, by the square of its king. */
typedef struct KingTable {
    uint8_t bucket[COLORS][SQUARES];
} KingTable;

static KingTable king_table(NetworkShape shape)
{
    KingTable table;

    for (Color color = WHITE; color < COLORS; color++) {
        for (Square king = 0; king < SQUARES; king++)
            table.bucket[color][king] = (uint8_t)king_bucket_of(
                king ^ network_orientation(king, color), shape.king_buckets);
    }
    return table;
}

static int sort_key(const Example *example, const KingTable *kings, int king_buckets)
{
    int ours = kings->bucket[WHITE][example->king[WHITE]];
    int theirs = kings->bucket[BLACK][example->king[BLACK]];

    return (int_min(ours, theirs) * king_buckets + int_max(ours, theirs)) * 2 * MAX_SIDE_PIECES +
           bitboard_count(example->occupied) - 1;
}

void examples_sort_for_training(Example *out, const Example *examples, int count,
                                NetworkShape shape)
{
    int places[NETWORK_MAX_KING_BUCKETS * NETWORK_MAX_KING_BUCKETS * 2 * MAX_SIDE_PIECES + 1] = {0};
    KingTable kings = king_table(shape);

    for (int i = 0; i < count; i++)
        places[sort_key(&examples[i], &kings, shape.king_buckets) + 1]++;
    for (int key = 1; key < shape.king_buckets * shape.king_buckets * 2 * MAX_SIDE_PIECES; key++)
        places[key] += places[key - 1];
    for (int i = 0; i < count; i++)
        out[places[sort_key(&examples[i], &kings, shape.king_buckets)]++] = examples[i];
}

static void list_rows(ActiveRows *active, const Example *example, const KingTable *kings,
                      NetworkShape shape, int *uses_by_row)
{
    int orientation[COLORS];
    int first_row[COLORS];
    int pieces = 0;

    for (Color color = WHITE; color < COLORS; color++) {
        orientation[color] = network_orientation(example->king[color], color);
        first_row[color] = kings->bucket[color][example->king[color]] * NETWORK_INPUTS;
    }
    for (Bitboard set = example->occupied; set; pieces++) {
        Square square = bitboard_pop(&set);
        Piece piece = example->pieces[pieces / 2] >> 4 * (pieces % 2) & 15;

        for (Color color = WHITE; color < COLORS; color++) {
            int row = first_row[color] + network_input(color, orientation[color], piece, square);

            active->rows[pieces][color] = (uint16_t)row;
            uses_by_row[row]++;
        }
    }
    active->rows[pieces][WHITE] = active->rows[pieces][BLACK] = (uint16_t)shape_bias_row(shape);
    uses_by_row[shape_bias_row(shape)] += COLORS;
    active->count = (uint16_t)(pieces + 1);
    active->output = (uint16_t)(2 * network_output_bucket(pieces, shape.output_buckets));
}

static void append_feature_rows(ActiveRows *active, const Example *example, NetworkShape shape,
                                int *uses_by_row)
{
    Position position;
    FeatureList features[COLORS];
    int count = active->count;

    example_place_pieces(example, &position);
    features_of(&position, features);
    for (Color owner = WHITE; owner < COLORS; owner++) {
        for (int i = 0; i < features[owner].count; i++, count++) {
            for (Color color = WHITE; color < COLORS; color++) {
                int row = shape_feature_row(shape, features[owner].items[i], owner != color);

                active->rows[count][color] = (uint16_t)row;
                uses_by_row[row]++;
            }
        }
    }
    active->count = (uint16_t)count;
}

/* A counting sort. */
static void transpose(SparseMatrix *matrix, int positions, const int *uses_by_row, int rows)
{
    int places[MAX_TILE_ROWS] = {0};
    int end = 0;

    matrix->use_count = 0;
    for (int row = 0; row < rows; row++) {
        int chunks = (uses_by_row[row] + CHUNK - 1) / CHUNK;

        if (chunks == 0)
            continue;
        matrix->uses[matrix->use_count++] = (RowUses){(uint16_t)row, (uint16_t)chunks};
        places[row] = end;
        end += chunks * CHUNK;
        for (int i = end - CHUNK; i < end; i++)
            matrix->users[i] = PADDING_USER;
    }
    for (int i = 0; i < positions; i++) {
        const ActiveRows *active = &matrix->positions[i];

        for (int n = 0, count = active->count; n < count; n++) {
            matrix->users[places[active->rows[n][WHITE]]++] = (uint16_t)(2 * i);
            matrix->users[places[active->rows[n][BLACK]]++] = (uint16_t)(2 * i + 1);
        }
    }
}

void sparse_batch_fill(SparseBatch *batch, const Example *examples, int count, NetworkShape shape,
                       float result_share)
{
    int uses_by_row[MAX_TILE_ROWS] = {0};
    uint16_t(*rows)[2] = batch->rows;
    KingTable kings = king_table(shape);

    batch->count = count;
    for (int i = 0; i < count; i++) {
        ActiveRows active = {.rows = rows};

        list_rows(&active, &examples[i], &kings, shape, uses_by_row);
        batch->plain.positions[i] = active;
        if (shape.feature_units > 0)
            append_feature_rows(&active, &examples[i], shape, uses_by_row);
        batch->with_features.positions[i] = active;
        rows += active.count;
        batch->targets[i] = example_target(&examples[i], result_share);
    }
    transpose(&batch->plain, count, uses_by_row, shape_bias_row(shape) + 1);
    if (shape.feature_units > 0)
        transpose(&batch->with_features, count, uses_by_row, shape_all_rows(shape));
}
