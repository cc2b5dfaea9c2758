export { type RunningRelay, startRelay } from "./server.js";
