export type { Card, CardOptions } from "../card/model.js";
export { cardOptionsShape, looseBoolean } from "../card/options.js";
export { addCardFlags, cardOptionsFromFlags } from "./flags.js";
export { cardView, viewToolMeta } from "./view.js";
