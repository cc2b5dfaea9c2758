export {
  addEntry,
  type Edit,
  type EditOptions,
  editEntries,
  findEntry,
  listEntries,
  removeEntry,
} from "./config-file.js";
export { type DshScope, dshConfig } from "./dsh/location.js";
export type {
  ConfigFile,
  ConfigFormat,
  FoundEntry,
  HttpEntry,
  ServerEntry,
  StdioEntry,
} from "./entry.js";
export { type Host, knownHosts } from "./hosts.js";
