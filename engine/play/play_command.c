#include "board/base/bsd.h"
#include "board/base/interrupt.h"
#include "board/base/text.h"
#include "board/pgn/pgn_file.h"
#include "engine/play/game_setup.h"
#include "engine/play/human.h"

#define DEFAULT_OPPONENT "level:3"

typedef struct PlaySession {
    GameSetup setup;
    const char *specs[COLORS];
    const char *load_path, *save_path;
    int game_number;
    PgnOptions pgn_options;
    bool plain;
    Match match;
    Terminal terminal;
} PlaySession;

/* A side that was not named is the person if the other is a program, and a program if not. */
static void default_players(const char *specs[COLORS])
{
    for (Color color = WHITE; color < COLORS; color++) {
        const char *other = specs[opponent_of(color)];

        if (!specs[color])
            specs[color] =
                other && word_is_any_case(word_of(other), "human") ? DEFAULT_OPPONENT : "human";
    }
}

static bool set_up(PlaySession *session, Error *error)
{
    GameSetup *setup = &session->setup;
    Match *match = &session->match;
    Random random = {(uint64_t)setup->seed};

    if (!game_setup_finish(setup, error))
        return false;
    match->game = game_create(&setup->start, setup->variant);
    if (!match->game)
        return error_set(error, "out of memory");
    game_setup_restart(setup, match->game, NULL, &random);
    if (session->load_path &&
        !terminal_load(&session->terminal, session->load_path, session->game_number, error))
        return false;

    setup->players.create_human = human_create;
    setup->players.context = &session->terminal;
    for (Color color = WHITE; color < COLORS; color++) {
        match->players[color] = player_create(session->specs[color], setup->players, error);
        if (!match->players[color])
            return false;
    }
    match_new_game(match, random_next(&random));
    return true;
}

static bool play(Terminal *terminal, Error *error)
{
    bool has_human = terminal_is_human(terminal, WHITE) || terminal_is_human(terminal, BLACK);
    bool sound = true;

    interrupt_catch();
    if (has_human)
        puts("Type a move, such as e4, Nf3 or e2-e4, or 'help'.");
    terminal_begin_game(terminal);
    do {
        Error fault;

        sound = match_play(terminal->match, error);
        terminal_end_game(terminal);
        if (has_human && game_result(terminal->match->game) != RESULT_NONE &&
            !terminal_autosave(terminal, &fault))
            printf("The game is not saved yet: %s\n", fault.message);
    } while (sound && has_human && game_result(terminal->match->game) != RESULT_NONE &&
             human_after_game(terminal));
    return sound;
}

/* The game is saved even if a player breaks down, and is not lost even if the file cannot take it.
 */
static int play_and_save(PlaySession *session, const CommandCall *call)
{
    Error error;
    int status = play(&session->terminal, &error) ? STATUS_OK : command_fail(call, &error);

    if (terminal_autosave(&session->terminal, &error))
        return status;
    command_warn(call, "%s; the game is printed instead", error.message);
    terminal_save(&session->terminal, "-", NULL);
    return STATUS_FAILED;
}

static int run_play(CommandCall *call)
{
    PlaySession session = {.setup.seed = random_fresh_seed()};
    const Option options[] = {
        OPTION_TEXT("white", "P", &session.specs[WHITE], "who plays White"),
        OPTION_TEXT("black", "P", &session.specs[BLACK], "who plays Black"),
        GAME_SETUP_OPTIONS(session.setup),
        OPTION_TEXT("load", "FILE", &session.load_path, "play on from a game in a PGN file"),
        OPTION_INT("game", "N", &session.game_number, 1, INT32_MAX,
                   "which one (default: the last if it is adjourned, or else the first)"),
        PGN_OPTIONS(&session.pgn_options),
        OPTION_TEXT("save", "FILE", &session.save_path, "add each game to this PGN file"),
        OPTION_FLAG("plain", &session.plain, "draw the board with letters and no colour"),
        OPTIONS_END};
    Error error;

    command_parse(call, options);
    if (session.load_path && (session.setup.fen || session.setup.variant_name))
        command_usage_error(call, "--load takes the position and the variant from its file");
    if (session.game_number && !session.load_path)
        command_usage_error(call, "--game needs --load");
    default_players(session.specs);
    terminal_init(&session.terminal, &session.match, session.plain);
    session.terminal.pgn_options = session.pgn_options;
    strlcpy(session.terminal.autosave.path, session.save_path ? session.save_path : "", PATH_SIZE);

    bool ready = (!session.save_path || pgn_file_check(session.save_path, &error)) &&
                 set_up(&session, &error);
    int status = ready ? play_and_save(&session, call) : command_fail(call, &error);

    terminal_release(&session.terminal);
    player_destroy(session.match.players[WHITE]);
    player_destroy(session.match.players[BLACK]);
    game_destroy(session.match.game);
    return status;
}

const Command play_command = {
    .name = "play",
    .summary = "Play a game in the terminal",
    .operands = "",
    .details = PLAYER_KINDS_HELP
    ", human\n"
    "You have White against " DEFAULT_OPPONENT ". Name one side, and the other is you if that\n"
    "one is a program, or " DEFAULT_OPPONENT " if it is human. In the game, type 'help'.",
    .example = "torres play --black level:5 --clock 5+3",
    .run = run_play,
};
