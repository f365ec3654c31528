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

/** Needs the booktabs package. */
export function toLatex(title: string, table: Table): string {
  const rows = rowsAsText(table);
  const line = (cells: string[]) => `${cells.map(latexText).join(" & ")} \\\\`;
  const isLong = (index: number) => rows.some((row) => row[index].length > 50);
  const alignments = table.columns.map(({ digits }, index) =>
    digits !== undefined ? "r" : isLong(index) ? "p{0.25\\linewidth}" : "l",
  );
  const caption = [`${title.replace(/^Table \d: (.)/, (_, first) => first.toUpperCase())}.`, ...table.notes];
  const body = [
    "\\centering\\small",
    `\\begin{tabular}{${alignments.join("")}}`,
    "\\toprule",
    line(table.columns.map(({ header }) => header)),
    "\\midrule",
    ...rows.map(line),
    "\\bottomrule",
    "\\end{tabular}",
    `\\caption{${latexText(caption.join(" "))}}`,
  ].join("\n");
  const macros = body.includes("\\rarechar") ? [RARE_MACRO] : [];
  return ["\\begin{table*}", ...macros, body, "\\end{table*}\n"].join("\n");
}
