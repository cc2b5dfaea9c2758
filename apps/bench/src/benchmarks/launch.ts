import { existsSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { freePort } from "../../../../test/support/ports.js";
import { SERVER_NAMES } from "../../../cli/src/servers.js";
import { interleaved } from "../support/measure.js";
import { binOf, launcher, peer, scratchFolder } from "../support/places.js";
import type { Row } from "../support/report.js";
import { Session } from "../support/session.js";

const PEER = "server-memory";
const IDLE_MS = 1000;
const TOOL_BYTES_TARGET = 5500;

/** Time from launch to the tool list, memory when idle, and the size of the tool list. */
export async function* launch(): AsyncGenerator<Row> {
  const cwd = scratchFolder({ "AGENTS.md": "# A project\n" });
  const env = { ROLECARD_MCP_HTTP_PORT: String(await freePort()) };
  const listed = async <T>(
    args: string[],
    read: (session: Session, tools: unknown) => T | Promise<T>,
  ): Promise<T> => {
    const session = await Session.open({ args, cwd, env });
    const { tools } = await session.request<{ tools: unknown }>("tools/list");
    const result = await read(session, tools);
    await session.close();
    return result;
  };
  const commands = [[peer], ...SERVER_NAMES.map((server) => [binOf(server)])];

  const [peerTime, ...times] = await interleaved(
    31,
    commands.map((args) => () => {
      const start = performance.now();
      return listed(args, () => performance.now() - start);
    }),
  );
  for (const [index, server] of SERVER_NAMES.entries()) {
    yield {
      work: `Launch to tool list, ${server}`,
      unit: "ms",
      ours: times[index],
      beside: [PEER, peerTime],
      target: { atMost: 0.65 },
    };
  }

  const composed = existsSync(launcher) ? [[launcher, "serve", ...SERVER_NAMES]] : [];
  const [peerMemory, ...memories] = await interleaved(
    3,
    [...commands, ...composed].map(
      (args) => () =>
        listed(args, (session) => sleep(IDLE_MS).then(() => session.residentMegabytes())),
    ),
  );
  for (const [index, ours] of memories.entries()) {
    const server = SERVER_NAMES[index];
    yield {
      work: `Idle memory, ${server ?? "all five in one process"}`,
      unit: "MB",
      ours,
      beside: [PEER, peerMemory],
      target: { atMost: server ? 0.95 : 1.2 },
    };
  }

  const bytesOf = (script: string): Promise<number> =>
    listed([script], (_session, tools) => Buffer.byteLength(JSON.stringify(tools)));
  const peerBytes = await bytesOf(peer);
  yield {
    work: "context-card's ten tool definitions",
    unit: "bytes",
    ours: await bytesOf(binOf("context-card")),
    beside: [`${PEER}'s nine`, peerBytes],
    target: { atMost: TOOL_BYTES_TARGET / peerBytes },
  };
}
