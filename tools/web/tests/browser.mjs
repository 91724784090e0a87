// Chromium, kept to this machine.
import { execFileSync } from "node:child_process";
import { chromium } from "playwright-core";

export const PATIENCE = 120_000;

/** Runs the Chromium that CHROMIUM names, or else the one on the PATH. */
export function launch() {
  const found = () =>
    execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim();
  return chromium.launch({
    executablePath: process.env.CHROMIUM ?? found(),
    chromiumSandbox: process.getuid?.() !== 0,
    timeout: PATIENCE,
    args: [
      "--disable-gpu",
      "--enable-unsafe-swiftshader",
      "--disable-quic",
      "--no-first-run",
      "--disable-background-networking",
      "--disable-component-update",
      "--disable-sync",
    ],
  });
}

/** A page in a new profile. `page.faults` gathers what it throws, and requests that leave its server. */
export async function openPage(browser, url, options = {}) {
  const profile = await browser.newContext({ viewport: { width: 320, height: 240 }, ...options });
  profile.setDefaultTimeout(PATIENCE);
  const page = await profile.newPage();
  page.faults = [];
  page.on("pageerror", (error) => page.faults.push(error.message));
  await profile.route(
    (address) => address.protocol.startsWith("http") && address.origin !== new URL(url).origin,
    (route) => {
      page.faults.push(`requested ${route.request().url()}`);
      return route.abort();
    },
  );
  await page.goto(url);
  return page;
}
