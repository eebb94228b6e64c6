#include "engine/play/terminal.h"

#include <string.h>

#include "board/base/bsd.h"
#include "board/base/clock.h"
#include "board/base/interrupt.h"
#include "board/base/text.h"
#include "board/notation/san.h"
#include "engine/play/draw_policy.h"

enum { POLL_MS = 100 };

bool terminal_is_human(const Terminal *terminal, Color color)
{
    return terminal->match->players[color]->is_human;
}

void terminal_show_board(Terminal *terminal)
{
    Player *const *players = terminal->match->players;
    const char *const names[COLORS] = {players[WHITE]->name, players[BLACK]->name};

    if (terminal->board_is_shown)
        return;
    terminal->board_is_shown = true;
    putchar('\n');
    board_view_print(stdout, terminal->match->game, terminal->style, names, clock_now_ms());
    putchar('\n');
    fflush(stdout);
}

void terminal_print_move(const Game *game, int ply, bool numbered)
{
    const Position *position = game_position_at(game, ply);

    if (numbered)
        printf("%d%s ", position->fullmove_number, position->side == WHITE ? "." : "...");
    fputs(san_format(position, game_move_at(game, ply)).text, stdout);
}

static void expect_reply(Terminal *terminal)
{
    const Match *match = terminal->match;
    const Player *next = match->players[game_position(match->game)->side];

    fflush(stdout);
    terminal->thinking = (Progress){0};
    if (!next->is_human && game_result(match->game) == RESULT_NONE)
        progress_show(&terminal->thinking, "%s is thinking...", next->name);
}

static bool announce_move(void *context, const Decision *decision, Error *error)
{
    Terminal *terminal = context;
    Game *game = terminal->match->game;
    Color mover = opponent_of(game_position(game)->side);
    int humans = terminal_is_human(terminal, WHITE) + terminal_is_human(terminal, BLACK);

    (void)error;
    progress_clear(&terminal->thinking);
    printf("%s plays ", color_name(mover));
    terminal_print_move(game, game_plies(game) - 1, true);
    putchar('\n');
    terminal->board_is_shown = false;

    /* A person claims a draw with a command. */
    if (!terminal_is_human(terminal, mover))
        terminal->engine_wants_draw = draw_policy_wants(decision->score);
    if (humans == 0 || (humans == 1 && terminal->engine_wants_draw))
        game_claim_draw(game);
    if (humans == 0)
        terminal_show_board(terminal);
    expect_reply(terminal);
    return true;
}

void terminal_init(Terminal *terminal, Match *match, bool plain)
{
    *terminal = (Terminal){.match = match};
    terminal->style.color = !plain && console_use_color();
    terminal->style.figurines = terminal->style.color && console_use_unicode();
    match->on_move = announce_move;
    match->context = terminal;
}

void terminal_release(Terminal *terminal)
{
    searcher_destroy(terminal->hint_searcher);
    terminal->hint_searcher = NULL;
    terminal_forget_files(terminal);
    pgn_release(&terminal->loaded);
}

void terminal_begin_game(Terminal *terminal)
{
    terminal->style.flipped =
        terminal_is_human(terminal, BLACK) && !terminal_is_human(terminal, WHITE);
    terminal->board_is_shown = terminal->engine_wants_draw = false;
    terminal_show_board(terminal);
    expect_reply(terminal);
}

void terminal_end_game(Terminal *terminal)
{
    Result result = game_result(terminal->match->game);
    Ending ending = game_ending(terminal->match->game);

    progress_clear(&terminal->thinking);
    if (result == RESULT_NONE)
        return;
    terminal_show_board(terminal);
    if (result == RESULT_DRAW)
        printf("Draw by %s%s", ending_text(ending),
               ending == ENDING_TIME ? ", as the other side could never mate" : "");
    else
        printf("%s wins %s %s", color_name(result == RESULT_WHITE_WINS ? WHITE : BLACK),
               ending == ENDING_TIME ? "on" : "by", ending_text(ending));
    printf(": %s\n", result_text(result));
}

static bool flag_has_fallen(const Game *game)
{
    const ChessClock *clock = game_clock_view(game);

    return clock->running && chess_clock_remaining_ms(clock, clock->side, clock_now_ms()) == 0;
}

PipeStatus terminal_ask(Terminal *terminal, const char *prompt, char **answer)
{
    ConsoleLine *line = &terminal->input;
    PipeStatus status = PIPE_TIMED_OUT;

    fputs(prompt, stdout);
    fflush(stdout);
    while (status == PIPE_TIMED_OUT && !flag_has_fallen(terminal->match->game))
        status = interrupt_requested() ? PIPE_CLOSED : console_read_line(line, POLL_MS);
    if (status != PIPE_OK) {
        putchar('\n');
        return status;
    }

    char *text = line->text;

    for (char *tab = text; (tab = strchr(tab, '\t'));)
        *tab = ' ';
    *answer = text_trim(text);
    text_make_printable(*answer);
    if (!file_is_terminal(stdin)) /* Nothing else echoes it. */
        printf("%.200s\n", *answer);
    if (line->state.too_long) {
        puts("That line is too long.");
        **answer = '\0';
    }
    return PIPE_OK;
}

/* ---- Files */

static SaveFile *save_file_for(Terminal *terminal, const char *path)
{
    SaveFile *file = &terminal->last_save;

    if (*terminal->autosave.path && file_is_same(path, terminal->autosave.path))
        return &terminal->autosave;
    if (!file_is_same(path, file->path)) {
        save_file_reset(file, NULL);
        strlcpy(file->path, path, sizeof file->path);
    }
    return file;
}

bool terminal_save(Terminal *terminal, const char *path, Error *error)
{
    if (strlen(path) >= PATH_SIZE)
        return error_set(error, "%.40s...: the path is too long", path);
    return game_file_save(save_file_for(terminal, path), terminal->match,
                          terminal->is_loaded ? &terminal->loaded : NULL, error);
}

bool terminal_autosave(Terminal *terminal, Error *error)
{
    const Game *game = terminal->match->game;
    const char *path = terminal->autosave.path;

    if (!*path || (game_plies(game) == 0 && game_result(game) == RESULT_NONE && file_exists(path)))
        return true;
    return terminal_save(terminal, path, error);
}

void terminal_forget_files(Terminal *terminal)
{
    save_file_reset(&terminal->autosave, NULL);
    save_file_reset(&terminal->last_save, NULL);
    terminal->is_loaded = false;
}

bool terminal_load(Terminal *terminal, const char *path, int number, Error *error)
{
    LoadRequest request = {.path = path, .options = terminal->pgn_options, .number = number};

    if (!game_file_load(&terminal->match->game, &terminal->loaded, &request, error))
        return false;
    terminal_forget_files(terminal);
    terminal->is_loaded = true;
    if (strcmp(path, "-") != 0)
        save_file_reset(save_file_for(terminal, path), terminal->match->game);
    if (request.games > 1)
        printf("This is game %d of the %d in the file.\n", request.chosen, request.games);
    return true;
}
