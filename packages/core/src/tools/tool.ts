import type * as z from "zod";
import type { FormSize } from "../confirm/form-size.js";
import type { Confirmation, Question } from "../confirm/question.js";

/** What a handler may know of the call it serves. It is the same on every SDK and in every era. */
export interface Call {
  /** Aborted when the client cancels or leaves. */
  signal: AbortSignal;
  /** "direct" is any call that a server of ours did not receive itself: mounted, or from code. */
  transport: "stdio" | "http" | "direct";
  /** Whether the client says that it draws MCP Apps views. */
  showsApps: boolean;
  /**
   * The URIs of the client's roots: undefined if it declares none or is remote, empty if it fails.
   * Asking a 2026-07-28 client restarts the handler, so ask before any side effect, and let what
   * this throws pass.
   */
  roots(): Promise<string[] | undefined>;
  /** Whether the client says that it can show the person a form. */
  canConfirm: boolean;
  /** Set if the client is known to show only so much of a form's message. */
  formSize?: FormSize;
  /**
   * Asks the person, at most once in a call. Act only on "approved". As with `roots`, ask before
   * any side effect, and let what this throws pass. On a server with a `requestState.verify` of
   * its own, a 2026-07-28 client's answer is rejected before it gets here.
   */
  confirm(question: Question): Promise<Confirmation>;
}

export interface Reply<Data = Record<string, unknown>> {
  /** The first content block. Defaults to `data` as JSON. */
  text?: string;
  /** Sent as `structuredContent`. Some hosts show the model only this, so it must stand alone. */
  data?: Data;
  /** Notices for the model, sent together as a second content block. */
  hints?: readonly (string | undefined)[];
  /** Sent as `_meta`, which hosts give to a view and keep from the model. */
  meta?: Record<string, unknown>;
}

export interface Tool<
  Input extends z.ZodObject = z.ZodObject,
  Output extends z.ZodObject = z.ZodObject,
> {
  name: string;
  title: string;
  /** Says when to choose this tool. */
  description: string;
  /** "read" changes nothing, "add" loses nothing, and "change" may replace or delete. */
  effect: "read" | "add" | "change";
  /** Whether a repeated call has no further effect. Defaults to true, except for "add". */
  idempotent?: boolean;
  /** Whether it reaches other machines or people. Defaults to false. */
  openWorld?: boolean;
  input: Input;
  output?: Output;
  /** Other names that can be called but are not listed. `mount` leaves them out. */
  aliases?: readonly string[];
  /** Listed as the tool's `_meta`. */
  meta?: Record<string, unknown>;
  /** Throw a `UserError` for a failure that the model or the person can fix. */
  run(args: z.output<Input>, call: Call): Awaitable<string | Reply<z.input<Output>>>;
}

export type Awaitable<T> = T | Promise<T>;

/** Infers the handler's types from the schemas. */
export function defineTool<Input extends z.ZodObject, Output extends z.ZodObject = z.ZodObject>(
  tool: Tool<Input, Output>,
): Tool<Input, Output> {
  return tool;
}
