import { InputNeeded, type RequestContext } from "./context.js";

const ANSWER_TIMEOUT_MS = 5000;
const FIRST_PAUSE_MS = 30_000;
const ANSWER_KEY = "roots";
const QUESTION = { [ANSWER_KEY]: { method: "roots/list" } } as const;

/** A client resends only its latest answers, so a later question must ask for the roots again. */
export const repeatRootsRequest = ({ answers }: RequestContext): typeof QUESTION | undefined =>
  ANSWER_KEY in answers ? QUESTION : undefined;

/** Asks one connection's client for its roots. */
export class Roots {
  #known: Promise<string[]> | undefined;
  #unansweredSince: number | undefined;
  #hasAnswered = false;
  #pausedUntil = 0;
  #nextPauseMs = FIRST_PAUSE_MS;

  /** A mounted server is not told when the roots change, so it must not cache them. */
  constructor(private readonly keepsAnswers: boolean) {}

  forget(): void {
    this.#known = undefined;
    this.#pausedUntil = 0;
  }

  async list(request: RequestContext): Promise<string[] | undefined> {
    // A remote client's paths are not this machine's, and must not choose what is read here.
    if (request.overHttp || !request.capabilities.roots) return undefined;
    if (Date.now() < this.#pausedUntil) return [];
    return request.modern ? this.#askByReply(request) : this.#askByRequest(request);
  }

  #askByRequest({ server }: RequestContext): Promise<string[]> {
    this.#known ??= server.listRoots(undefined, { timeout: ANSWER_TIMEOUT_MS }).then(
      (answer) => {
        if (!this.keepsAnswers) this.forget();
        return urisIn(answer);
      },
      () => this.#pause(),
    );
    return this.#known;
  }

  #askByReply({ answers }: RequestContext): string[] {
    if (ANSWER_KEY in answers) {
      this.#hasAnswered = true;
      return urisIn(answers[ANSWER_KEY]);
    }
    // A client that cannot answer fails its own call, unseen by us. One that has answered can.
    this.#unansweredSince ??= Date.now();
    if (!this.#hasAnswered && Date.now() - this.#unansweredSince > ANSWER_TIMEOUT_MS)
      return this.#pause();
    throw new InputNeeded({ inputRequests: QUESTION });
  }

  /** Stops asking for a while, longer each time: a broken client should not spoil every call. */
  #pause(): string[] {
    this.#known = undefined;
    this.#unansweredSince = undefined;
    this.#pausedUntil = Date.now() + this.#nextPauseMs;
    this.#nextPauseMs *= 4;
    return [];
  }
}

function urisIn(answer: unknown): string[] {
  const roots = (answer as { roots?: unknown } | null)?.roots;
  if (!Array.isArray(roots)) return [];
  return roots.flatMap((root) => (typeof root?.uri === "string" ? [root.uri] : []));
}
