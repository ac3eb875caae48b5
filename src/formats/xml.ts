import { parseXml, XmlElement, XmlError } from "@rgrove/parse-xml";
import { escapeUTF8 } from "entities/escape";
import { DEEPEST_NESTING, tooDeep } from "./limits";

export type { XmlElement };

/** The root element of well-formed XML. */
export function readXml(text: string): XmlElement {
  if (text.includes("<!ENTITY"))
    throw new Error("The file declares XML entities, which Cuebook does not expand.");
  let root: XmlElement;
  try {
    root = parseXml(text.trimStart()).root as XmlElement;
  } catch (error) {
    if (!(error instanceof XmlError)) throw tooDeep();
    throw new Error(`The XML is damaged: ${error.message.split("\n")[0]}.`, { cause: error });
  }
  checkDepth(root, 1);
  return root;
}

export function childrenOf(element: XmlElement | undefined, name?: string): XmlElement[] {
  return (element?.children ?? []).filter(
    (child): child is XmlElement =>
      child instanceof XmlElement && (name === undefined || child.name === name),
  );
}

/** An element as text. `content` is already XML: users' text goes through `xmlText`. */
export function xmlElement(name: string, attributes: Record<string, string | number>, content = ""): string {
  const pairs = Object.entries(attributes).map(([key, value]) => ` ${key}="${xmlText(String(value))}"`);
  return `<${name}${pairs.join("")}${content ? `>${content}</${name}>` : "/>"}`;
}

/** Escaped, and without the control characters that XML has no way to hold. */
export function xmlText(text: string): string {
  const allowed = text.toWellFormed().replaceAll(/[^\t\n\r -\uFFFD\u{10000}-\u{10FFFF}]/gu, "");
  return escapeUTF8(allowed).replaceAll("\n", "&#10;").replaceAll("\t", "&#9;");
}

function checkDepth(element: XmlElement, depth: number): void {
  if (depth > DEEPEST_NESTING) throw tooDeep();
  for (const child of element.children) if (child instanceof XmlElement) checkDepth(child, depth + 1);
}
