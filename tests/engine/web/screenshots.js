// Usage: node tests/engine/web/screenshots.js FOLDER
// Pictures of every page at desktop and phone width, to look at. game-desktop.png is docs/web.png.

import { join } from "node:path";
import { DESKTOP, PHONE, Server, Visitor, launchChromium } from "./browser.js";

const OPENING = "e4 e5 Nf3 Nc6 Bc4 Bc5 b4 Bxb4 c3 Ba5 d4 exd4 O-O d6 cxd4 Bb6 Nc3 Bg4 Bb5 Kf8";

const server = await new Server().start();
const browser = await launchChromium();
const desktop = await Visitor.arrive(browser, server, DESKTOP);
const phone = await Visitor.arrive(browser, server, { ...PHONE, deviceScaleFactor: 2 });

async function shoot(name, fullPage = false) {
    for (const [size, { page }] of Object.entries({ desktop, phone })) {
        await page.waitForTimeout(500);
        await page.screenshot({ path: join(process.argv[2], `${name}-${size}.png`), fullPage });
    }
}

async function shootPage(name, path) {
    await Promise.all([desktop.open(path), phone.open(path)]);
    await shoot(name, true);
}

try {
    await shootPage("setup", "/play");
    await desktop.startGame({ mode: "online", clock: "10+5" });
    await phone.open(await desktop.page.inputValue("#invite-link"));
    await shoot("invitation");
    await phone.accept(desktop);
    await phone.page.setViewportSize(DESKTOP.viewport);
    for (const [ply, move] of OPENING.split(" ").entries()) {
        const mover = ply % 2 ? phone : desktop;
        await mover.seesPlies(ply);
        await mover.type(move);
    }
    await phone.page.setViewportSize(PHONE.viewport);
    await desktop.awaitTurn();
    await desktop.page.evaluate(() => document.activeElement.blur());
    await desktop.press("b5");
    await shoot("game");
    await desktop.page.click("#draw");
    await phone.page.setViewportSize({ width: 720, height: 375 });
    for (const { page } of [desktop, phone]) await page.emulateMedia({ colorScheme: "dark" });
    await shoot("dark");
    await phone.page.setViewportSize(PHONE.viewport);
    await phone.page.click("#accept-draw");
    await shoot("end");
    for (const { page } of [desktop, phone]) await page.emulateMedia({ colorScheme: "light" });
    await shootPage("home", "/");
    await shootPage("rules", "/rules");
} finally {
    for (const fault of [...desktop.faults, ...phone.faults]) console.error(fault);
    await browser.close();
    await server.close();
}
