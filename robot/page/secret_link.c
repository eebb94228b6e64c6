#include "robot/page/secret_link.h"

#include <errno.h>
#include <fcntl.h>
#include <qrencode.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "board/base/file.h"
#include "board/base/text.h"

#define HEADER "torres-robot-secret 1"

enum { MAX_FILE_BYTES = 256, QUIET_ZONE = 4 };

static bool read_secret(Token *out, const char *path, Error *error)
{
    size_t size = 0;
    char *text = (char *)file_read_all(path, MAX_FILE_BYTES, &size, error);

    if (!text)
        return false;
    *out = token_parse(strncmp(text, HEADER, strlen(HEADER)) == 0 ? text_trim(text + strlen(HEADER))
                                                                  : NULL,
                       SECRET_LENGTH);
    free(text);
    return token_exists(out) ||
           error_set(error, "%s does not hold the page's secret; move it away to get a new one",
                     path);
}

bool secret_link_load(Token *out, const char *path, Error *error)
{
    int descriptor = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);

    if (descriptor < 0)
        return errno == EEXIST ? read_secret(out, path, error) : error_from_errno(error, path);
    *out = token_random(SECRET_LENGTH);

    bool is_written =
        dprintf(descriptor, HEADER "\n%s\n", out->text) > 0 || error_from_errno(error, path);

    close(descriptor);
    if (!is_written)
        unlink(path);
    return is_written;
}

static bool is_light(const QRcode *code, int x, int y)
{
    return x < 0 || y < 0 || x >= code->width || y >= code->width ||
           !(code->data[y * code->width + x] & 1);
}

/* Two rows to a line, with the light modules as ink: a terminal is told to make that white. */
static void print_qr_code(const char *text)
{
    static const char *const blocks[] = {" ", "\u2580", "\u2584", "\u2588"};
    bool has_colors = file_is_terminal(stderr);
    QRcode *code = QRcode_encodeString8bit(text, 0, QR_ECLEVEL_L);

    for (int y = -QUIET_ZONE; code && y < code->width + QUIET_ZONE; y += 2) {
        fputs(has_colors ? "\033[97;40m" : "", stderr);
        for (int x = -QUIET_ZONE; x < code->width + QUIET_ZONE; x++)
            fputs(blocks[is_light(code, x, y) + 2 * is_light(code, x, y + 1)], stderr);
        fputs(has_colors ? "\033[0m\n" : "\n", stderr);
    }
    QRcode_free(code);
}

/* A browser keeps what follows the # to itself, so the secret is in no request's address. */
void secret_link_announce(const Listener *listener, const Token *secret)
{
    char link[sizeof(Url) + sizeof *secret];

    snprintf(link, sizeof link, "%s#%s",
             *listener->network_url.text ? listener->network_url.text : listener->url.text,
             secret->text);
    print_qr_code(link);
    fprintf(stderr, "Open %s\n%s\n", link,
            listener->on_loopback
                ? "Only this machine can connect; for a phone, give --web 0.0.0.0:PORT."
                : "Whoever has this link can move the arm. It goes over plain HTTP.");
}
