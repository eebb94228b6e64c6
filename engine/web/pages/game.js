// One game on the Play page. It draws what the server says, and decides nothing itself.

import { AbsenceNotice } from "./absence.js";
import { ApiError, fetchHint, fetchHistory, isNoSuchGame, isTransient, sendAction } from "./api.js";
import { START_FEN, createBoard, showArrow, showView, turnBoard } from "./board.js";
import { copy, gameLink, invitationInLink, isPlaying, showControls } from "./controls.js";
import { confirmed, dismiss } from "./dialogs.js";
import { element, pause, setText, typed } from "./dom.js";
import { follow } from "./follow.js";
import { MoveInput, wireTypedMove } from "./move-input.js";
import { MoveList } from "./move-list.js";
import { PlayerBars } from "./player-bars.js";
import { savePreference, saveToken, loadPreference, requireStorage, tokenFor } from "./storage.js";
import { capitalize, errorText, emptySeat, isOver, opponentOf, spokenMove } from "./labels.js";

const RESEND_MS = 1000;
const NOTICE_MS = 6000;

export class GamePage {
    #id;
    /** @type {State | null} */
    #state = null;
    /** @type {BoardView[]} the positions that are known, by ply */
    #views = [];
    /** @type {number | null} the earlier ply that is being looked at */
    #shownPly = null;
    /** @type {number | null} the ply of a move that the server has yet to answer */
    #sending = null;
    #flipped = false;
    /** @type {string | null} the hinted move, while its position stands */
    #hint = null;
    #noticeTimer = 0;
    #board = createBoard(element("board"), START_FEN);
    #input = new MoveInput(this.#board, (move) => (move ? this.#play(move) : this.#draw()));
    #absence = new AbsenceNotice();
    #bars = new PlayerBars();
    #list = new MoveList((ply) => this.#showPly(ply));
    #reconnect;

    /** @param {string} id */
    constructor(id) {
        this.#id = id;
        this.#wireActions();
        this.#wireTools();
        this.#reconnect = follow(
            id,
            (state, isFirst) => {
                element("connection").hidden = true;
                this.#accept(state, isFirst);
            },
            (error) => this.#showConnectionError(error),
        );
    }

    #wireActions() {
        /** @type {(id: string, action: string) => void} */
        const wire = (id, action) => element(id).addEventListener("click", () => this.#act(action));
        wire("claim", "claim-draw");
        wire("claim-win", "claim-win");
        wire("abort", "abort");
        wire("cancel-invite", "abort");
        wire("take-back", "take-back");
        wire("accept-draw", "offer-draw");
        wire("decline-draw", "decline-draw");
        wire("rematch", "offer-rematch");
        wire("accept-rematch", "offer-rematch");
        wire("decline-rematch", "decline-rematch");
        element("draw").onclick = async () => {
            if (this.#state?.mode !== "local" || (await confirmed("Do you both agree?", "Draw")))
                this.#act("offer-draw");
        };
        element("resign").onclick = async () => {
            const whose =
                this.#state?.mode === "local" ? ` for ${capitalize(this.#state.turn)}` : "";
            if (await confirmed(`Resign this game${whose}?`, "Resign")) this.#act("resign");
        };
        element("hint").onclick = () => this.#showHint();
        wireTypedMove((move) => this.#play(move));
        element("join").onsubmit = (event) => {
            event.preventDefault();
            this.#join().catch((error) => this.#notify(errorText(error)));
        };
        typed("guest-name", HTMLInputElement).value = loadPreference("name") ?? "";
    }

    #wireTools() {
        const invitation = typed("invite-link", HTMLInputElement);
        /** @type {(link: string, done: string) => Promise<void>} */
        const copyLink = (link, done) =>
            copy(link).then(
                () => this.#notify(done),
                (error) => this.#notify(errorText(error)),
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
        // After a take-back, the same ply can hold another position.
        const differs = state.moves.findIndex((san, ply) => san !== before?.moves[ply]);
        this.#views.length = (differs < 0 ? plies : differs) + 1;
        if (!this.#views[this.#shownPly ?? 0]) this.#shownPly = null;
        if (before?.position.fen !== state.position.fen || isOver(state)) this.#hint = null;
        this.#views[plies] = state.position;
        if (this.#sending !== plies || isOver(state)) this.#sending = null;
        if (before && before.moves.length !== plies) {
            if (isPlaying(state) || (this.#shownPly ?? 0) >= plies) this.#shownPly = null;
            element("speech").textContent = spokenMove(state.moves.at(-1) ?? "");
        }
        if (!isPlaying(state)) dismiss("confirmation");
        this.#absence.update(state);
        this.#bars.setClock(state.clock);
        this.#draw(before !== null);
        if (before && !before.rematch && state.rematch) this.#goToRematch();
    }

    #draw(animated = true) {
        const state = this.#state;
        if (!state) return;
        const ply = this.#shownPly ?? state.moves.length;
        const home = state.you[0] ?? (invitationInLink() ? emptySeat(state) : null) ?? "white";
        const bottom = this.#flipped ? opponentOf(home) : home;
        const mayMove = isPlaying(state) && state.you.includes(state.turn);
        const isFree = this.#shownPly === null && this.#sending === null;

        this.#input.offer(mayMove && isFree ? state.legal : [], state.turn);
        // A piece that has been put down stays there until its move is settled.
        if (this.#sending === null && !this.#input.isPromoting)
            showView(this.#board, this.#views[ply], animated);
        showArrow(this.#board, isFree ? this.#hint : null);
        turnBoard(this.#board, bottom);
        this.#bars.show(state, this.#views[ply], bottom);
        this.#list.show(state, ply);
        showControls(state);
    }

    async #showHint() {
        const fen = this.#state?.position.fen;
        this.#notify("Torres is looking…");
        try {
            const { move, san } = await fetchHint(this.#id);
            if (fen !== this.#state?.position.fen) return;
            this.#hint = move;
            this.#shownPly = null;
            this.#notify(`Torres suggests ${san}.`);
            this.#draw();
        } catch (error) {
            this.#notify(errorText(error));
        }
    }

    /** @param {number} ply */
    async #showPly(ply) {
        try {
            if (!this.#views[ply])
                Object.assign(this.#views, (await fetchHistory(this.#id)).positions);
            this.#shownPly = ply < (this.#state?.moves.length ?? 0) ? ply : null;
            this.#draw();
        } catch (error) {
            this.#notify(errorText(error));
        }
    }

    /**
     * Sends a move until the server answers. It names its ply, so it cannot be played twice.
     * @param {string} move
     * @returns {Promise<boolean>} false if it was refused
     */
    async #play(move) {
        if (!this.#state || this.#sending !== null) return false;
        const ply = this.#state.moves.length;
        this.#sending = ply;
        this.#shownPly = null;
        this.#notify("");
        this.#draw();
        while (this.#sending === ply) {
            try {
                this.#accept(await sendAction(this.#id, "move", { move, ply }));
                this.#notify("");
                return true;
            } catch (error) {
                if (isTransient(error)) {
                    this.#notify(`${errorText(error)} Your move will be sent again.`);
                    await pause(RESEND_MS);
                    continue;
                }
                this.#sending = null;
                this.#notify(errorText(error));
                this.#draw();
                return false;
            }
        }
        return true;
    }

    /** @param {string} action */
    async #act(action) {
        try {
            this.#accept(await sendAction(this.#id, action));
        } catch (error) {
            this.#notify(errorText(error));
        }
    }

    async #join() {
        const name = typed("guest-name", HTMLInputElement).value;
        requireStorage();
        const state = await sendAction(this.#id, "join", { invitation: invitationInLink(), name });
        saveToken(this.#id, state.token);
        savePreference("name", name);
        history.replaceState(null, "", gameLink(this.#id));
        this.#reconnect();
        this.#accept(state);
    }

    #goToRematch() {
        const next = this.#state?.rematch;
        if (!next) return;
        saveToken(next, tokenFor(this.#id));
        location.assign(gameLink(next));
    }

    /** @param {string} text */
    #notify(text) {
        clearTimeout(this.#noticeTimer);
        element("notice").textContent = text;
        this.#noticeTimer = setTimeout(() => (element("notice").textContent = ""), NOTICE_MS);
    }

    /** @param {unknown} error */
    #showConnectionError(error) {
        const isGone = isNoSuchGame(error);
        const reason = error instanceof ApiError ? errorText(error) : "Connection lost.";
        setText(element("connection"), `${reason} Reconnecting…`);
        element("connection").hidden = isGone;
        element("missing").hidden = !isGone;
        if (isGone) element("game").hidden = true;
    }
}
