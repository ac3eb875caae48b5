import { childrenOf, type XmlElement } from "./xml";

/** One of HART's code lists, such as PSLCAFFECTV1 for the dimension "affect". */
export interface CodeList {
  dimension: string;
  name: string;
  codes: string[];
}

export function readHartSchemes(root: XmlElement): CodeList[] {
  const id = (element: XmlElement): string => element.attributes.id?.trim() ?? "";
  const lists = childrenOf(root, "category").flatMap((category) =>
    childrenOf(category, "codelist").map((list) => ({
      dimension: id(category),
      name: id(list),
      codes: [...new Set(childrenOf(list, "item").map(id))].filter(Boolean),
    })),
  );
  if (lists.length === 0) throw new Error("The HART scheme file holds no code list.");
  return lists;
}
