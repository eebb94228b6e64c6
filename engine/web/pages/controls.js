// The panel beside the board: the status, offers, links and buttons that suit a state.

import { element, reveal, setText, typed } from "./dom.js";
import {
    capitalize,
    emptySeat,
    gameTitle,
    headline,
    isOver,
    opponentOf,
    playerName,
} from "./labels.js";

/** @type {(id: string) => string} */
export const gameLink = (id) => new URL(`play?game=${id}`, location.href).href;

/** The invitation in this page's address. No browser sends that part to a server. */
export const invitationInLink = () => new URLSearchParams(location.hash.slice(1)).get("invitation");

/** @type {(state: State) => boolean} */
export const isPlaying = (state) => state.you.length > 0 && !isOver(state) && !emptySeat(state);

/** @param {State} state */
function detail(state) {
    const parts = [gameTitle(state)];
    if (state.you.length === 0 && !emptySeat(state)) parts.push("you are a spectator");
    if (state.spectators > 0 && !emptySeat(state)) parts.push(`${state.spectators} watching`);
    return parts.join(" · ");
}

/** @param {State} state */
function showInvitation(state) {
    const seat = emptySeat(state);
    const invited = seat && !isOver(state) && state.you.length === 0 && invitationInLink();
    reveal({
        invite: state.invitation,
        join: invited,
        "loopback-note": /^(localhost|127\.[\d.]+|0\.0\.0\.0|\[::1\])$/.test(location.hostname),
    });
    const link = `${gameLink(state.id)}#invitation=${state.invitation}`;
    const field = typed("invite-link", HTMLInputElement);
    if (state.invitation && field.value !== link) field.value = link;
    if (!invited) return;
    setText(element("host"), `${playerName(state, opponentOf(seat))} invites you to play.`);
    setText(element("join-button"), `Join as ${capitalize(seat)}`);
}

/** @param {State} state */
function showOffers(state) {
    /** @type {(offers: Color[]) => boolean} */
    const mine = (offers) => offers.some((color) => state.you.includes(color));
    /** @type {(offers: Color[]) => boolean} */
    const theirs = (offers) => state.you.length > 0 && offers.length > 0 && !mine(offers);
    const playing = isPlaying(state);
    const mayRematch = isOver(state) && state.you.length > 0 && !state.rematch && !emptySeat(state);
    const againstEngine = playing && state.mode === "engine";
    const isMyTurn = state.you.includes(state.turn);
    reveal({
        "draw-offer": playing && theirs(state.draw_offers),
        "rematch-offer": mayRematch && theirs(state.rematch_offers),
        claim: playing && state.claim,
        draw: playing && !theirs(state.draw_offers),
        resign: playing,
        abort: playing && state.moves.length < 2,
        hint: againstEngine,
        "take-back": againstEngine,
        "to-review": isOver(state) && state.result !== "*" && state.moves.length > 0,
        "to-analysis": isOver(state) && state.moves.length > 0,
        typing: playing,
        rematch: mayRematch && !theirs(state.rematch_offers),
        "to-rematch": state.rematch,
        "new-game": isOver(state),
    });

    const rule = state.claim === "threefold" ? "threefold repetition" : "the fifty-move rule";
    const drawLabel = state.mode === "local" ? "Agree draw" : "Offer draw";
    setText(element("claim"), `Claim a draw by ${rule}`);
    setText(element("draw-label"), mine(state.draw_offers) ? "Draw offered" : drawLabel);
    setText(element("rematch"), mine(state.rematch_offers) ? "Rematch offered" : "Rematch");
    typed("hint", HTMLButtonElement).disabled = !isMyTurn;
    typed("take-back", HTMLButtonElement).disabled = state.moves.length < (isMyTurn ? 2 : 1);
    typed("draw", HTMLButtonElement).disabled = mine(state.draw_offers);
    typed("rematch", HTMLButtonElement).disabled = mine(state.rematch_offers);
}

/** @param {State} state */
export function showControls(state) {
    document.title = `${headline(state)} · Torres`;
    setText(element("status"), headline(state));
    setText(element("detail"), detail(state));
    element("game").classList.toggle("over", isOver(state));
    typed("pgn", HTMLAnchorElement).href = `api/games/${state.id}/pgn`;
    typed("to-review", HTMLAnchorElement).href = `review?game=${state.id}`;
    typed("to-analysis", HTMLAnchorElement).href = `analysis?game=${state.id}`;
    reveal({ game: true, record: !emptySeat(state) || isOver(state) });
    showInvitation(state);
    showOffers(state);
}

/**
 * Copies text, also on plain HTTP, where the browser has no `navigator.clipboard`.
 * @param {string} text
 */
export async function copy(text) {
    if (navigator.clipboard) return navigator.clipboard.writeText(text);
    /** @param {ClipboardEvent} event */
    const fill = (event) => {
        event.clipboardData?.setData("text/plain", text);
        event.preventDefault();
    };
    document.addEventListener("copy", fill);
    const copied = document.execCommand("copy");
    document.removeEventListener("copy", fill);
    if (!copied) throw new Error("this browser would not copy the link");
}
