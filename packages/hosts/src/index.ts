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
export type { Host, Obstacle, Scope, ScopedConfig } from "./host.js";
export { knownHosts } from "./hosts.js";
export { repositoryRoot } from "./repository.js";
