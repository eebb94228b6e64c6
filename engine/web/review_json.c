#include "engine/web/review_json.h"

#include <math.h>
#include <stdio.h>

#include "board/notation/fen.h"
#include "engine/web/position_json.h"

static const char *const verdict_keys[MOVE_VERDICTS] = {
    [MOVE_INACCURACY] = "inaccuracy", [MOVE_MISTAKE] = "mistake", [MOVE_BLUNDER] = "blunder"};

static void add_side(Json json, const SideReview *side)
{
    json_add(json, "accuracy",
             side->judged_moves > 0 ? cJSON_CreateNumber(round(side->accuracy))
                                    : cJSON_CreateNull());
    for (MoveVerdict verdict = MOVE_INACCURACY; verdict < MOVE_VERDICTS; verdict++)
        json_add_number(json, verdict_keys[verdict], side->verdicts[verdict]);
}

static void add_mark(Json json, const Review *review, int ply)
{
    const ReviewedPly *reviewed = &review->plies[ply];
    char comment[sizeof reviewed->reason.text + 32];

    snprintf(comment, sizeof comment, "%s. It %s.", verdict_title(reviewed->verdict),
             reviewed->reason.text);
    json_add_text(json, "verdict", verdict_keys[reviewed->verdict]);
    json_add_text(json, "comment", comment);
    position_json_add_line(json, "better", game_position_at(review->game, ply),
                           reviewed->analysis.line, reviewed->analysis.length);
    position_json_add_line(json, "refutation", game_position_at(review->game, ply + 1),
                           reviewed->refutation.line, reviewed->refutation.length);
}

static void add_position(Json json, const Review *review, int ply)
{
    Evaluation evaluation = review->plies[ply].analysis.evaluation;

    json_add_number(json, "chances", lround(evaluation.chances));
    json_add_number(json, evaluation.is_mate ? "mate" : "cp", evaluation.value);
    if (ply > 0 && review->plies[ply - 1].verdict != MOVE_SOUND)
        add_mark(json_add(json, "mark", cJSON_CreateObject()), review, ply - 1);
}

static void add_puzzle(Json json, const Game *game, const Puzzle *puzzle)
{
    const Position *position = game_position_at(game, puzzle->ply);

    json_add_text(json, "fen", fen_format(position).text);
    json_add_text(json, "goal", puzzle->wins ? "win" : "save");
    position_json_add_line(json, "line", position, puzzle->solution.line, puzzle->solution.length);
}

char *review_json(const Review *review, const Puzzles *puzzles)
{
    Json json = JSON_ROOT();

    json_add_text(json, "status", "done");

    Json sides = json_add(json, "sides", cJSON_CreateObject());
    Json positions = json_add(json, "positions", cJSON_CreateArray());
    Json list = json_add(json, "puzzles", cJSON_CreateArray());

    for (Color color = WHITE; color < COLORS; color++)
        add_side(json_add(sides, color_key(color), cJSON_CreateObject()), &review->sides[color]);
    for (int ply = 0; ply <= game_plies(review->game); ply++)
        add_position(json_add(positions, NULL, cJSON_CreateObject()), review, ply);
    for (int i = 0; i < puzzles->count; i++)
        add_puzzle(json_add(list, NULL, cJSON_CreateObject()), review->game, &puzzles->items[i]);
    return json_finish(json);
}
