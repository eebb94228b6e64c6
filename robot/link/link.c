#include "robot/link/link.h"

#include <string.h>

/* How long past its deadline a wait goes on reading from a device that never pauses. */
enum { OVERTIME_MS = 250 };

/* Printable bytes stand as they are, unless the frame is binary. */
static void log_bytes(Link *link, char direction, const uint8_t *bytes, size_t size)
{
    bool is_text = true;

    if (!link->log || size == 0)
        return;
    for (size_t i = 0; i < size; i++)
        is_text &= (bytes[i] >= ' ' && bytes[i] <= '~' && bytes[i] != '\\') || bytes[i] == '\r' ||
                   bytes[i] == '\n';
    fprintf(link->log, "%.3f %c %s", (double)link_now_ms(link) / 1000, direction,
            is_text ? "text " : "hex");
    for (size_t i = 0; i < size; i++) {
        if (is_text && bytes[i] < ' ')
            fputs(bytes[i] == '\r' ? "\\r" : "\\n", link->log);
        else
            fprintf(link->log, is_text ? "%c" : " %02X", bytes[i]);
    }
    fputc('\n', link->log);
    fflush(link->log);
}

bool link_open(Link *link, Error *error)
{
    uint8_t stale = 0;

    if (!link->is_open)
        link->is_open = link->open(link, error);
    if (!link->is_open)
        return false;
    for (int64_t now = link_now_ms(link); link_next_byte(link, now, &stale);)
        continue;

    link->garbled_bytes = 0;
    /* A device that was unplugged and is back shows only now that the old handle is dead. */
    if (!link->is_open)
        link->is_open = link->open(link, error);
    return link->is_open;
}

void link_send(Link *link, const void *bytes, size_t size)
{
    if (!link->is_open)
        return;
    log_bytes(link, '>', bytes, size);
    link->is_open = link->send(link, bytes, size);
}

void link_send_text(Link *link, const char *text)
{
    link_send(link, text, strlen(text));
}

bool link_next_byte(Link *link, int64_t deadline_ms, uint8_t *byte)
{
    while (link->next == link->count) {
        int64_t left_ms = deadline_ms - link_now_ms(link);

        if (!link->is_open || left_ms < -OVERTIME_MS)
            return false;

        int count = link->receive(link, link->received, (int)sizeof link->received,
                                  (int)int64_max(left_ms, 0));

        link->is_open = count >= 0;
        link->next = 0;
        link->count = int_max(count, 0);
        link->garbled_bytes += link->count;
        log_bytes(link, '<', link->received, (size_t)link->count);
        if (count == 0 && link_now_ms(link) >= deadline_ms)
            return false;
    }
    *byte = link->received[link->next++];
    return true;
}

const char *link_next_line(Link *link, int64_t deadline_ms, LineReader *reader)
{
    for (uint8_t byte = 0; link_next_byte(link, deadline_ms, &byte);) {
        bool ends = byte == '\n' || byte == '\r';

        if (ends && reader->length > 0) {
            reader->text[reader->length] = '\0';
            reader->length = 0;
            return reader->text;
        }
        if (!ends && byte && reader->length < (int)sizeof reader->text - 1)
            reader->text[reader->length++] = (char)byte;
    }
    return NULL;
}
