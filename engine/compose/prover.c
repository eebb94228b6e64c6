#include "engine/compose/prover.h"

#include <assert.h>
#include <string.h>

#include "board/base/clock.h"
#include "board/base/interrupt.h"
#include "engine/compose/mate_in_one.h"
#include "engine/compose/ordering.h"

enum { NODES_BETWEEN_POLLS = 256, KILLER_BONUS = 200 };

/* A position is another problem when the side to move defends. */
static Key defender_key(const FairyPosition *position)
{
    return ~position->key;
}

bool prover_has_given_up(Prover *prover)
{
    if (prover->nodes++ % NODES_BETWEEN_POLLS == 0)
        prover->gave_up |=
            interrupt_requested() || (prover->deadline_ms && clock_now_ms() >= prover->deadline_ms);
    return prover->gave_up;
}

/* ---- The last two moves, which cost too little to be worth the table. */

static bool stops_mate_in_one(const FairyPosition *position, Move defence)
{
    FairyPosition child;

    fairy_make(&child, position, defence);
    return mate_in_one(&child) == NO_MOVE;
}

static Move find_last_defence(const FairyPosition *position, RatedMoves *moves, Move tried,
                              Move also_tried)
{
    ordering_rate(moves, position, ordering_guess_defence);
    while (moves->list.count > 0) {
        Move move = ordering_take_best(moves);

        if (move != tried && move != also_tried && stops_mate_in_one(position, move))
            return move;
    }
    return NO_MOVE;
}

/* Whether the defender is mated now or next move. `attack` has just been played. */
static bool is_mated_in_one(Prover *prover, const FairyPosition *position, Move attack)
{
    Move *answer = &prover->answers[move_from_to(attack)];
    Move killer = prover->last_defence;
    RatedMoves moves;

    if (fairy_move_is_legal(position, killer) && stops_mate_in_one(position, killer))
        return false;
    if (*answer != killer && fairy_move_is_legal(position, *answer) &&
        stops_mate_in_one(position, *answer))
        return false;

    fairy_list_moves(position, &moves.list);
    if (moves.list.count == 0)
        return position->checkers != 0;

    Move defence = find_last_defence(position, &moves, killer, *answer);

    if (defence != NO_MOVE) {
        *answer = defence;
        if (!position->checkers)
            prover->last_defence = defence;
    }
    return defence == NO_MOVE;
}

static bool mates_in_two_by(Prover *prover, const FairyPosition *position, Move move)
{
    FairyPosition child;

    fairy_make(&child, position, move);
    return is_mated_in_one(prover, &child, move);
}

static Move find_mate_in_two(Prover *prover, const FairyPosition *position)
{
    Move killer = prover->killers[2];
    FairyMoves list;

    if (fairy_move_is_legal(position, killer) && mates_in_two_by(prover, position, killer))
        return killer;
    fairy_list_moves(position, &list);
    for (int i = 0; i < list.count; i++) {
        if (list.moves[i] != killer && mates_in_two_by(prover, position, list.moves[i]))
            return list.moves[i];
    }
    return NO_MOVE;
}

/* ---- Longer mates */

static bool escapes_by(Prover *prover, const FairyPosition *position, Move move, int limit)
{
    FairyPosition child;
    Move key = NO_MOVE;

    fairy_make(&child, position, move);
    return prover_attack(prover, &child, limit, &key) == NO_MATE;
}

/* A defence that transposes to a position which is known to hold. */
static Move recall_defence(const Prover *prover, const FairyPosition *position, int limit,
                           const FairyMoves *list)
{
    Key keys[MAX_FAIRY_MOVES];
    int count = list->count;

    for (int i = 0; i < count; i++) {
        keys[i] = fairy_key_after(position, list->moves[i]);
        proof_table_prefetch(prover->table, keys[i]);
    }
    for (int i = 0; i < count; i++) {
        if (proof_table_find(prover->table, keys[i]).at_least > limit)
            return list->moves[i];
    }
    return NO_MOVE;
}

static Move find_defence(Prover *prover, const FairyPosition *position, int limit,
                         RatedMoves *moves)
{
    Move known = recall_defence(prover, position, limit, &moves->list);

    if (known != NO_MOVE)
        return known;
    ordering_rate(moves, position, limit > 2 ? ordering_weigh_defence : ordering_guess_defence);
    while (moves->list.count > 0) {
        Move move = ordering_take_best(moves);

        if (escapes_by(prover, position, move, limit))
            return move;
    }
    return NO_MOVE;
}

/* Whether the defender is mated within `limit` moves, which is two or more. */
static bool is_mated_within(Prover *prover, const FairyPosition *position, int limit)
{
    Proof proof = proof_table_find(prover->table, defender_key(position));
    RatedMoves moves;

    if (proof.at_most <= limit || proof.at_least > limit)
        return proof.at_most <= limit;
    fairy_list_moves(position, &moves.list);
    if (moves.list.count == 0)
        return position->checkers != 0;

    bool is_mated = find_defence(prover, position, limit, &moves) == NO_MOVE;

    if (is_mated)
        proof.at_most = (uint8_t)limit;
    else
        proof.at_least = (uint8_t)(limit + 1);
    if (!prover->gave_up)
        proof_table_store(prover->table, defender_key(position), proof);
    return is_mated;
}

static Move find_long_mate(Prover *prover, const FairyPosition *position, int length)
{
    RatedMoves moves;

    fairy_list_moves(position, &moves.list);
    ordering_rate(&moves, position, ordering_weigh_attack);
    for (int i = 0; i < moves.list.count; i++)
        moves.ratings[i] += moves.list.moves[i] == prover->killers[length] ? KILLER_BONUS : 0;
    while (moves.list.count > 0 && !prover->gave_up) {
        Move move = ordering_take_best(&moves);
        FairyPosition child;

        fairy_make(&child, position, move);
        if (is_mated_within(prover, &child, length - 1))
            return move;
    }
    return NO_MOVE;
}

/* Given that there is no shorter one. */
static Move find_mate(Prover *prover, const FairyPosition *position, int length)
{
    if (length == 1)
        return mate_in_one(position);
    if (prover_has_given_up(prover))
        return NO_MOVE;

    Move key =
        length == 2 ? find_mate_in_two(prover, position) : find_long_mate(prover, position, length);

    if (key != NO_MOVE)
        prover->killers[length] = key;
    return key;
}

void prover_init(Prover *prover, ProofTable *table, int64_t deadline_ms)
{
    memset(prover, 0, sizeof *prover);
    prover->table = table;
    prover->deadline_ms = deadline_ms;
}

/* Short mates come first: they cost little to look for, and they dispose of most defences. */
int prover_attack(Prover *prover, const FairyPosition *position, int limit, Move *key)
{
    assert(limit <= MAX_MATE_MOVES);
    if (!bitboard_has_several(position->by_color[position->side]))
        return NO_MATE;

    Proof proof = proof_table_find(prover->table, position->key);

    while (proof.at_most == NEVER_MATED && int_max(proof.at_least, 1) <= limit) {
        int length = int_max(proof.at_least, 1);

        proof.key = find_mate(prover, position, length);
        if (proof.key != NO_MOVE)
            proof.at_most = (uint8_t)length;
        else if (prover->gave_up)
            return NO_MATE;
        else
            proof.at_least = (uint8_t)(length + 1);
        proof_table_store(prover->table, position->key, proof);
    }
    if (proof.at_most > limit)
        return NO_MATE;
    *key = proof.key;
    return proof.at_most;
}

int prover_defend(Prover *prover, const FairyPosition *position, int limit)
{
    if (!fairy_has_move(position))
        return position->checkers ? 0 : NO_MATE;
    if (limit >= 1 && is_mated_in_one(prover, position, NO_MOVE))
        return 1;
    for (int length = 2; length <= limit && !prover->gave_up; length++) {
        if (is_mated_within(prover, position, length))
            return length;
    }
    return NO_MATE;
}
