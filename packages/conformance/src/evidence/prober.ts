import { isObject, type JsonObject } from "@mcp-cards/core";
import type { Advice } from "../advice.js";
import type { Channel } from "./channel.js";
import {
  type Era,
  type Evidence,
  type Exchange,
  LEGACY_VERSION,
  MODERN_VERSION,
  type Server,
} from "./evidence.js";
import { whyUnreachable } from "./failures.js";
import { probeLegacy } from "./legacy.js";
import { probeModern } from "./modern.js";
import { resultOf, Session } from "./session.js";

export interface Handshake {
  session: Session;
  opening: Exchange;
}

export interface ProberOptions {
  calls: Record<string, JsonObject>;
  advice: Advice;
  progress(step: string): void;
}

/** Opens sessions with one MCP server, and collects their exchanges. */
export class Prober {
  readonly server: Server;
  /** Legacy versions that a card lists, to be tried one by one. */
  listedVersions: string[] = [];
  private calls: Record<string, JsonObject>;

  constructor(
    where: Pick<Server, "transport" | "url">,
    private readonly connect: (server: Server) => Channel,
    private readonly options: ProberOptions,
    readonly place?: Evidence["place"],
  ) {
    this.calls = options.calls;
    this.server = {
      ...where,
      eras: [],
      exchanges: [],
      launches: [],
      named: Object.keys(this.calls),
    };
  }

  open(era: Era): Session {
    return new Session(era, this.connect(this.server), this.server);
  }

  /** A tool may change something, so it is called in one era only. */
  takeCalls(): Record<string, JsonObject> {
    const { calls } = this;
    this.calls = {};
    return calls;
  }

  /** Tries an era's first request, and notes whether the server speaks that era. */
  async handshake(era: Era): Promise<Handshake> {
    const session = this.open(era);
    const opening = await (era === "legacy"
      ? session.initialize("open", LEGACY_VERSION)
      : session.request("open", "server/discover"));
    const speaks =
      era === "legacy" ? isObject(resultOf(opening).value) : await isModern(session, opening);
    if (speaks) this.server.eras = [...this.server.eras, era].sort();
    return { session, opening };
  }

  async probe({ session, opening }: Handshake): Promise<void> {
    if (!this.server.eras.includes(session.era)) return session.close();
    this.options.progress(`Probing the ${session.era} era`);
    await (session.era === "legacy" ? probeLegacy : probeModern)(this, session, opening);
  }

  /** Notes why the server speaks neither era, if that is so. */
  finish(): Server {
    const { server } = this;
    if (server.eras.length === 0) server.unreachable = whyUnreachable(server, this.options.advice);
    return server;
  }
}

// A modern server that lacks server/discover can still be recognised by the form of its results.
async function isModern(session: Session, opening: Exchange): Promise<boolean> {
  // The Go SDK answers discovery even where it serves only the older revisions.
  const versions = resultOf(opening).get("supportedVersions").items();
  if (versions.length > 0 && !versions.some(({ text }) => text === MODERN_VERSION)) {
    const { response } = await session.request("list-again", "tools/list");
    if (response.get("error", "code").value === -32022) return false;
  }
  const marks = ["supportedVersions", "resultType"];
  if (marks.some((mark) => resultOf(opening).get(mark).present)) return true;
  if (opening.response.get("error", "code").value !== -32601) return false;
  return resultOf(await session.request("list-again", "tools/list")).get("resultType").present;
}
