/* The expected sums are those that the tables' own generator gives for the same bytes. */
#include <stdlib.h>

#include "board/base/bytes.h"
#include "board/base/random.h"
#include "search/syzygy/checksum.h"
#include "tests/support/support.h"

static const struct {
    size_t body_bytes;
    uint64_t sum[2];
} samples[] = {
    {64, {0xF14B57DE8A6A3F49, 0x7CADEDCF574DAD75}},
    {1048576, {0x5873CBA811ACB42F, 0x379CC83FEFC46802}},
    {16777280, {0x78686971C0B98D4B, 0x39962C39FB2ED5B3}},
    {34603008, {0x26CD42C70DDB3583, 0x99C23B69EE58501}},
    {67108800, {0x84A6296CF447BA49, 0x2F8783759B3209F9}},
};

START_TEST(a_file_of_one_to_four_parts_holds_until_a_bit_flips)
{
    for (int i = 0; i < LENGTH(samples); i++) {
        size_t size = samples[i].body_bytes + TABLE_CHECKSUM_BYTES;
        uint8_t *file = malloc(size);
        uint8_t *cursor = file;
        Random random = {1};

        while (cursor < file + samples[i].body_bytes)
            bytes_put(&cursor, random_next(&random), 8);
        bytes_put(&cursor, samples[i].sum[0], 8);
        bytes_put(&cursor, samples[i].sum[1], 8);
        ck_assert_msg(syzygy_checksum_matches(file, size), "%zu bytes", size);
        file[samples[i].body_bytes - 1] ^= 1;
        ck_assert_msg(!syzygy_checksum_matches(file, size), "%zu bytes", size);
        free(file);
    }
}
END_TEST

TEST_MAIN(a_file_of_one_to_four_parts_holds_until_a_bit_flips)
