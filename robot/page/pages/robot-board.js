// The position as the robot believes it, and what taps on it do.

import { createBoard, mark, showArrow, squaresOf, turnBoard } from "./board.js";
import { element } from "./dom.js";
import { MoveInput } from "./move-input.js";

/** @typedef {"move" | "shift" | "topple" | "tell" | "correct"} Tool */

/** @type {Partial<Record<Tool, string>>} the tools that take a legal move */
const MOVE_ROUTES = { move: "sim/move", tell: "move", correct: "correct" };

export class RobotBoard {
    #board;
    #input;
    /** @type {Tool} */
    #tool = "tell";
    /** @type {string | null} of a piece that is being misplaced */
    #lifted = null;
    #drawn = "";
    #send;

    /**
     * @param {(route: string, body: object) => Promise<boolean>} send
     * @param {RobotState} state
     */
    constructor(send, { files, ranks, position }) {
        element("crop").style.setProperty("--files", String(files));
        element("crop").style.setProperty("--ranks", String(ranks));
        this.#board = createBoard(element("board"), position.fen);
        this.#input = new MoveInput(this.#board, (move) => this.#onMove(move));
        this.#send = send;
        this.#input.onSquare = (square) => this.#onSquare(square);
    }

    /**
     * A piece that has just been dropped stays there until the robot has something new to say.
     * @param {RobotState} state
     * @param {Tool} tool
     */
    show(state, tool) {
        const { position, prompt, correction, stage, you } = state;
        const key = JSON.stringify([state.version, tool, position.fen, prompt?.squares]);
        if (key === this.#drawn) return;
        this.#drawn = key;
        this.#tool = tool;
        this.#lifted = null;

        const board = this.#board;
        const earlier = tool === "correct" ? correction : undefined;
        const arrow = stage.startsWith("arm-") ? position.last : prompt?.guesses[0]?.move;
        const takesMoves = earlier || (stage === "person" && tool in MOVE_ROUTES);
        element("crop").classList.toggle("flipped", you === "black");
        this.#input.offer(takesMoves ? (earlier ?? position).legal : [], you);
        turnBoard(board, you).then(() => board.setPosition((earlier ?? position).fen, true));
        mark(board, "last", position.last && !earlier ? squaresOf(position.last) : []);
        mark(board, "check", earlier ? [] : [position.check]);
        mark(board, "wrong", earlier ? [] : (prompt?.squares ?? []));
        showArrow(board, earlier ? null : (arrow ?? null));
    }

    /** @param {string | null} move */
    async #onMove(move) {
        const route = MOVE_ROUTES[this.#tool];
        if (!move || !route || !(await this.#send(route, { move }))) this.#drawn = "";
    }

    /** @param {string} square */
    #onSquare(square) {
        if (this.#tool === "topple") this.#send("sim/topple", { from: square });
        if (this.#tool !== "shift") return;
        if (this.#lifted) this.#send("sim/shift", { from: this.#lifted, to: square });
        this.#lifted = this.#lifted ? null : square;
        mark(this.#board, "chosen", [this.#lifted]);
    }
}
