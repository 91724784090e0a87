// usage: screenshot.mjs FILE
// Photographs the built studio in the middle of an edit, for the README.
import { launch, openPage } from "../tests/browser.mjs";
import { built } from "./embed.mjs";

const browser = await launch();
try {
  const options = { viewport: { width: 1366, height: 768 }, reducedMotion: "reduce" };
  const page = await openPage(browser, `file://${built}studio/index.html`, options);
  await page.getByRole("radiogroup", { name: "Viewpoint" }).getByText("Third person").click();
  await page.getByLabel("tilt roll", { exact: true }).fill("4");
  await page.getByLabel("overshoot", { exact: true }).fill("0.45");
  await page.getByText("The pink frame").waitFor();
  await page.locator(".scrubbed").click({ position: { x: 38, y: 60 } });
  await page.getByText("No warnings").waitFor();
  await page.screenshot({ path: process.argv[2] });
} finally {
  await browser.close();
}
