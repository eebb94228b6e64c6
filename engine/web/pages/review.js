// The Review page: a finished game with the engine's verdicts.

import { createGame, fetchHistory, fetchState, isTransient, requestReview } from "./api.js";
import { START_FEN, createBoard, showArrow, showView, turnBoard } from "./board.js";
import { element, make, pause, reveal, setText, typed } from "./dom.js";
import { EvaluationGraph } from "./evaluation-graph.js";
import {
    COLORS,
    VERDICT_SIGNS,
    errorText,
    headline,
    lineText,
    moveNumber,
    moverIn,
    opponentOf,
    playerName,
    scoreText,
} from "./labels.js";
import { MoveList } from "./move-list.js";
import { PuzzleSolver } from "./puzzles.js";
import { requireStorage, saveToken } from "./storage.js";
import { createToolbar } from "./toolbar.js";

const POLL_MS = 500;
const RETRY_MS = 2000;
const RETRY_LEVEL = 5; // For "try again", unless the game was against a level.

/**
 * Outlasts a restart of the server.
 * @template T
 * @param {() => Promise<T>} call
 */
async function persistently(call) {
    for (;;) {
        try {
            const answer = await call();
            reveal({ connection: false });
            return answer;
        } catch (error) {
            if (!isTransient(error)) throw error;
            setText(element("connection"), `${errorText(error)} Trying again…`);
            reveal({ connection: true });
            await pause(RETRY_MS);
        }
    }
}

/** @param {string} id */
async function awaitReview(id) {
    for (;;) {
        const review = await persistently(() => requestReview(id));
        reveal({ reviewing: review.status !== "done" });
        if (review.status === "done") return review;
        const waits = review.status === "waiting";
        setText(element("progress-text"), waits ? "Waiting for other reviews…" : "Reviewing…");
        typed("progress", HTMLProgressElement).value = review.progress;
        await pause(POLL_MS);
    }
}

/** @param {SideReview} side */
function countsText(side) {
    /** @type {(count: number, one: string, many: string) => string} */
    const counted = (count, one, many) => `${count} ${count === 1 ? one : many}`;
    return [
        counted(side.blunder, "blunder", "blunders"),
        counted(side.mistake, "mistake", "mistakes"),
        counted(side.inaccuracy, "inaccuracy", "inaccuracies"),
    ].join(" · ");
}

class ReviewPage {
    #ply = 0;
    /** @type {ReviewedPosition[]} empty until the review is done */
    #reviewed = [];
    /** @type {EvaluationGraph | null} */
    #graph = null;
    #list = new MoveList((ply) => this.#show(ply));
    #board;
    #state;
    #views;
    #bottom;

    /**
     * @param {import("../cm-chessboard/src/Chessboard.js").Chessboard} board
     * @param {State} state
     * @param {BoardView[]} views
     */
    constructor(board, state, views) {
        this.#board = board;
        this.#state = state;
        this.#views = views;
        this.#bottom = state.you[0] ?? "white";
        setText(element("status"), headline(state));
        for (const color of COLORS) setText(element(`${color}-name`), playerName(state, color));
        element("flip").onclick = () => this.#turn(opponentOf(this.#bottom));
        element("next-mark").onclick = () => this.#show(this.#nextMark());
        element("try-again").onclick = () =>
            this.#tryAgain().catch((error) => setText(element("notice"), errorText(error)));
        reveal({ overview: true });
        this.#turn(this.#bottom);
        this.#show(0);
    }

    /** @param {Review} review */
    showReview({ sides, positions, puzzles }) {
        this.#reviewed = positions;
        this.#graph = new EvaluationGraph(positions, (ply) => this.#show(ply));
        for (const color of COLORS) {
            const { accuracy } = sides[color];
            setText(element(`${color}-counts`), countsText(sides[color]));
            setText(element(`${color}-accuracy`), accuracy === null ? "–" : `${accuracy}%`);
        }
        const solver = new PuzzleSolver(this.#board, puzzles, () => this.#showPuzzles(false));
        setText(element("open-puzzles"), `Puzzles (${puzzles.length})`);
        element("open-puzzles").onclick = () => {
            this.#showPuzzles(true);
            solver.open(0);
        };
        element("table").classList.add("reviewed");
        reveal({ "open-puzzles": puzzles.length, "next-mark": this.#nextMark() > 0 });
        this.#show(this.#ply);
    }

    /** @param {boolean} shown */
    #showPuzzles(shown) {
        reveal({ puzzles: shown, overview: !shown });
        element("table").classList.toggle("solving", shown);
        element(shown ? "puzzle-title" : "open-puzzles").focus({ preventScroll: true });
        if (shown) return;
        this.#turn(this.#bottom);
        this.#show(this.#ply);
    }

    /** @param {Color} bottom */
    #turn(bottom) {
        this.#bottom = bottom;
        turnBoard(this.#board, bottom);
        element(bottom).dataset.place = "bottom";
        element(opponentOf(bottom)).dataset.place = "top";
        this.#linkAnalysis();
    }

    #linkAnalysis() {
        const query = `game=${this.#state.id}&ply=${this.#ply}&side=${this.#bottom}`;
        typed("to-analysis", HTMLAnchorElement).href = `analysis?${query}`;
    }

    /** After the last one comes the first again; -1 if there is none. */
    #nextMark() {
        const next = this.#reviewed.findIndex(({ mark }, ply) => mark && ply > this.#ply);
        return next >= 0 ? next : this.#reviewed.findIndex(({ mark }) => mark);
    }

    /** A marked move is tried again from the position before it. */
    #retryFen() {
        return this.#views[this.#ply - (this.#reviewed[this.#ply]?.mark ? 1 : 0)].fen;
    }

    /** @param {number} ply */
    #show(ply) {
        const verdicts = this.#reviewed.slice(1).map(({ mark }) => mark?.verdict);
        this.#ply = ply;
        showView(this.#board, this.#views[ply], true);
        showArrow(this.#board, this.#reviewed[ply]?.mark?.better[0]?.move ?? null);
        this.#list.show(this.#state, ply, verdicts);
        this.#graph?.show(ply);
        this.#linkAnalysis();
        if (this.#reviewed[ply]) this.#showVerdict(this.#reviewed[ply]);
    }

    /** @param {ReviewedPosition} position */
    #showVerdict(position) {
        const { mark } = position;
        const { start_fen, moves } = this.#state;
        const index = this.#ply - 1;
        const move = index < 0 ? "Start" : moveNumber(start_fen, index, true) + moves[index];
        const sign = mark ? VERDICT_SIGNS[mark.verdict] : "";
        const title = make("strong", mark?.verdict ?? "", move + sign);
        const parts = [
            make("p", "verdict-move", title, make("span", "muted", scoreText(position))),
        ];
        if (mark) {
            const better = lineText(this.#views[index].fen, mark.better);
            const refutation = lineText(this.#views[this.#ply].fen, mark.refutation);
            parts.push(make("p", "", mark.comment), make("p", "", `Better: ${better}`));
            if (refutation) parts.push(make("p", "muted", `It allows: ${refutation}`));
        }
        element("verdict").replaceChildren(...parts);
    }

    async #tryAgain() {
        const fen = this.#retryFen();
        const level = this.#state.level ?? RETRY_LEVEL;
        requireStorage();
        const { id, token } = await createGame({ mode: "engine", level, color: moverIn(fen), fen });
        saveToken(id, token);
        location.assign(`play?game=${id}`);
    }
}

/** @param {string} id */
async function showGame(id) {
    const board = createBoard(element("board"), START_FEN);
    createToolbar();
    try {
        const state = await persistently(() => fetchState(id));
        const { positions } = await persistently(() => fetchHistory(id));
        new ReviewPage(board, state, positions).showReview(await awaitReview(id));
    } catch (error) {
        setText(element("failure-text"), errorText(error));
        reveal({ failure: true, overview: false });
    }
}

showGame(new URLSearchParams(location.search).get("game") ?? "");
