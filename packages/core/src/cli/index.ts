export { type Command, InvalidArgumentError, Option } from "commander";
export { createProgram, runProgram } from "./program.js";
