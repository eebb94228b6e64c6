// A real torres-robot with a simulated arm, and what a person does on its page.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { BUILD } from "../../engine/web/browser.js";

export const scripted = (moves) => [
    "--engine",
    `python3 '${resolve("tests/robot/page/scripted_engine.py")}' ${moves}`,
];

export class Robot {
    folder = mkdtempSync(join(tmpdir(), "torres-robot-"));
    url = "http://127.0.0.1:0/";
    output = "";

    constructor(profile, ...options) {
        this.options = ["--profile", resolve(`robot/profiles/${profile}.ini`), ...options];
    }

    // A second start keeps the port and the folder.
    start() {
        const options = ["play", "--sim", "--web", new URL(this.url).port, ...this.options];
        this.process = spawn(join(BUILD, "torres-robot"), options, { cwd: this.folder });
        this.exited = once(this.process, "exit");
        this.process.stdin.end();
        this.process.stdout.on("data", (text) => (this.output += text));
        let messages = "";
        return new Promise((started, failed) => {
            this.exited.then(() => failed(new Error(`torres-robot ended: ${messages}`)));
            this.process.stderr.on("data", (text) => {
                const link = /^Open (\S+)#(\w+)\n/m.exec((messages += text));
                if (link) started(Object.assign(this, { url: link[1], secret: link[2] }));
            });
        });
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

export const tap = (phone, name) => phone.page.getByRole("button", { name, exact: true }).tap();

export async function useTool(phone, tool) {
    await phone.page.check(`[name=tool][value=${tool}]`);
    await phone.page.evaluate(() => scrollTo(0, 0));
}

export async function tapMove(phone, move) {
    await phone.page.evaluate(() => scrollTo(0, 0));
    await phone.click(move);
}

// Waits until the record ends so, and it is the person's turn with nothing amiss.
export function seesTurnAfter(phone, san) {
    const isTurn = (last) =>
        document.querySelector("#moves").textContent.endsWith(last) &&
        document.querySelector("#headline").textContent.endsWith("Your move");
    return phone.page.waitForFunction(isTurn, san, { polling: 30 });
}
