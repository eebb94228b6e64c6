// The moves so far, through which one can step back.

import { element, make } from "./dom.js";
import { VERDICT_SIGNS, isOver, spokenMove } from "./labels.js";
import { enableSteps } from "./toolbar.js";

export class MoveList {
    #written = "";
    #ply = 0;
    #plies = 0;
    #onPly;

    /** @param {(ply: number) => void} onPly asks for the position after so many plies */
    constructor(onPly) {
        this.#onPly = onPly;
        element("to-start").onclick = () => onPly(0);
        element("back").onclick = () => onPly(Math.max(this.#ply - 1, 0));
        element("forward").onclick = () => onPly(Math.min(this.#ply + 1, this.#plies));
        element("to-end").onclick = () => onPly(this.#plies);
    }

    /**
     * @param {State} state
     * @param {number} ply the one that is on the board
     * @param {(Verdict | undefined)[]} verdicts by move
     */
    show(state, ply, verdicts = []) {
        const list = element("moves");
        const written = [...state.moves, state.result, ...verdicts].join();
        if (written === this.#written && ply === this.#ply) return;
        if (written !== this.#written) list.replaceChildren(...this.#rows(state, verdicts));
        this.#written = written;
        this.#ply = ply;
        this.#plies = state.moves.length;

        list.querySelectorAll("button").forEach((button, index) => {
            button.ariaCurrent = index + 1 === ply ? "step" : null;
            if (index + 1 === ply) list.scrollTop = button.offsetTop - list.clientHeight / 2;
        });
        enableSteps(ply > 0, ply < this.#plies);
        element("to-end").classList.toggle("behind", ply < this.#plies && !isOver(state));
    }

    /**
     * @param {State} state
     * @param {(Verdict | undefined)[]} verdicts
     */
    #rows(state, verdicts) {
        const [, side, , , , firstNumber] = state.start_fen.split(" ");
        /** @type {HTMLElement[]} */
        const cells = state.moves.map((san, index) => {
            const verdict = verdicts[index];
            const button = make(
                "button",
                verdict ?? "",
                san,
                verdict ? VERDICT_SIGNS[verdict] : "",
            );
            button.tabIndex = -1;
            button.ariaLabel = `${spokenMove(san)} ${verdict ?? ""}`.trim();
            button.onclick = () => this.#onPly(index + 1);
            return button;
        });
        const rows = [];
        if (side === "b" && cells.length > 0) cells.unshift(make("span", "gap", "…"));
        for (let index = 0; index < cells.length; index += 2) {
            const number = make("span", "number", String(Number(firstNumber) + index / 2));
            rows.push(make("li", "", number, ...cells.slice(index, index + 2)));
        }
        const score = state.result.replaceAll("1/2", "½").replace("-", "–");
        return state.result === "*" ? rows : [...rows, make("li", "score", score)];
    }
}
