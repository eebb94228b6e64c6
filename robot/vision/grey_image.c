#include "robot/vision/grey_image.h"

#include <stdlib.h>

static void shrink_into(const GreyImage *grey, const Image *image)
{
    int shrink = grey->shrink;
    float share = 1 / (float)(shrink * shrink);

    for (int y = 0; y < grey->height; y++) {
        for (int x = 0; x < grey->width; x++) {
            int sum = 0;

            for (int row = 0; row < shrink; row++) {
                const Rgb *pixel = image_at(image, x * shrink, y * shrink + row);

                for (int i = 0; i < shrink; i++)
                    sum += pixel[i].red + 2 * pixel[i].green + pixel[i].blue;
            }
            grey->levels[y * grey->width + x] = (int16_t)((float)sum * share);
        }
    }
}

/* Weights 1 2 1 between levels that are `stride` apart. Rows wrap, which harms only the rim. */
static void blur(int16_t *restrict out, const int16_t *restrict in, int count, int stride)
{
    for (int i = 0; i < int_min(stride, count); i++) {
        out[i] = in[i];
        out[count - 1 - i] = in[count - 1 - i];
    }
    for (int i = stride; i < count - stride; i++)
        out[i] = (int16_t)((in[i - stride] + 2 * in[i] + in[i + stride] + 2) >> 2);
}

bool grey_from_image(GreyImage *out, const Image *image, int shrink, Error *error)
{
    GreyImage grey = {image->width / shrink, image->height / shrink, shrink, NULL};
    int count = grey.width * grey.height;

    grey.levels = calloc(2 * (size_t)count + 1, sizeof *grey.levels);
    if (!grey.levels)
        return error_set(error, "there is no memory to study the picture");
    shrink_into(&grey, image);
    blur(grey.levels + count, grey.levels, count, 1);
    blur(grey.levels, grey.levels + count, count, grey.width);
    *out = grey;
    return true;
}

void grey_free(GreyImage *grey)
{
    free(grey->levels);
    grey->levels = NULL;
}

float grey_at(const GreyImage *grey, Vec2 point)
{
    float x = (point.x + 0.5f) / (float)grey->shrink;
    float y = (point.y + 0.5f) / (float)grey->shrink;

    if (x < 0 || y < 0 || x >= (float)grey->width || y >= (float)grey->height)
        return -1;
    return grey->levels[(int)y * grey->width + (int)x];
}
