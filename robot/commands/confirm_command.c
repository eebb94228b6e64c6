#include <unistd.h>

#include "board/base/command.h"
#include "robot/bridge/arm_channel.h"

static bool exchange(int channel, Message *message, Error *error)
{
    if (!channel_send(channel, message) || !channel_receive(channel, message))
        return error_set(error, "the bridge has ended");
    return message->kind != MESSAGE_FAILED || error_set(error, "%s", message->text);
}

static bool confirm(int channel, Error *error)
{
    Message message = {.kind = MESSAGE_QUERY};

    if (!exchange(channel, &message, error))
        return false;
    if (!message.text[0])
        return error_set(error, "the arm is not asking for anything");
    if (!robot_ask_at_terminal(NULL, message.text))
        return error_set(error, "that was no yes, so the arm goes on waiting");
    message.kind = MESSAGE_YES;
    return exchange(channel, &message, error);
}

static int run_confirm(CommandCall *call)
{
    const char *port = NULL;
    const Option options[] = {
        OPTION_TEXT("port", "DEVICE", &port, "the bridge's, if several are running"), OPTIONS_END};
    Error error;

    command_parse(call, options);

    int channel = channel_connect(port);

    if (channel < 0) {
        error_set(&error, port ? "no bridge is running on that port"
                               : "no bridge is running, or several are; name its --port");
        return command_fail(call, &error);
    }

    bool done = confirm(channel, &error);

    close(channel);
    return done ? STATUS_OK : command_fail(call, &error);
}

const Command confirm_command = {
    .name = "confirm",
    .summary = "Show what a running bridge is waiting for, and answer it",
    .operands = "",
    .details =
        "It works under any client, also one without buttons. The exit status is 1 if nothing\n"
        "is being asked, or the answer is not yes.",
    .example = "torres-robot confirm",
    .run = run_confirm,
};
