#include "robot/wire/feetech.h"

#include <assert.h>
#include <string.h>

enum { AT_ID = 2, AT_LENGTH, AT_CODE, AT_PARAMETERS };

void packet_add(Packet *packet, int value, int size)
{
    assert(value >= 0 && packet->count + size <= FEETECH_MAX_PARAMETERS);
    for (int i = 0; i < size; i++)
        packet->parameters[packet->count++] = (uint8_t)(value >> 8 * i);
}

static uint8_t checksum(const uint8_t *bytes, int end)
{
    unsigned sum = 0;

    for (int i = AT_ID; i < end; i++)
        sum += bytes[i];
    return (uint8_t)~sum;
}

int packet_write(uint8_t out[FEETECH_PACKET_SIZE], const Packet *packet)
{
    int end = AT_PARAMETERS + packet->count;

    out[0] = out[1] = 0xFF;
    out[AT_ID] = packet->id;
    out[AT_LENGTH] = (uint8_t)(packet->count + 2);
    out[AT_CODE] = packet->code;
    memcpy(out + AT_PARAMETERS, packet->parameters, (size_t)packet->count);
    out[end] = checksum(out, end);
    return end + 1;
}

bool packet_read(PacketReader *reader, uint8_t byte, Packet *out)
{
    const uint8_t *bytes = reader->bytes;
    int at = reader->length;

    if (at == AT_ID && byte == 0xFF) /* No id is FF, so the header is not over yet. */
        return false;
    if ((at < AT_ID && byte != 0xFF) ||
        (at == AT_LENGTH && (byte < 2 || byte > FEETECH_MAX_PARAMETERS + 2))) {
        reader->length = byte == 0xFF;
        return false;
    }
    reader->bytes[reader->length++] = byte;
    if (at <= AT_LENGTH || at < AT_LENGTH + bytes[AT_LENGTH])
        return false;

    reader->length = 0;
    if (byte != checksum(bytes, at))
        return false;
    out->id = bytes[AT_ID];
    out->code = bytes[AT_CODE];
    out->count = at - AT_PARAMETERS;
    memcpy(out->parameters, bytes + AT_PARAMETERS, (size_t)out->count);
    return true;
}
