#include "engine/compose/lines.h"

#include "board/fairy/movegen.h"
#include "board/notation/coordinates.h"

/* The defender is to move, and can hold out for exactly `length` moves. */
static Move longest_defence(Prover *prover, const FairyPosition *position, int length)
{
    FairyMoves list;

    fairy_list_moves(position, &list);
    for (int i = 0; i < list.count - 1; i++) {
        FairyPosition child;
        Move unused = NO_MOVE;

        fairy_make(&child, position, list.moves[i]);
        if (prover_attack(prover, &child, length - 1, &unused) == NO_MATE)
            return list.moves[i];
    }
    return list.moves[list.count - 1];
}

bool lines_find_main(MainLine *out, Prover *prover, const FairyPosition *position, int limit)
{
    FairyPosition current = *position;
    MainLine line = {0};
    Move move = NO_MOVE;

    while ((limit = prover_attack(prover, &current, limit, &move)) != NO_MATE && !prover->gave_up) {
        line.moves[line.plies++] = move;
        if (--limit == 0) {
            *out = line;
            return true;
        }
        fairy_play(&current, move);
        move = longest_defence(prover, &current, limit);
        line.moves[line.plies++] = move;
        fairy_play(&current, move);
    }
    return false;
}

typedef struct SolutionTree {
    FILE *out;
    Prover *prover;
    bool chess960;
} SolutionTree;

/* `attack` is move `number`, and leaves `remaining` more to be made. */
static void print_defences(const SolutionTree *tree, const FairyPosition *position, Move attack,
                           int number, int remaining)
{
    FairyPosition attacked;
    FairyMoves list;

    fairy_make(&attacked, position, attack);
    fairy_list_moves(&attacked, &list);
    for (int i = 0; i < list.count && !ferror(tree->out); i++) {
        FairyPosition defended;
        Move answer = NO_MOVE;

        fairy_make(&defended, &attacked, list.moves[i]);

        int length = prover_attack(tree->prover, &defended, remaining, &answer);

        if (prover_has_given_up(tree->prover))
            return;
        fprintf(tree->out, "%*s%d... %s %d. %s%s\n", 2 * number, "", number,
                coordinates_format(list.moves[i], tree->chess960).text, number + 1,
                coordinates_format(answer, tree->chess960).text, length == 1 ? " #" : "");
        print_defences(tree, &defended, answer, number + 1, length - 1);
    }
}

void lines_print_tree(FILE *out, Prover *prover, const FairyPosition *position, Move key,
                      int length, bool chess960)
{
    print_defences(&(SolutionTree){out, prover, chess960}, position, key, 1, length - 1);
}
