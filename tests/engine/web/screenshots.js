// Usage: node tests/engine/web/screenshots.js FOLDER
// Pictures of every page at desktop and phone width, to look at. The manual shows
// game-desktop.png and review-desktop.png.

import { join } from "node:path";
import { DESKTOP, PHONE, Server, Visitor, launchChromium } from "./browser.js";

const OPENING = "e4 e5 Nf3 Nc6 Bc4 Bc5 b4 Bxb4 c3 Ba5 d4 exd4 O-O d6 cxd4 Bb6 Nc3 Bg4 Bb5 Kf8";
const OPERA_GAME = `[White "Morphy"] [Black "Duke of Brunswick and Count Isouard"]
1. e4 e5 2. Nf3 d6 3. d4 Bg4 (3... exd4 4. Nxd4 (4. Qxd4) Nf6) 4. dxe5 Bxf3 5. Qxf3 dxe5 6. Bc4 Nf6
7. Qb3 {Attacks b7 and f7.} Qe7 8. Nc3 c6 9. Bg5 b5 10. Nxb5! cxb5 11. Bxb5+ Nbd7 12. O-O-O Rd8
13. Rxd7 Rxd7 14. Rd1 Qe6 15. Bxd7+ Nxd7 16. Qb8+ Nxb8 17. Rd8# 1-0`;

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

async function clickOnBoth(...selectors) {
    for (const selector of selectors)
        await Promise.all([desktop.page.click(selector), phone.page.click(selector)]);
}

async function shootPage(name, path) {
    await Promise.all([desktop.open(path), phone.open(path)]);
    await shoot(name, true);
}

try {
    await shootPage("setup", "play");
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
    await desktop.open("analysis");
    await phone.open("analysis");
    for (const visitor of [desktop, phone]) {
        await visitor.page.click("#open-import");
        await visitor.page.fill("#import-text", OPERA_GAME);
    }
    await shoot("import", true);
    await clickOnBoth("#load", "#tree button >> text=Nxb5", "#lines button >> nth=0", "#back");
    await shoot("analysis", true);
    await clickOnBoth("#open-editor");
    await shoot("editor", true);
    await desktop.page.click("#cancel-editor");
    await desktop.page.click("#to-review");
    await desktop.sees("#progress");
    await phone.open(desktop.page.url());
    await shoot("progress", true);
    await clickOnBoth("#next-mark", "#next-mark", "#next-mark");
    await shoot("review", true);
    await clickOnBoth("#open-puzzles");
    await shoot("puzzle", true);
    for (const visitor of [desktop, phone])
        await visitor.startGame({ mode: "engine", color: "white" });
    await clickOnBoth("#hint");
    await phone.sees("#notice", "suggests");
    await shoot("hint", true);
    await shootPage("home", "");
    await shootPage("rules", "rules");
} finally {
    for (const fault of [...desktop.faults, ...phone.faults]) console.error(fault);
    await browser.close();
    await server.close();
}
