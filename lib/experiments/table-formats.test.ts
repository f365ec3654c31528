import { parse } from "csv-parse/sync";
import { expect, test } from "vitest";
import { gainColumn, percentColumn } from "./cells";
import { toSvg } from "./curves-svg";
import { toLatex } from "./latex";
import { toCsv, toMarkdown } from "./table-formats";

const HOSTILE = '=1+1 \\input{x} $&#^_~% <b>|"\n[y]';
const table = {
  columns: [{ header: "Type" }, percentColumn("F1"), gainColumn("Gain")],
  rows: [
    [HOSTILE, { value: 61.234, spread: 0.5 }, { value: -1.5, low: -3, high: 0.26 }],
    ["[Die", { value: 60 }, null],
  ],
  notes: ["50% of *all*"],
};

test("CSV keeps numbers as numbers, and text from being a formula", () => {
  expect(parse(toCsv(table), { bom: true })).toEqual([
    ["Type", "F1", "F1 (SD)", "Gain", "Gain (95% low)", "Gain (95% high)"],
    [`'${HOSTILE}`, "61.234", "0.5", "-1.5", "-3", "0.26"],
    ["[Die", "60", "", "", "", ""],
  ]);
});

test("LaTeX sets every special character as itself", () => {
  const latex = toLatex("Table 3: scores", table);
  expect(latex).toContain(
    String.raw`=1+1 \textbackslash{}input\{x\} \$\&\#\textasciicircum{}\_\textasciitilde{}\% \textless{}b\textgreater{}\textbar{}\texttt{\symbol{34}} {[}y] & 61.2 $\pm$ 0.5 & -1.5 (-3.0 to +0.3) \\`,
  );
  expect(latex).toContain("\n{[}Die & 60.0 &  \\\\\n");
  expect(latex).toContain(String.raw`\caption{Scores. 50\% of {*}all{*}}`);
});

test("LaTeX wraps a long header over numbers", () => {
  const latex = toLatex("Scores", {
    ...table,
    columns: table.columns.with(1, percentColumn("At 90%, by score")),
  });
  expect(latex).toContain(
    String.raw`Type & \begin{tabular}[b]{@{}r@{}}At 90\%, by\\score\end{tabular} & Gain`,
  );
});

test("LaTeX joins no dashes, and guards the characters that pdfLaTeX may lack", () => {
  const latex = toLatex("Scores", { ...table, rows: [["a--b e\u0301\u200b α😀", null, null]] });
  expect(latex).toContain(String.raw`a-{}-b é \rarechar{α}{03B1}\rarechar{😀}{1F600} &`);
  expect(latex).toContain(String.raw`\providecommand{\rarechar}`);
  expect(toLatex("Scores", table)).not.toContain("rarechar");
});

test("Markdown keeps a row on one line, with no markup of the user's", () => {
  const markdown = toMarkdown({ about: [], tables: [{ name: "3", ...table }], skipped: [] });
  expect(markdown).toContain(String.raw`\<b\>\|" \[y\] | 61.2 ± 0.5 | -1.5 (-3.0 to +0.3) |`);
  expect(markdown).toContain(String.raw`50% of \*all\*`);
});

test("SVG escapes its labels, and draws a flat or an empty line", () => {
  const lines = [
    {
      label: "<script>&",
      points: [
        [0, 60],
        [250, 60],
      ],
    },
    { label: "None", points: [] },
  ];
  const svg = toSvg({ title: "F1", x: "Verdicts", y: "F1", lines });
  expect(svg).toContain("&lt;script&gt;&amp;");
  expect(svg).toContain('points="56,312 470,312"');
  expect(svg).not.toContain("NaN");
});
