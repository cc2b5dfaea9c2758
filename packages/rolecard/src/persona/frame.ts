/** The header before a persona, and the mark after one that was truncated. */
export interface Frame {
  header: string;
  truncationMark: string;
}

/** rolecard-mcp's, which programs look for in the tool's and the API's block. */
export const FIXED_FRAME: Frame = { header: "【人格】\n", truncationMark: "\n…（已截断）" };

/** For a block that a person reads. One Chinese character says about as much as four letters. */
export function frameFor(persona: string): Frame {
  const sample = persona.replace(/^## .*/gm, "").slice(0, 2000);
  const count = (script: RegExp): number => sample.match(script)?.length ?? 0;
  const han = count(/\p{sc=Han}/gu);
  return han * 4 > count(/\p{L}/gu) - han
    ? FIXED_FRAME
    : { header: "[Persona]\n", truncationMark: "\n…" };
}
