// Solving the puzzles of a reviewed game on the review page's board.

import { playMoves } from "./api.js";
import { showArrow, showView, turnBoard } from "./board.js";
import { element, pause, reveal, setText } from "./dom.js";
import { capitalize, errorText, lineText, moverIn } from "./labels.js";
import { MoveInput, wireTypedMove } from "./move-input.js";

/** @import { Chessboard } from "../cm-chessboard/src/Chessboard.js" */

const REPLY_MS = 450;

export class PuzzleSolver {
    #index = 0;
    /** How many plies of the solution are on the board. */
    #solved = 0;
    /** Rises whenever the board is given to something else, which ends any step under way. */
    #attempt = 0;
    #isWaiting = false;
    /** @type {Board | null} */
    #position = null;
    #board;
    #input;
    #puzzles;

    /**
     * @param {Chessboard} board
     * @param {Puzzle[]} puzzles
     * @param {() => void} onLeave
     */
    constructor(board, puzzles, onLeave) {
        this.#board = board;
        this.#puzzles = puzzles;
        this.#input = new MoveInput(board, (move) => (move ? this.#try(move) : this.#present()));
        wireTypedMove((move) => this.#try(move));
        element("next-puzzle").onclick = () => this.open(this.#index + 1);
        element("solution").onclick = () => this.#showSolution();
        element("leave-puzzles").onclick = () => {
            this.#lock();
            onLeave();
        };
    }

    get #puzzle() {
        return this.#puzzles[this.#index];
    }

    /** @param {number} index */
    open(index) {
        this.#index = index;
        this.#solved = 0;
        const { fen, goal } = this.#puzzle;
        const task = goal === "win" ? "win" : "save the game";
        setText(element("puzzle-title"), `Puzzle ${index + 1} of ${this.#puzzles.length}`);
        setText(element("puzzle-task"), `${capitalize(moverIn(fen))} to move and ${task}.`);
        this.#say("");
        reveal({ solution: true, typing: true, "next-puzzle": index + 1 < this.#puzzles.length });
        showArrow(this.#board, null);
        turnBoard(this.#board, moverIn(fen));
        this.#present();
    }

    /** @param {string} text */
    #say(text) {
        setText(element("puzzle-feedback"), text);
    }

    #lock() {
        this.#isWaiting = false;
        this.#input.offer([], "white");
        return ++this.#attempt;
    }

    /** Shows the position that the solver has reached, and waits for a move. */
    async #present() {
        const attempt = this.#lock();
        const { fen, line } = this.#puzzle;
        try {
            const moves = line.slice(0, this.#solved).map(({ move }) => move);
            const { position, legal } = await playMoves(fen, moves);
            if (attempt !== this.#attempt) return;
            this.#position = position;
            this.#isWaiting = true;
            showView(this.#board, position, true);
            this.#input.offer(legal, moverIn(position.fen));
        } catch (error) {
            this.#say(errorText(error));
        }
    }

    /**
     * Any mate is as good as the one in the solution.
     * @param {string} text a move in any notation
     * @returns {Promise<boolean>} whether it was a legal move
     */
    async #try(text) {
        if (!this.#isWaiting || !this.#position) return false;
        const attempt = this.#lock();
        const solution = this.#puzzle.line;
        const answer = await playMoves(this.#position.fen, [text]).catch((error) =>
            this.#say(errorText(error)),
        );
        if (attempt !== this.#attempt) return true;
        if (answer) {
            const { move, san, position } = answer.line[0];
            const isRight = move === solution[this.#solved].move;
            showView(this.#board, position, true);
            if (san.endsWith("#") || (isRight && this.#solved + 2 >= solution.length)) {
                this.#say(`Solved: ${san} is right.`);
                reveal({ solution: false, typing: false });
                return true;
            }
            this.#say(isRight ? `${san} is right. Go on.` : `${san} is not it. Try again.`);
            if (isRight) this.#solved += 2;
            await pause(REPLY_MS);
        }
        if (attempt === this.#attempt) await this.#present();
        return Boolean(answer);
    }

    #showSolution() {
        const { fen, line } = this.#puzzle;
        this.#lock();
        this.#say(`The solution is ${lineText(fen, line)}.`);
        reveal({ solution: false, typing: false });
        if (this.#position) showView(this.#board, this.#position, true);
        showArrow(this.#board, line[this.#solved].move);
    }
}
