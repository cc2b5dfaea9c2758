export {
  type DecodedText,
  decodeText,
  encodeText,
  lineEndOf,
  type TextEncoding,
} from "./encoding.js";
export { withFileLock } from "./lock.js";
export {
  findEntry,
  isInside,
  realPathOf,
  resolvePathSetting,
  userConfigPath,
  userDataPath,
} from "./paths.js";
export {
  findProjectRoot,
  firstFolderAmong,
  holdsManyProjects,
  isFolder,
  isRepository,
} from "./project-root.js";
export {
  fileNotFound,
  formatBytes,
  type ReadOptions,
  readBytes,
  readStdin,
  readText,
} from "./read.js";
export { writeFileAtomic } from "./write.js";
