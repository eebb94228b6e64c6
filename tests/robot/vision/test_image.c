#include <stdlib.h>

#include "robot/vision/image.h"
#include "tests/support/support.h"

enum { WIDTH = 48, HEIGHT = 40 };

static Image gradient(void)
{
    Image image;

    ck_assert(image_allocate(&image, WIDTH, HEIGHT, NULL));
    for (int i = 0; i < WIDTH * HEIGHT; i++)
        image.pixels[i] = (Rgb){i % WIDTH * 5, i / WIDTH * 6, 90};
    return image;
}

static uint8_t *encoded(const char *name, size_t *size)
{
    Image image = gradient();
    Path path = scratch_path(name);

    ck_assert(image_save(&image, path.text, NULL));
    image_free(&image);
    return file_read_all(path.text, 1 << 20, size, NULL);
}

static void assert_decodes_to_gradient(const uint8_t *bytes, size_t size, int tolerance)
{
    Image expected = gradient();
    Image image;
    Error error;

    ck_assert_msg(image_decode(&image, bytes, size, &error), "%s", error.message);
    ck_assert_int_eq(image.width, WIDTH);
    ck_assert_int_eq(image.height, HEIGHT);
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        ck_assert_int_le(abs(image.pixels[i].red - expected.pixels[i].red), tolerance);
        ck_assert_int_le(abs(image.pixels[i].green - expected.pixels[i].green), tolerance);
    }
    image_free(&image);
    image_free(&expected);
}

static void assert_refused(const void *bytes, size_t size, const char *reason)
{
    Image image;
    Error error;

    ck_assert(!image_decode(&image, bytes, size, &error));
    assert_contains(error.message, reason);
}

START_TEST(a_saved_picture_reads_back_but_no_part_of_it_does)
{
    const char *names[] = {"a.png", "a.jpg"};

    for (int i = 0; i < LENGTH(names); i++) {
        size_t size;
        uint8_t *bytes = encoded(names[i], &size);

        assert_decodes_to_gradient(bytes, size, i ? 12 : 0);
        for (size_t kept = 8; kept + 4 < size; kept += 7)
            assert_refused(bytes, kept, "cut short");
        free(bytes);
    }
}
END_TEST

START_TEST(motion_jpeg_needs_no_huffman_tables)
{
    size_t size;
    uint8_t *bytes = encoded("a.jpg", &size);
    int removed = 0;

    for (uint8_t *table; (table = memmem(bytes, size, "\xFF\xC4", 2)); removed++) {
        size_t length = 2 + (table[2] << 8 | table[3]);

        size -= length;
        memmove(table, table + length, size - (table - bytes));
    }
    ck_assert_int_eq(removed, 4);
    assert_decodes_to_gradient(bytes, size, 12);
    free(bytes);
}
END_TEST

START_TEST(an_overfull_huffman_table_is_refused)
{
    size_t size;
    uint8_t *bytes = encoded("a.jpg", &size);

    memset((uint8_t *)memmem(bytes, size, "\xFF\xC4", 2) + 5, 200, 16);
    assert_refused(bytes, size, "Huffman table");
    free(bytes);
}
END_TEST

START_TEST(a_huge_picture_is_refused_from_its_header)
{
    size_t size;
    uint8_t *jpeg = encoded("a.jpg", &size);

    memset((uint8_t *)memmem(jpeg, size, "\xFF\xC0", 2) + 5, 0xF0, 4);
    assert_refused(jpeg, size, "61680x61680 is too large");
    free(jpeg);

    uint8_t *png = encoded("a.png", &size);

    memset(png + 16, 0xFF, 8);
    assert_refused(png, size, "too large");
    free(png);
    assert_refused("P5 99999999999 16000 255 ", 25, "too large");
    assert_refused("P5 1 1 255 x", 12, "too small");
    assert_refused("GIF89a", 6, "not a JPEG");
    assert_refused("", 0, "empty");
}
END_TEST

START_TEST(grey_maps_are_scaled_from_any_depth)
{
    const struct {
        const char *header, *sample;
        int level;
    } cases[] = {{"P5\n# a note\n32 32\n255\n", "A", 65},
                 {"P5 32 32 65535\n", "\x80\x80", 128},
                 {"P2\r\n32 32\r\n15\r\n", "5 ", 85},
                 {"P6 32 32 255\n", "abc", 99}};

    for (int i = 0; i < LENGTH(cases); i++) {
        char bytes[4096];
        char *end = stpcpy(bytes, cases[i].header);
        Image image;

        for (int pixel = 0; pixel < 32 * 32; pixel++)
            end = stpcpy(end, cases[i].sample);
        ck_assert(image_decode(&image, (uint8_t *)bytes, end - bytes, NULL));
        ck_assert_int_eq(image_at(&image, 31, 31)->blue, cases[i].level);
        image_free(&image);
        assert_refused(bytes, end - bytes - 2, "cut short");
    }
    assert_refused("P5 32 32 0 ", 11, "header");
}
END_TEST

TEST_MAIN(a_saved_picture_reads_back_but_no_part_of_it_does, motion_jpeg_needs_no_huffman_tables,
          an_overfull_huffman_table_is_refused, a_huge_picture_is_refused_from_its_header,
          grey_maps_are_scaled_from_any_depth)
