// cm-chessboard in the pages' colours, with their marks.

import { Chessboard } from "../cm-chessboard/src/Chessboard.js";
import { Arrows } from "../cm-chessboard/src/extensions/arrows/Arrows.js";
import { Markers } from "../cm-chessboard/src/extensions/markers/Markers.js";

export const START_FEN = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR";

const MARKS_URL = new URL("marks.svg", import.meta.url).href;
const BEST_ARROW = { class: "arrow-torres arrow-best" };

/** The shapes are in marks.svg, and the colours in board.css. */
const MARKS = {
    last: { class: "mark-last", slice: "mark-square" },
    check: { class: "mark-check", slice: "mark-glow" },
    chosen: { class: "mark-chosen", slice: "mark-square" },
    over: { class: "mark-over", slice: "mark-frame" },
    step: { class: "mark-step", slice: "mark-dot" },
    capture: { class: "mark-capture", slice: "mark-ring" },
    wrong: { class: "mark-wrong", slice: "mark-frame" },
    cursor: { class: "mark-cursor", slice: "mark-frame" },
};

/**
 * @param {HTMLElement} container
 * @param {string} fen
 */
export function createBoard(container, fen) {
    const still = matchMedia("(prefers-reduced-motion: reduce)").matches;
    const board = new Chessboard(container, {
        position: fen,
        assetsUrl: "cm-chessboard/assets/",
        style: { cssClass: "torres", animationDuration: still ? 0 : 180 },
        extensions: [
            { class: Markers, props: { autoMarkers: null, sprite: MARKS_URL } },
            { class: Arrows, props: { headSize: 8 } },
        ],
    });
    // The container carries the label.
    container.querySelector("svg")?.setAttribute("aria-hidden", "true");
    return board;
}

/**
 * Puts one kind of mark on these squares and no others.
 * @param {Chessboard} board
 * @param {keyof typeof MARKS} kind
 * @param {(string | null | undefined)[]} squares
 */
export function mark(board, kind, squares) {
    board.removeMarkers(MARKS[kind]);
    for (const square of new Set(squares)) if (square) board.addMarker(MARKS[kind], square);
}

/**
 * A dot on each empty square, and a ring round each piece.
 * @param {Chessboard} board
 * @param {string[]} squares
 */
export function markTargets(board, squares) {
    const taken = squares.filter((square) => board.getPiece(square));
    const free = squares.filter((square) => !board.getPiece(square));
    mark(board, "capture", taken);
    mark(board, "step", free);
}

/** @type {(move: string) => [string, string]} */
export const squaresOf = (move) => [move.slice(0, 2), move.slice(2, 4)];

/**
 * @param {Chessboard} board
 * @param {Board} view
 * @param {boolean} animated
 */
export function showView(board, view, animated) {
    board.setPosition(view.fen, animated);
    mark(board, "last", view.last ? squaresOf(view.last) : []);
    mark(board, "check", [view.check]);
}

/**
 * @param {Chessboard} board
 * @param {string | null} move null takes the arrow away
 */
export function showArrow(board, move) {
    board.removeArrows();
    if (move) board.addArrow(BEST_ARROW, ...squaresOf(move));
}

/** @type {WeakMap<Chessboard, Promise<void>>} the library takes one turn at a time */
const turns = new WeakMap();

/**
 * @param {Chessboard} board
 * @param {Color} bottom
 */
export function turnBoard(board, bottom) {
    const side = bottom === "white" ? "w" : "b";
    const turn = async () => {
        if (board.getOrientation() !== side) await board.setOrientation(side);
    };
    const turned = turns.get(board)?.then(turn) ?? turn();
    turns.set(board, turned);
    return turned;
}

/**
 * Draws each element that has `data-fen`, with the squares and moves that its other data name.
 * @param {ParentNode} root
 */
export function drawDiagrams(root) {
    for (const container of root.querySelectorAll("[data-fen]")) {
        if (!(container instanceof HTMLElement)) continue;
        const { fen = "", targets, arrows, last, check } = container.dataset;
        const board = createBoard(container, fen);
        markTargets(board, targets?.split(" ") ?? []);
        mark(board, "last", last ? squaresOf(last) : []);
        mark(board, "check", [check]);
        for (const move of arrows?.split(" ") ?? [])
            board.addArrow({ class: "arrow-torres" }, ...squaresOf(move));
    }
}
