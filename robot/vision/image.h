/* Colour pictures, and the files that hold them. */
#pragma once

#include "board/base/file.h"
#include "board/base/text_buffer.h"

enum {
    IMAGE_MIN_SIDE = 32,
    IMAGE_MAX_SIDE = 16384,
    IMAGE_MAX_PIXELS = 52000000,
    IMAGE_MAX_FILE_BYTES = 160 << 20
};

typedef struct Rgb {
    uint8_t red, green, blue;
} Rgb;

/* Rows run from the top. A zeroed Image is empty, and may be freed. */
typedef struct Image {
    int width, height;
    Rgb *pixels;
} Image;

/* A black picture. Refuses sizes beyond the limits above. */
bool image_allocate(Image *out, int width, int height, Error *error);
bool image_copy(Image *out, const Image *image, Error *error);
void image_free(Image *image);

bool image_check_size(int64_t width, int64_t height, Error *error);

static inline Rgb *image_at(const Image *image, int x, int y)
{
    return &image->pixels[y * image->width + x];
}

/* JPEG, PNG, PGM or PPM, told apart by content. A file that was cut short is refused. */
bool image_decode(Image *out, const uint8_t *bytes, size_t size, Error *error);
bool image_load(Image *out, const char *path, Error *error);

/* Adds a JPEG file's bytes to `out`. `quality` runs from 1 to 100. */
bool image_encode_jpeg(TextBuffer *out, const Image *image, int quality, Error *error);

/* A picture that image_save() wrote, as a comment in it tells. A photograph is never one. */
extern const FileKind saved_image_kind;

/* Writes a PNG if the path ends in .png, and otherwise a JPEG. */
bool image_save(const Image *image, const char *path, Error *error);
