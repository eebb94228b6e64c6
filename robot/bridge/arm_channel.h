/*
 * Messages between the arm's server and its clients, over a local socket that is named after the
 * serial port. Only processes of the same user are heard.
 */
#pragma once

#include "robot/bridge/table_sync.h"

typedef enum MessageKind {
    /* To the server. The first five are jobs, which it answers with QUEUED and then DONE. */
    MESSAGE_NEW_GAME,
    MESSAGE_FOLLOW,       /* The engine is about to think in this game. */
    MESSAGE_PLAY,         /* It has chosen moves[0]. */
    MESSAGE_RESUME,       /* Also a yes to any open request. */
    MESSAGE_ACCEPT_TABLE, /* A person has made the board match the game. */
    MESSAGE_LEAVE,        /* A job that withdraws any open request. */
    MESSAGE_JOIN,         /* A bridge, with the names of its files as text. */
    MESSAGE_HALT,
    MESSAGE_QUERY, /* For the open request. */
    MESSAGE_YES,   /* To the request with this id. */

    /* To a client. */
    MESSAGE_WELCOME,
    MESSAGE_FAILED,
    MESSAGE_NEWS,
    MESSAGE_QUEUED,
    MESSAGE_DONE,
    MESSAGE_REQUEST /* With no text if there is none. */
} MessageKind;

enum { MESSAGE_MAX_PLIES = 1000, MESSAGE_TEXT_SIZE = 1024 };

typedef struct Message {
    MessageKind kind;
    int id;
    bool is_held; /* With DONE: after a fault. */
    TableRules rules;
    Variant variant;
    int plies;
    Move moves[MESSAGE_MAX_PLIES];
    char text[MESSAGE_TEXT_SIZE]; /* With FOLLOW, the FEN that the moves start from. */
} Message;

Message message_with_text(MessageKind kind, int id, const char *text);

/* A long game keeps its last plies. */
void message_put_game(Message *message, const Game *game);

/* NULL if it holds no legal game, or there is no memory. */
Game *message_create_game(const Message *message);

/* Any thread may send. Both are false once the other end is closed. */
bool channel_send(int channel, const Message *message);
bool channel_receive(int channel, Message *out);

/* Each gives a descriptor or -1. Only one process can listen for a port. */
int channel_listen(const char *port);
int channel_accept(int listener);

/* With a NULL port, finds this user's server if there is exactly one. */
int channel_connect(const char *port);
