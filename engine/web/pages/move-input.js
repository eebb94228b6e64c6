// Choosing a move on the board: by click, by drag or with the arrow keys.

import { mark, markTargets } from "./board.js";
import { askPromotion, dismiss } from "./dialogs.js";
import { element, typed } from "./dom.js";
import { PIECE_NAMES } from "./labels.js";

/** @import { Chessboard, MoveInputEvent } from "../cm-chessboard/src/Chessboard.js" */

const FILES = "abcdefgh";

/** @type {Record<string, [number, number]>} */
const STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowDown: [0, -1], ArrowUp: [0, 1] };

/**
 * Dropping the king on its rook castles too.
 * @type {Record<string, string>}
 */
const CASTLES = { e1h1: "e1g1", e1a1: "e1c1", e8h8: "e8g8", e8a8: "e8c8" };

/**
 * The box for typing a move. One that is not taken stays there, to be corrected.
 * @param {(move: string) => Promise<boolean>} play
 */
export function wireTypedMove(play) {
    const field = typed("typed-move", HTMLInputElement);
    element("typing").onsubmit = async (event) => {
        const move = field.value.trim();
        event.preventDefault();
        field.value = "";
        if (!move || (await play(move)) || field.value) return;
        field.value = move;
        field.select();
    };
}

/**
 * Settles just after the finger or button that is now down has been lifted.
 * @returns {Promise<void>}
 */
function nextRelease() {
    const listening = new AbortController();
    return new Promise((resolve) => {
        const released = () => {
            listening.abort();
            setTimeout(resolve);
        };
        for (const type of ["mouseup", "touchend", "touchcancel"])
            addEventListener(type, released, { signal: listening.signal });
    });
}

export class MoveInput {
    /** A pawn stands on the last rank, and its owner has yet to say what it becomes. */
    isPromoting = false;
    /** @type {((square: string) => void) | null} if set, it gets every press of a square */
    onSquare = null;
    #release = Promise.resolve();
    /** @type {string[]} */
    #legal = [];
    /** @type {"w" | "b"} */
    #side = "w";
    /** @type {string | null} */
    #chosen = null;
    /** @type {string | null} */
    #cursor = null;
    #board;
    #onMove;

    /**
     * @param {Chessboard} board
     * @param {(move: string | null) => void} onMove null if a promotion was called off
     */
    constructor(board, onMove) {
        const frame = element("board");
        this.#board = board;
        this.#onMove = onMove;
        frame.onmousedown = (event) => {
            event.preventDefault(); // The cursor is for those who come by keyboard.
            frame.blur();
        };
        frame.onpointerdown = () => {
            this.#release = nextRelease();
        };
        frame.onpointerup = ({ target, button }) => {
            const square = target instanceof SVGElement && target.dataset.square;
            if (square && button === 0) this.onSquare?.(square);
        };
        // Otherwise the browser follows a tap with a click, which would land on a dialog.
        frame.addEventListener("touchend", (event) => event.cancelable && event.preventDefault());
        frame.onfocus = () =>
            this.#point(this.#cursor ?? (board.getOrientation() === "w" ? "e2" : "e7"));
        frame.onblur = () => mark(board, "cursor", []);
        frame.onkeydown = (event) => this.#onKey(event);
    }

    /**
     * @param {string[]} legal the moves that may be made now; none locks the board
     * @param {Color} color
     */
    offer(legal, color) {
        if (legal.join() === this.#legal.join()) return;
        this.#legal = legal;
        this.#side = color === "white" ? "w" : "b";
        if (this.#chosen) this.#board.cancelMoveInput();
        this.#choose(null);
        dismiss("promotion");
        this.#board.disableMoveInput();
        if (legal.length > 0)
            this.#board.enableMoveInput((event) => this.#onPointer(event), this.#side);
    }

    /** @param {string | null} square */
    #choose(square) {
        const moves = square ? this.#legal.filter((move) => move.startsWith(square)) : [];
        const targets = moves.map((move) => move.slice(2, 4));
        this.#chosen = square;
        mark(this.#board, "chosen", [square]);
        mark(this.#board, "over", []);
        markTargets(this.#board, targets);
    }

    /**
     * The legal move between two squares, less any promotion.
     * @param {string} from
     * @param {string | null} to
     */
    #pathOf(from, to) {
        const castles = this.#board.getPiece(from)?.[1] === "k" && CASTLES[from + to];
        const paths = castles ? [from + to, castles] : [from + to]; // Chess960 writes the first.
        return paths.find((path) => this.#legal.some((move) => move.startsWith(path))) ?? null;
    }

    /** @param {string} path */
    async #finish(path) {
        if (this.#legal.includes(path)) return this.#onMove(path);
        this.isPromoting = true;
        await this.#release;
        const isStillLegal = this.#legal.includes(`${path}q`);
        const move = isStillLegal ? path + (await askPromotion(this.#side)) : "";
        this.isPromoting = false;
        this.#onMove(this.#legal.includes(move) ? move : null);
    }

    /** @param {MoveInputEvent} event */
    #onPointer({ type, squareFrom, squareTo }) {
        if (type === "moveInputStarted") {
            this.#choose(squareFrom);
        } else if (type === "movingOverSquare") {
            mark(this.#board, "over", [this.#pathOf(squareFrom, squareTo) && squareTo]);
        } else if (type === "moveInputCanceled") {
            this.#choose(null);
        } else if (type === "validateMoveInput") {
            const path = this.#pathOf(squareFrom, squareTo);
            this.#choose(null);
            // The library is still handling this event, and moves the piece if we return true.
            if (path) queueMicrotask(() => this.#afterDrop(path, squareFrom + squareTo));
            return path === squareFrom + squareTo;
        }
        return true;
    }

    /**
     * @param {string} path
     * @param {string} dropped
     */
    #afterDrop(path, dropped) {
        if (path !== dropped) this.#board.cancelMoveInput();
        this.#finish(path);
    }

    /** @param {string} square */
    #point(square) {
        const piece = this.#board.getPiece(square);
        const owner = piece?.[0] === "w" ? "white" : "black";
        const reachable = this.#chosen && this.#pathOf(this.#chosen, square);
        this.#cursor = square;
        mark(this.#board, "cursor", [square]);
        element("speech").textContent = [
            square,
            piece && `${owner} ${PIECE_NAMES[piece[1]]}`,
            square === this.#chosen && "chosen",
            reachable && "legal move",
        ]
            .filter(Boolean)
            .join(", ");
    }

    /** @param {string} square */
    #press(square) {
        this.onSquare?.(square);
        const from = this.#chosen;
        const path = from && this.#pathOf(from, square);
        const isOwn = this.#legal.length > 0 && this.#board.getPiece(square)?.[0] === this.#side;
        if (from) this.#board.cancelMoveInput();
        this.#choose(!path && isOwn && square !== from ? square : null);
        this.#point(square);
        if (path) this.#finish(path);
    }

    /** @param {KeyboardEvent} event */
    #onKey(event) {
        const cursor = this.#cursor;
        if (!cursor || event.altKey || event.ctrlKey || event.metaKey) return;
        if (event.key in STEPS) {
            const sign = this.#board.getOrientation() === "w" ? 1 : -1;
            const file = FILES[FILES.indexOf(cursor[0]) + sign * STEPS[event.key][0]];
            const rank = Number(cursor[1]) + sign * STEPS[event.key][1];
            if (file && rank >= 1 && rank <= 8) this.#point(file + rank);
        } else if (event.key === "Enter" || event.key === " ") {
            this.#release = Promise.resolve();
            this.#press(cursor);
        } else if (event.key === "Escape") {
            this.#choose(null);
        } else {
            return;
        }
        event.preventDefault();
    }
}
