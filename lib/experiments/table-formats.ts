import { stringify } from "csv-stringify/sync";
import { markdownTable, plain } from "@/lib/exports/markdown";
import { rowsAsText } from "./cells";
import { type Results, type Table, TITLES } from "./experiment";

export function toMarkdown({ about, tables, skipped }: Results): string {
  const parts = [
    "# Experiment",
    plain(about.join(" ")),
    ...tables.flatMap((table) => [
      `## ${TITLES[table.name]}`,
      markdownTable(
        table.columns.map(({ header }) => header),
        rowsAsText(table),
      ),
      ...table.notes.map(plain),
    ]),
    ...skipped.flatMap(({ name, reason }) => [`## ${TITLES[name]}`, `Not run. ${plain(reason)}`]),
  ];
  return `${parts.join("\n\n")}\n`;
}

const PARTS = { value: "", spread: " (SD)", low: " (95% low)", high: " (95% high)" };

/** A spread and an interval have columns of their own, so that every number is one to a spreadsheet. */
export function toCsv({ columns, rows }: Table): string {
  const fields = columns.flatMap(({ header, digits }, index): unknown[][] => {
    const cells = rows.map((row) => row[index]);
    if (digits === undefined) return [[header, ...cells]];
    return (Object.keys(PARTS) as (keyof typeof PARTS)[]).flatMap((part) => {
      const values = cells.map((cell) => (typeof cell === "object" ? cell?.[part] : undefined));
      if (part !== "value" && values.every((value) => value === undefined)) return [];
      return [[header + PARTS[part], ...values.map((value) => value && Number(value.toFixed(3)))]];
    });
  });
  const lines = fields[0].map((_, line) => fields.map((field) => field[line]));
  // Formula escaping would also quote a negative number, and so make text of it.
  const string = (text: string) => text.replace(/^[=+\-@\t\r＝＋－＠]/, "'$&");
  return stringify(lines, { bom: true, cast: { string } });
}
