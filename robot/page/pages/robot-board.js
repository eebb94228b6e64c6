// The position as the robot believes it, and what taps on it do.

import { START_FEN, createBoard, mark, showArrow, squaresOf, turnBoard } from "./board.js";
import { element } from "./dom.js";
import { MoveInput } from "./move-input.js";

/** @typedef {"move" | "shift" | "topple" | "tell" | "correct"} Tool */

/** @type {Partial<Record<Tool, string>>} the tools that take a legal move */
const MOVE_ROUTES = { move: "sim/move", tell: "move", correct: "correct" };

export class RobotBoard {
    #board = createBoard(element("board"), START_FEN);
    #input = new MoveInput(this.#board, (move) => this.#onMove(move));
    /** @type {Tool} */
    #tool = "tell";
    /** @type {string | null} of a piece that is being misplaced */
    #lifted = null;
    #drawn = "";
    #send;

    /** @param {(route: string, body: object) => Promise<boolean>} send */
    constructor(send) {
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
        const isArms = stage.startsWith("arm-");
        const takesMoves = earlier || (stage === "person" && tool in MOVE_ROUTES);
        const crop = element("crop");
        crop.style.setProperty("--files", String(state.files));
        crop.style.setProperty("--ranks", String(state.ranks));
        crop.classList.toggle("flipped", you === "black");
        turnBoard(board, you);
        this.#input.offer(takesMoves ? (earlier ?? position).legal : [], you);
        board.setPosition((earlier ?? position).fen, true);
        mark(board, "last", position.last && !earlier ? squaresOf(position.last) : []);
        mark(board, "check", earlier ? [] : [position.check]);
        mark(board, "wrong", earlier ? [] : (prompt?.squares ?? []));
        showArrow(board, earlier ? null : isArms ? position.last : (prompt?.guesses[0]?.move ?? null));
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
