// What the test files share: a server, a browser, and a visitor at a desktop and on a phone.

import assert from "node:assert/strict";
import { after, before, it } from "node:test";
import { DESKTOP, PHONE, Server, Visitor, launchChromium } from "./browser.js";

export let server, browser, desktop, phone, third;

export function useBrowser() {
    before(async () => {
        server = await new Server().start();
        browser = await launchChromium();
        desktop = await Visitor.arrive(browser, server, DESKTOP);
        phone = await Visitor.arrive(browser, server, PHONE);
        third = await Visitor.arrive(browser, server, DESKTOP);
    });

    after(async () => {
        await browser?.close();
        await server?.close();
    });
}

// No page may throw, log an error, miss a file or ask another host for anything.
export function scenario(name, run) {
    it(name, async () => {
        const faults = [];
        for (const visitor of [desktop, phone, third]) visitor.faults = faults;
        await run();
        assert.deepEqual(faults, []);
    });
}
