#include "robot/bridge/arm_channel.h"

#include <errno.h>
#include <stddef.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

#include "board/base/bytes.h"
#include "board/base/file.h"
#include "board/movegen.h"

Message message_with_text(MessageKind kind, int id, const char *text)
{
    Message message = {.kind = kind, .id = id};

    snprintf(message.text, sizeof message.text, "%s", text);
    return message;
}

void message_put_game(Message *message, const Game *game)
{
    int first = int_max(game_plies(game) - MESSAGE_MAX_PLIES, 0);

    message->variant = game_variant(game);
    message->plies = game_plies(game) - first;
    snprintf(message->text, sizeof message->text, "%s",
             fen_format(game_position_at(game, first)).text);
    for (int i = 0; i < message->plies; i++)
        message->moves[i] = game_move_at(game, first + i);
}

Game *message_create_game(const Message *message)
{
    Position start;
    Game *game = fen_parse(&start, message->text, message->variant, NULL)
                     ? game_create(&start, message->variant)
                     : NULL;

    for (int i = 0; game && i < int_min(message->plies, MESSAGE_MAX_PLIES); i++) {
        Move move = message->moves[i];

        if ((move && !move_is_legal(game_position(game), move)) || !game_play(game, move, NULL)) {
            game_destroy(game);
            return NULL;
        }
    }
    return game;
}

bool channel_send(int channel, const Message *message)
{
    ssize_t count;

    do
        count = send(channel, message, sizeof *message, MSG_NOSIGNAL);
    while (count < 0 && errno == EINTR);
    return count == sizeof *message;
}

bool channel_receive(int channel, Message *out)
{
    ssize_t count;

    /* A reset is reported once, ahead of the messages that are still waiting. */
    do
        count = recv(channel, out, sizeof *out, 0);
    while (count < 0 && (errno == EINTR || errno == ECONNRESET));
    out->text[sizeof out->text - 1] = '\0';
    return count == sizeof *out;
}

/* ---- Addresses are abstract, so that none outlives its server. */

typedef struct SocketName {
    char text[64];
} SocketName;

static SocketName name_prefix(void)
{
    SocketName name;

    snprintf(name.text, sizeof name.text, "torres-robot-1/%u/", (unsigned)getuid());
    return name;
}

/* Links are not followed, since the one to a device goes while that is unplugged. */
static SocketName name_for(const char *port)
{
    char folder[PATH_SIZE] = "", path[2 * PATH_SIZE];
    SocketName name;

    if (port[0] != '/' && !getcwd(folder, sizeof folder))
        folder[0] = '\0';
    snprintf(path, sizeof path, "%s%s%s", folder, *folder ? "/" : "",
             strncmp(port, "./", 2) == 0 ? port + 2 : port);
    snprintf(name.text, sizeof name.text, "%.40s%08x", name_prefix().text,
             bytes_crc32(path, strlen(path)));
    return name;
}

static bool find_only_name(SocketName *out)
{
    FILE *sockets = fopen("/proc/net/unix", "re");
    SocketName prefix = name_prefix();
    char line[512];
    bool is_ambiguous = false;

    out->text[0] = '\0';
    while (sockets && fgets(line, sizeof line, sockets)) {
        char *name = strstr(line, prefix.text);

        if (!name)
            continue;
        name[strcspn(name, "\n")] = '\0';
        is_ambiguous |= out->text[0] && strcmp(out->text, name) != 0;
        snprintf(out->text, sizeof out->text, "%s", name);
    }
    if (sockets)
        fclose(sockets);
    return out->text[0] && !is_ambiguous;
}

static int keep_if(int descriptor, bool is_sound)
{
    if (!is_sound && descriptor >= 0)
        close(descriptor);
    return is_sound ? descriptor : -1;
}

static bool has_own_peer(int channel)
{
    struct ucred peer;
    socklen_t size = sizeof peer;

    return getsockopt(channel, SOL_SOCKET, SO_PEERCRED, &peer, &size) == 0 && peer.uid == getuid();
}

static int open_socket(SocketName name, bool listens)
{
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    socklen_t size = (socklen_t)(offsetof(struct sockaddr_un, sun_path) + 1 + strlen(name.text));
    int channel = socket(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0);

    if (channel < 0)
        return -1;
    memcpy(address.sun_path + 1, name.text, strlen(name.text));
    if (listens)
        return keep_if(channel, bind(channel, (struct sockaddr *)&address, size) == 0 &&
                                    listen(channel, 8) == 0);
    return keep_if(channel, connect(channel, (struct sockaddr *)&address, size) == 0 &&
                                has_own_peer(channel));
}

int channel_listen(const char *port)
{
    return open_socket(name_for(port), true);
}

int channel_accept(int listener)
{
    int channel = accept4(listener, NULL, NULL, SOCK_CLOEXEC);

    return keep_if(channel, channel >= 0 && has_own_peer(channel));
}

int channel_connect(const char *port)
{
    SocketName name;

    if (port)
        return open_socket(name_for(port), false);
    return find_only_name(&name) ? open_socket(name, false) : -1;
}
