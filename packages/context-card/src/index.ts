export type { Identity, IdentityReading, IdentitySource } from "./identity/identity.js";
export type { Fact, FactList, MemoryStore, Scope, StoreDescription } from "./memory/store.js";
export { findProjectRoot } from "./project/find-root.js";
export { contextCard } from "./server.js";
export type { ContextCardOptions } from "./settings.js";
