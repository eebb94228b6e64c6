/* Pictures: PGM, PPM and JPEG, and the lists of their true moves. */
#include <stdlib.h>

#include "board/movegen.h"
#include "robot/vision/ground_truth.h"
#include "robot/vision/netpbm.h"
#include "tests/fuzz/harness.h"

static void read_netpbm(const uint8_t *bytes, size_t size)
{
    Error error = {""};
    Image image = {0};

    if (accepted(netpbm_decode(&image, bytes, size, &error), &error))
        EXPECT(image_check_size(image.width, image.height, NULL) &&
               (size_t)image.width * (size_t)image.height <= size);
    image_free(&image);
}

static void read_jpeg(const uint8_t *bytes, size_t size)
{
    Error error = {""};
    Image image = {0};

    if (accepted(image_decode(&image, bytes, size, &error), &error))
        EXPECT(image_check_size(image.width, image.height, NULL));
    image_free(&image);
}

static void read_truth(TextReader *reader)
{
    Error error = {""};
    Position position;
    GroundTruth truth;

    position_start(&position);
    if (accepted(ground_truth_read(&truth, reader, &position, VARIANT_SMALL, &error), &error)) {
        position = truth.start;
        for (int i = 0; i < truth.count; i++) {
            if (truth.moves[i] == NO_MOVE)
                continue;
            EXPECT(move_is_legal(&position, truth.moves[i]));
            position_play(&position, truth.moves[i]);
        }
    }
    text_reader_destroy(reader);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    if (netpbm_recognises(bytes, size))
        read_netpbm(bytes, size);
    else if (size >= 3 && memcmp(bytes, "\xFF\xD8\xFF", 3) == 0)
        read_jpeg(bytes, size);
    else
        read_truth(fuzz_reader(bytes, size));
    return 0;
}
