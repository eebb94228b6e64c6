// The words for the robot's state, and the answers that it takes.

import { capitalize } from "./labels.js";

/** @typedef {{label: string, route: string, body: object, isPrimary?: boolean}} Answer */

/** @type {Partial<Record<RobotPrompt["kind"], [string, string]>>} a word, and its button */
const WORDS = {
    guess: ["no", "None of these"],
    "put-right": ["ok", "The board is right"],
    shifted: ["ok", "Only the camera moved"],
    "in-the-way": ["ok", "Nothing is in the way"],
    confirm: ["yes", "Done"],
    halted: ["done", "I finished its move"],
};

/** @type {Record<RobotPrompt["kind"], string>} */
const HEADLINES = {
    guess: "Which move was it?",
    "put-right": "Check the board",
    shifted: "The board has moved",
    "in-the-way": "The arm is waiting",
    confirm: "The robot needs you",
    stopped: "Stopped",
    halted: "The arm has paused",
};

/** @type {(text: string) => string} */
const sentence = (text) => capitalize(text) + (/[.?!]$/.test(text) ? "" : ".");

/** @param {RobotState} state */
function outcome({ result, ending, you }) {
    if (result === "1/2-1/2") return `Draw by ${ending}`;
    const winner = (result === "1-0") === (you === "white") ? "You win" : "The robot wins";
    return `${winner} ${ending === "time" ? "on" : "by"} ${ending}`;
}

/** @param {RobotState} state */
function setUpHeadline({ camera }) {
    if (!camera) return "Ready";
    return camera.corners.length ? "The board is in view" : "Looking for the board…";
}

/** @param {RobotState} state */
export function headline(state) {
    if (state.stopped) return "Stopped";
    if (state.prompt) return HEADLINES[state.prompt.kind];
    return {
        "set-up": setUpHeadline(state),
        checking: "Looking at the board…",
        person: state.position.check ? "Check! Your move" : "Your move",
        thinking: "The robot is thinking…",
        "arm-ready": `The robot will play ${state.moves.at(-1)}`,
        "arm-moving": `Hands off: playing ${state.moves.at(-1)}`,
        "arm-paused": "Seeing that the way is clear…",
        over: outcome(state),
    }[state.stage];
}

/** @param {Transfer} transfer */
function transferText({ piece, from, to }) {
    if (!from) return `ask you for a ${piece} on ${to}`;
    if (!to) return `ask you to take the ${piece} off ${from}`;
    return `move the ${piece} from ${from} to ${to}`;
}

/** @param {RobotState} state */
export function detail({ prompt, transfers, stage, camera, stopped, simulated_hand }) {
    if (prompt && prompt.kind !== "stopped") return sentence(prompt.text);
    if (transfers.length) return `The arm will ${transfers.map(transferText).join(", then ")}.`;
    if (stopped) return "The arm will not move until you resume.";
    if (camera?.lost) return "The camera is lost. Until it is back, also tap your moves here.";
    if (stage !== "person") return "";
    if (simulated_hand !== undefined) return "Move a piece here, and the simulated camera sees it.";
    return camera ? "Move, and take your hand away." : "Move on the table, and then tap it here.";
}

/**
 * @param {RobotState} state
 * @returns {Answer[]}
 */
export function answers({ prompt, stopped, stops, stage }) {
    /** @type {Answer[]} */
    const list = [];
    if (stopped || prompt?.kind === "stopped" || prompt?.kind === "halted")
        list.push({ label: "Resume", route: "resume", body: { stops }, isPrimary: true });
    for (const { move, san } of prompt?.guesses ?? [])
        list.push({ label: san, route: "move", body: { move }, isPrimary: true });
    const [word, label] = (prompt && WORDS[prompt.kind]) ?? [];
    if (label) list.push({ label, route: "answer", body: { word }, isPrimary: word === "yes" });
    if (stage === "over")
        list.push({ label: "New game", route: "answer", body: { word: "new" }, isPrimary: true });
    return list;
}
