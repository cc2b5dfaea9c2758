export interface Row {
  work: string;
  unit: string;
  ours: number | undefined;
  /** What it is compared with, and that one's figure from the same run. */
  beside?: [name: string, figure: number | undefined];
  /** For ours divided by theirs. */
  target?: { atMost: number } | { atLeast: number };
}

/** A row that could not be measured here. */
export interface Gap {
  work: string;
  remedy: string;
}

export const TABLE_HEAD =
  "| Work | Ours | Beside | Ratio | Target |\n| --- | --- | --- | --- | --- |";

export const count = (size: number): string => size.toLocaleString("en");

const figure = (value: number, unit: string): string =>
  `${value.toLocaleString("en", value >= 100 ? { maximumFractionDigits: 0 } : { maximumSignificantDigits: 3 })} ${unit}`;

const cells = (...all: string[]): string => `| ${all.join(" | ")} |`;

/** A row of a Markdown table. */
export function tableRow(row: Row | Gap): string {
  if ("remedy" in row) return cells(row.work, "Not measured", row.remedy, "", "");
  const { work, unit, ours = Number.NaN, beside, target } = row;
  if (!beside) return cells(work, figure(ours, unit), "", "", "");
  const [name, theirs = Number.NaN] = beside;
  const ratio = ours / theirs;
  const verdict = (bound: string, holds: boolean): string =>
    `${bound}: ${holds ? "holds" : "MISSED"}`;
  const judged = !target
    ? ""
    : "atMost" in target
      ? verdict(`≤ ${Number(target.atMost.toFixed(2))}`, ratio <= target.atMost)
      : verdict(`≥ ${target.atLeast}`, ratio >= target.atLeast);
  return cells(
    work,
    figure(ours, unit),
    `${name}: ${figure(theirs, unit)}`,
    Number.isFinite(ratio) ? ratio.toFixed(2) : "",
    judged,
  );
}
