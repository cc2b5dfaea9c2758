import { basename } from "node:path";
import type { OpenProject } from "../open-project.js";

/** The project as other people may see it: no facts, private instructions or local paths. */
export const sharedView = (project: OpenProject): OpenProject => ({
  ...project,
  forSharing: true,
  showsMemory: false,
  redact: (message) => message.replaceAll(project.root, basename(project.root)),
});
