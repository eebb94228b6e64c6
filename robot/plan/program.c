#include "robot/plan/program.h"

#include <string.h>

#include "board/base/text.h"
#include "robot/wire/instruction.h"

/* To a tenth of a millimetre, and never as -0.00. */
static double centimetres_of(double mm)
{
    return round(mm * 10) / 100 + 0.0;
}

static void write_request(FILE *stream, const char *joiner, Transfer transfer)
{
    bool brings = transfer.from == NO_SPOT;
    Spot spot = brings ? transfer.to : transfer.from;

    fprintf(stream, "%s%s_%c_%s", joiner, brings ? "put" : "take", piece_letter(transfer.piece),
            square_name(spot).text);
}

void program_write(const Plan *plan, FILE *stream)
{
    const char *joiner = "";

    for (int i = 0; i < plan->count; i++) {
        const Step *step = &plan->steps[i];

        if (step->kind == STEP_ASK)
            write_request(stream, joiner, step->transfer);
        else if (step->kind == STEP_MOVE)
            fprintf(stream, "%sc_%.2f_%.2f_%.2f", joiner, centimetres_of(step->point.x),
                    centimetres_of(step->point.y), centimetres_of(step->point.z));
        else
            fprintf(stream, "%sp_%d", joiner, step->kind == STEP_CLOSE);
        joiner = "/";
    }
    fputs(";\n", stream);
}

typedef enum Expecting { A_PROGRAM, AN_INSTRUCTION, A_SEPARATOR } Expecting;

/* put_R_a8 or take_n_d5. Moves the cursor only if it is one. */
static bool read_request(Step *step, const char *text, const char **cursor)
{
    bool brings = strncmp(text, "put_", 4) == 0;

    if (!brings && strncmp(text, "take_", 5) != 0)
        return false;
    text += brings ? 4 : 5;

    Piece piece = piece_from_letter(text[0]);
    Square square =
        piece != NO_PIECE && text[1] == '_' && text[2] ? square_from_name(text + 2) : NO_SQUARE;

    if (square == NO_SQUARE)
        return false;
    step->kind = STEP_ASK;
    step->transfer = (Transfer){piece, brings ? NO_SPOT : square, brings ? square : NO_SPOT};
    *cursor = text + 4;
    return true;
}

static bool read_step(Step *step, const char **cursor, Error *error)
{
    const char *start = *cursor;
    Instruction instruction = {.count = 0};
    bool is_read = instruction_parse(&instruction, cursor);
    const double *numbers = instruction.numbers;

    *step = (Step){.transfer = {NO_PIECE, NO_SPOT, NO_SPOT}};
    if (read_request(step, start, cursor))
        return true;
    if (is_read && instruction_is(&instruction, "c", 3))
        step->point = (Point){numbers[0] * 10, numbers[1] * 10, numbers[2] * 10};
    else if (is_read && instruction_is(&instruction, "p", 1) &&
             (numbers[0] == 0 || numbers[0] == 1))
        step->kind = numbers[0] == 1 ? STEP_CLOSE : STEP_OPEN;
    else
        return error_set(error, "expected c_X_Y_Z, p_0 or p_1, not '%.30s'", start);
    return true;
}

static bool read_line(Plan *plan, const char *cursor, int line, Expecting *expecting, Error *error)
{
    for (; *cursor && *cursor != '#'; cursor = text_skip_spaces(cursor)) {
        if (*expecting == A_SEPARATOR) {
            if (*cursor != '/' && *cursor != ';')
                return error_set(error, "expected / or ; before '%.30s'", cursor);
            *expecting = *cursor++ == '/' ? AN_INSTRUCTION : A_PROGRAM;
            continue;
        }
        if (plan->count == MAX_STEPS)
            return error_set(error, "a file may hold %d instructions at most", MAX_STEPS);
        if (!read_step(&plan->steps[plan->count], &cursor, error))
            return false;
        plan->steps[plan->count++].line = line;
        *expecting = A_SEPARATOR;
    }
    return true;
}

bool program_read(Plan *out, TextReader *reader, Error *error)
{
    Expecting expecting = A_PROGRAM;
    ReadStatus status;
    char *line = NULL;

    out->count = 0;
    while ((status = text_reader_next_entry(reader, &line, error)) == READ_OK) {
        int number = (int)int64_min(text_reader_line_number(reader), INT32_MAX);

        if (!read_line(out, line, number, &expecting, error))
            return text_reader_blame(reader, error);
    }
    if (status == READ_FAILED)
        return false;
    if (out->count == 0)
        return error_set(error, "%s: there is no instruction in it", text_reader_name(reader));
    if (expecting == A_PROGRAM)
        return true;
    error_set(error, "the program does not end with ; and may have been cut short");
    return text_reader_blame(reader, error);
}
