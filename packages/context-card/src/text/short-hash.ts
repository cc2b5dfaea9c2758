/** FNV-1a, as six letters and digits. Facts' ids end in it, so it must never change. */
export function shortHash(text: string): string {
  let hash = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  return (hash >>> 1).toString(36).padStart(6, "0");
}
