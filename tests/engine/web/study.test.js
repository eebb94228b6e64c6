// The analysis board, the review and its puzzles. test_browser.py runs this file.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { describe } from "node:test";
import { desktop, phone, scenario, useBrowser } from "./scenarios.js";

async function paste(visitor, text) {
    await visitor.page.click("#open-import");
    await visitor.page.fill("#import-text", text);
    await visitor.page.click("#load");
}

async function exported({ page }) {
    const [download] = await Promise.all([page.waitForEvent("download"), page.click("#export")]);
    return readFileSync(await download.path(), "utf8").replaceAll("\n", " ");
}

describe("study in Chromium", () => {
    useBrowser();

    scenario("side lines are added, promoted, kept and exported", async () => {
        await desktop.open("analysis");
        await paste(desktop, '[White "<b>A</b>"] 1. e4 {<i>best</i>} e5 (1... c5!) 2. Nf3 *');
        await desktop.sees("#title", "<b>A</b>");
        await desktop.sees("#tree .comment", "<i>best</i>");
        await desktop.page.click("#tree button >> text=c5");
        await desktop.seesPiece("bp", "c5");
        await desktop.drag("b1c3");
        await desktop.sees("#tree .variation [aria-current]", "Nc3");
        await desktop.page.click("#promote");
        await desktop.page.keyboard.press("Home");
        await desktop.page.fill("#typed-move", "d4");
        await desktop.page.keyboard.press("Enter");
        await desktop.sees("#tree [aria-current]", "d4");

        await desktop.page.reload();
        await paste(desktop, "1. a3 *");
        await desktop.page.click("#confirmation >> text=Keep");
        await desktop.page.click("#cancel-import");
        const pgn = await exported(desktop);
        assert.ok(pgn.includes('[White "<b>A</b>"]'), pgn);
        assert.ok(
            pgn.includes("1. e4 {<i>best</i>} (1. d4) 1... c5 $1 (1... e5 2. Nf3) 2. Nc3 *"),
            pgn,
        );
        await desktop.page.click("#tree button >> text=d4");
        await desktop.page.click("#delete");
        await desktop.misses("#tree button >> text=d4");
    });

    scenario("a position is set up by touch, and the engine finds its mate", async () => {
        await phone.open("analysis");
        await phone.page.tap("#open-editor");
        await phone.page.tap("#clear-board");
        await phone.page.tap("#finish-editor");
        await phone.sees("#editor-error", "king");
        for (const [piece, square] of Object.entries({ wk: "g6", wr: "a1", bk: "g8" })) {
            await phone.page.tap(`#palette [value=${piece}]`);
            await phone.page.locator("#board").scrollIntoViewIfNeeded();
            await phone.press(square);
        }
        await phone.page.tap("#finish-editor");
        await phone.sees("#lines button", "#1");
        await phone.page.tap("#lines button >> text=Ra8#");
        await phone.sees("#status", "Checkmate");
        assert.equal(await phone.overflows(), false);
    });

    scenario("a file's encoding is asked for, and one of its games chosen", async () => {
        const games = '[White "A"]\r\n1. e4 *\r\n\r\n[White "R\xe9ti"]\r\n1. Nf3 *\r\n';
        const file = {
            name: "a.pgn",
            mimeType: "text/plain",
            buffer: Buffer.from(games, "latin1"),
        };
        await desktop.page.click("#open-import");
        await desktop.page.setInputFiles("#import-file", file);
        await desktop.sees("#import-error", "not UTF-8");
        await desktop.page.selectOption("#import-encoding", "windows-1252");
        await desktop.page.selectOption("#import-game", { index: 1 });
        await desktop.page.click("#load");
        await desktop.page.click("#yes");
        await desktop.sees("#title", "Réti");
        await paste(desktop, " 4k3/8/8/8/8/8/8/4K2R b K - 0 1\n");
        await desktop.sees("#status", "Black to move");
    });

    scenario("a review marks the blunder, sets its puzzle, and lets one try again", async () => {
        const fen = "4r1k1/5ppp/8/8/8/8/5PPP/Q5K1 w - - 0 1";
        await desktop.startGame({ mode: "local", fen });
        await desktop.type("Qa7");
        await desktop.misses("#to-review");
        await desktop.type("Re1");
        await desktop.page.click("#to-review");
        await desktop.sees("#white-accuracy", "%");
        await desktop.sees("#graph .graph-dot.blunder");
        await desktop.page.click("#moves .blunder >> text=Qa7");
        await desktop.sees("#verdict", "mate");
        assert.equal(await desktop.page.locator("#board .arrow-best").count(), 1);

        await phone.open(desktop.page.url());
        await phone.page.tap("#open-puzzles");
        await phone.sees("#puzzle-task", "Black to move");
        await phone.click("h7h6");
        await phone.sees("#puzzle-feedback", "not it");
        await phone.seesPiece("bp", "h7");
        await phone.click("e8e1");
        await phone.sees("#puzzle-feedback", "Solved");
        assert.equal(await phone.overflows(), false);

        await desktop.page.click("#try-again");
        await desktop.sees("#status", "Your move");
        assert.equal((await desktop.state()).start_fen, fen);
    });

    scenario("a game from elsewhere is reviewed, and a running one is not opened", async () => {
        const running = new URL(desktop.page.url()).search;
        await desktop.open(`analysis${running}`);
        await desktop.sees("#notice", "still being played");
        await desktop.open(`review${running}`);
        await desktop.sees("#failure", "only when it is over");

        await desktop.open("analysis");
        await paste(desktop, '[Black "Tal"] 1. e4 0-1');
        await desktop.sees("#title", "Tal");
        await desktop.page.click("#to-review");
        await desktop.sees("#black-name", "Tal");
        await desktop.page.click("#to-analysis");
        await desktop.sees("#tree", "e4");
    });
});
