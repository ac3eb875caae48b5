import { naturalOrder } from "../natural-order";
import type { Identity } from "../records/identity";
import type { Participant } from "../records/participant";
import type { Disclosure, Extra } from "./disclosure";

export type Value = string | number | null;

export interface Variable {
  name: string;
  description: string;
}

/** A tidy table that describes itself. Null is an empty cell. */
export interface DataTable extends Variable {
  columns: Variable[];
  rows: Value[][];
}

export type ColumnOf<Item> = [name: string, description: string, value: (item: Item) => Value];

/** Which labels an export holds. `original` is each coder's before any amendment, as reliability uses them. */
export type LabelChoice = "per-coder" | "original" | "final";

/** What every table of an export is made with. */
export interface ExportSetting {
  labels: LabelChoice;
  disclosure: Disclosure;
  simulated: boolean;
  participants: ReadonlyMap<string, Participant>;
  identities: ReadonlyMap<string, Identity>;
  coderNames: ReadonlyMap<string, string>;
}

export function dataTable<Item>(
  about: Variable,
  items: readonly Item[],
  columns: ColumnOf<Item>[],
  simulated = false,
): DataTable {
  const all: ColumnOf<Item>[] = simulated
    ? [...columns, ["simulated", "Always “yes”: these data were simulated.", () => "yes"]]
    : columns;
  const taken = new Set<string>();
  return {
    ...about,
    columns: all.map(([name, description]) => ({ name: unusedName(variableName(name), taken), description })),
    rows: items.map((item) => all.map(([, , value]) => value(item))),
  };
}

/** A name that R, SPSS and Stata all take as it is: "Eyebrow raise" becomes "eyebrow_raise". */
export function variableName(name: string): string {
  const words = name.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
  return words.join("_").replace(/^(?!\p{L})/u, "v");
}

export function unusedName(name: string, taken: Set<string>): string {
  let unused = name;
  for (let count = 2; taken.has(unused); count++) unused = `${name}_${count}`;
  taken.add(unused);
  return unused;
}

export function participantColumn<Item extends { participant: Participant }>(): ColumnOf<Item> {
  return ["participant", "The participant's study code.", ({ participant }) => participant.code];
}

/** A column that is there only if it was chosen, and is filled only where the participant's consent allows. */
export function extraColumn<Item extends { participant: Participant }>(
  { disclosure }: ExportSetting,
  extra: Extra,
  [name, description, value]: ColumnOf<Item>,
): ColumnOf<Item>[] {
  if (!disclosure.offers(extra)) return [];
  return [
    [name, description, (item) => (disclosure.allows(extra, item.participant) ? value(item) || null : null)],
  ];
}

export function attributeColumns<Item>(
  { disclosure }: ExportSetting,
  items: readonly Item[],
  holderOf: (item: Item) => { attributes: Record<string, string> },
): ColumnOf<Item>[] {
  return disclosure.attributeNames(items.map(holderOf)).map((name) => [
    name,
    `The study's own column “${name}”.`,
    (item) => {
      const { attributes } = holderOf(item);
      return (Object.hasOwn(attributes, name) && attributes[name]) || null;
    },
  ]);
}

/** A row for each participant who is in these rows. */
export function participantsTable(
  rows: readonly { participant: Participant }[],
  setting: ExportSetting,
): DataTable {
  const items = [...new Set(rows.map((row) => row.participant))]
    .sort((a, b) => naturalOrder(a.code, b.code))
    .map((participant) => ({ participant, identity: setting.identities.get(participant.id) }));
  type Item = (typeof items)[number];
  return dataTable<Item>(
    { name: "participants", description: "A row for each participant." },
    items,
    [
      participantColumn(),
      ...extraColumn<Item>(setting, "names", [
        "name",
        "The participant's name.",
        ({ identity }) => identity?.name ?? null,
      ]),
      ...extraColumn<Item>(setting, "names", [
        "login",
        "Their login to the software.",
        ({ identity }) => identity?.login ?? null,
      ]),
      ...attributeColumns(setting, items, ({ participant }) => participant),
    ],
    setting.simulated,
  );
}

export function dictionaryOf(tables: readonly DataTable[]): DataTable {
  const items = tables.flatMap((table) => table.columns.map((column) => ({ table, column })));
  return dataTable(
    { name: "dictionary", description: "What each column of the other tables means." },
    items,
    [
      ["table", "The table.", ({ table }) => table.name],
      ["column", "The column.", ({ column }) => column.name],
      ["description", "What it holds.", ({ column }) => column.description],
    ],
  );
}
