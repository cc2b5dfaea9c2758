import { isDeepStrictEqual } from "node:util";
import { isObject } from "@mcp-cards/core";
import { field, itemsOf } from "../../project/values.js";

// GitHub's own limit.
const MAX_ENTRIES = 256;

export interface MatrixEntry {
  values: Record<string, unknown>;
  /** Whether `include` added it beside the combinations, as is done for special cases. */
  isExtra: boolean;
}

/** The runs that GitHub makes of a job. Undefined when the matrix is computed in CI. */
export function expandMatrix(matrix: unknown): MatrixEntry[] | undefined {
  if (matrix === undefined) return [{ values: {}, isExtra: false }];
  if (!isObject(matrix) || !Object.values(matrix).every(Array.isArray)) return undefined;
  const axes = Object.keys(matrix).filter((key) => key !== "include" && key !== "exclude");
  const listed = (key: string): MatrixEntry["values"][] =>
    itemsOf(field(matrix, key)).filter(isObject).slice(0, MAX_ENTRIES);
  let combinations: MatrixEntry["values"][] = axes.length > 0 ? [{}] : [];
  for (const axis of axes) {
    const choices = itemsOf(matrix[axis]).slice(0, MAX_ENTRIES);
    combinations = combinations
      .flatMap((values) => choices.map((choice) => ({ ...values, [axis]: choice })))
      .slice(0, MAX_ENTRIES);
  }
  const fits = (values: MatrixEntry["values"], entry: MatrixEntry["values"]): boolean =>
    axes.every((axis) => !(axis in entry) || isDeepStrictEqual(entry[axis], values[axis]));
  const excluded = listed("exclude");
  combinations = combinations.filter((values) => !excluded.some((entry) => fits(values, entry)));
  const extras = listed("include").filter((entry) => {
    const extended = combinations.filter((values) => fits(values, entry));
    for (const values of extended) Object.assign(values, entry);
    return extended.length === 0;
  });
  return [
    ...combinations.map((values) => ({ values, isExtra: false })),
    ...extras.map((values) => ({ values, isExtra: axes.length > 0 })),
  ];
}
