#include "engine/play/terminal_commands.h"

#include "board/base/bsd.h"
#include "board/base/random.h"
#include "board/base/text.h"
#include "board/movegen.h"
#include "board/notation/fen.h"
#include "board/notation/san.h"
#include "engine/play/draw_policy.h"

enum { HINT_NODES = 150000, HINT_MS = 1000, NAMES_PER_LINE = 10, PLIES_PER_LINE = 10 };

static Game *game_of(const Terminal *terminal)
{
    return terminal->match->game;
}

static Action print_error(const Error *error)
{
    puts(error->message);
    return ACTION_MOVE;
}

static int compare_move_texts(const void *a, const void *b)
{
    return strcmp(((const MoveText *)a)->text, ((const MoveText *)b)->text);
}

static Action list_moves(Terminal *terminal, const char *square)
{
    const Position *position = game_position(game_of(terminal));
    Square only = strlen(square) == 2 ? square_from_name(square) : NO_SQUARE;
    MoveText names[MAX_MOVES];
    MoveList list;
    int count = 0;

    if (*square && only == NO_SQUARE)
        return print_error(&(Error){"Name a square, as in 'moves g1', or none."});
    movegen_all(position, &list);
    for (int i = 0; i < list.count; i++) {
        if (only == NO_SQUARE || move_from(list.moves[i]) == only)
            names[count++] = san_format(position, list.moves[i]);
    }
    qsort(names, (size_t)count, sizeof *names, compare_move_texts);
    for (int i = 0; i < count; i++)
        printf("%s%c", names[i].text, i + 1 == count || (i + 1) % NAMES_PER_LINE == 0 ? '\n' : ' ');
    if (count == 0)
        printf("%s has no legal move from %s.\n", color_name(position->side), square);
    return ACTION_MOVE;
}

static bool search_for_hint(Terminal *terminal, SearchReport *report, Error *error)
{
    SearchRequest request = search_request_for(
        game_of(terminal), (Limits){.nodes = HINT_NODES, .movetime_ms = HINT_MS});

    if (!terminal->hint_searcher &&
        !(terminal->hint_searcher = searcher_create(DEFAULT_HASH_MB, error)))
        return false;
    *report = searcher_run(terminal->hint_searcher, &request);
    return true;
}

static Action give_hint(Terminal *terminal, const char *nothing)
{
    SearchReport report;
    Error error;

    (void)nothing;
    if (!search_for_hint(terminal, &report, &error))
        return print_error(&error);
    printf("Hint: %s", san_format(game_position(game_of(terminal)), report.best_move).text);
    if (score_is_mate(report.score) && report.score > 0)
        printf(", and mate in %d", score_mate_moves(report.score));
    putchar('\n');
    return ACTION_MOVE;
}

/* Back to the last position in which a person had the move. */
static Action take_back(Terminal *terminal, const char *nothing)
{
    Game *game = game_of(terminal);
    int ply = game_plies(game) - 1;

    (void)nothing;
    if (game_ending(game) == ENDING_TIME)
        return print_error(&(Error){"A fallen flag cannot be taken back."});
    while (ply >= 0 && !terminal_is_human(terminal, game_position_at(game, ply)->side))
        ply--;
    if (ply < 0)
        return print_error(&(Error){"There is no move of yours to take back."});

    fputs("Took back", stdout);
    for (int i = ply; i < game_plies(game); i++) {
        putchar(' ');
        terminal_print_move(game, i, true);
    }
    putchar('\n');
    while (game_plies(game) > ply)
        game_undo(game);
    terminal->board_is_shown = false;
    return ACTION_LOOK_AGAIN;
}

static Action show_board(Terminal *terminal, const char *nothing)
{
    (void)nothing;
    terminal->board_is_shown = false;
    terminal_show_board(terminal);
    return ACTION_MOVE;
}

static Action flip_board(Terminal *terminal, const char *nothing)
{
    terminal->style.flipped = !terminal->style.flipped;
    return show_board(terminal, nothing);
}

static Action show_history(Terminal *terminal, const char *nothing)
{
    const Game *game = game_of(terminal);

    (void)nothing;
    for (int ply = 0; ply < game_plies(game); ply++) {
        terminal_print_move(
            game, ply, ply % PLIES_PER_LINE == 0 || game_position_at(game, ply)->side == WHITE);
        putchar(ply + 1 == game_plies(game) || (ply + 1) % PLIES_PER_LINE == 0 ? '\n' : ' ');
    }
    if (game_plies(game) == 0)
        puts("No move has been played.");
    return ACTION_MOVE;
}

static Action show_fen(Terminal *terminal, const char *nothing)
{
    (void)nothing;
    puts(fen_format(game_position(game_of(terminal))).text);
    return ACTION_MOVE;
}

static bool opponent_takes_draw(Terminal *terminal)
{
    Color mover = game_position(game_of(terminal))->side;
    char *answer = NULL;

    if (!terminal_is_human(terminal, opponent_of(mover)))
        return draw_policy_accepts(game_of(terminal), terminal->engine_wants_draw);
    printf("%s offers a draw. ", color_name(mover));
    return terminal_ask(terminal, "Do you accept (y/n)? ", &answer) == PIPE_OK &&
           console_is_yes(answer);
}

static Action claim_or_offer_draw(Terminal *terminal, const char *nothing)
{
    Game *game = game_of(terminal);

    (void)nothing;
    if (game_claim_draw(game))
        return ACTION_LOOK_AGAIN;
    if (opponent_takes_draw(terminal))
        game_declare(game, RESULT_DRAW, ENDING_AGREEMENT);
    else
        printf("%s declines the draw.\n", color_name(opponent_of(game_position(game)->side)));
    return ACTION_LOOK_AGAIN;
}

static Action resign(Terminal *terminal, const char *nothing)
{
    (void)terminal, (void)nothing;
    return ACTION_RESIGN;
}

static Action quit(Terminal *terminal, const char *nothing)
{
    (void)terminal, (void)nothing;
    return ACTION_LEAVE;
}

static Action save(Terminal *terminal, const char *path)
{
    Error error;

    if (!*path)
        return print_error(&(Error){"Name a file, as in 'save game.pgn'."});
    if (!terminal_save(terminal, path, &error))
        return print_error(&error);
    printf("Saved %s\n", path);
    return ACTION_MOVE;
}

static Action begin_another(Terminal *terminal)
{
    match_new_game(terminal->match, (uint64_t)random_fresh_seed());
    terminal_begin_game(terminal);
    return ACTION_LOOK_AGAIN;
}

static Action load(Terminal *terminal, const char *path)
{
    Error error;

    if (!*path || strcmp(path, "-") == 0)
        return print_error(&(Error){"Name a file, as in 'load game.pgn'."});
    if (!terminal_autosave(terminal, &error) || !terminal_load(terminal, path, 0, &error))
        return print_error(&error);
    printf("Loaded %s\n", path);
    return begin_another(terminal);
}

static Action restart(Terminal *terminal, const char *nothing)
{
    Game *game = game_of(terminal);
    Position start = *game_position_at(game, 0);
    ChessClock clock = *game_clock(game);
    Error error;

    (void)nothing;
    if (!terminal_autosave(terminal, &error))
        return print_error(&error);
    terminal_forget_files(terminal);
    game_restart(game, &start, game_variant(game));
    if (clock.timed)
        chess_clock_init(game_clock(game), clock.control);
    return begin_another(terminal);
}

static Action show_help(Terminal *terminal, const char *nothing);

enum { ALWAYS = 0, IN_PLAY = 1, CASUAL = 2 };

typedef struct TerminalCommand {
    const char *name, *other_name;
    const char *argument; /* As the help shows it; "" if it takes none. */
    const char *help;
    int when;
    Action (*run)(Terminal *terminal, const char *argument);
} TerminalCommand;

static const TerminalCommand commands[] = {
    {"moves", "legal", "[SQUARE]", "list the legal moves", IN_PLAY, list_moves},
    {"hint", NULL, "", "suggest a move", IN_PLAY | CASUAL, give_hint},
    {"undo", "back", "", "take back your last move", CASUAL, take_back},
    {"flip", NULL, "", "turn the board round", ALWAYS, flip_board},
    {"board", NULL, "", "show the board again", ALWAYS, show_board},
    {"history", NULL, "", "show the moves so far", ALWAYS, show_history},
    {"fen", NULL, "", "show the position as FEN", ALWAYS, show_fen},
    {"draw", NULL, "", "claim a draw, or else offer one", IN_PLAY, claim_or_offer_draw},
    {"resign", NULL, "", "give up the game", IN_PLAY, resign},
    {"save", NULL, "FILE", "add the game to a PGN file", ALWAYS, save},
    {"load", NULL, "FILE", "play on from a game in a PGN file", CASUAL, load},
    {"new", NULL, "", "start again", CASUAL, restart},
    {"help", "?", "", "show this list", ALWAYS, show_help},
    {"quit", "exit", "", "leave", ALWAYS, quit},
};

static Action show_help(Terminal *terminal, const char *nothing)
{
    (void)nothing;
    puts("Type a move as Nf3, g1f3, g1-f3 or 007163; castle with O-O, promote with e8=Q. Or:");
    for (const TerminalCommand *command = commands; command < commands + LENGTH(commands);
         command++) {
        if (!terminal->is_match || !(command->when & CASUAL))
            printf("  %-7s %-9s %s\n", command->name, command->argument, command->help);
    }
    return ACTION_MOVE;
}

static Action run_if_allowed(Terminal *terminal, const TerminalCommand *command, const char *rest)
{
    char argument[CONSOLE_LINE_SIZE]; /* A question would overwrite the line itself. */
    size_t length = strlcpy(argument, rest, sizeof argument);
    bool quoted = length >= 2 && strchr("\"'", rest[0]) && rest[length - 1] == rest[0];

    if (quoted) /* As a file dragged onto the terminal is. */
        argument[length - 1] = '\0';
    if (*rest && !*command->argument)
        printf("'%s' takes nothing after it.\n", command->name);
    else if (command->when & CASUAL && terminal->is_match)
        printf("'%s' is not allowed in a match.\n", command->name);
    else if (command->when & IN_PLAY && game_result(game_of(terminal)) != RESULT_NONE)
        puts("The game is over.");
    else
        return command->run(terminal, argument + quoted);
    return ACTION_MOVE;
}

bool terminal_run_command(Terminal *terminal, const char *line, Action *action)
{
    Word name = word_next(&line);

    for (const TerminalCommand *command = commands; command < commands + LENGTH(commands);
         command++) {
        if (word_is_any_case(name, command->name) ||
            (command->other_name && word_is_any_case(name, command->other_name))) {
            *action = run_if_allowed(terminal, command, text_skip_spaces(line));
            return true;
        }
    }
    return false;
}
