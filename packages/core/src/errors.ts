import { randomBytes } from "node:crypto";

export interface ErrorDetails {
  /** Stable and in snake_case, for programs to match on. */
  code: string;
  /** What happened, as a sentence. */
  message: string;
  /** What to do about it, as a sentence. */
  next: string;
}

/** A failure that the caller can fix. Its words reach MCP clients, HTTP callers and the terminal. */
export class UserError extends Error implements ErrorDetails {
  override readonly name: string = "UserError";
  readonly code: string;
  readonly next: string;

  constructor({ code, message, next, cause }: ErrorDetails & { cause?: unknown }) {
    super(message, { cause });
    this.code = code;
    this.next = next;
  }

  toJSON(): ErrorDetails {
    return { code: this.code, message: this.message, next: this.next };
  }

  override toString(): string {
    return `${this.message} ${this.next}`;
  }
}

/** A wrong flag or setting, or anything else that keeps a command from running: exit status 2. */
export class UsageError extends UserError {
  override readonly name: string = "UsageError";
}

/** The `code` of a system error, such as "ENOENT". */
export function errorCode(error: unknown): string | undefined {
  const code = (error as { code?: unknown } | null | undefined)?.code;
  return typeof code === "string" ? code : undefined;
}

const noAccess = [
  "permission was denied",
  "Check the file's and its folder's permissions.",
] as const;
const noSpace = ["the disk is full", "Free some space and try again."] as const;
const fileFaults: Record<string, readonly [cause: string, next: string]> = {
  EACCES: noAccess,
  EPERM: noAccess,
  ENOSPC: noSpace,
  EDQUOT: noSpace,
  EROFS: ["the disk is read-only", "Use a folder that can be written."],
  EISDIR: ["it is a folder", "Move the folder away, or name a file."],
  ENOTDIR: ["part of its path is not a folder", "Check the path."],
  ENOENT: ["it does not exist", "Check the path."],
  ELOOP: ["its symbolic links form a loop", "Fix the link."],
  ENAMETOOLONG: ["its name is too long", "Use a shorter name."],
  EBUSY: ["another program holds it", "Close that program and try again."],
};

/**
 * What may be shown for anything thrown. An unexpected error could hold a secret, so it goes to
 * the log, and the caller gets only a reference to that entry.
 */
export function toUserError(
  error: unknown,
  log: (line: string) => void = (line) => console.error(line),
): UserError {
  if (error instanceof UserError) return error;
  const fault = fileFaults[errorCode(error) ?? ""];
  if (fault) {
    const path = (error as NodeJS.ErrnoException).path ?? "a file";
    const message = `Could not use ${path}: ${fault[0]}.`;
    return new UserError({ code: "file_unusable", message, next: fault[1], cause: error });
  }
  const reference = randomBytes(4).toString("hex");
  log(`[${reference}] ${error instanceof Error ? error.stack : String(error)}`);
  return new UserError({
    code: "internal_error",
    message: `An unexpected error occurred (reference ${reference}).`,
    next: "The server's log has the details under that reference.",
    cause: error,
  });
}
