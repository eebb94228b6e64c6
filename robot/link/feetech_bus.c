#include "robot/link/feetech_bus.h"

#include <string.h>

enum { REPLY_MS = 50, ATTEMPTS = 8 };

int feetech_id(const Feetech *self, int index)
{
    return self->arm.profile->servo_ids[index];
}

static void send_packet(Feetech *self, const Packet *packet)
{
    uint8_t bytes[FEETECH_PACKET_SIZE];

    link_send(self->arm.link, bytes, (size_t)packet_write(bytes, packet));
}

static Packet broadcast(uint8_t code, uint8_t address, uint8_t size)
{
    return (Packet){FEETECH_BROADCAST, code, 2, {address, size}};
}

void feetech_write_all(Feetech *self, uint8_t address, uint8_t size, const int values[MAX_SERVOS])
{
    Packet packet = broadcast(FEETECH_SYNC_WRITE, address, size);

    for (int i = 0; i < self->count; i++) {
        packet_add(&packet, feetech_id(self, i), 1);
        packet_add(&packet, values[i], size);
    }
    send_packet(self, &packet);
}

void feetech_request(Feetech *self, uint8_t address, uint8_t size)
{
    Packet packet = broadcast(FEETECH_SYNC_READ, address, size);

    self->asked_address = address;
    self->asked_size = size;

    for (int i = 0; i < self->count; i++) {
        packet_add(&packet, feetech_id(self, i), 1);
        self->servos[i].is_fresh = false;
    }
    self->reader.length = 0;
    send_packet(self, &packet);
}

int feetech_next_reply(Feetech *self, int64_t deadline_ms)
{
    Packet packet;

    for (uint8_t byte = 0; link_next_byte(self->arm.link, deadline_ms, &byte);) {
        int index = packet_read(&self->reader, byte, &packet) && packet.count == self->asked_size
                        ? self->count - 1
                        : -1;

        while (index >= 0 && feetech_id(self, index) != packet.id)
            index--;
        if (index < 0)
            continue;

        Servo *servo = &self->servos[index];

        memcpy(&servo->registers[self->asked_address], packet.parameters, self->asked_size);
        servo->alarms = packet.code | servo->registers[REGISTER_STATUS];
        servo->is_fresh = true;
        self->arm.link->garbled_bytes = 0;
        servo->heard_ms = link_now_ms(self->arm.link);
        return index;
    }
    return -1;
}

int feetech_first_unheard(const Feetech *self)
{
    for (int i = 0; i < self->count; i++) {
        if (!self->servos[i].is_fresh)
            return i;
    }
    return -1;
}

/* Asks it alone. Two servos that answer at once spoil each other's bytes. */
static bool answers_unreadably(Feetech *self, int index)
{
    Link *link = self->arm.link;
    Packet packet = {(uint8_t)feetech_id(self, index), FEETECH_READ, 2, {REGISTER_POSITION, 2}};
    int bytes = 0, packets = 0;

    for (uint8_t byte = 0; link_next_byte(link, link_now_ms(link), &byte);)
        continue;
    self->reader.length = 0;
    send_packet(self, &packet);

    int64_t deadline_ms = link_now_ms(link) + REPLY_MS;

    for (uint8_t byte = 0; link_next_byte(link, deadline_ms, &byte); bytes++)
        packets += packet_read(&self->reader, byte, &packet);
    return bytes > 0 && packets != 1;
}

bool feetech_fail_silent(Feetech *self, int index, Error *error)
{
    int heard = 0;

    for (int i = 0; i < self->count; i++)
        heard += self->servos[i].is_fresh;
    if (heard == 0 || !self->arm.link->is_open)
        return arm_fail_silent(&self->arm, error);
    if (answers_unreadably(self, index))
        return error_set(error, "servo %d (%s) answers unreadably, as when two servos have that id",
                         feetech_id(self, index), profile_joint_name(self->arm.profile, index));
    return error_set(error, "servo %d (%s) does not answer; check its cable and its id",
                     feetech_id(self, index), profile_joint_name(self->arm.profile, index));
}

bool feetech_read_all(Feetech *self, uint8_t address, uint8_t size, Error *error)
{
    for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
        int64_t deadline_ms = link_now_ms(self->arm.link) + REPLY_MS;

        feetech_request(self, address, size);
        while (feetech_next_reply(self, deadline_ms) >= 0) {
            if (feetech_first_unheard(self) < 0)
                return true;
        }
    }
    return feetech_fail_silent(self, feetech_first_unheard(self), error);
}

bool feetech_set_all(Feetech *self, uint8_t address, uint8_t size, const int *values, Error *error)
{
    int wrong = 0;

    for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
        feetech_write_all(self, address, size, values);
        if (!feetech_read_all(self, address, size, error))
            return false;
        for (wrong = 0; wrong < self->count; wrong++) {
            const Servo *servo = &self->servos[wrong];

            if ((size == 1 ? servo->registers[address] : servo_word(servo, address)) !=
                values[wrong])
                break;
        }
        if (wrong == self->count)
            return true;
    }
    return error_set(error, "servo %d does not take a value in register %d; is it an STS3215?",
                     feetech_id(self, wrong), address);
}

bool feetech_set_all_to(Feetech *self, uint8_t address, uint8_t size, int value, Error *error)
{
    int values[MAX_SERVOS];

    for (int i = 0; i < MAX_SERVOS; i++)
        values[i] = value;
    return feetech_set_all(self, address, size, values, error);
}
