#include "engine/play/human.h"

#include "board/base/clock.h"
#include "board/notation/typed_move.h"
#include "engine/play/terminal_commands.h"

typedef struct Human {
    Player player;
    Terminal *terminal;
} Human;

static PipeStatus ask_for_move(Terminal *terminal, char **answer)
{
    const Game *game = terminal->match->game;
    const Position *position = game_position(game);
    const ChessClock *clock = game_clock_view(game);
    ClockText time =
        board_view_clock(chess_clock_remaining_ms(clock, position->side, clock_now_ms()));
    char prompt[96];

    terminal_show_board(terminal);
    if (game_claimable_draw(game) != ENDING_NONE)
        printf("Type 'draw' to claim a draw by %s.\n", ending_text(game_claimable_draw(game)));
    snprintf(prompt, sizeof prompt, "%s to move%s%s%s> ", color_name(position->side),
             position->checkers ? ", in check" : "", clock->timed ? ", " : "",
             clock->timed ? time.text : "");
    return terminal_ask(terminal, prompt, answer);
}

/* Returns whether the line ends the turn. */
static bool handle_line(Terminal *terminal, const char *line, Decision *decision)
{
    Error error;

    if (terminal_run_command(terminal, line, &decision->action))
        return decision->action != ACTION_MOVE;
    if (typed_move_parse(&decision->move, game_position(terminal->match->game), line, &error))
        return true;
    if (typed_move_looks_like_one(line))
        puts(error.message);
    else
        printf("'%.40s' is neither a move nor a command; type 'help' to see both.\n", line);
    return false;
}

static bool decide(Player *player, const Turn *turn, Decision *decision, Error *error)
{
    Terminal *terminal = ((Human *)player)->terminal;

    (void)turn, (void)error;
    for (;;) {
        char *line = NULL;
        PipeStatus status = ask_for_move(terminal, &line);

        *decision = (Decision){ACTION_MOVE, NO_MOVE, NO_SCORE};
        if (status != PIPE_OK) {
            decision->action = status == PIPE_CLOSED ? ACTION_LEAVE : ACTION_LOOK_AGAIN;
            return true;
        }
        if (*line && handle_line(terminal, line, decision))
            return true;
    }
}

static void destroy(Player *player)
{
    free(player);
}

Player *human_create(void *context, Error *error)
{
    const Player kind = {.name = "Human", .decide = decide, .destroy = destroy, .is_human = true};
    Human *self = player_allocate(sizeof *self, kind, error);

    if (!self)
        return NULL;
    self->terminal = context;
    return &self->player;
}

bool human_after_game(Terminal *terminal)
{
    Action action = ACTION_MOVE;
    char *line = NULL;

    while (action == ACTION_MOVE &&
           terminal_ask(terminal, "Game over (new, undo, save FILE, quit)> ", &line) == PIPE_OK) {
        if (*line && !terminal_run_command(terminal, line, &action))
            puts("The game is over; type 'help' to see the commands.");
    }
    return action == ACTION_LOOK_AGAIN;
}
