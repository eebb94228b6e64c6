// Takes the picture of the robot's page for the manual: node tests/robot/page/screenshot.js FILE

import { PHONE, Visitor, launchChromium } from "../../engine/web/browser.js";
import { Robot, scripted, seesTurnAfter, tap, tapMove } from "./robot.js";

const robot = new Robot("so101", "--speed", "4", "--seed", "3", ...scripted("d7d5 d8d5"));
const browser = await launchChromium();
try {
    await robot.start();
    const phone = await Visitor.arrive(browser, robot, PHONE);
    const shots = [];
    await phone.open(`#${robot.secret}`);
    await phone.sees("#quality li");
    await phone.page.check('[name=clock][value="15+10"]');
    await phone.page.evaluate(() => scrollTo(0, 0));
    shots.push(await phone.page.screenshot());
    await tap(phone, "Start");
    await seesTurnAfter(phone, "");
    await tapMove(phone, "e2e4");
    await seesTurnAfter(phone, "d5");
    await tapMove(phone, "e4d5");
    await phone.sees("#headline", "Hands off");
    shots.push(await phone.page.screenshot());
    await seesTurnAfter(phone, "Qxd5");

    const sheet = await browser.newPage({ viewport: { width: 514, height: 484 } });
    const style = "width: 250px; margin: 1px 2px; border: 1px solid #bbb; float: left";
    const images = shots.map(
        (shot) => `<img style="${style}" src="data:image/png;base64,${shot.toString("base64")}">`,
    );
    await sheet.setContent(`<body style="margin: 0">${images.join("")}`);
    await sheet.screenshot({ path: process.argv[2] });
} finally {
    await browser.close();
    await robot.close();
}
