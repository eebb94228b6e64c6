// A real torres-web, and people who visit it in headless Chromium.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { chromium } from "playwright-core";

export const BUILD = resolve(process.env.TORRES_BUILD ?? "build");
export const DESKTOP = { viewport: { width: 1280, height: 800 } };
export const PHONE = { viewport: { width: 375, height: 720 }, hasTouch: true, isMobile: true };

const PATIENCE_MS = 120000;

export class Server {
    folder = mkdtempSync(join(tmpdir(), "torres-web-"));
    url = "http://127.0.0.1:0/";

    // A second start keeps the port and the games.
    async start() {
        const options = ["--port", new URL(this.url).port, "--rate", "5000"];
        this.process = spawn(join(BUILD, "torres-web"), options, { cwd: this.folder });
        this.exited = once(this.process, "exit");
        let messages = "";
        this.process.stderr.on("data", (text) => (messages += text));
        for await (const line of createInterface(this.process.stdout)) {
            this.url = line.replace("listening on ", "");
            return this;
        }
        throw new Error(`torres-web did not start: ${messages}`);
    }

    async stop(signal) {
        this.process.kill(signal);
        return (await this.exited)[0];
    }

    async close() {
        const status = await this.stop("SIGTERM");
        rmSync(this.folder, { recursive: true });
        assert.equal(status, 0);
    }
}

export function launchChromium() {
    const onPath = process.env.PATH.split(delimiter).map((folder) => join(folder, "chromium"));
    const executablePath = process.env.CHROMIUM ?? onPath.find(existsSync);
    assert.ok(executablePath, "chromium is not on PATH; run `make setup`, or set CHROMIUM");
    return chromium.launch({
        executablePath,
        timeout: PATIENCE_MS,
        chromiumSandbox: process.getuid?.() !== 0,
        args: [
            "--disable-background-networking",
            "--disable-component-update",
            "--disable-gpu",
            "--disable-quic",
            "--disable-sync",
            "--no-first-run",
            "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
        ],
    });
}

// One person, with storage of their own. `faults` gathers what no page should ever do.
export class Visitor {
    faults = [];

    static async arrive(browser, server, device = DESKTOP) {
        const visitor = new Visitor();
        visitor.server = server;
        visitor.touches = device.hasTouch;
        visitor.context = await browser.newContext({ reducedMotion: "reduce", ...device });
        visitor.context.setDefaultTimeout(PATIENCE_MS);
        visitor.page = await visitor.context.newPage();
        visitor.watchForFaults();
        return visitor;
    }

    watchForFaults() {
        this.page.on("pageerror", (error) => this.faults.push(error.stack));
        this.page.on("console", (message) => {
            if (!message.text().startsWith("Failed to load resource"))
                this.faults.push(message.text());
        });
        this.page.on("request", (request) => {
            if (!request.url().startsWith(this.server.url)) this.faults.push(request.url());
        });
        this.page.on("response", (response) => {
            if (response.status() >= 400 && !response.url().includes("/api/"))
                this.faults.push(`${response.status()} for ${response.url()}`);
        });
    }

    open(path) {
        return this.page.goto(new URL(path, this.server.url).href);
    }

    async fillSetup({ mode, level, color, clock, name, fen }) {
        const choose = (group, value) => this.page.check(`[name=${group}][value="${value}"]`);
        await this.open(`play?mode=${mode}`);
        if (level) await choose("level", level);
        if (color) await choose("color", color);
        if (name) await this.page.fill("[name=name]", name);
        if (clock) {
            await choose("clock", "custom");
            await this.page.fill("[name=minutes]", clock.split("+")[0]);
            await this.page.fill("[name=increment]", clock.split("+")[1]);
        }
        if (fen) {
            await this.page.click("summary");
            await this.page.fill("[name=fen]", fen);
        }
    }

    async startGame(setup) {
        await this.fillSetup(setup);
        await this.page.click("#start");
        await this.sees("#game");
    }

    async accept(host, name = "") {
        await this.open(await host.page.inputValue("#invite-link"));
        await this.page.fill("#guest-name", name);
        await this.page.click("#join-button");
        await Promise.all([this.sees("#resign"), host.sees("#resign")]);
    }

    // Waits for an element, and for it to contain the text if any is given.
    sees(selector, hasText) {
        return this.page.locator(selector, { hasText }).first().waitFor();
    }

    misses(selector) {
        return this.page.locator(selector).first().waitFor({ state: "hidden" });
    }

    seesPiece(piece, square) {
        return this.sees(`#board [data-piece=${piece}][data-square=${square}]`);
    }

    seesPlies(count) {
        const enough = (least) => document.querySelectorAll("#moves button").length >= least;
        return this.page.waitForFunction(enough, count, { polling: 30 });
    }

    moves() {
        return this.page.locator("#moves button").allTextContents();
    }

    marked(kind) {
        const squares = (marks) => marks.map((mark) => mark.parentNode.dataset.square).sort();
        return this.page.$$eval(`#board .mark-${kind}`, squares);
    }

    centreOf(square) {
        return this.page.evaluate((name) => {
            const box = document.querySelector(`rect[data-square=${name}]`).getBoundingClientRect();
            return [box.x + box.width / 2, box.y + box.height / 2];
        }, square);
    }

    // The board draws, and then takes input again, a frame or two after each change.
    awaitTurn() {
        return this.page.evaluate(async () => {
            const frame = () => new Promise(requestAnimationFrame);
            const isOpen = () => document.querySelector(".input-enabled");
            for (let i = 0; i < 7000 && !isOpen(); i++) await frame();
            for (let i = 0; i < 4; i++) await frame();
        });
    }

    async press(square) {
        const centre = await this.centreOf(square);
        if (this.touches) await this.page.touchscreen.tap(...centre);
        else await this.page.mouse.click(...centre);
    }

    async click(move) {
        await this.awaitTurn();
        await this.press(move.slice(0, 2));
        await this.press(move.slice(2, 4));
    }

    async drag(move) {
        await this.awaitTurn();
        await this.page.mouse.move(...(await this.centreOf(move.slice(0, 2))));
        await this.page.mouse.down();
        await this.page.mouse.move(...(await this.centreOf(move.slice(2, 4))), { steps: 3 });
        await this.page.mouse.up();
    }

    // Plays by clicking, and waits for the server to agree.
    async play(...moves) {
        for (const move of moves) {
            const before = (await this.moves()).length;
            await this.click(move);
            if (move[4]) await this.page.click(`#promotion [value=${move[4]}]`);
            await this.seesPlies(before + 1);
        }
    }

    async type(...moves) {
        for (const move of moves) {
            const before = (await this.moves()).length;
            await this.page.fill("#typed-move", move);
            await this.page.keyboard.press("Enter");
            await this.seesPlies(before + 1);
        }
    }

    async state() {
        const id = new URL(this.page.url()).searchParams.get("game");
        return (await fetch(`${this.server.url}api/games/${id}`)).json();
    }

    overflows() {
        return this.page.evaluate(
            (width) => document.documentElement.scrollWidth > width,
            this.page.viewportSize().width,
        );
    }
}
