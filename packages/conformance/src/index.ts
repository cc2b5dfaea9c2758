export type { Advice } from "./advice.js";
export {
  type CheckOptions,
  checkCommand,
  checkDocument,
  checkUrl,
  type DocumentOptions,
  type UrlOptions,
} from "./check.js";
export type { Network } from "./network/network.js";
export { formatReport } from "./report/formats.js";
export type { Finding, Report, Result, Status, Summary } from "./report/report.js";
export { rules } from "./rules/all.js";
export type { Rule } from "./rules/toolkit/rule.js";
export { type ConformanceSettings, conformanceServer } from "./server.js";
export type { Snapshot } from "./snapshot/snapshot.js";
