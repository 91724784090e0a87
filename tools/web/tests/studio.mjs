// Drives the studio as a designer would, by the names of its controls.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { buildStudio, serve } from "../scripts/studio.mjs";
import { launch, openPage, PATIENCE } from "./browser.mjs";
import { scratch } from "./support.mjs";

export const browser = await launch();
await buildStudio(scratch);
export const server = await serve(scratch);
after(() => Promise.all([browser.close(), server.close()]));

/** Waits until `check` no longer throws. */
export async function eventually(check) {
  for (const deadline = Date.now() + PATIENCE; ;) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await new Promise((resolve) => setTimeout(resolve, 50));
    }
  }
}

class Studio {
  constructor(page) {
    this.page = page;
  }

  role = (role, name) => this.page.getByRole(role, { name, exact: true });
  press = (name) => this.role("button", name).click();
  box = (name) =>
    this.page
      .getByLabel(name, { exact: true })
      .and(this.page.locator("input:not([type=radio]), textarea, select"));
  set = (name, value) => this.box(name).fill(String(value));
  choose = (name, value) => this.box(name).selectOption(String(value));
  pick = (group, label) => this.role("radiogroup", group).getByText(label, { exact: true }).click();
  sees = (text) => this.page.getByText(text).first().waitFor();
  holds = (name, value) =>
    eventually(async () => assert.equal(await this.box(name).inputValue(), value));

  /** A graph says what it shows in its name. This waits for that to match, and gives it. */
  graph = (pattern) => this.page.getByRole("img", { name: pattern }).getAttribute("aria-label");

  layerNames = () => this.role("list", "Layers").locator(".name b").allTextContents();

  async fromLibrary(name) {
    await this.press("Library");
    await this.set("Search the library", name);
    await this.page
      .getByRole("button", { name: new RegExp(`^${name} `) })
      .last()
      .click();
    await this.role("heading", name).waitFor();
  }

  async addLayer(kind) {
    await this.press("Add layer");
    await this.page.getByRole("menuitem", { name: new RegExp(`^${kind}`) }).click();
  }

  /** `files` has text, bytes or an object for each name. */
  open(files) {
    const bytes = (contents) =>
      Buffer.from(
        typeof contents === "string" || Buffer.isBuffer(contents)
          ? contents
          : JSON.stringify(contents),
      );
    const given = Object.entries(files).map(([name, contents]) => ({
      name,
      mimeType: "application/octet-stream",
      buffer: bytes(contents),
    }));
    return this.page.locator("input[type=file]").setInputFiles(given);
  }

  async save(how = () => this.press("Save")) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), how()]);
    return readFileSync(await download.path(), "utf8");
  }

  /** Puts the play head at a share of the whole. */
  async scrub(share) {
    const track = this.page.locator(".scrubber");
    const { width, height } = await track.boundingBox();
    await track.click({ position: { x: 2 + share * (width - 4), y: height / 2 } });
  }

  /** The pixels of the middle of an element, without what lies over its edges. */
  async picture(element = this.page.locator(".viewport")) {
    await this.page.evaluate(
      () => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))),
    );
    const { x, y, width, height } = await element.boundingBox();
    const clip = { x: x + width / 4, y: y + height / 4, width: width / 2, height: height / 2 };
    return (await this.page.screenshot({ clip })).toString("base64");
  }

  async expectNewPicture(change, element) {
    const before = await this.picture(element);
    await change();
    await eventually(async () =>
      assert.ok((await this.picture(element)) !== before, "the picture is as it was"),
    );
  }
}

/** A test in a new profile, still unless it asks, which fails on any error or request that leaves the page. */
export function studioTest(title, body, { url = server.url, ...options } = {}) {
  test(title, async () => {
    const viewport = { width: 1024, height: 640 };
    const page = await openPage(browser, url, { viewport, reducedMotion: "reduce", ...options });
    try {
      await page.locator(".header").waitFor();
      await body(new Studio(page), page);
      assert.deepEqual(page.faults, []);
    } finally {
      await page.context().close();
    }
  });
}
