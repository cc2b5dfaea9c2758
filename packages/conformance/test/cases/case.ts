import type { goodWorld } from "../mock/world.js";

type World = ReturnType<typeof goodWorld>;

export interface Case {
  /** Where the good world does not show the rule passing, what makes it do so. */
  given?(world: World): unknown;
  origin?: string;
  /** The least change that trips the rule. */
  fault(world: World): unknown;
  /** Other rules that this fault cannot help tripping. */
  also?: string[];
  /** The status of the broken rule, where its level does not say. */
  breach?: string;
  /** Options for the check of the broken world. */
  options?: object;
}

export type Cases = Record<string, Case | Case["fault"]>;

/** A fault that sets the member at a dotted path in the world, or without a value deletes it. */
export const set = (path: string, value?: unknown) => (world: World) => {
  const keys = path.split(".");
  const last = keys.pop();
  const owner = keys.reduce((parent, key) => parent[key], world);
  if (value === undefined) delete owner[last];
  else owner[last] = value;
};

export const all =
  (...changes: Case["fault"][]) =>
  (world: World) => {
    for (const change of changes) change(world);
  };

/** A fault in one header of the replies to matching requests. */
export const header = (match: object, name: string, value?: string) => (world: World) =>
  world.on(match, (reply) => set(`headers.${name}`, value)(reply));

export const rewrite = (path: string, from: string | RegExp, to: string) => (world: World) =>
  world.on({ path }, (reply) => {
    reply.text = reply.text?.replace(from, to);
  });
