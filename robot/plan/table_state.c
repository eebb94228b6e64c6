#include "robot/plan/table_state.h"

#include <string.h>

#include "board/base/file.h"

#define FORMAT "torres-robot-table 1"

/* As in a FEN, but with a dot for each empty square. */
static void write_board(FILE *stream, const char *key, const uint8_t *on, const Layout *layout)
{
    fprintf(stream, "%s = ", key);
    for (int rank = layout->ranks - 1; rank >= 0; rank--) {
        for (int file = 0; file < layout->files; file++)
            fputc(piece_letter(on[square_at(file, rank)]), stream);
        fputc(rank > 0 ? '/' : '\n', stream);
    }
}

bool table_state_save(const TableState *state, const Layout *layout, const char *path, Error *error)
{
    const Arrangement *table = &state->table;
    NewFile file;

    if (!new_file_open(&file, path, error))
        return false;
    fputs("[table]\nformat = " FORMAT "\n", file.stream);
    write_board(file.stream, "board", table->on, layout);
    fputs("slots = ", file.stream);
    for (int slot = 0; slot < layout->slot_count; slot++)
        fputc(piece_letter(table->on[SQUARES + slot]), file.stream);
    fputc('\n', file.stream);
    if (table->held != NO_PIECE)
        fprintf(file.stream, "held = %c %s\n", piece_letter(table->held),
                spot_name(table->held_from).text);
    if (state->certainty != TABLE_KNOWN)
        fputs("confirmed = no\n", file.stream);
    if (state->is_simulated)
        fputs("simulated = yes\n", file.stream);
    if (state->is_unfinished) {
        write_board(file.stream, "before", state->before.on, layout);
        write_board(file.stream, "goal", state->goal.on, layout);
    }
    return new_file_commit(&file, error);
}

/* Moves the cursor past `count` pieces or dots, and then past `end`. */
static bool read_row(uint8_t *on, int count, const char **cursor, char end)
{
    for (int i = 0; i < count; i++, ++*cursor) {
        on[i] = (uint8_t)piece_from_letter(**cursor);
        if (on[i] == NO_PIECE && **cursor != '.')
            return false;
    }
    return *(*cursor)++ == end;
}

static void read_board(uint8_t *on, IniFile *file, const char *key, const Layout *layout)
{
    const char *cursor = ini_file_text(file, "table", key);
    bool sound = true;

    memset(on, NO_PIECE, SQUARES);
    for (int rank = layout->ranks - 1; sound && rank >= 0; rank--)
        sound = read_row(&on[square_at(0, rank)], layout->files, &cursor, rank > 0 ? '/' : '\0');
    if (!sound)
        ini_file_refuse(file, "this is not the profile's board of %dx%d", layout->files,
                        layout->ranks);
}

static void read_held(Arrangement *table, IniFile *file, const Layout *layout)
{
    const char *text = ini_file_text(file, "table", "held");

    table->held = piece_from_letter(text[0]);
    for (Spot spot = 0; table->held != NO_PIECE && text[1] == ' ' && spot < SPOTS; spot++) {
        if (layout_has_spot(layout, spot) && strcmp(text + 2, spot_name(spot).text) == 0 &&
            table->on[spot] == NO_PIECE)
            table->held_from = spot;
    }
    if (table->held_from == NO_SPOT)
        ini_file_refuse(file, "expected a piece and the empty spot it came from, such as N g1");
}

bool table_state_read(TableState *out, const Layout *layout, IniFile *file, Error *error)
{
    TableState state = {.table = {.held = NO_PIECE, .held_from = NO_SPOT}};

    if (strcmp(ini_file_text(file, "table", "format"), FORMAT) != 0)
        ini_file_refuse(file, "this release reads '" FORMAT "'");
    if (!ini_file_is_sound(file, error))
        return false;
    memset(state.table.on, NO_PIECE, sizeof state.table.on);
    read_board(state.table.on, file, "board", layout);

    const char *slots = ini_file_text(file, "table", "slots");

    if (!read_row(&state.table.on[SQUARES], layout->slot_count, &slots, '\0'))
        ini_file_refuse(file, "these are not the profile's %d slots", layout->slot_count);
    if (ini_file_has(file, "table", "held"))
        read_held(&state.table, file, layout);
    if (!ini_file_flag(file, "table", "confirmed", true))
        state.certainty = TABLE_UNCONFIRMED;
    state.is_simulated = ini_file_flag(file, "table", "simulated", false);
    state.is_unfinished = state.table.held != NO_PIECE || ini_file_has(file, "table", "goal");
    if (state.is_unfinished) {
        read_board(state.before.on, file, "before", layout);
        read_board(state.goal.on, file, "goal", layout);
    }
    if (!ini_file_finish(file, error))
        return false;
    *out = state;
    return true;
}

bool table_state_load(TableState *out, const Layout *layout, const char *path, Error *error)
{
    IniFile *file = ini_file_load(path, error);
    bool loaded = file && table_state_read(out, layout, file, error);

    ini_file_destroy(file);
    return loaded;
}
