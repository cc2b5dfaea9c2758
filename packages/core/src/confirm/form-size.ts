/** How much of a form's message the person gets to see. */
export interface FormSize {
  lines: number;
  columns: number;
}

// As seen in each host, for a terminal of 80 by 24. Claude Code cuts each line at the screen's edge
// and hides all past the fourth. Codex drops what is below the screen, with no sign.
const SIZES = new Map<string | undefined, FormSize>([
  ["claude-code", { lines: 4, columns: 72 }],
  ["codex-mcp-client", { lines: 14, columns: 72 }],
]);

export const formSizeOf = (clientName: string | undefined): FormSize | undefined =>
  SIZES.get(clientName);
