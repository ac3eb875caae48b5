import { version } from "../../../package.json";
import type { Study } from "../../study/records/study";
import { type Palette, paperPalette } from "../../ui/chart";
import { paperChart } from "../../ui/chart-drawing";
import { counted } from "../../ui/wording";
import { cellText, type Figure, type ReportSection, SIMULATED } from "./figure";
import styles from "./report.css?inline";

// Built from nodes, never from strings of markup, so that whatever a user typed stays text.

const MOST_ROWS = 200;
/** An interval, or a number with its spread, stays on one line. */
const SHORT_CELL = 14;
const POLICY = "default-src 'none'; style-src 'unsafe-inline'";

/** One file, with no script and nothing to load. */
export async function reportHtml(
  study: Study,
  sections: readonly ReportSection[],
  signal: AbortSignal,
): Promise<string> {
  const palette = paperPalette();
  const contents = sections.map(({ title }, index) =>
    element("li", {}, element("a", { href: `#part-${index + 1}` }, title)),
  );
  const main = element(
    "main",
    {},
    element("h1", {}, study.title),
    study.simulated &&
      element("p", { class: "simulated" }, `${SIMULATED} Nothing in this report describes real people.`),
    element(
      "p",
      { class: "muted" },
      `Written by Cuebook ${version} on ${new Date().toLocaleDateString("en-GB", { dateStyle: "long" })}. Participants go by study code.`,
    ),
    element("nav", {}, element("ol", {}, ...contents)),
  );
  for (const [index, { title, paragraphs, figures }] of sections.entries()) {
    main.append(
      element("h2", { id: `part-${index + 1}` }, title),
      ...paragraphs.map((text) => element("p", {}, text)),
    );
    for (const figure of figures) {
      main.append(figureElement(figure, study, palette));
      // Drawing needs the page's own thread, so it gives way between figures.
      await new Promise((resolve) => setTimeout(resolve));
      signal.throwIfAborted();
    }
  }
  const head = element(
    "head",
    {},
    element("meta", { charset: "utf-8" }),
    element("meta", { name: "viewport", content: "width=device-width, initial-scale=1" }),
    element("meta", { "http-equiv": "Content-Security-Policy", content: POLICY }),
    element("title", {}, study.simulated ? `${study.title} (simulated data)` : study.title),
    element("style", {}, styles),
  );
  return `<!doctype html>\n${element("html", { lang: "en" }, head, element("body", {}, main)).outerHTML}`;
}

function figureElement(figure: Figure, { simulated }: Study, palette: Palette): HTMLElement {
  const { title, sample, chart, notes, missing } = figure;
  const heading = element("h3", {}, title);
  if (missing) return element("section", {}, heading, element("p", { class: "muted" }, missing));
  const picture = chart && paperChart(chart, palette);
  picture?.setAttribute("aria-hidden", "true");
  const table = tableElement(figure);
  return element(
    "section",
    { class: chart ? "figure" : "" },
    heading,
    element("p", { class: "muted" }, simulated ? `${SIMULATED} ${sample}` : sample),
    picture ? element("div", { role: "img", "aria-label": title }, picture) : table,
    element("p", { class: "muted" }, notes.join(" ")),
    picture && element("details", {}, element("summary", {}, "Table"), table),
  );
}

function tableElement({ title, columns, rows }: Figure): HTMLElement {
  const align = ([, format]: Figure["columns"][number]) => ({ class: format === "text" ? "" : "number" });
  const lines = rows.slice(0, MOST_ROWS).map(({ cells }) =>
    element(
      "tr",
      {},
      ...columns.map((column, index) => {
        const text = cellText(cells[index], column);
        return element(
          "td",
          { ...align(column), "data-short": text.length <= SHORT_CELL ? "yes" : "" },
          text,
        );
      }),
    ),
  );
  const header = element(
    "tr",
    {},
    ...columns.map((column) => element("th", { ...align(column), scope: "col" }, column[0])),
  );
  return element(
    "div",
    { class: "table", tabindex: "0", role: "group", "aria-label": title },
    element("table", {}, element("thead", {}, header), element("tbody", {}, ...lines)),
    rows.length > MOST_ROWS &&
      element(
        "p",
        { class: "muted" },
        `The first ${MOST_ROWS} of ${counted(rows.length, "row")}. The figure's CSV has them all.`,
      ),
  );
}

function element(
  tag: string,
  attributes: Record<string, string>,
  ...children: (Node | string | false | null)[]
): HTMLElement {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) if (value) made.setAttribute(name, value);
  for (const child of children) if (child) made.append(child);
  return made;
}
