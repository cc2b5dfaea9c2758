export { agentCardServer, mailboxFeatures } from "./server.js";
