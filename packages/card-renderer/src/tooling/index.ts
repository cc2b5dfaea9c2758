export type { Card, CardOptions } from "../card/model.js";
export { cardOptionsShape, looseBoolean } from "../card/options.js";
export { addCardFlags, cardOptionsFromFlags } from "./flags.js";
export { addOutputFlags, type OutputFlags, outputCard, savePage } from "./output.js";
export { cardView, viewToolMeta } from "./view.js";
