#include "board/base/command.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "board/base/file.h"
#include "board/base/text.h"

static void print_name(FILE *stream, const CommandCall *call)
{
    fputs(call->program, stream);
    if (call->command && call->command->name)
        fprintf(stream, " %s", call->command->name);
}

void command_usage_error(const CommandCall *call, const char *format, ...)
{
    char message[ERROR_SIZE];
    va_list arguments;

    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    text_make_printable(message);
    fprintf(stderr, "%s: %s\nTry '", call->program, message);
    print_name(stderr, call);
    fputs(" --help'.\n", stderr);
    exit(STATUS_USAGE);
}

int command_fail(const CommandCall *call, const Error *error)
{
    fflush(stdout);
    fprintf(stderr, "%s: %s\n", call->program, error->message);
    return STATUS_FAILED;
}

void command_warn(const CommandCall *call, const char *format, ...)
{
    char message[ERROR_SIZE];
    va_list arguments;

    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    text_make_printable(message);
    fflush(stdout);
    fprintf(stderr, "%s: %s\n", call->program, message);
}

static int flush_output(const CommandCall *call, int status)
{
    Error error;

    return file_flush(stdout, "standard output", &error) ? status : command_fail(call, &error);
}

static void print_option(const char *name, const char *value_name, const char *help)
{
    int width = printf("  --%s %s", name, value_name);

    printf("%*s%s\n", int_max(26 - width, 1), "", help);
}

static void print_help(const CommandCall *call, const Option *options)
{
    const Command *command = call->command;

    fputs("Usage: ", stdout);
    print_name(stdout, call);
    printf(" [OPTIONS]%s%s\n\n%s.\n", *command->operands ? " " : "", command->operands,
           command->summary);
    if (command->details)
        printf("%s\n", command->details);
    puts("\nOptions:");
    for (const Option *option = options; option->name; option++)
        print_option(option->name, option->value_name, option->help);
    print_option("help", "", "show this text");
    print_option("version", "", "show the version");
    printf("\nExample:\n  %s\n", command->example);
}

static void exit_if_version_asked(const CommandCall *call, const char *argument)
{
    if (strcmp(argument, "--version") == 0) {
        printf("%s %s\n", call->program, TORRES_VERSION);
        exit(flush_output(call, STATUS_OK));
    }
}

static bool asks_for_help(const char *argument)
{
    return strcmp(argument, "--help") == 0 || strcmp(argument, "-h") == 0;
}

static bool store_number(const Option *option, const char *value)
{
    int64_t integer = 0;
    double real = 0;

    if (option->kind == OPTION_IS_REAL) {
        if (!text_to_real(value, &real) || real < (double)option->low ||
            real > (double)option->high)
            return false;
        *option->target.real = real;
    } else if (!word_to_integer(word_of(value), option->low, option->high, &integer)) {
        return false;
    } else if (option->kind == OPTION_IS_INT) {
        *option->target.integer = (int)integer;
    } else {
        *option->target.integer64 = integer;
    }
    return true;
}

static void store(const CommandCall *call, const Option *option, const char *value)
{
    if (option->kind == OPTION_IS_TEXT) {
        *option->target.text = value;
    } else if (option->kind == OPTION_IS_LIST) {
        TextList *list = option->target.list;

        if (list->count == LENGTH(list->items))
            command_usage_error(call, "--%s can be given %d times at most", option->name,
                                list->count);
        list->items[list->count++] = value;
    } else if (!store_number(option, value)) {
        command_usage_error(call, "--%s takes a %s from %" PRId64 " to %" PRId64 ", not '%.40s'",
                            option->name,
                            option->kind == OPTION_IS_REAL ? "number" : "whole number", option->low,
                            option->high, value);
    }
}

/* Returns the index of the last argument that the option used. */
static int read_option(const CommandCall *call, const Option *options, int index)
{
    const char *argument = call->arguments[index];
    const char *equals = strchr(argument, '=');
    Word name = {argument + 2, (int)strcspn(argument + 2, "=")};
    const Option *option = options;

    while (option->name && (argument[1] != '-' || !word_is(name, option->name)))
        option++;
    if (!option->name)
        command_usage_error(call, "unknown option '%.60s'", argument);

    if (option->kind == OPTION_IS_FLAG) {
        if (equals)
            command_usage_error(call, "--%s takes no value", option->name);
        *option->target.flag = true;
    } else if (equals) {
        store(call, option, equals + 1);
    } else if (++index < call->count) {
        store(call, option, call->arguments[index]);
    } else {
        command_usage_error(call, "--%s needs a value: %s", option->name, option->value_name);
    }
    return index;
}

static bool looks_like_option(const char *argument)
{
    return argument[0] == '-' && argument[1] && argument[1] != '.' && !text_is_digit(argument[1]);
}

void command_parse(CommandCall *call, const Option *options)
{
    const Command *command = call->command;
    bool options_ended = false;
    int operands = 0;

    for (int i = 0; i < call->count; i++) {
        char *argument = call->arguments[i];

        if (options_ended || !looks_like_option(argument)) {
            call->arguments[operands++] = argument;
        } else if (strcmp(argument, "--") == 0) {
            options_ended = true;
        } else if (asks_for_help(argument)) {
            print_help(call, options);
            exit(flush_output(call, STATUS_OK));
        } else {
            exit_if_version_asked(call, argument);
            i = read_option(call, options, i);
        }
    }
    call->count = operands;
    if (operands < command->min_operands)
        command_usage_error(call, "missing %s", command->operands);
    if (operands > command->max_operands)
        command_usage_error(call, "unexpected argument '%.60s'",
                            call->arguments[command->max_operands]);
}

static void print_commands(const Program *program)
{
    printf("Usage: %s COMMAND [OPTIONS]\n\n%s\n\nCommands:\n", program->name, program->about);
    for (int i = 0; i < program->count; i++)
        printf("  %-11s%s\n", program->commands[i]->name, program->commands[i]->summary);
    printf("\nEach has its own --help. Example:\n  %s\n", program->example);
}

int command_dispatch(const Program *program, int argc, char **argv)
{
    CommandCall call = {.program = program->name};

    if (argc < 2)
        command_usage_error(&call, "missing COMMAND");
    exit_if_version_asked(&call, argv[1]);
    if (asks_for_help(argv[1]) || strcmp(argv[1], "help") == 0) {
        print_commands(program);
        return flush_output(&call, STATUS_OK);
    }
    for (int i = 0; i < program->count; i++) {
        if (strcmp(argv[1], program->commands[i]->name) == 0)
            return command_run_alone(program->name, program->commands[i], argc - 1, argv + 1);
    }
    command_usage_error(&call, "unknown command '%.60s'", argv[1]);
}

int command_run_alone(const char *program, const Command *command, int argc, char **argv)
{
    CommandCall call = {program, command, argv + 1, argc - 1};

    return flush_output(&call, command->run(&call));
}
