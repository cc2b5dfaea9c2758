export { findProjectRoot } from "@mcp-cards/core/internal";
export type { Identity, IdentityReading, IdentitySource } from "./identity/identity.js";
export type { Fact, FactList, MemoryStore, Scope, StoreDescription } from "./memory/store.js";
export type { ContextCardOptions } from "./options.js";
export { contextCard } from "./server.js";
