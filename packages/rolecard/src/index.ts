export { createRolecard } from "./server.js";
export type { RolecardOptions } from "./settings.js";
