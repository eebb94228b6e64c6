// The engine's best lines for the position on the analysis board, as the search deepens.

import { isTransient, readEvents } from "./api.js";
import { showArrow } from "./board.js";
import { element, make, pause, setText, typed } from "./dom.js";
import { errorText, lineText, scoreText } from "./labels.js";
import { loadPreference, savePreference } from "./storage.js";

/** @import { Chessboard } from "../cm-chessboard/src/Chessboard.js" */

const SETTLE_MS = 120; // Someone who steps quickly through a game starts no search on the way.
const RETRY_MS = 2000;
const PLIES_SHOWN = 12;

export class EngineLines {
    /** @type {string | null} */
    #fen = null;
    #control = new AbortController();
    #switch = typed("engine-on", HTMLInputElement);
    #board;
    #onMove;

    /**
     * @param {Chessboard} board
     * @param {(move: string) => void} onMove a line has been chosen
     */
    constructor(board, onMove) {
        this.#board = board;
        this.#onMove = onMove;
        this.#switch.checked = loadPreference("engine") !== "off";
        this.#switch.onchange = () => {
            savePreference("engine", this.#switch.checked ? "on" : "off");
            this.analyse(this.#fen);
        };
    }

    /** @param {string | null} fen null to stop */
    async analyse(fen) {
        this.#control.abort();
        const { signal } = (this.#control = new AbortController());
        this.#fen = fen;
        element("lines").hidden = !this.#switch.checked;
        element("lines").replaceChildren();
        setText(element("engine-status"), "");
        showArrow(this.#board, null);
        await pause(SETTLE_MS);
        while (fen && this.#switch.checked && !signal.aborted) {
            try {
                for await (const report of readEvents("analysis/lines", { body: { fen }, signal }))
                    if (report && !signal.aborted) this.#show(fen, report);
                return;
            } catch (error) {
                if (signal.aborted) return;
                setText(element("engine-status"), errorText(error));
                if (!isTransient(error)) return;
                await pause(RETRY_MS);
            }
        }
    }

    /**
     * The buttons stay, so that one keeps the focus while its line changes.
     * @param {string} fen
     * @param {EngineReport} report
     */
    #show(fen, { depth, lines }) {
        const list = element("lines");
        lines.forEach((line, index) => {
            const button =
                list.querySelectorAll("button")[index] ?? list.appendChild(make("button", ""));
            const moves = lineText(fen, line.moves.slice(0, PLIES_SHOWN));
            button.replaceChildren(make("strong", "", scoreText(line)), moves);
            button.onclick = () => this.#onMove(line.moves[0].move);
        });
        setText(element("engine-status"), `depth ${depth}`);
        showArrow(this.#board, lines[0].moves[0].move);
    }
}
