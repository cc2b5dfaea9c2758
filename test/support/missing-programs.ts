import { optionalPrograms } from "./programs.js";

export default function setup(): () => void {
  const notices = optionalPrograms
    .filter(({ path }) => !path)
    .map(({ name, remedy }) => `${name} was not found, so its tests are SKIPPED: ${remedy}.`);
  if (process.env.CI && notices.length > 0) {
    throw new Error(`CI may not skip tests.\n${notices.join("\n")}`);
  }
  // Printed last, where it is seen.
  return () => {
    for (const notice of notices) console.warn(`\nNOTICE: ${notice}`);
  };
}
