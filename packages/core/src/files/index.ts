export {
  type DecodedText,
  decodeText,
  encodeText,
  lineEndOf,
  type TextEncoding,
} from "./encoding.js";
export { withFileLock } from "./lock.js";
export { userConfigPath, userDataPath } from "./paths.js";
export {
  fileNotFound,
  formatBytes,
  type ReadOptions,
  readBytes,
  readStdin,
  readText,
} from "./read.js";
export { writeFileAtomic } from "./write.js";
