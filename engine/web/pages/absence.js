// Tells a player that the opponent has left, and when the game can be claimed.

import { isPlaying } from "./controls.js";
import { element, setText } from "./dom.js";
import { opponentOf } from "./labels.js";

const RELOAD_MS = 3000; // Someone who is back this soon never left.

export class AbsenceNotice {
    /** @type {State | null} */
    #state = null;
    #heardAt = 0;
    /** @type {number | null} */
    #awaySince = null;

    constructor() {
        setInterval(() => this.#draw(), 500);
    }

    /** @param {State} state one that has just arrived */
    update(state) {
        const watches = state.mode === "online" && isPlaying(state);
        const isAway = watches && !state.seats[opponentOf(state.you[0])].present;
        this.#state = state;
        this.#heardAt = performance.now();
        this.#awaySince = isAway ? (this.#awaySince ?? this.#heardAt) : null;
        this.#draw();
    }

    /** @param {State} state */
    #waitSeconds(state) {
        if (state.claim_win_in_ms === null || state.you.includes(state.turn)) return null;
        const leftMs = state.claim_win_in_ms - (performance.now() - this.#heardAt);
        return Math.max(Math.ceil(leftMs / 1000), 0);
    }

    #draw() {
        const state = this.#state;
        const isAway = this.#awaySince !== null && performance.now() - this.#awaySince > RELOAD_MS;
        element("absence").hidden = !isAway;
        if (!state || !isAway) return;
        const seconds = this.#waitSeconds(state);
        let advice = "Move, and if they stay away you can claim the game.";
        if (state.moves.length < 2) advice = "You can wait, or abort the game.";
        else if (seconds === 0) advice = "You can wait, or claim the game.";
        else if (seconds) advice = `You can claim the game in ${seconds} s.`;
        setText(element("absence-advice"), advice);
        element("claim-win").hidden = seconds !== 0;
    }
}
