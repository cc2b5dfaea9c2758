export type { Approvals } from "./confirm/approvals.js";
export type { FormSize } from "./confirm/form-size.js";
export type { Confirmation, Question } from "./confirm/question.js";
export {
  aiCatalog,
  CATALOG_TYPE,
  type Catalog,
  type CatalogEntry,
  serverEntry,
} from "./discovery/catalog.js";
export { SERVER_CARD_TYPE, type ServerCardOptions, serverCard } from "./discovery/server-card.js";
export { type ErrorDetails, UsageError, UserError } from "./errors.js";
export type { ServerManifest } from "./manifest.js";
export { type MountTarget, mount } from "./serving/mount.js";
export {
  defineSetting,
  type Environment,
  type Setting,
  type SettingSchema,
} from "./settings/setting.js";
export { counted, formatCount, lineAt, occursOver } from "./text/count.js";
export { cutText } from "./text/cut.js";
export { fence, revealInvisible } from "./text/fence.js";
export { type Html, type HtmlValue, html, trustedHtml } from "./text/html.js";
export { isObject, type JsonObject } from "./text/json.js";
export { jsonFaultAt } from "./text/json-position.js";
export { codeSpan, doubleQuoted } from "./text/quoting.js";
export { briefingOf, notesOf } from "./tools/briefing.js";
export {
  APP_MIME_TYPE,
  composeServer,
  type Features,
  type Prompt,
  type PromptArgument,
  type Resource,
  type ServerDefinition,
  type ServerInfo,
} from "./tools/definition.js";
export { callTool, describeIssues, type Outcome } from "./tools/run.js";
export { type Awaitable, type Call, defineTool, type Reply, type Tool } from "./tools/tool.js";
