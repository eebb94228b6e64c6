#include "engine/play/uci_player.h"

#include "board/base/bsd.h"
#include "uci/client.h"

typedef struct UciPlayer {
    Player player;
    UciClient *client;
    Limits limits;
    bool in_game;    /* The engine has been told of the present game, */
    Variant variant; /* as one of this variant. */
} UciPlayer;

static bool decide(Player *player, const Turn *turn, Decision *decision, Error *error)
{
    UciPlayer *self = (UciPlayer *)player;
    Variant variant = game_variant(turn->game);
    UciAnswer answer;

    if (!self->in_game || self->variant != variant)
        self->in_game = uci_client_new_game(self->client, variant, error);
    self->variant = variant;
    if (!self->in_game || !uci_client_search(self->client, turn->game, self->limits, turn->now_ms,
                                             turn->signals, &answer, error))
        return false;
    *decision = (Decision){ACTION_MOVE, answer.move, answer.score};
    return true;
}

/* Done now, it costs the engine no time on its clock. A failure is met again at its first move. */
static void new_game(Player *player, uint64_t seed)
{
    UciPlayer *self = (UciPlayer *)player;

    (void)seed;
    self->in_game = uci_client_new_game(self->client, self->variant, NULL);
}

static void destroy(Player *player)
{
    uci_client_destroy(((UciPlayer *)player)->client);
    free(player);
}

/* Ends the text at its first semicolon outside quotes, and returns what follows, or NULL. */
static char *cut_at_semicolon(char *text)
{
    for (char quote = '\0'; *text; text++) {
        if (*text == quote) {
            quote = '\0';
        } else if (!quote && (*text == '"' || *text == '\'')) {
            quote = *text;
        } else if (!quote && *text == ';') {
            *text = '\0';
            return text + 1;
        }
    }
    return NULL;
}

static bool set_option(UciClient *client, char *setting, Error *error)
{
    char *equals = strchr(setting, '=');

    if (equals)
        *equals = '\0';

    const char *name = text_trim(setting);

    return (!*name && !equals) ||
           uci_client_set_option(client, name, equals ? text_trim(equals + 1) : NULL, error);
}

static bool start_engine(UciPlayer *self, const char *text, Error *error)
{
    char command[MAX_COMMAND_BYTES];

    if (strlcpy(command, text, sizeof command) >= sizeof command)
        return error_set(error, "the command is longer than %d bytes", MAX_COMMAND_BYTES - 1);

    char *rest = cut_at_semicolon(command);

    self->client = uci_client_create(text_trim(command), error);
    if (!self->client)
        return false;
    if (!uci_client_handshake(self->client, error))
        return error_prefix(error, "%s", command);
    while (rest) {
        char *setting = rest;

        rest = cut_at_semicolon(setting);
        if (!set_option(self->client, setting, error))
            return false;
    }
    return true;
}

Player *uci_player_create(const char *text, Limits limits, Error *error)
{
    UciPlayer *self =
        player_allocate(sizeof *self, (Player){"", decide, new_game, destroy, false}, error);

    if (!self)
        return NULL;
    if (!start_engine(self, text, error)) {
        destroy(&self->player);
        return NULL;
    }
    strlcpy(self->player.name, uci_client_name(self->client), sizeof self->player.name);
    self->limits = limits;
    return &self->player;
}
