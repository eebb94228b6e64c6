#include "robot/vision/netpbm.h"

#include "board/base/text.h"

enum { PLAIN_GREY = '2', PLAIN_COLOR = '3', RAW_GREY = '5', RAW_COLOR = '6' };

typedef struct Scanner {
    const uint8_t *at, *end;
    int kind;
    int64_t white;
    bool failed;
} Scanner;

bool netpbm_recognises(const uint8_t *bytes, size_t size)
{
    return size > 2 && bytes[0] == 'P' &&
           (bytes[1] == PLAIN_GREY || bytes[1] == PLAIN_COLOR || bytes[1] == RAW_GREY ||
            bytes[1] == RAW_COLOR);
}

static void skip_spaces_and_comments(Scanner *scanner)
{
    for (bool in_comment = false; scanner->at < scanner->end; scanner->at++) {
        char c = (char)*scanner->at;

        in_comment = c == '#' || (in_comment && c != '\n' && c != '\r');
        if (!in_comment && !text_is_space(c))
            return;
    }
}

static int64_t read_decimal(Scanner *scanner)
{
    int64_t value = 0;

    skip_spaces_and_comments(scanner);

    const uint8_t *start = scanner->at;

    while (scanner->at < scanner->end && text_is_digit((char)*scanner->at))
        value = int64_min(value * 10 + *scanner->at++ - '0', INT32_MAX);
    scanner->failed |= scanner->at == start;
    return value;
}

static int64_t read_byte(Scanner *scanner)
{
    scanner->failed |= scanner->at == scanner->end;
    return scanner->failed ? 0 : *scanner->at++;
}

static uint8_t read_level(Scanner *scanner)
{
    bool raw = scanner->kind >= RAW_GREY;
    int64_t level = raw ? read_byte(scanner) : read_decimal(scanner);

    if (raw && scanner->white > UINT8_MAX)
        level = level << 8 | read_byte(scanner);
    return (uint8_t)(int64_min(level, scanner->white) * UINT8_MAX / scanner->white);
}

bool netpbm_decode(Image *out, const uint8_t *bytes, size_t size, Error *error)
{
    Scanner scanner = {.at = bytes + 2, .end = bytes + size, .kind = bytes[1]};
    bool grey = scanner.kind == PLAIN_GREY || scanner.kind == RAW_GREY;
    int width = (int)read_decimal(&scanner);
    int height = (int)read_decimal(&scanner);
    Image image;

    scanner.white = read_decimal(&scanner);
    if (!text_is_space((char)read_byte(&scanner)) || scanner.white < 1 ||
        scanner.white > UINT16_MAX)
        return error_set(error, "the picture is damaged (bad PGM or PPM header)");
    if (!image_allocate(&image, width, height, error))
        return false;
    for (int i = 0; i < width * height && !scanner.failed; i++) {
        Rgb *pixel = &image.pixels[i];

        pixel->red = read_level(&scanner);
        pixel->green = grey ? pixel->red : read_level(&scanner);
        pixel->blue = grey ? pixel->red : read_level(&scanner);
    }
    if (scanner.failed) {
        image_free(&image);
        return error_set(error, "the picture is cut short");
    }
    *out = image;
    return true;
}
