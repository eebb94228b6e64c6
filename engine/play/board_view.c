#include "engine/play/board_view.h"

#include <inttypes.h>

#include "engine/play/textbook.h"

/* Numbers in the 256-colour palette. */
enum { WHITE_FOREGROUND = 231, BLACK_FOREGROUND = 16, CHECK_BACKGROUND = 167 };
static const int backgrounds[2][2] = {{137, 94}, {107, 64}}; /* [last move][dark] */

typedef struct BoardView {
    FILE *out;
    const Game *game;
    BoardStyle style;
    const char *const *names;
    int64_t now_ms;
} BoardView;

ClockText board_view_clock(int64_t remaining_ms)
{
    int64_t hours = remaining_ms / 3600000;
    int minutes = (int)(remaining_ms / 60000 % 60);
    int seconds = (int)(remaining_ms / 1000 % 60);
    ClockText out;

    if (hours > 0)
        snprintf(out.text, sizeof out.text, "%" PRId64 ":%02d:%02d", hours, minutes, seconds);
    else if (remaining_ms >= 10000)
        snprintf(out.text, sizeof out.text, "%d:%02d", minutes, seconds);
    else
        snprintf(out.text, sizeof out.text, "0:%02d.%d", seconds, (int)(remaining_ms / 100 % 10));
    return out;
}

static Bitboard placement_of(Move move)
{
    if (move == NO_MOVE)
        return 0;
    return square_bit(move_from(move)) |
           square_bit(move_kind(move) == MOVE_CASTLE ? castle_king_target(move) : move_to(move));
}

static void print_piece(const BoardView *view, Piece piece)
{
    /* The pawn's suffix keeps terminals from drawing it as a wide emoji. */
    static const char *const figurines[PIECE_TYPES] = {"♟\xEF\xB8\x8E", "♞", "♝", "♜", "♛", "♚"};

    if (view->style.color && view->style.figurines)
        fputs(figurines[piece_type(piece)], view->out);
    else
        fputc(piece_letter(piece), view->out);
}

static void print_square(const BoardView *view, Square square)
{
    const Position *position = game_position(view->game);
    Piece piece = piece_at(position, square);
    bool marked = bitboard_has(placement_of(game_last_move(view->game)), square);
    bool checked = position->checkers && square == king_square(position, position->side);

    if (!view->style.color) {
        fprintf(view->out, marked ? "[%c]" : " %c ", piece_letter(piece));
        return;
    }
    fprintf(view->out, "\033[48;5;%d;38;5;%d;1m ",
            checked ? CHECK_BACKGROUND : backgrounds[marked][bitboard_has(DARK_SQUARES, square)],
            piece_color(piece) == WHITE ? WHITE_FOREGROUND : BLACK_FOREGROUND);
    if (piece == NO_PIECE)
        fputc(' ', view->out);
    else
        print_piece(view, piece);
    fputs(" \033[0m", view->out);
}

static void print_player(const BoardView *view, Color color)
{
    const ChessClock *clock = game_clock_view(view->game);

    fprintf(view->out, "   %s: %s", color_name(color), view->names[color]);
    if (clock->timed)
        fprintf(view->out, "  %s",
                board_view_clock(chess_clock_remaining_ms(clock, color, view->now_ms)).text);
}

/* What this side has taken, most valuable first, and its lead in pawns. */
static void print_captures(const BoardView *view, Color color)
{
    const Position *now = game_position(view->game);
    int lead = (now->side == color ? 1 : -1) * textbook_material(now) / 100;
    int taken[PIECE_TYPES + 1] = {0};
    const char *gap = "   ";

    for (int ply = 0; ply < game_plies(view->game); ply++) {
        const Position *position = game_position_at(view->game, ply);
        Move move = game_move_at(view->game, ply);

        if (position->side == color && move != NO_MOVE)
            taken[captured_type(position, move)]++;
    }
    for (PieceType type = QUEEN; type >= PAWN; type--) {
        for (int i = 0; i < taken[type]; i++, gap = " ") {
            fputs(gap, view->out);
            print_piece(view, piece_of(opponent_of(color), type));
        }
    }
    if (lead > 0)
        fprintf(view->out, "%s+%d", gap, lead);
}

static void print_margin(const BoardView *view, int row, int rows)
{
    Color top = view->style.flipped ? WHITE : BLACK;

    if (row == 0 || row == rows - 1)
        print_player(view, row == 0 ? top : opponent_of(top));
    else if (row == 1 || row == rows - 2)
        print_captures(view, row == 1 ? top : opponent_of(top));
}

void board_view_print(FILE *out, const Game *game, BoardStyle style,
                      const char *const names[COLORS], int64_t now_ms)
{
    const BoardView view = {out, game, style, names, now_ms};
    int files = game_position(game)->geometry->files;
    int ranks = game_position(game)->geometry->ranks;

    for (int row = 0; row < ranks; row++) {
        int rank = style.flipped ? row : ranks - 1 - row;

        fprintf(out, " %d ", rank + 1);
        for (int column = 0; column < files; column++)
            print_square(&view, square_at(style.flipped ? files - 1 - column : column, rank));
        print_margin(&view, row, ranks);
        fputc('\n', out);
    }
    fputs("  ", out);
    for (int column = 0; column < files; column++)
        fprintf(out, "  %c", 'a' + (style.flipped ? files - 1 - column : column));
    fputc('\n', out);
}
