// Setting up a position: choose a piece, then the squares for it.

import { START_FEN, showView } from "./board.js";
import { element, make, pieceIcon, setText, typed } from "./dom.js";
import { PIECE_NAMES, errorText } from "./labels.js";

/** @import { Chessboard } from "../cm-chessboard/src/Chessboard.js" */

const EMPTY_FEN = "8/8/8/8/8/8/8/8";

/** The squares that the king and the rook must stand on for each castling right. */
const CASTLING = { K: ["e1", "h1"], Q: ["e1", "a1"], k: ["e8", "h8"], q: ["e8", "a8"] };

/** @type {(right: string) => HTMLInputElement} */
const castlingBox = (right) =>
    typed(`castle-${right < "a" ? "white" : "black"}-${right.toLowerCase()}`, HTMLInputElement);

/** @param {string} piece such as "wq" */
function paletteChoice(piece) {
    const ariaLabel = `${piece[0] === "w" ? "White" : "Black"} ${PIECE_NAMES[piece[1]]}`;
    const radio = {
        type: "radio",
        name: "piece",
        value: piece,
        checked: piece === "wk",
        ariaLabel,
    };
    return make("label", "", Object.assign(make("input", ""), radio), pieceIcon(piece));
}

export class PositionEditor {
    #form = typed("editor", HTMLFormElement);
    #board;

    /**
     * @param {Chessboard} board
     * @param {(fen: string) => Promise<void>} onDone fails if the position is not legal
     */
    constructor(board, onDone) {
        const pieces = [..."wb"].flatMap((side) => [..."kqrbnp"].map((type) => side + type));
        this.#board = board;
        element("palette").append(...pieces.map(paletteChoice));
        element("clear-board").onclick = () => this.open(`${EMPTY_FEN} w -`);
        element("start-board").onclick = () => this.open(`${START_FEN} w KQkq`);
        this.#form.onsubmit = (event) => {
            event.preventDefault();
            onDone(this.#fen()).catch((error) =>
                setText(element("editor-error"), errorText(error)),
            );
        };
    }

    /** @param {string} name */
    #choice(name) {
        return /** @type {RadioNodeList} */ (this.#form.elements.namedItem(name));
    }

    /** @param {string} fen */
    open(fen) {
        const [, side, rights] = fen.split(" ");
        showView(this.#board, { fen, last: null, check: null }, false);
        this.#choice("side").value = side;
        for (const right of Object.keys(CASTLING))
            castlingBox(right).checked = rights.includes(right);
        this.#update();
    }

    /**
     * Puts the chosen piece there, or takes it away again.
     * @param {string} square
     */
    toggle(square) {
        const piece = this.#choice("piece").value;
        this.#board.setPiece(square, this.#board.getPiece(square) === piece ? null : piece);
        this.#update();
    }

    #update() {
        for (const [right, [king, rook]] of Object.entries(CASTLING)) {
            const side = right < "a" ? "w" : "b";
            const box = castlingBox(right);
            box.disabled =
                this.#board.getPiece(king) !== `${side}k` ||
                this.#board.getPiece(rook) !== `${side}r`;
            box.checked &&= !box.disabled;
        }
        setText(element("editor-error"), "");
    }

    #fen() {
        const rights = Object.keys(CASTLING).filter((right) => castlingBox(right).checked);
        const side = this.#choice("side").value;
        return `${this.#board.getPosition()} ${side} ${rights.join("") || "-"} - 0 1`;
    }
}
