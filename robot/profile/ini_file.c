#include "robot/profile/ini_file.h"

#include <ini.h>
#include <stdarg.h>
#include <strings.h>

#include "board/base/bsd.h"
#include "board/base/text.h"

enum { NAME_SIZE = 48 };

typedef struct Line {
    char *text;
    char section[NAME_SIZE], key[NAME_SIZE]; /* The key is empty unless the line has an entry. */
    char value[INI_FILE_MAX_ENTRY + 1];
    bool fetched, changed;
} Line;

struct IniFile {
    const char *name;
    Line lines[INI_FILE_MAX_LINES];
    int count;
    int last; /* The index of the line that was fetched last, or -1. */
    bool has_fault, lacks_key;
    Error fault, lack;
};

/* ---- Parsing. inih asks for each line, and calls back if it holds an entry. */

typedef struct Parse {
    IniFile *file;
    TextReader *reader;
    Error *error;
    bool failed;
} Parse;

static char *fail_parse(Parse *parse, const char *reason, int limit)
{
    error_set(parse->error, "%s %d", reason, limit);
    parse->failed = !text_reader_blame(parse->reader, parse->error);
    return NULL;
}

/* Where the line's comment begins, with any space before its mark; or else the line's end. */
static size_t comment_start(const char *line)
{
    if (*line == ';' || *line == '#')
        return 0;

    size_t at = 0;

    while (line[at] && !(text_is_space(line[at]) && (line[at + 1] == ';' || line[at + 1] == '#')))
        at++;
    return at;
}

static char *give_line(char *out, int size, void *context)
{
    Parse *parse = context;
    IniFile *file = parse->file;
    char *line = NULL;
    ReadStatus status = text_reader_next(parse->reader, &line, parse->error);

    parse->failed = status == READ_FAILED;
    if (status != READ_OK)
        return NULL;
    if (file->count == INI_FILE_MAX_LINES)
        return fail_parse(parse, "the file has more lines than", INI_FILE_MAX_LINES);
    file->lines[file->count].text = strdup(line);
    if (!file->lines[file->count++].text)
        return fail_parse(parse, "there is no memory for line", file->count);

    /* To inih an indented line would continue the last value, and a long comment be two lines. */
    text_make_plain(line);
    line[comment_start(line)] = '\0';
    line = text_trim(line);
    if (strlen(line) > INI_FILE_MAX_ENTRY)
        return fail_parse(parse, "the line has more bytes than", INI_FILE_MAX_ENTRY);
    strlcpy(out, line, (size_t)size);
    return out;
}

static int take_entry(void *context, const char *section, const char *key, const char *value)
{
    IniFile *file = context;
    Line *line = &file->lines[file->count - 1];

    strlcpy(line->section, section, sizeof line->section);
    strlcpy(line->key, key, sizeof line->key);
    strlcpy(line->value, value, sizeof line->value);
    return *key != '\0';
}

IniFile *ini_file_create(TextReader *reader, Error *error)
{
    IniFile *file = calloc(1, sizeof *file);
    Parse parse = {file, reader, error, false};

    if (!file) {
        error_set(error, "there is no memory for the profile");
        return NULL;
    }
    file->name = text_reader_name(reader);
    file->last = -1;

    int faulty_line = ini_parse_stream(give_line, &parse, take_entry, file);

    if (faulty_line)
        error_set(error, "%s:%d: expected [section] or key = value", file->name, faulty_line);
    if (!faulty_line && !parse.failed)
        return file;
    ini_file_destroy(file);
    return NULL;
}

IniFile *ini_file_load(const char *path, Error *error)
{
    TextReader *reader = text_reader_create(path, error);
    IniFile *file = reader ? ini_file_create(reader, error) : NULL;

    text_reader_destroy(reader);
    return file;
}

const char *ini_file_name(const IniFile *file)
{
    return file->name;
}

void ini_file_destroy(IniFile *file)
{
    for (int i = 0; file && i < file->count; i++)
        free(file->lines[i].text);
    free(file);
}

/* ---- Values */

/* The first line from `start` with this key, or with any key if that is NULL; or -1. */
static int find(const IniFile *file, int start, const char *section, const char *key)
{
    for (int i = start; i < file->count; i++) {
        const Line *line = &file->lines[i];

        if (*line->key && strcasecmp(line->section, section) == 0 &&
            (!key || strcasecmp(line->key, key) == 0))
            return i;
    }
    return -1;
}

bool ini_file_has(const IniFile *file, const char *section, const char *key)
{
    return find(file, 0, section, key) >= 0;
}

void ini_file_refuse(IniFile *file, const char *format, ...)
{
    char reason[ERROR_SIZE];
    va_list arguments;

    /* Once a key is missing, its stand-in value would only cause false complaints. */
    if (file->has_fault || file->lacks_key || file->last < 0)
        return;
    va_start(arguments, format);
    vsnprintf(reason, sizeof reason, format, arguments);
    va_end(arguments);
    file->has_fault = !error_set(&file->fault, "%s:%d: %s: %s", file->name, file->last + 1,
                                 file->lines[file->last].key, reason);
}

const char *ini_file_next(IniFile *file, const char *section, const char *key)
{
    int index = find(file, 0, section, key);

    while (index >= 0 && file->lines[index].fetched)
        index = find(file, index + 1, section, key);
    if (index < 0)
        return NULL;
    file->lines[index].fetched = true;
    file->last = index;
    return file->lines[index].value;
}

static void note_missing(IniFile *file, const char *section, const char *key)
{
    int first = find(file, 0, section, NULL);

    if (!file->lacks_key)
        error_set(&file->lack, "%s:%d: [%s] needs a value for %s", file->name,
                  first < 0 ? int_max(file->count, 1) : first + 1, section, key);
    file->lacks_key = true;
}

const char *ini_file_text(IniFile *file, const char *section, const char *key)
{
    int index = find(file, 0, section, key);

    if (index < 0) {
        note_missing(file, section, key);
        return "";
    }
    file->lines[index].fetched = true;
    while (ini_file_next(file, section, key))
        ini_file_refuse(file, "it was already given on line %d", index + 1);
    file->last = index;
    return file->lines[index].value;
}

double ini_file_real(IniFile *file, const char *section, const char *key, double low, double high)
{
    const char *text = ini_file_text(file, section, key);
    double value = 0;

    if (text_to_real(text, &value) && value >= low && value <= high)
        return value;
    ini_file_refuse(file, "expected a number from %g to %g, not '%.40s'", low, high, text);
    return low;
}

int ini_file_integer(IniFile *file, const char *section, const char *key, int low, int high)
{
    const char *text = ini_file_text(file, section, key);
    int64_t value = low;

    if (!word_to_integer(word_of(text), low, high, &value))
        ini_file_refuse(file, "expected a whole number from %d to %d, not '%.40s'", low, high,
                        text);
    return (int)value;
}

int ini_file_choice(IniFile *file, const char *section, const char *key, const char *choices)
{
    const char *text = ini_file_text(file, section, key);
    const char *cursor = choices;
    int index = 0;

    for (Word word; (word = word_next(&cursor)).length > 0; index++) {
        if (word_is_any_case(word, text))
            return index;
    }
    ini_file_refuse(file, "'%.40s' is not one of: %s", text, choices);
    return 0;
}

double ini_file_real_or(IniFile *file, const char *section, const char *key, double low,
                        double high, double fallback)
{
    return ini_file_has(file, section, key) ? ini_file_real(file, section, key, low, high)
                                            : fallback;
}

int ini_file_integer_or(IniFile *file, const char *section, const char *key, int low, int high,
                        int fallback)
{
    return ini_file_has(file, section, key) ? ini_file_integer(file, section, key, low, high)
                                            : fallback;
}

bool ini_file_flag(IniFile *file, const char *section, const char *key, bool fallback)
{
    return ini_file_has(file, section, key) ? ini_file_choice(file, section, key, "no yes") == 1
                                            : fallback;
}

bool ini_file_is_sound(const IniFile *file, Error *error)
{
    if (file->has_fault || file->lacks_key)
        return error_set(error, "%s", (file->has_fault ? &file->fault : &file->lack)->message);
    return true;
}

bool ini_file_finish(IniFile *file, Error *error)
{
    bool sound = ini_file_is_sound(file, error);

    /* A misspelt key is both unknown and missing, and its own line is the better clue. */
    for (int i = file->count - 1; i >= 0; i--) {
        Line *line = &file->lines[i];

        if (*line->key && !line->fetched && !file->has_fault)
            sound = error_set(error, "%s:%d: '%s' is not a key of [%s] for this robot", file->name,
                              i + 1, line->key, line->section);
        line->fetched = false;
    }
    file->has_fault = file->lacks_key = false;
    return sound;
}

/* Returns its index, or -1 if there is no room. */
static int add_key(IniFile *file, const char *section, const char *key)
{
    char header[NAME_SIZE + 4];
    int index = 0;

    if (file->count + 2 > INI_FILE_MAX_LINES)
        return -1;
    for (int next; (next = find(file, index, section, NULL)) >= 0;)
        index = next + 1;
    if (index == 0) {
        snprintf(header, sizeof header, "\n[%s]", section);
        file->lines[file->count] = (Line){.text = strdup(header)};
        if (!file->lines[file->count].text)
            return -1;
        index = ++file->count;
    }

    char *text = strdup("");

    if (!text)
        return -1;

    Line *line = &file->lines[index];

    memmove(line + 1, line, (size_t)(file->count++ - index) * sizeof *line);
    *line = (Line){.text = text};
    strlcpy(line->section, section, sizeof line->section);
    strlcpy(line->key, key, sizeof line->key);
    return index;
}

void ini_file_set(IniFile *file, const char *section, const char *key, const char *format, ...)
{
    int index = find(file, 0, section, key);
    va_list arguments;

    if (index < 0)
        index = add_key(file, section, key);
    if (index < 0)
        return;
    va_start(arguments, format);
    vsnprintf(file->lines[index].value, sizeof file->lines[index].value, format, arguments);
    va_end(arguments);
    file->lines[index].changed = true;
}

void ini_file_write(const IniFile *file, FILE *stream)
{
    for (int i = 0; i < file->count; i++) {
        const Line *line = &file->lines[i];
        const char *comment = line->text + comment_start(line->text);

        if (!line->changed) {
            fputs(line->text, stream);
        } else {
            int width = fprintf(stream, "%s = %s", line->key, line->value);

            if (*comment)
                fprintf(stream, "%*s%s", int_max((int)(comment - line->text) - width, 0), "",
                        comment);
        }
        fputc('\n', stream);
    }
}
