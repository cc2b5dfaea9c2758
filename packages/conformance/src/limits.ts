/** Every bound on a check. docs/conformance.md lists them. */
export const LIMITS = {
  /** One document, or one reply. */
  bytes: 8 * 2 ** 20,
  /** All that one check reads from the network, or from one launched process. */
  totalBytes: 64 * 2 ** 20,
  jsonDepth: 100,
  /** Values in one document or reply, which bounds the number of findings. */
  jsonValues: 200_000,
  /** Values in all the documents that one check fetches, and in all its replies. */
  documentValues: 400_000,
  replyValues: 1_000_000,
  messagesPerReply: 1000,
  timeoutMs: 10_000,
  /** Gathering may take this many timeouts, and so may judging. */
  timeoutsPerCheck: 12,
  /** After this many unanswered requests, an origin or a process is asked nothing more. */
  unansweredRequests: 3,
  redirects: 5,
  links: 100,
  catalogDepth: 4,
  pages: 50,
  views: 20,
  /** Authorization servers whose metadata is read. */
  issuers: 5,
  /** Characters of one string that a rule passes on to the report. */
  quoted: 1000,
  findingsPerRule: 50,
} as const;
