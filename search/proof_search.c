#include "search/proof_search.h"

#include <stdlib.h>

#include "board/movegen.h"

enum { TREE_NODES = 1 << 19, IMPOSSIBLE = 1 << 29, FLIGHT_COST = 4 };

/*
 * The proof and disproof numbers estimate the work that is left to show that the side to move gets
 * its way, or does not. The attacker's way is to mate in time, and the defender's is anything else.
 */
struct ProofNode {
    int proof, disproof;
    uint32_t first_child;
    uint16_t child_count;
    Move move;
};

typedef struct ProofSearch {
    Worker *worker;
    ProofTree *tree;
    int64_t node_limit;
} ProofSearch;

static bool is_attackers_turn(const StackFrame *frame)
{
    return frame->ply % 2 == 0;
}

static bool must_give_up(const ProofSearch *search)
{
    return worker_stopped(search->worker) || worker_nodes(search->worker) >= search->node_limit ||
           search->tree->count > TREE_NODES - MAX_MOVES;
}

static Move mate_in_one(Worker *worker, StackFrame *frame, const MoveList *list)
{
    for (int i = 0; i < list->count; i++) {
        if (!move_may_give_check(&frame->position, list->moves[i]))
            continue;
        worker_make(worker, frame, list->moves[i]);
        worker_unmake(worker);
        if (position_is_checkmate(&frame[1].position))
            return list->moves[i];
    }
    return NO_MOVE;
}

static ProofNode settled(bool mover_gets_its_way)
{
    return mover_gets_its_way ? (ProofNode){.disproof = IMPOSSIBLE}
                              : (ProofNode){.proof = IMPOSSIBLE};
}

/* A side with more moves is harder to thwart, most of all a defender whose king has flights. */
static ProofNode leaf_at(const ProofSearch *search, StackFrame *frame)
{
    const Position *position = &frame->position;
    int plies_left = 2 * search->tree->moves - 1 - frame->ply;
    MoveList list;

    movegen_all(position, &list);
    if (list.count == 0 && position->checkers)
        return settled(false);
    if (list.count == 0 || plies_left == 0 || worker_sees_draw(search->worker, frame))
        return settled(!is_attackers_turn(frame));

    ProofNode leaf = {.proof = 1, .disproof = list.count};

    if (is_attackers_turn(frame)) {
        bool mates = mate_in_one(search->worker, frame, &list) != NO_MOVE;

        return mates || plies_left == 1 ? settled(mates) : leaf;
    }
    for (int i = 0; i < list.count; i++) {
        if (move_from(list.moves[i]) == king_square(position, position->side))
            leaf.disproof += FLIGHT_COST;
    }
    leaf.disproof += frame->ply; /* So that short mates are met first. */
    return leaf;
}

/* The killer comes first, because a move that settles the node makes the others needless. */
static void expand(ProofSearch *search, ProofNode *node, StackFrame *frame)
{
    Worker *worker = search->worker;
    ProofTree *tree = search->tree;
    MoveList list;

    movegen_all(&frame->position, &list);
    for (int i = 1; i < list.count; i++) {
        if (list.moves[i] == frame->killer) {
            list.moves[i] = list.moves[0];
            list.moves[0] = frame->killer;
        }
    }
    node->first_child = tree->count;
    for (int i = 0; i < list.count; i++) {
        if (frame->ply == 0 && !root_moves_get(&worker->search->root_moves, list.moves[i]))
            continue;
        worker_make(worker, frame, list.moves[i]);

        ProofNode child = leaf_at(search, frame + 1);

        worker_unmake(worker);
        child.move = list.moves[i];
        if (child.disproof == 0) {
            frame->killer = child.move;
            tree->nodes[node->first_child] = child;
            tree->count = node->first_child + 1;
            break;
        }
        tree->nodes[tree->count++] = child;
    }
    node->child_count = (uint16_t)(tree->count - node->first_child);
}

/* Sets the node's numbers from its children's. Returns the most promising, and its rival's cost. */
static ProofNode *back_up(const ProofTree *tree, ProofNode *node, int *second_best)
{
    ProofNode *children = &tree->nodes[node->first_child];
    ProofNode *best = children;

    *second_best = IMPOSSIBLE;
    node->disproof = best->proof;
    for (ProofNode *child = children + 1; child < children + node->child_count; child++) {
        node->disproof = int_min(node->disproof + child->proof, IMPOSSIBLE);
        *second_best = int_min(*second_best, int_max(child->disproof, best->disproof));
        if (child->disproof < best->disproof)
            best = child;
    }
    node->proof = best->disproof;
    return best;
}

/*
 * Stays below the node until one of its numbers reaches the limit at which another node is better.
 * A child may overshoot its rival by a quarter, which saves going to and fro between them.
 */
static void develop(ProofSearch *search, ProofNode *node, StackFrame *frame, int proof_limit,
                    int disproof_limit)
{
    if (node->child_count == 0)
        expand(search, node, frame);
    for (;;) {
        int rival = 0;
        ProofNode *best = back_up(search->tree, node, &rival);

        if (node->proof >= proof_limit || node->disproof >= disproof_limit || must_give_up(search))
            return;
        worker_make(search->worker, frame, best->move);
        develop(search, best, frame + 1, disproof_limit - node->disproof + best->proof,
                int_min(proof_limit, rival + rival / 4 + 1));
        worker_unmake(search->worker);
    }
}

/* The plies to mate from a node of the proof, with the quickest attack and the longest defence. */
static int plies_to_mate(const ProofTree *tree, const ProofNode *node, bool attacks,
                         const ProofNode **best)
{
    int plies = attacks;

    *best = NULL;
    for (int i = 0; i < node->child_count; i++) {
        const ProofNode *child = &tree->nodes[node->first_child] + i;
        const ProofNode *reply = NULL;

        if (attacks && child->disproof > 0)
            continue;

        int length = 1 + plies_to_mate(tree, child, !attacks, &reply);

        if (!*best || (attacks ? length < plies : length > plies)) {
            plies = length;
            *best = child;
        }
    }
    return plies;
}

static void extend_line(const ProofSearch *search, const ProofNode *node, StackFrame *frame,
                        PvLine *line)
{
    const ProofNode *best = NULL;
    MoveList list;

    plies_to_mate(search->tree, node, is_attackers_turn(frame), &best);
    if (best) {
        line->moves[line->length++] = best->move;
        worker_make(search->worker, frame, best->move);
        extend_line(search, best, frame + 1, line);
        worker_unmake(search->worker);
    } else if (is_attackers_turn(frame)) {
        movegen_all(&frame->position, &list);
        line->moves[line->length++] = mate_in_one(search->worker, frame, &list);
    }
}

void proof_tree_release(ProofTree *tree)
{
    free(tree->nodes);
    *tree = (ProofTree){0};
}

bool proof_search(Worker *worker, ProofTree *tree, int moves, int64_t nodes, PvLine *line)
{
    ProofSearch search = {worker, tree, worker_nodes(worker) + nodes};

    if (!tree->nodes && !(tree->nodes = malloc(TREE_NODES * sizeof *tree->nodes)))
        return false;
    if (tree->moves != moves) {
        *tree = (ProofTree){tree->nodes, 1, moves};
        tree->nodes[0] = (ProofNode){0};
    }
    develop(&search, tree->nodes, worker_root(worker), IMPOSSIBLE, IMPOSSIBLE);
    if (tree->nodes[0].proof > 0)
        return false;
    *line = (PvLine){.bound = BOUND_EXACT, .depth = worker->root_depth};
    extend_line(&search, tree->nodes, worker_root(worker), line);
    line->score = score_mate_in(line->length);
    line->selective_depth = line->length;
    return true;
}
