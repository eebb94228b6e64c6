#include "robot/vision/image.h"

#include <inttypes.h>
#include <stb/stb_image.h>
#include <stb/stb_image_write.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <turbojpeg.h>

#include "board/base/bytes.h"
#include "robot/vision/netpbm.h"

enum { CHANNELS = sizeof(Rgb), JPEG_QUALITY = 90 };

_Static_assert(CHANNELS == 3, "pixels are exchanged with stb_image as packed bytes");

static size_t pixel_bytes(const Image *image)
{
    return (size_t)image->width * (size_t)image->height * CHANNELS;
}

bool image_check_size(int64_t width, int64_t height, Error *error)
{
    if (width < IMAGE_MIN_SIDE || height < IMAGE_MIN_SIDE)
        return error_set(error, "a picture of %" PRId64 "x%" PRId64 " is too small to show a board",
                         width, height);
    if (width > IMAGE_MAX_SIDE || height > IMAGE_MAX_SIDE || width * height > IMAGE_MAX_PIXELS)
        return error_set(error,
                         "a picture of %" PRId64 "x%" PRId64
                         " is too large: the limits are %d a side and %d megapixels",
                         width, height, IMAGE_MAX_SIDE, IMAGE_MAX_PIXELS / 1000000);
    return true;
}

bool image_allocate(Image *out, int width, int height, Error *error)
{
    Image image = {width, height, NULL};

    if (!image_check_size(width, height, error))
        return false;
    image.pixels = calloc(pixel_bytes(&image), 1);
    if (!image.pixels) {
        error_set(error, "there is no memory for a picture of %dx%d", width, height);
        return false;
    }
    *out = image;
    return true;
}

bool image_copy(Image *out, const Image *image, Error *error)
{
    if (!image_allocate(out, image->width, image->height, error))
        return false;
    memcpy(out->pixels, image->pixels, pixel_bytes(image));
    return true;
}

void image_free(Image *image)
{
    free(image->pixels);
    *image = (Image){0};
}

static bool decode_with_stb(Image *out, const uint8_t *bytes, size_t size, Error *error)
{
    Image decoded = {0};
    int channels;

    decoded.pixels = (Rgb *)stbi_load_from_memory(bytes, (int)size, &decoded.width, &decoded.height,
                                                  &channels, CHANNELS);
    if (!decoded.pixels) {
        const char *reason = stbi_failure_reason();

        return error_set(error, "the picture is damaged (%s)",
                         reason && *reason ? reason : "bad data");
    }

    bool copied = image_copy(out, &decoded, error);

    stbi_image_free(decoded.pixels);
    return copied;
}

/* A warning counts as damage: the decoder would fill in what is missing with grey. */
static bool fail_jpeg(tjhandle decoder, const uint8_t *end, Error *error)
{
    if (memcmp(end - 2, "\xFF\xD9", 2) != 0)
        return error_set(error, "the picture is cut short");
    return error_set(error, "the picture is damaged (%s)", tjGetErrorStr2(decoder));
}

/* Many webcams pad their frames, which harms no pixel. */
static bool is_only_padded(tjhandle decoder)
{
    return tjGetErrorCode(decoder) == TJERR_WARNING &&
           strstr(tjGetErrorStr2(decoder), "extraneous bytes before marker 0xd9");
}

/* libjpeg-turbo supplies the Huffman tables that a webcam's Motion JPEG leaves out. */
static bool decode_jpeg(Image *out, const uint8_t *bytes, size_t size, Error *error)
{
    tjhandle decoder = tjInitDecompress();
    Image image = {0};
    int width = 0, height = 0, subsampling, colorspace;

    if (!decoder)
        return error_set(error, "there is no memory for the picture");

    /* The header's own warnings and errors come again below. */
    tjDecompressHeader3(decoder, bytes, size, &width, &height, &subsampling, &colorspace);

    bool decoded = (width > 0 || fail_jpeg(decoder, bytes + size, error)) &&
                   image_allocate(&image, width, height, error) &&
                   (tjDecompress2(decoder, bytes, size, (uint8_t *)image.pixels, width, 0, height,
                                  TJPF_RGB, TJFLAG_LIMITSCANS) == 0 ||
                    is_only_padded(decoder) || fail_jpeg(decoder, bytes + size, error));

    tjDestroy(decoder);
    if (decoded)
        *out = image;
    else
        image_free(&image);
    return decoded;
}

static int64_t big_endian_32(const uint8_t *bytes)
{
    return (int64_t)bytes[0] << 24 | bytes[1] << 16 | bytes[2] << 8 | bytes[3];
}

static bool decode_png(Image *out, const uint8_t *bytes, size_t size, Error *error)
{
    enum { TAG_AT = 12, WIDTH_AT = 16, HEIGHT_AT = 20, HEADER_BYTES = 24 };

    if (size < HEADER_BYTES || !memmem(bytes, size, "\0\0\0\0IEND", 8))
        return error_set(error, "the picture is cut short");
    if (memcmp(bytes + TAG_AT, "IHDR", 4) != 0)
        return error_set(error, "the picture is damaged (no PNG header)");
    return image_check_size(big_endian_32(bytes + WIDTH_AT), big_endian_32(bytes + HEIGHT_AT),
                            error) &&
           decode_with_stb(out, bytes, size, error);
}

static bool starts_with(const uint8_t *bytes, size_t size, const char *magic)
{
    return size >= strlen(magic) && memcmp(bytes, magic, strlen(magic)) == 0;
}

bool image_decode(Image *out, const uint8_t *bytes, size_t size, Error *error)
{
    if (size > IMAGE_MAX_FILE_BYTES)
        return error_set(error, "the picture is larger than %d MB", IMAGE_MAX_FILE_BYTES >> 20);
    if (starts_with(bytes, size, "\xFF\xD8"))
        return decode_jpeg(out, bytes, size, error);
    if (starts_with(bytes, size, "\x89PNG"))
        return decode_png(out, bytes, size, error);
    if (netpbm_recognises(bytes, size))
        return netpbm_decode(out, bytes, size, error);
    return error_set(error, size ? "this is not a JPEG, PNG or PGM picture" : "the file is empty");
}

bool image_load(Image *out, const char *path, Error *error)
{
    size_t size;
    uint8_t *bytes = file_read_all(path, IMAGE_MAX_FILE_BYTES, &size, error);

    if (!bytes)
        return false;

    bool decoded = image_decode(out, bytes, size, error);

    free(bytes);
    return decoded || error_prefix(error, "%s", file_name(path));
}

bool image_encode_jpeg(TextBuffer *out, const Image *image, int quality, Error *error)
{
    tjhandle encoder = tjInitCompress();
    uint8_t *bytes = NULL;
    unsigned long size = 0;

    if (!encoder)
        return error_set(error, "there is no memory to encode the picture");

    bool encoded =
        tjCompress2(encoder, (const uint8_t *)image->pixels, image->width, 0, image->height,
                    TJPF_RGB, &bytes, &size, TJSAMP_420, quality, 0) == 0 ||
        error_set(error, "the picture cannot be encoded (%s)", tjGetErrorStr2(encoder));

    if (encoded)
        text_buffer_add_bytes(out, (const char *)bytes, size);
    tjFree(bytes);
    tjDestroy(encoder);
    return encoded &&
           (!out->failed || error_set(error, "there is no memory to encode the picture"));
}

#define SOFTWARE "torres-robot"

static bool has_our_comment(FILE *file)
{
    uint8_t start[96];
    size_t size = fread(start, 1, sizeof start, file);

    return (starts_with(start, size, "\xFF\xD8") || starts_with(start, size, "\x89PNG")) &&
           memmem(start, size, SOFTWARE, strlen(SOFTWARE));
}

const FileKind saved_image_kind = {.name = "an overlay of ours", .recognizes = has_our_comment};

static void add_to_buffer(void *buffer, void *bytes, int size)
{
    text_buffer_add_bytes(buffer, bytes, (size_t)size);
}

static bool encode_png(TextBuffer *out, const Image *image, Error *error)
{
    return (stbi_write_png_to_func(add_to_buffer, out, image->width, image->height, CHANNELS,
                                   image->pixels, 0) &&
            !out->failed) ||
           error_set(error, "there is no memory to encode the picture");
}

/* The comment follows PNG's header chunk, or JPEG's JFIF segment. */
static void write_with_comment(FILE *stream, const TextBuffer *encoded, bool is_png)
{
    static const char chunk[] = "\0\0\0\x15tEXtSoftware\0" SOFTWARE,
                      segment[] = "\xFF\xFE\0\x0E" SOFTWARE;
    size_t head = is_png ? 33 : 20;

    fwrite(encoded->text, 1, head, stream);
    fwrite(is_png ? chunk : segment, 1, (is_png ? sizeof chunk : sizeof segment) - 1, stream);
    for (int shift = 24; is_png && shift >= 0; shift -= 8)
        fputc((int)(bytes_crc32(chunk + 4, sizeof chunk - 5) >> shift & 0xFF), stream);
    fwrite(encoded->text + head, 1, encoded->length - head, stream);
}

bool image_save(const Image *image, const char *path, Error *error)
{
    const char *extension = strrchr(path, '.');
    bool is_png = extension && strcasecmp(extension, ".png") == 0;
    TextBuffer encoded = {0};
    NewFile file = {0};
    bool is_encoded = is_png ? encode_png(&encoded, image, error)
                             : image_encode_jpeg(&encoded, image, JPEG_QUALITY, error);
    bool is_open = is_encoded ? new_file_open(&file, path, error) : error_prefix(error, "%s", path);

    if (is_open)
        write_with_comment(file.stream, &encoded, is_png);
    text_buffer_release(&encoded);
    return is_open && new_file_commit(&file, error);
}
