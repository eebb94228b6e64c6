// The robot's page. It draws what torres-robot says, and decides nothing itself.

import { confirmed, dismiss } from "./dialogs.js";
import { element, make, reveal, setText, typed } from "./dom.js";
import { clockText, errorText, moveNumber, opponentOf } from "./labels.js";
import { RobotBoard } from "./robot-board.js";
import { call, follow, stop } from "./robot-client.js";
import { CameraView } from "./robot-picture.js";
import { answers, detail, headline } from "./robot-status.js";

/** @import { Tool } from "./robot-board.js" */

const LEVELS = ["1", "2", "3", "4", "5", "6", "7", "8"];
const CLOCKS = ["", "5+5", "10+10", "15+10", "30+20"];

/** @type {RobotState | null} */
let state = null;
/** @type {RobotBoard | null} made with the first state, which gives its size */
let board = null;
let isCorrecting = false;
let shownAnswers = "";

const form = typed("settings", HTMLFormElement);
const cameraView = new CameraView((corners) => send("corners", { corners }));

/**
 * Names the version that the person saw, so the robot refuses a tap that comes too late.
 * @param {string} route
 * @param {object} body
 */
function send(route, body) {
    return attempt(() => call(route, { version: state?.version, ...body }));
}

/** @type {typeof send} */
async function sendFromBoard(route, body) {
    const isTaken = await send(route, body);
    if (isTaken) isCorrecting = false;
    return isTaken;
}

/** @param {() => Promise<unknown>} work */
async function attempt(work) {
    setText(element("error"), "");
    try {
        await work();
        return true;
    } catch (error) {
        setText(element("error"), errorText(error));
        return false;
    }
}

/** @param {string} message */
function showTrouble(message) {
    setText(element("connection"), message);
    reveal({ connection: message });
}

// ---- Drawing

/**
 * @param {string} name
 * @param {string[]} values
 * @param {string} chosen
 */
function radios(name, values, chosen) {
    return [...new Set([...values, chosen])].map((value) => {
        const attributes = { type: "radio", name, value, checked: value === chosen };
        return make("label", "", Object.assign(make("input", ""), attributes), value || "None");
    });
}

/** @param {RobotState["settings"]} settings */
function fillSettings({ color, clock, level }) {
    element("levels").replaceChildren(...(level ? radios("level", LEVELS, String(level)) : []));
    element("clocks").replaceChildren(...radios("clock", CLOCKS, clock));
    for (const input of form.querySelectorAll("input"))
        if (input.name === "color") input.checked = input.value === color;
}

/**
 * Buttons are replaced only when they change, or a finger that is on one would lose it.
 * @param {RobotState} now
 */
function showAnswers(now) {
    const list = isCorrecting ? [] : answers(now);
    if (JSON.stringify(list) === shownAnswers) return;
    shownAnswers = JSON.stringify(list);
    const buttons = list.map(({ label, route, body, isPrimary }) => {
        const button = make("button", `button large${isPrimary ? " primary" : ""}`, label);
        return Object.assign(button, { onclick: () => send(route, body) });
    });
    element("answers").replaceChildren(...buttons);
}

/** @param {RobotState} now */
function showClocks({ clock, you }) {
    const faces = { "your-clock": you, "robot-clock": opponentOf(you) };
    for (const [id, color] of Object.entries(faces)) {
        element(id).hidden = !clock;
        element(id).classList.toggle("running", clock?.running === color);
        if (clock) setText(element(id), clockText(clock[`${color}_ms`]));
    }
}

/**
 * @param {RobotState} now
 * @returns {Tool}
 */
function toolIn(now) {
    const chosen = element("tool").querySelector(":checked");
    if (isCorrecting) return "correct";
    if (now.simulated_hand === undefined || !(chosen instanceof HTMLInputElement)) return "tell";
    return /** @type {Tool} */ (chosen.value);
}

/** @param {RobotState} now */
function showControls({ stage, moves, camera, correction, settings, simulated_hand }) {
    const isSetUp = stage === "set-up";
    const isNew = moves.length === 0;
    const enabled = {
        start: !isNew || !camera || camera.lost || camera.corners.length > 0,
        correct: correction,
        undo: stage === "person" && correction,
        draw: stage === "person",
        resign: stage === "person",
        restore: stage === "person" || stage === "checking",
    };
    for (const [id, isEnabled] of Object.entries(enabled))
        typed(id, HTMLButtonElement).disabled = !isEnabled;
    reveal({ main: true, "setup-title": isSetUp, settings: isSetUp, aiming: isSetUp, camera });
    reveal({ record: !isSetUp || !isNew });
    element("game").classList.toggle("folded", isSetUp && isNew);
    reveal({ actions: !isSetUp && stage !== "over" });
    reveal({ simulator: !isSetUp && simulated_hand !== undefined });
    reveal({ "color-choice": isNew, "clock-choice": isNew });
    reveal({ "level-choice": isNew && settings.level });
    setText(element("start"), isNew ? "Start" : "Continue the game");
    element("correct").ariaPressed = String(isCorrecting);
    element("hand").ariaPressed = String(Boolean(simulated_hand));
}

/** @param {RobotState} now */
function show(now) {
    if (now.stage === "set-up" && state?.stage !== "set-up") fillSettings(now.settings);
    if (now.stage !== "set-up" && state?.stage === "set-up") scrollTo(0, 0);
    if (now.stage !== state?.stage || now.moves.join() !== state.moves.join()) {
        dismiss("confirmation"); // A dialog would cover Stop.
        dismiss("promotion");
        setText(element("error"), "");
        isCorrecting = false;
    }
    state = now;

    const misread = `The robot read ${now.moves.at(-2)}. Tap the move that you made.`;
    const moves = now.moves.map((san, ply) => moveNumber(now.start_fen, ply, ply === 0) + san);
    showControls(now);
    showClocks(now);
    showAnswers(now);
    setText(element("opponent"), now.opponent || "Robot");
    setText(element("headline"), isCorrecting ? "What did you play?" : headline(now));
    setText(element("detail"), isCorrecting ? misread : detail(now));
    setText(element("notice"), now.notice ?? "");
    setText(element("moves"), moves.join(" "));
    element("status").classList.toggle("urgent", now.stopped || Boolean(now.prompt));
    board ??= new RobotBoard(sendFromBoard, now);
    board.show(now, toolIn(now));
    if (now.camera) cameraView.show(now);
}

// ---- Controls

async function download() {
    const href = URL.createObjectURL(await (await call("pgn")).blob());
    Object.assign(make("a", ""), { href, download: "robot-game.pgn" }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60000);
}

// As the finger lands, not as it lifts. A click with no pointer comes from a keyboard.
element("stop").onpointerdown = () => stop(showTrouble);
element("stop").onclick = ({ detail: clicks }) => clicks === 0 && stop(showTrouble);

form.addEventListener("submit", (event) => {
    const { color, clock, level } = Object.fromEntries(new FormData(form));
    event.preventDefault();
    send("start", { color, clock, level: level && Number(level) });
});
element("correct").onclick = () => {
    isCorrecting = !isCorrecting;
    if (state) show(state);
};
element("undo").onclick = async () => {
    if (await confirmed("Take back your move and the robot's?", "Take back"))
        send("answer", { word: "undo" });
};
element("resign").onclick = async () => {
    if (await confirmed("Resign this game?", "Resign")) send("answer", { word: "resign" });
};
element("draw").onclick = () => send("answer", { word: "draw" });
element("download").onclick = () => attempt(download);
element("tool").onchange = () => state && show(state);
element("restore").onclick = () => send("sim/restore", {});
element("hand").onclick = () => attempt(() => call("sim/hand", { over: !state?.simulated_hand }));

follow((now) => {
    showTrouble("");
    show(now);
}, showTrouble);
