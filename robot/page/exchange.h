/* What passes between the session's thread and the server's. */
#pragma once

#include "robot/page/page.h"
#include "robot/page/snapshot.h"

typedef enum PageCommandKind {
    COMMAND_NONE,
    COMMAND_LINE,
    COMMAND_START,
    COMMAND_CORNERS,
    COMMAND_TABLE
} PageCommandKind;

typedef struct PageCommand {
    PageCommandKind kind;
    int version; /* Of the snapshot that the person saw. With any other, the command is dropped. */
    TypedLine line;
    GameSettings settings;
    bool has_grid; /* Without corners, the camera finds the board. */
    Grid grid;
    TableAction action;
} PageCommand;

typedef struct Exchange {
    /* Fixed before the server starts. Of the session, it may touch only what stops the arm. */
    Token secret;
    RobotSession *session;
    TableControls table;

    /* The server's own. */
    int stops; /* So that a Resume cannot undo a Stop that its sender has not seen. */
    bool has_hand;

    pthread_mutex_t lock; /* Of the rest. */
    pthread_cond_t command_arrived;
    PageCommand command;
    Snapshot snapshot; /* Its game is NULL until the session has been shown. */
    int version;       /* Changes with whatever an answer could be to. */
    Image picture;
    int picture_number;
} Exchange;
