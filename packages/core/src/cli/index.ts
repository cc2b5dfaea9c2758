export { type Command, InvalidArgumentError, Option } from "commander";
export {
  ensureLastingNode,
  isInVersionFolder,
  lastingNode,
  nodeFinderPath,
} from "./lasting-node.js";
export { createProgram, listVariables, runProgram } from "./program.js";
export { repeatable, wholeNumber } from "./values.js";
