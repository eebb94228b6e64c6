// The robot's page in Chromium, at a phone's size and by touch.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, before, describe, it } from "node:test";
import { setTimeout } from "node:timers/promises";
import { PHONE, Visitor, launchChromium } from "../../engine/web/browser.js";
import { Robot, scripted, seesTurnAfter, tap, tapMove, useTool } from "./robot.js";

const QUICKLY = ["--speed", "100", "--seed", "1"];
const scenarios = [];
let browser;

before(async () => (browser = await launchChromium()));
after(() => browser?.close());

function scenario(name, robot, run) {
    const play = async (test) => {
        await robot.start();
        test.after(() => robot.close());
        const phone = await Visitor.arrive(browser, robot, PHONE);
        await phone.open(`#${robot.secret}`);
        await phone.sees("#headline", "The board is in view");
        await run(phone, robot).catch(async (error) => {
            test.diagnostic(`The page says: ${await phone.page.textContent("#status")}`);
            throw error;
        });
        assert.equal(await phone.overflows(), false);
        assert.deepEqual(phone.faults, []);
        await phone.context.close();
    };
    scenarios.push([name, play]);
}

// Waits for the x of a1's corner, as the robot has it.
async function untilFirstCorner({ url, secret }, isExpected) {
    const headers = { Authorization: `Bearer ${secret}` };
    for (let tries = 0; tries < 1000; tries++, await setTimeout(50)) {
        const { camera } = await (await fetch(`${url}api/state`, { headers })).json();
        if (isExpected(camera.corners[0]?.[0])) return camera.corners[0][0];
    }
    assert.fail("the corner has not moved");
}

async function dragCorner(phone, by) {
    const box = await phone.page.locator(".corner").first().boundingBox();
    const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
    const touch = await phone.context.newCDPSession(phone.page);
    const send = (type, touchPoints) =>
        touch.send("Input.dispatchTouchEvent", { type, touchPoints });
    await send("touchStart", [{ x, y }]);
    await send("touchMove", [{ x: x + by, y }]);
    await setTimeout(250); // Or it is a fling, and the browser takes the next tap to be its end.
    await send("touchEnd", []);
}

const gantry = new Robot("gantry", ...QUICKLY, ...scripted("f7f5 g7g6 h7h6 a7a6 b7b6"));

scenario("plays a whole game through every mishap", gantry, async (phone, robot) => {
    await phone.page.check('[name=clock][value="30+20"]');
    await tap(phone, "Start");
    await seesTurnAfter(phone, "");
    await phone.sees("#your-clock.running");

    // An illegal move, and a fallen piece.
    await useTool(phone, "shift");
    await phone.press("e2");
    await phone.press("e5");
    await phone.sees("#detail", "That is not legal");
    assert.deepEqual(await phone.marked("wrong"), ["e2", "e5"]);
    await tap(phone, "Put pieces right");
    await seesTurnAfter(phone, "");
    await useTool(phone, "topple");
    await phone.press("d1");
    await phone.sees("#headline", "Check the board");
    assert.ok((await phone.marked("wrong")).includes("d1"));
    await tap(phone, "Put pieces right");
    await seesTurnAfter(phone, "");

    // Stop holds the arm through a reload, and so does a hand after Resume.
    await useTool(phone, "move");
    await tap(phone, "Stop");
    await phone.sees("#headline", "Stopped");
    await tapMove(phone, "d2d4");
    await phone.sees("#detail", "move the black pawn from f7 to f5");
    await phone.page.reload();
    await phone.sees("#headline", "Stopped");
    await phone.seesPiece("bp", "f7");

    // The move is corrected before the arm has stirred.
    await tap(phone, "Misread");
    await phone.sees("#detail", "The robot read d4");
    await tapMove(phone, "e2e4");
    await phone.sees("#moves", "e4 f5");
    await tap(phone, "Hand over board");
    await phone.sees("#hand[aria-pressed=true]");
    await tap(phone, "Resume");
    await phone.sees("#headline", "The arm is waiting");
    await tap(phone, "Hand over board");
    await seesTurnAfter(phone, "f5");

    await tapMove(phone, "e4f5");
    await seesTurnAfter(phone, "g6");

    // The program is killed, and the same page finds it again.
    await robot.stop("SIGKILL");
    await phone.sees("#connection", "cannot be reached");
    await robot.start();
    await tap(phone, "Continue the game");
    await seesTurnAfter(phone, "g6");
    await phone.sees("#your-clock.running");

    await tapMove(phone, "f5g6");
    await seesTurnAfter(phone, "h6");
    await tapMove(phone, "g6g7");
    await seesTurnAfter(phone, "a6");

    // The camera cannot tell what a pawn became, and one tap settles it.
    await tapMove(phone, "g7h8");
    await phone.page.tap("#promotion [value=n]");
    await phone.sees("#headline", "Which move was it?");
    await tap(phone, "gxh8=N");
    await seesTurnAfter(phone, "b6");
    await tapMove(phone, "d1h5");
    await phone.sees("#headline", "You win by checkmate");

    const [download] = await Promise.all([
        phone.page.waitForEvent("download"),
        tap(phone, "Download PGN"),
    ]);
    const pgn = readFileSync(await download.path(), "utf8");
    assert.match(pgn, /1\. e4 f5 2\. exf5 g6 3\. fxg6 h6 4\. g7 a6 5\. gxh8=N b6 6\. Qh5# 1-0/);
    assert.match(pgn, /\[TimeControl "1800\+20"\]/);
    assert.match(robot.output, /the simulated table equals the record/);
});

const small = new Robot("four-axis", ...QUICKLY);

scenario("sets up the camera, and plays Black on the small board", small, async (phone, robot) => {
    await phone.sees("#quality li.good", "Focus");
    const x = await untilFirstCorner(robot, Number.isFinite);
    await dragCorner(phone, 25);
    await untilFirstCorner(robot, (moved) => moved > x + 30);
    await tap(phone, "Find board");
    await untilFirstCorner(robot, (found) => Math.abs(found - x) < 3);

    await phone.page.check("[name=color][value=black]");
    await phone.page.check('[name=level][value="1"]');
    await tap(phone, "Start");
    await phone.sees("#moves", "1.");
    await phone.sees("#headline", "Your move");
    await phone.sees("#opponent", "1");
    await tap(phone, "Draw?");
    await phone.sees("#notice", "No, thank you");
    await tap(phone, "Resign");
    await phone.page.tap("#yes");
    await phone.sees("#headline", "The robot wins by resignation");
    await tap(phone, "New game");
    await phone.sees("#start");
});

// Side by side, since each mostly waits for its robot.
describe("the robot's page", { concurrency: true }, () => {
    for (const [name, play] of scenarios) it(name, play);
});
