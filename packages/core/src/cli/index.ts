export { type Command, InvalidArgumentError, Option } from "commander";
export { createProgram, runProgram } from "./program.js";
export { listSettings, settingOption } from "./settings.js";
export { repeatable, wholeNumber } from "./values.js";
