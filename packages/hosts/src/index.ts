export {
  addEntry,
  type Edit,
  editEntries,
  findEntry,
  listEntries,
  removeEntry,
} from "./config-file.js";
export { dshConfig } from "./dsh/location.js";
export type {
  ConfigFile,
  ConfigFormat,
  FoundEntry,
  HttpEntry,
  ServerEntry,
  StdioEntry,
} from "./entry.js";
export { type Host, knownHosts } from "./hosts.js";
