// What this repository's packages share. It is not documented, and may change in any release.
export { errorCode, toUserError } from "../errors.js";
export { linkedWorktree } from "../files/git-worktree.js";
export { findEntry, isInside, realPathOf, resolvePathSetting } from "../files/paths.js";
export {
  findProjectRoot,
  firstFolderAmong,
  holdsManyProjects,
  isFolder,
  isRepository,
} from "../files/project-root.js";
export { isLoopback } from "../http/addresses.js";
export { hostEntry, mintToken } from "../http/bearer.js";
export { qualified } from "../manifest.js";
export { NAMESPACE } from "../namespace.js";
export { openInBrowser } from "../open-browser.js";
export { briefingSetting } from "../settings/briefing.js";
export { listSchema, pathSchema } from "../settings/schemas.js";
export { shellQuoted } from "../text/quoting.js";
export { indexTerms, queryTerms } from "../text/terms.js";
export { TOKEN_FORMS } from "../text/tokens.js";
export {
  ensureLastingNode,
  isInVersionFolder,
  lastingNode,
  nodeFinderPath,
} from "./lasting-node.js";
export { startCommand } from "./start.js";
