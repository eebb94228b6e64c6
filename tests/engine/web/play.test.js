// The pages as people use them. test_browser.py runs this file.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { describe } from "node:test";
import { BUILD } from "./browser.js";
import { desktop, phone, scenario, server, third, useBrowser } from "./scenarios.js";

const PROMOTION_FEN = "1r5k/P7/8/8/8/8/6p1/K7 w - - 0 1";

// The engine advises the visitor who has to beat level 1.
function startAdviser() {
    const engine = spawn(join(BUILD, "torres"));
    const lines = createInterface(engine.stdout)[Symbol.asyncIterator]();
    return {
        async bestMove(fen) {
            engine.stdin.write(`position fen ${fen}\ngo nodes 15000\n`);
            for (;;) {
                const [word, move] = (await lines.next()).value.split(" ");
                if (word === "bestmove") return move;
            }
        },
        stop: () => engine.stdin.end("quit\n"),
    };
}

async function startOnlineGame(host, guest, setup = {}) {
    await host.startGame({ mode: "online", color: "white", ...setup });
    await guest.accept(host);
}

// Neither page is reloaded: each move has to be pushed to the other.
async function alternate(first, second, moves) {
    for (const [index, move] of moves.split(" ").entries()) {
        const [mover, other] = index % 2 ? [second, first] : [first, second];
        await mover.play(move);
        await other.seesPlies((await mover.moves()).length);
    }
}

describe("torres-web in Chromium", () => {
    useBrowser();

    scenario("the pages link up, fit a phone and credit the pieces", async () => {
        for (const [link, landmark] of [
            ["Home", ".hero [data-piece]"],
            ["Rules", "#tactics [data-piece]"],
            ["Play", "#setup"],
            ["Analyse", "#explorer"],
        ]) {
            await (link === "Home" ? phone.open("") : phone.page.tap(`nav >> text="${link}"`));
            await phone.sees(landmark);
            await phone.sees("footer", "CC BY-SA 3.0");
            assert.equal(await phone.overflows(), false, link);
        }
    });

    scenario("two people at one screen play to mate, by click and by drag", async () => {
        await desktop.startGame({ mode: "local" });
        await desktop.awaitTurn();
        await desktop.press("g1");
        assert.deepEqual(await desktop.marked("step"), ["f3", "h3"]);
        await desktop.press("g4");
        await desktop.play("e2e4", "e7e5", "f1c4", "b8c6");
        await desktop.drag("d1h5");
        await desktop.seesPlies(5);
        await desktop.play("g8f6");
        await desktop.awaitTurn();
        await desktop.press("h5");
        assert.deepEqual(await desktop.marked("capture"), ["e5", "f7", "h7"]);
        await desktop.press("f7");
        await desktop.sees("#status", "White wins by checkmate");

        assert.equal((await desktop.moves()).join(" "), "e4 e5 Bc4 Nc6 Qh5 Nf6 Qxf7#");
        assert.deepEqual(await desktop.marked("last"), ["f7", "h5"]);
        assert.deepEqual(await desktop.marked("check"), ["e8"]);
        await desktop.sees("#white-captures:has([href='#bp'])", "+1");

        const [download] = await Promise.all([
            desktop.page.waitForEvent("download"),
            desktop.page.click("#pgn"),
        ]);
        assert.match(download.suggestedFilename(), /^torres-\w+\.pgn$/);
        assert.match(readFileSync(await download.path(), "utf8"), /3\. Qh5 Nf6 4\. Qxf7# 1-0/);

        await desktop.page.reload();
        await desktop.page.click("#moves button >> text=Bc4");
        await desktop.seesPiece("wq", "d1");
        await desktop.page.keyboard.press("End");
        await desktop.seesPiece("wq", "f7");

        await desktop.open("");
        await desktop.sees("#recent-games a", "White wins by checkmate");
    });

    scenario("a game against the engine runs from the first move to mate", async () => {
        const adviser = startAdviser();
        try {
            await desktop.startGame({ mode: "engine", level: 1, color: "black" });
            await desktop.sees("#white-note", "level 1");
            await desktop.seesPlies(1);
            await desktop.page.click("#draw");
            await desktop.sees("#notice", "Torres declines");
            for (let state; (state = await desktop.state()).result === "*";) {
                const plies = state.moves.length;
                if (state.turn === "white") await desktop.seesPlies(plies + 1);
                else {
                    await desktop.seesPlies(plies);
                    await desktop.play(await adviser.bestMove(state.position.fen));
                }
            }
        } finally {
            adviser.stop();
        }
        assert.equal((await desktop.state()).ending, "checkmate");
        await desktop.sees("#status", "Black wins by checkmate");
        await desktop.page.click("#rematch");
        await desktop.sees("#black-name", "Torres");
        await desktop.sees("#status", "Your move");
    });

    scenario("two browsers play online to mate before a spectator, then again", async () => {
        const name = '<i>x</i> & "y"';
        await desktop.startGame({ mode: "online", color: "white", name });
        const invitation = await desktop.page.inputValue("#invite-link");
        await phone.accept(desktop);
        await third.open(invitation);
        await third.sees("#detail", "you are a spectator");
        await desktop.sees("#detail", "1 watching");
        assert.equal(await phone.page.textContent("#white-name"), name);
        assert.equal(await third.page.locator(".input-enabled, #resign:visible").count(), 0);
        assert.equal(await phone.page.locator(".input-enabled").count(), 0);

        await alternate(desktop, phone, "f2f3 e7e5 g2g4 d8h4");
        for (const visitor of [desktop, phone, third])
            await visitor.sees("#status", "Black wins by checkmate");
        assert.equal(await phone.overflows(), false);

        await phone.page.tap("#rematch");
        await desktop.page.click("#accept-rematch");
        await phone.sees("#status", "Your move");
        await third.sees("#black-name", name);
        await desktop.page.click("#draw");
        await phone.page.tap("#decline-draw");
        await desktop.page.click("#draw");
        await phone.page.tap("#accept-draw");
        await third.sees("#status", "Draw by agreement");
        await third.page.goto("about:blank");
    });

    scenario("a pawn promotes to the piece chosen, or goes back", async () => {
        await phone.startGame({ mode: "local", fen: PROMOTION_FEN });
        await phone.click("a7b8");
        await phone.sees("#promotion");
        await phone.page.keyboard.press("Escape");
        await phone.seesPiece("wp", "a7");
        await phone.seesPiece("br", "b8");
        await phone.play("a7b8n", "g2g1q");
        assert.deepEqual(await phone.moves(), ["axb8=N", "g1=Q+"]);
        await phone.seesPiece("wn", "b8");
        await phone.seesPiece("bq", "g1");

        await desktop.startGame({ mode: "local", fen: PROMOTION_FEN });
        await desktop.drag("a7a8");
        await desktop.sees("#promotion");
        await desktop.page.keyboard.press("r");
        await desktop.seesPlies(1);
        await desktop.play("g2g1b");
        assert.deepEqual(await desktop.moves(), ["a8=R", "g1=B"]);
    });

    scenario("a flag falls with nobody doing anything", async () => {
        await startOnlineGame(desktop, phone, { clock: "0.02+0" });
        await alternate(desktop, phone, "e2e4 e7e5");
        for (const visitor of [desktop, phone]) {
            await visitor.sees("#status", "Black wins on time");
            await visitor.sees("#white-clock", "0:00.0");
            await visitor.sees("#black-clock", "0:01.2");
        }
    });

    scenario("a reload, a dropped connection and a killed server lose nothing", async () => {
        await startOnlineGame(desktop, phone, { clock: "60+1" });
        await alternate(desktop, phone, "e2e4 e7e5");
        await desktop.page.reload();
        await desktop.seesPlies(2);

        await phone.context.setOffline(true);
        await phone.sees("#connection");
        await desktop.sees("#black-note", "away");
        await desktop.play("g1f3");
        assert.equal((await phone.moves()).length, 2);
        await phone.context.setOffline(false);
        await phone.seesPlies(3);
        await phone.misses("#connection");
        await alternate(phone, desktop, "b8c6");

        // This move is made while there is no server, and arrives when there is one again.
        await server.stop("SIGKILL");
        await desktop.sees("#connection");
        await desktop.click("f1b5");
        await server.start();
        await Promise.all([desktop.seesPlies(5), phone.seesPlies(5)]);
        await alternate(phone, desktop, "a7a6");
        assert.equal((await desktop.moves()).join(" "), "e4 e5 Nf3 Nc6 Bb5 a6");
        await desktop.sees("#white-clock.running");
        await phone.page.goto("about:blank");
    });

    scenario("a hint is shown, and a move taken back", async () => {
        const fen = "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1";
        await phone.startGame({ mode: "engine", level: 1, color: "white", fen });
        await phone.play("a1a2");
        await phone.seesPlies(2);
        await phone.page.tap("#take-back");
        await phone.seesPiece("wr", "a1");
        await phone.page.tap("#hint");
        await phone.sees("#notice", "Ra8#");
        assert.equal(await phone.page.locator("[data-arrow=a1a8]").count(), 1);
    });

    scenario("a host who is left alone is told, and can abort or claim", async () => {
        await desktop.startGame({ mode: "online" });
        await desktop.page.click("#cancel-invite");
        await desktop.sees("#status", "Game aborted");

        await startOnlineGame(desktop, phone);
        await desktop.misses("#hint");
        await phone.open("rules");
        await desktop.sees("#absence", "abort");
        await phone.page.goBack();
        await desktop.misses("#absence");
        await alternate(desktop, phone, "e2e4 e7e5 g1f3");
        await desktop.misses("#abort");
        await phone.page.goto("about:blank");
        await desktop.sees("#absence", "claim the game in");
        await desktop.misses("#claim-win");
    });

    scenario("home lists every game, the unfinished ones first", async () => {
        await third.open("rules");
        await third.page.evaluate(async () => {
            const { createGame, sendAction } = await import("./pages/api.js");
            const { saveToken } = await import("./pages/storage.js");
            for (let i = 0; i < 45; i++) {
                const { id, token } = await createGame({ mode: "local" });
                saveToken(id, token);
                if (i > 0) await sendAction(id, "resign");
            }
        });
        await third.open("");
        await third.sees("#recent-games a:first-child", "White to move");
        assert.equal(await third.page.locator("#recent a").count(), 45);
    });

    scenario("the keyboard alone moves, flips, claims and resigns", async () => {
        const keys = async (names) => {
            for (const name of names.split(" ")) await desktop.page.keyboard.press(name);
        };
        await desktop.startGame({ mode: "local" });
        await desktop.awaitTurn();
        await keys("Tab Tab Tab Tab Tab Tab ArrowRight ArrowRight ArrowDown Enter");
        await desktop.sees("#speech", "g1, white knight, chosen");
        await keys("ArrowUp ArrowUp ArrowLeft Space");
        await desktop.seesPlies(1);
        await keys("f");
        await desktop.sees("#black[data-place=bottom]");
        await desktop.awaitTurn();
        assert.ok((await desktop.centreOf("a8"))[1] > (await desktop.centreOf("a1"))[1]);

        await desktop.page.fill("#typed-move", "Bb4");
        await keys("Enter");
        await desktop.sees("#notice", "e7");
        await desktop.type("Nf6", "f3-g1", "f6g8", "Nf3", "Nf6", "Ng1");
        await desktop.misses("#claim");
        await desktop.type("Ng8");
        await desktop.page.press("#claim", "Enter");
        await desktop.sees("#status", "Draw by threefold repetition");

        await desktop.page.press("#rematch", "Enter");
        await desktop.sees("#status", "White to move");
        await desktop.page.press("#resign", "Enter");
        await keys("Tab Enter");
        await desktop.sees("#status", "Black wins by resignation");
    });

    scenario("castling, en passant and the fifty-move claim work on the board", async () => {
        await desktop.startGame({ mode: "local", fen: "r3k3/8/8/8/3p4/8/4P3/4K2R b Kq - 98 70" });
        await desktop.play("e8c8", "e1h1");
        await desktop.sees("#claim", "fifty-move");
        await desktop.play("c8b8", "e2e4", "d4e3");
        await desktop.misses("#claim");
        await desktop.misses("#board [data-piece=wp]");
        await desktop.seesPiece("wr", "f1");
        await desktop.sees("#moves li", "70…O-O-O");
    });

    scenario("a bad position and a bad link are explained", async () => {
        await desktop.fillSetup({ mode: "engine", fen: "8/8/8/8/8/8/8/8 w - - 0 1" });
        await desktop.page.click("#start");
        await desktop.sees("#setup-error", "king");
        await desktop.open("play?game=000000000000");
        await desktop.sees("#missing");
    });
});
