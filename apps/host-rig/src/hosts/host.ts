import type { ModelApi } from "../model/api.js";
import type { Program } from "../programs.js";

export const MADE_UP_KEY = "made-up-key";

/** How to run one real host with no account and no network. */
export interface RealHost {
  title: string;
  /** Its name for `mcp-cards --host`. */
  id: string;
  program: Program;
  api: ModelApi;
  /** What a person's first start would have left in the home folder. */
  homeFiles?: Record<string, string>;
  /** Points it at the model, and turns its updates and telemetry off. */
  env(modelUrl: string): Record<string, string>;
  /** One conversation without a screen, in which every call to our servers is approved. */
  args(prompt: string, modelUrl: string): string[];
  /** The files in the home folder, and the text to add to each, by which a person trusts a folder. */
  trust?(folder: string, read: (file: string) => string): Record<string, string>;
}
