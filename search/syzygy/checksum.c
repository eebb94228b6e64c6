#include "search/syzygy/checksum.h"

#include <string.h>

#include "board/base/bytes.h"

enum {
    PART_BYTES = 16 << 20,
    LANES = 5,
    ROW_BYTES = 8 * LANES,
    BLOCK_BYTES = 6 * ROW_BYTES,
    DIGEST_WORDS = 4
};

static const uint64_t prime_0 = 0xC3A5C85C97CB3127;
static const uint64_t prime_1 = 0xB492B66FBE98F273;
static const uint64_t prime_3 = 0xC949D7C7509E6557;

static uint64_t word_at(const uint8_t *bytes, int index)
{
    const uint8_t *cursor = bytes + 8 * index;

    return bytes_take(&cursor, 8);
}

static uint64_t turn(uint64_t word, int bits)
{
    return word >> bits | word << (64 - bits);
}

static uint64_t fold(uint64_t word)
{
    return word ^ word >> 47;
}

static uint64_t blend(uint64_t first, uint64_t second)
{
    const uint64_t prime = 0x9DDFEA08EB382D69;

    return fold((second ^ fold((first ^ second) * prime)) * prime) * prime;
}

/* CRC-32C, eight bytes at a time: entry [n][b] is the remainder of byte b followed by n zeros. */
static uint32_t remainders[8][256];

AT_START_UP static void fill_remainders(void)
{
    for (uint32_t byte = 0; byte < 256; byte++) {
        uint32_t crc = byte;

        for (int bit = 0; bit < 64; bit++) {
            crc = crc >> 1 ^ (crc & 1 ? 0x82F63B78 : 0);
            remainders[bit / 8][byte] = crc;
        }
    }
}

static uint64_t crc_after(uint64_t crc, uint64_t word)
{
    uint32_t next = 0;

    for (int i = 0; i < 8; i++)
        next ^= remainders[7 - i][(word ^ crc) >> 8 * i & 0xFF];
    return next;
}

/* Each row of input passes down a ring of words, and each lane keeps a CRC of what it held. */
typedef struct Ring {
    uint64_t words[LANES + 1];
    uint64_t crcs[LANES];
} Ring;

static ALWAYS_INLINE void absorb(Ring *ring, const uint8_t *row, bool lightly)
{
    static const int turns[LANES] = {41, 27, 41, 33, 25};
    uint64_t first = ring->words[0];

    for (int lane = 0; lane < LANES; lane++) {
        uint64_t turned = turn(ring->words[lane + 1], turns[lane] ^ lightly);

        ring->words[lane] = (lightly ? turned : turned * prime_0) + word_at(row, lane);
        ring->crcs[lane] = crc_after(ring->crcs[lane], ring->words[lane]);
    }
    ring->words[LANES] = first;
}

/* The digest's first two words were set before the ring ran. */
static void squeeze(uint64_t digest[DIGEST_WORDS], const Ring *ring)
{
    const uint64_t *words = ring->words;
    const uint64_t *crcs = ring->crcs;
    uint64_t high_pair = crcs[4] + (crcs[3] << 32);
    uint64_t low_pair = crcs[2] + (crcs[1] << 32);
    uint64_t mixed[] = {blend(words[0], high_pair), words[1] + low_pair,
                        blend(words[2], crcs[0]) + crcs[3], blend(words[3], words[4] + digest[0])};
    uint64_t carried = high_pair + words[4];
    uint64_t outer = blend(mixed[0], mixed[3]) + carried;
    uint64_t tail = blend(carried, crcs[3] + blend(low_pair, words[LANES])) + mixed[2];
    uint64_t chain = fold((mixed[0] + tail) * prime_0) * prime_0 + mixed[1];

    digest[0] = outer + blend(mixed[1], mixed[2]) + mixed[0] + tail + low_pair;
    digest[1] += chain + digest[0];
    chain = fold(chain * prime_0) * prime_0 + mixed[2];
    digest[2] = chain + digest[1];
    digest[3] = fold((chain + outer) * prime_0) * prime_0 + digest[2];
}

static void digest_part(uint64_t digest[DIGEST_WORDS], const uint8_t *bytes, size_t size)
{
    uint8_t padded[BLOCK_BYTES] = {0};
    uint64_t seed = 0;

    if (size < BLOCK_BYTES) {
        seed = (uint32_t)~size;
        bytes = memcpy(padded, bytes, size);
        size = BLOCK_BYTES;
    }
    digest[0] = blend(word_at(bytes, 12) + prime_0, size);
    digest[1] = word_at(bytes, 15) * prime_0 + size;

    Ring ring = {{word_at(bytes, 7) + prime_0, word_at(bytes, 12) + prime_0, digest[0], digest[1],
                  word_at(bytes, 23) + seed, digest[0] + digest[1]},
                 {seed}};
    size_t at = 0;

    for (; at < size / BLOCK_BYTES * BLOCK_BYTES; at += ROW_BYTES + ROW_BYTES) {
        absorb(&ring, bytes + at, true);
        absorb(&ring, bytes + at + ROW_BYTES, false);
    }
    for (; at < size; at += ROW_BYTES) /* A last, short row reaches back over the one before. */
        absorb(&ring, bytes + (at + ROW_BYTES <= size ? at : size - ROW_BYTES), false);
    squeeze(digest, &ring);
}

/* The first two words are the seed, and at most 14 follow. */
static void combine(uint64_t checksum[2], const uint64_t *words, int count)
{
    uint64_t length = 8 * (uint64_t)(count - 2);
    uint64_t sums[2] = {words[0] ^ prime_3, 0};
    uint64_t trails[2] = {words[1], 0};

    if (count == DIGEST_WORDS) {
        sums[0] = fold(sums[0] * prime_1) * prime_1;
        sums[1] = trails[0] * prime_1 + (blend(words[2], turn(words[3] + length, 16)) ^ words[3]);
        trails[1] = fold(sums[0] + words[2]);
    } else {
        sums[1] = blend(words[count - 1] + prime_1, sums[0]);
        trails[1] = blend(trails[0] + length, sums[1] + words[count - 2]);
        sums[0] += trails[1];
        for (int i = 2; i < count - 2; i++) {
            sums[i % 2] = (sums[i % 2] ^ fold(words[i] * prime_1) * prime_1) * prime_1;
            trails[i % 2] ^= sums[i % 2];
        }
    }

    uint64_t of_sums = blend(sums[0], sums[1]);
    uint64_t of_trails = blend(trails[1], trails[0]);

    checksum[0] = of_sums ^ of_trails;
    checksum[1] = blend(of_trails, of_sums);
}

bool syzygy_checksum_matches(const uint8_t *file, size_t size)
{
    uint64_t digests[TABLE_CHECKSUM_MAX_FILE / PART_BYTES * DIGEST_WORDS];
    uint64_t checksum[2];
    int count = 0;

    if (size <= TABLE_CHECKSUM_BYTES || size > TABLE_CHECKSUM_MAX_FILE)
        return false;
    size -= TABLE_CHECKSUM_BYTES;
    for (size_t at = 0; at < size; at += PART_BYTES, count += DIGEST_WORDS)
        digest_part(digests + count, file + at, size - at < PART_BYTES ? size - at : PART_BYTES);
    combine(checksum, digests, count);
    return checksum[0] == word_at(file + size, 0) && checksum[1] == word_at(file + size, 1);
}
