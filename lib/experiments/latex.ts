import { rowsAsText } from "./cells";
import type { Table } from "./experiment";

const LATEX: Record<string, string> = {
  "\\": "\\textbackslash{}",
  "~": "\\textasciitilde{}",
  "^": "\\textasciicircum{}",
  "<": "\\textless{}",
  ">": "\\textgreater{}",
  "|": "\\textbar{}",
  '"': "\\texttt{\\symbol{34}}",
  "±": "$\\pm$",
  "×": "$\\times$",
  // After a line break, these would be read as its options.
  "[": "{[}",
  "*": "{*}",
};

/** All but those that every engine and font encoding has. */
const RARE = /[^ -~À-ÏÑ-Ýß-ïñ-ýÿ–—‘’“”…]/gu;

/** pdfLaTeX stops at a character that it does not know, and one foreign name in an example would stop a whole paper. */
const RARE_MACRO = String.raw`\providecommand{\rarechar}[2]{\ifdefined\Umathchar #1\else\ifcsname u8:\detokenize{#1}\endcsname{\fontencoding{T1}\selectfont #1}\else{[}U+#2]\fi\fi}`;

const codeOf = (character: string) => character.codePointAt(0)!.toString(16).toUpperCase().padStart(4, "0");

/** Between two characters that TeX would join into a dash or a quotation mark. */
const LIGATURE = /(?<=-)(?=-)|(?<=[`!?])(?=`)|(?<=')(?=')|(?<=,)(?=,)/g;

function latexText(text: string): string {
  return text
    .normalize()
    .replace(/\p{Cf}/gu, "")
    .replace(/[\s\p{Cc}]+/gu, " ")
    .replace(/[\\~^<>|"±×[*&%$#_{}]/g, (own) => LATEX[own] ?? `\\${own}`)
    .replace(LIGATURE, "{}")
    .replace(RARE, (own) => `\\rarechar{${own}}{${codeOf(own)}}`);
}

/** Headers are wider than their numbers, so they wrap at about this many characters. */
const HEADER_LINE = /\S.{0,11}(?= |$)|\S+/g;

function stacked(header: string): string {
  const lines = (header.match(HEADER_LINE) ?? []).map(latexText);
  return lines.length > 1 ? `\\begin{tabular}[b]{@{}r@{}}${lines.join("\\\\")}\\end{tabular}` : lines.join();
}

/** Needs the booktabs package. With graphicx, a table that is wider than the text shrinks to fit. */
export function toLatex(title: string, table: Table): string {
  const rows = rowsAsText(table);
  const line = (cells: string[]) => `${cells.join(" & ")} \\\\`;
  const isLong = (index: number) => rows.some((row) => row[index].length > 50);
  const alignments = table.columns.map(({ digits }, index) =>
    digits !== undefined ? "r" : isLong(index) ? "p{0.25\\linewidth}" : "l",
  );
  const caption = [`${title.replace(/^Table \d: (.)/, (_, first) => first.toUpperCase())}.`, ...table.notes];
  const body = [
    String.raw`\centering\small\setlength{\tabcolsep}{4pt}`,
    String.raw`\providecommand{\resizebox}[3]{#3}`,
    String.raw`\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}{%`,
    `\\begin{tabular}{${alignments.join("")}}`,
    "\\toprule",
    line(table.columns.map(({ header, digits }) => (digits === undefined ? latexText : stacked)(header))),
    "\\midrule",
    ...rows.map((row) => line(row.map(latexText))),
    "\\bottomrule",
    "\\end{tabular}}",
    `\\caption{${latexText(caption.join(" "))}}`,
  ].join("\n");
  const macros = body.includes("\\rarechar") ? [RARE_MACRO] : [];
  return ["\\begin{table*}", ...macros, body, "\\end{table*}\n"].join("\n");
}
