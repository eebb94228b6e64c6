/*
 * The front end that every program shares: long options, --help, --version and exit statuses.
 * Unlike the rest of the library, these functions print, and exit on wrong usage.
 */
#pragma once

#include "board/base/error.h"

#define TORRES_VERSION "1.0"

enum { STATUS_OK = 0, STATUS_FAILED = 1, STATUS_USAGE = 2 };

typedef struct Command Command;

/* One run of a command. */
typedef struct CommandCall {
    const char *program; /* "torres" */
    const Command *command;
    char **arguments; /* What follows the command's name; after command_parse(), the operands. */
    int count;
} CommandCall;

struct Command {
    const char *name;     /* "perft", or NULL for a program without subcommands. */
    const char *summary;  /* One line, for the program's list of commands. */
    const char *operands; /* "DEPTH", "FILE..." or "". */
    int min_operands, max_operands;
    const char *details;           /* More lines for --help, or NULL. */
    const char *example;           /* A whole command line. */
    int (*run)(CommandCall *call); /* Returns the exit status. */
};

enum { ANY_NUMBER = INT32_MAX };

typedef enum OptionKind {
    OPTION_IS_FLAG,
    OPTION_IS_INT,
    OPTION_IS_INT64,
    OPTION_IS_REAL,
    OPTION_IS_TEXT,
    OPTION_IS_LIST
} OptionKind;

/* The values of an option that may be repeated. */
typedef struct TextList {
    const char *items[32];
    int count;
} TextList;

/* The target holds the default, and is changed only if the option is given. */
typedef struct Option {
    const char *name; /* Without its dashes; NULL ends a table. */
    const char *value_name;
    const char *help;
    OptionKind kind;
    union {
        bool *flag;
        int *integer;
        int64_t *integer64;
        double *real;
        const char **text;
        TextList *list;
    } target;
    int64_t low, high;
} Option;

// clang-format off
#define OPTION_FLAG(name, to, help) {name, "", help, OPTION_IS_FLAG, {.flag = (to)}, 0, 0}
#define OPTION_TEXT(name, value, to, help) {name, value, help, OPTION_IS_TEXT, {.text = (to)}, 0, 0}
#define OPTION_LIST(name, value, to, help) {name, value, help, OPTION_IS_LIST, {.list = (to)}, 0, 0}
#define OPTION_INT(name, value, to, low, high, help) \
    {name, value, help, OPTION_IS_INT, {.integer = (to)}, low, high}
#define OPTION_INT64(name, value, to, low, high, help) \
    {name, value, help, OPTION_IS_INT64, {.integer64 = (to)}, low, high}
#define OPTION_REAL(name, value, to, low, high, help) \
    {name, value, help, OPTION_IS_REAL, {.real = (to)}, low, high}
#define OPTIONS_END {NULL, NULL, NULL, OPTION_IS_FLAG, {NULL}, 0, 0}
// clang-format on

/* Fills the options' targets and leaves the operands in the call. A negative number is one. */
void command_parse(CommandCall *call, const Option *options);

/* Prints the message with a pointer to --help, and exits with STATUS_USAGE. */
_Noreturn void command_usage_error(const CommandCall *call, const char *format, ...)
    PRINTF_LIKE(2, 3);

/* Prints "PROGRAM: MESSAGE" on standard error, and returns STATUS_FAILED. */
int command_fail(const CommandCall *call, const Error *error);

/* Prints a message in the same form, for trouble that the command goes on after. */
void command_warn(const CommandCall *call, const char *format, ...) PRINTF_LIKE(2, 3);

typedef struct Program {
    const char *name;
    const char *about; /* The opening lines of --help. */
    const char *example;
    const Command *const *commands;
    int count;
} Program;

/* Each is the whole of a main(). Output that could not be written turns success into failure. */
int command_dispatch(const Program *program, int argc, char **argv);
int command_run_alone(const char *program, const Command *command, int argc, char **argv);
