// One game on the Play page. It draws what the server says, and decides nothing itself.

import { Refusal, fetchHistory, follow, isPassing, sendOrder } from "./api.js";
import { START_FEN, createBoard, showView } from "./board.js";
import { copy, gameLink, invitationInLink, isPlaying, showControls } from "./controls.js";
import { ask, element, pause, setText, typed } from "./dom.js";
import { MoveInput } from "./move-input.js";
import { MoveList } from "./move-list.js";
import { PlayerBars } from "./player-bars.js";
import { keepChoice, keepToken, lastChoice, requireStorage, tokenFor } from "./seats.js";
import { capital, complaint, emptySeat, isOver, opponentOf, spokenMove } from "./words.js";

const RESEND_MS = 1000;
const NOTICE_MS = 6000;

/**
 * The button that each key presses.
 * @type {Record<string, string>}
 */
const SHORTCUTS = {
    ArrowLeft: "back",
    ArrowRight: "forward",
    Home: "to-start",
    End: "to-end",
    f: "flip",
};

/** @param {KeyboardEvent} event */
function pressShortcut(event) {
    const busy = event.target instanceof HTMLInputElement || document.querySelector("dialog[open]");
    const modified = event.altKey || event.ctrlKey || event.metaKey;
    if (busy || modified || event.defaultPrevented || !(event.key in SHORTCUTS)) return;
    event.preventDefault();
    element(SHORTCUTS[event.key]).click();
}

/**
 * @param {string} question
 * @param {string} answer
 */
async function confirmed(question, answer) {
    setText(element("question"), question);
    setText(element("yes"), answer);
    return (await ask(typed("confirmation", HTMLDialogElement))) === "yes";
}

export class GamePage {
    #id;
    /** @type {State | null} */
    #state = null;
    /** @type {View[]} the positions that are known, by ply */
    #views = [];
    /** @type {number | null} the earlier ply that is being looked at */
    #reviewed = null;
    /** @type {number | null} the ply of a move that the server has yet to answer */
    #sending = null;
    #flipped = false;
    #isTurning = false;
    #noticeTimer = 0;
    #board = createBoard(element("board"), START_FEN);
    #input = new MoveInput(this.#board, (move) => (move ? this.#play(move) : this.#draw()));
    #bars = new PlayerBars();
    #list = new MoveList((ply) => this.#review(ply));
    #reconnect;

    /** @param {string} id */
    constructor(id) {
        this.#id = id;
        this.#wireOrders();
        this.#wireTools();
        this.#reconnect = follow(
            id,
            (state, isFirst) => {
                element("connection").hidden = true;
                this.#accept(state, isFirst);
            },
            (error) => this.#showTrouble(error),
        );
    }

    #wireOrders() {
        /** @type {(id: string, verb: string) => void} */
        const wire = (id, verb) => element(id).addEventListener("click", () => this.#order(verb));
        wire("claim", "claim-draw");
        wire("accept-draw", "offer-draw");
        wire("decline-draw", "decline-draw");
        wire("rematch", "offer-rematch");
        wire("accept-rematch", "offer-rematch");
        wire("decline-rematch", "decline-rematch");
        element("draw").onclick = async () => {
            if (this.#state?.mode !== "local" || (await confirmed("Do you both agree?", "Draw")))
                this.#order("offer-draw");
        };
        element("resign").onclick = async () => {
            const whose = this.#state?.mode === "local" ? ` for ${capital(this.#state.turn)}` : "";
            if (await confirmed(`Resign this game${whose}?`, "Resign")) this.#order("resign");
        };
        element("typing").onsubmit = (event) => {
            event.preventDefault();
            this.#playTyped();
        };
        element("join").onsubmit = (event) => {
            event.preventDefault();
            this.#join().catch((error) => this.#notify(complaint(error)));
        };
        typed("guest-name", HTMLInputElement).value = lastChoice("name") ?? "";
    }

    #wireTools() {
        const invitation = typed("invite-link", HTMLInputElement);
        /** @type {(link: string, done: string) => Promise<void>} */
        const copyLink = (link, done) =>
            copy(link).then(
                () => this.#notify(done),
                (error) => this.#notify(complaint(error)),
            );
        invitation.onfocus = () => invitation.select();
        element("copy-invite").onclick = () => copyLink(invitation.value, "Invitation copied.");
        element("share").onclick = () =>
            copyLink(gameLink(this.#id), "Link copied. Anyone who has it can watch.");
        element("to-rematch").onclick = () => this.#goToRematch();
        element("flip").onclick = () => {
            this.#flipped = !this.#flipped;
            this.#draw();
        };
        document.addEventListener("keydown", pressShortcut);
        addEventListener("hashchange", () => this.#draw());
    }

    /**
     * An answer and an event may overtake each other, so an older state is dropped.
     * @param {State} state
     * @param {boolean} [isFirst] on a new connection the server is right, whatever it said before
     */
    #accept(state, isFirst = false) {
        const before = this.#state;
        const plies = state.moves.length;
        if (before && state.version < before.version && !isFirst) return;
        this.#state = state;
        this.#views.length = plies + 1;
        this.#views[plies] = state.position;
        if (this.#sending !== plies || isOver(state)) this.#sending = null;
        if (before && before.moves.length !== plies) {
            if (isPlaying(state) || (this.#reviewed ?? 0) >= plies) this.#reviewed = null;
            element("speech").textContent = spokenMove(state.moves.at(-1) ?? "");
        }
        if (!isPlaying(state)) typed("confirmation", HTMLDialogElement).close("");
        this.#bars.setClock(state.clock);
        this.#draw(before !== null);
        if (before && !before.rematch && state.rematch) this.#goToRematch();
    }

    #draw(animated = true) {
        const state = this.#state;
        if (!state) return;
        const ply = this.#reviewed ?? state.moves.length;
        const home = state.you[0] ?? (invitationInLink() ? emptySeat(state) : null) ?? "white";
        const bottom = this.#flipped ? opponentOf(home) : home;
        const mayMove = isPlaying(state) && state.you.includes(state.turn);
        const isFree = this.#reviewed === null && this.#sending === null;

        this.#input.offer(mayMove && isFree ? state.legal : [], state.turn);
        // A piece that has been put down stays there until its move is settled.
        if (this.#sending === null && !this.#input.isPromoting)
            showView(this.#board, this.#views[ply], animated);
        this.#turnBoard(bottom);
        this.#bars.show(state, this.#views[ply], bottom);
        this.#list.show(state, ply);
        showControls(state);
    }

    /**
     * The library takes one turn at a time, so look again when it is done.
     * @param {Color} bottom
     */
    async #turnBoard(bottom) {
        const side = bottom === "white" ? "w" : "b";
        if (this.#isTurning || this.#board.getOrientation() === side) return;
        this.#isTurning = true;
        await this.#board.setOrientation(side);
        this.#isTurning = false;
        this.#draw();
    }

    /** @param {number} ply */
    async #review(ply) {
        try {
            if (!this.#views[ply])
                Object.assign(this.#views, (await fetchHistory(this.#id)).positions);
            this.#reviewed = ply < (this.#state?.moves.length ?? 0) ? ply : null;
            this.#draw();
        } catch (error) {
            this.#notify(complaint(error));
        }
    }

    /**
     * Sends a move until the server answers. It names its ply, so it cannot be played twice.
     * @param {string} move
     * @returns {Promise<boolean>} whether it was accepted
     */
    async #play(move) {
        if (!this.#state || this.#sending !== null) return false;
        const ply = this.#state.moves.length;
        this.#sending = ply;
        this.#reviewed = null;
        this.#notify("");
        this.#draw();
        while (this.#sending === ply) {
            try {
                this.#accept(await sendOrder(this.#id, "move", { move, ply }));
                return true;
            } catch (error) {
                if (isPassing(error)) {
                    await pause(RESEND_MS);
                    continue;
                }
                this.#sending = null;
                this.#notify(complaint(error));
                this.#draw();
            }
        }
        return false;
    }

    async #playTyped() {
        const field = typed("typed-move", HTMLInputElement);
        const move = field.value.trim();
        if (!move || this.#sending !== null) return;
        field.value = "";
        if ((await this.#play(move)) || field.value) return;
        field.value = move;
        field.select();
    }

    /** @param {string} verb */
    async #order(verb) {
        try {
            this.#accept(await sendOrder(this.#id, verb));
        } catch (error) {
            this.#notify(complaint(error));
        }
    }

    async #join() {
        const name = typed("guest-name", HTMLInputElement).value;
        requireStorage();
        const state = await sendOrder(this.#id, "join", { invitation: invitationInLink(), name });
        keepToken(this.#id, state.token);
        keepChoice("name", name);
        history.replaceState(null, "", gameLink(this.#id));
        this.#reconnect();
        this.#accept(state);
    }

    #goToRematch() {
        const next = this.#state?.rematch;
        if (!next) return;
        keepToken(next, tokenFor(this.#id));
        location.assign(gameLink(next));
    }

    /** @param {string} text */
    #notify(text) {
        clearTimeout(this.#noticeTimer);
        element("notice").textContent = text;
        this.#noticeTimer = setTimeout(() => (element("notice").textContent = ""), NOTICE_MS);
    }

    /** @param {unknown} error */
    #showTrouble(error) {
        const isGone = error instanceof Refusal && error.status === 404;
        const reason = error instanceof Refusal ? complaint(error) : "Connection lost.";
        setText(element("connection"), `${reason} Reconnecting…`);
        element("connection").hidden = isGone;
        element("missing").hidden = !isGone;
        if (isGone) element("game").hidden = true;
    }
}
