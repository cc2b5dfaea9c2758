export { type Outline, outline, type Section } from "./outline.js";
