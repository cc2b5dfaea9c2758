export { type Command, InvalidArgumentError, Option } from "commander";
export { createProgram, listVariables, runProgram } from "./program.js";
export { repeatable, wholeNumber } from "./values.js";
