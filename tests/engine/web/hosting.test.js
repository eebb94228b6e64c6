// The pages behind a proxy, and in many windows. test_browser.py runs this file.

import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer, request } from "node:http";
import { pipeline } from "node:stream";
import { describe } from "node:test";
import { Visitor } from "./browser.js";
import { browser, desktop, scenario, server, useBrowser } from "./scenarios.js";

// Serves the site under /chess/, drops the port from Host, and answers for a server that is down.
async function startProxy() {
    const proxy = createServer((incoming, outgoing) => {
        const refuse = (status) =>
            outgoing.headersSent ? outgoing.destroy() : outgoing.writeHead(status).end("no");
        if (!incoming.url.startsWith("/chess/")) return refuse(404);
        const options = {
            method: incoming.method,
            headers: { ...incoming.headers, host: "127.0.0.1" },
        };
        const forwarded = request(
            server.url + incoming.url.slice("/chess/".length),
            options,
            (answer) =>
                pipeline(answer, outgoing.writeHead(answer.statusCode, answer.headers), () => {}),
        );
        incoming.pipe(forwarded).on("error", () => {
            refuse(proxy.statusWhenDown);
            proxy.emit(`refused ${incoming.method}`);
        });
        outgoing.on("close", () => forwarded.destroy());
    });
    await once(proxy.listen(0, "127.0.0.1"), "listening");
    return Object.assign(proxy, { url: `http://127.0.0.1:${proxy.address().port}/chess/` });
}

describe("hosting in Chromium", () => {
    useBrowser();

    scenario("every page works under a path, and a move outlasts a restart", async () => {
        const proxy = await startProxy();
        const visitor = await Visitor.arrive(browser, proxy);
        try {
            await visitor.startGame({ mode: "local" });
            for (const [index, [status, move]] of [
                [404, "e2e4"],
                [503, "e7e5"],
            ].entries()) {
                proxy.statusWhenDown = status;
                await visitor.awaitTurn();
                await server.stop("SIGTERM");
                const refused = ["GET", "POST"].map((method) => once(proxy, `refused ${method}`));
                await visitor.click(move);
                await Promise.all(refused);
                await server.start();
                await visitor.seesPlies(index + 1);
                await visitor.misses("#connection");
            }
            await visitor.page.click("#resign");
            await visitor.page.click("#yes");
            await visitor.page.click("#to-review");
            await visitor.page.click("#to-analysis");
            await visitor.sees("#tree", "e5");
            await visitor.page.click("nav >> text=Rules");
            await visitor.page.click("nav >> text=Home");
            await visitor.sees("#recent-games [data-piece]");
            assert.deepEqual(visitor.faults, []);
        } finally {
            await visitor.context.close();
            proxy.close();
            proxy.closeAllConnections();
        }
    });

    scenario("seven windows all follow their game, and each can move", async () => {
        await desktop.startGame({ mode: "local" });
        const windows = [desktop];
        while (windows.length < 7) {
            const page = await desktop.context.newPage();
            windows.push(Object.assign(new Visitor(), { page }));
            await page.goto(desktop.page.url());
        }
        for (const [ply, move] of "e4 e5 Nf3 Nc6 Bb5 a6 Ba4".split(" ").entries()) {
            await windows[ply].seesPlies(ply);
            await windows[ply].type(move);
        }
        await Promise.all(windows.map((each) => each.seesPlies(7)));
    });
});
