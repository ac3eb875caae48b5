import type { Page } from "@playwright/test";
import { expect } from "./test";

/** Opens every section of every tab of the open study, as the page itself lists them, and names each once it is drawn. */
export async function* everyScreen(page: Page): AsyncGenerator<string> {
  const tabs = page.getByRole("navigation", { name: "Study" }).getByRole("link");
  const sections = page.getByRole("main").locator("nav a[href*='section=']");
  await expect(tabs.first()).toBeVisible();
  await untilDrawn(page);
  for (const tab of await tabs.all()) {
    // A tab is marked as current at once, but the last one's content stays until the new one's code has loaded.
    const isOpen = (await tab.getAttribute("aria-current")) === "page";
    const before = await page.locator("main > :last-child").elementHandle();
    await tab.click();
    await expect(tab).toHaveAttribute("aria-current", "page");
    if (!isOpen) await before!.waitForElementState("hidden");
    await untilDrawn(page);
    const [first, ...others] = await sections.allTextContents();
    yield [await tab.textContent(), first].filter(Boolean).join(": ");
    for (const title of others) {
      const section = sections.getByText(title, { exact: true });
      await section.click();
      await expect(section).toHaveAttribute("aria-current", "page");
      await untilDrawn(page);
      yield `${await tab.textContent()}: ${title}`;
    }
  }
}

/** Nothing is loading or computing, for a few frames in a row. A bar with a Cancel button is a running task. */
export async function untilDrawn(page: Page) {
  await page.evaluate(async () => {
    const isBusy = () =>
      !document.querySelector("main") ||
      document.querySelector("[aria-busy=true], [role=progressbar]:not([aria-valuenow])") ||
      [...document.querySelectorAll("main button")].some((button) => button.textContent === "Cancel");
    for (let calm = 0; calm < 4; calm = isBusy() ? 0 : calm + 1) await new Promise(requestAnimationFrame);
  });
}

/** How far the page as a whole scrolls sideways, in pixels. */
export function sidewaysScroll(page: Page) {
  return page.evaluate(() => document.documentElement.scrollWidth - document.documentElement.clientWidth);
}
