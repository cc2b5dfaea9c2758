export { type Outline, outline, type Section } from "./outline.js";
export { proseWith } from "./prose.js";
