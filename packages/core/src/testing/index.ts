export {
  type Connection,
  type ConnectOptions,
  connect,
  ERAS,
  type Era,
  type Target,
  type ToolResult,
} from "./connect.js";
export { folderState, type Invariant, type Subject, serverInvariants } from "./invariants.js";
