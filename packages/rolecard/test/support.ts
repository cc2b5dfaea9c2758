import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { crc32, deflateSync } from "node:zlib";
import { callTool } from "@mcp-cards/core";
import { connect } from "@mcp-cards/core/testing";
import { onTestFinished, vi } from "vitest";
import { tempFolder } from "../../../test/support/folders.js";
import { runCommandLine } from "../src/commands/program.js";
import { createRolecard } from "../src/index.js";

/** Fresh folders, set in the environment. `files` are relative to their parent. */
export function workspace(files: Record<string, string | Uint8Array> = {}) {
  const root = tempFolder(files);
  const path = (name: string) => join(root, name);
  vi.stubEnv("ROLECARD_MCP_ROLES_DIR", path("roles"));
  vi.stubEnv("ROLECARD_MCP_STATE_DIR", path("state"));
  vi.stubEnv("ROLECARD_MCP_PROJECT", "off");
  vi.stubEnv("ROLECARD_MCP_HTTP_PORT", "off");
  vi.stubEnv("ROLECARD_MCP_TOKEN", "");
  vi.stubEnv("ROLECARD_MCP_LANG", "en");
  vi.stubEnv("DSH_HOME", path("dsh"));
  onTestFinished(() => void vi.unstubAllEnvs());
  const server = createRolecard();
  const outcome = (name: string, args = {}) =>
    callTool(
      server.tools.find((tool) => tool.name === name),
      args,
    );
  const call = async (name: string, args = {}) => JSON.parse((await outcome(name, args)).text);
  return {
    root,
    path,
    server,
    outcome,
    call,
    read: (name: string) => readFileSync(path(name), "utf8"),
    write: (name: string, content: string | Uint8Array) => writeFileSync(path(name), content),
    persona: async (args = {}) => (await call("role_context_render", args)).blocks[0]?.text,
  };
}

/** Runs the command line in this process. */
export async function rolecard(...args: string[]) {
  const printed = { stdout: "", stderr: "" };
  const spies = [
    vi.spyOn(console, "log").mockImplementation((line) => {
      printed.stdout += `${line}\n`;
    }),
    vi.spyOn(console, "error").mockImplementation((line) => {
      printed.stderr += `${line}\n`;
    }),
    // Each run would add one more listener.
    vi.spyOn(process.stdout, "on").mockReturnThis(),
  ];
  try {
    await runCommandLine(args);
    return { ...printed, status: process.exitCode ?? 0 };
  } finally {
    process.exitCode = undefined;
    for (const spy of spies) spy.mockRestore();
  }
}

export const v2 = (data: object) => ({ spec: "chara_card_v2", spec_version: "2.0", data });
export const v3 = (data: object) => ({ spec: "chara_card_v3", spec_version: "3.0", data });

/** A workspace in which `card` has been imported. */
export async function imported(card: object) {
  const space = workspace({ "in.json": JSON.stringify(card) });
  const { status, stderr } = await rolecard("import", space.path("in.json"));
  if (status !== 0) throw new Error(stderr);
  return space;
}

function chunk(type: string, data: Buffer): Buffer {
  const body = Buffer.concat([Buffer.from(type), data]);
  const frame = Buffer.alloc(8);
  frame.writeUInt32BE(data.length);
  frame.writeUInt32BE(crc32(body), 4);
  return Buffer.concat([frame.subarray(0, 4), body, frame.subarray(4)]);
}

export function textChunk(type: string, keyword: string, card: object, compressed = false): Buffer {
  const text = Buffer.from(Buffer.from(JSON.stringify(card)).toString("base64"));
  const head = { tEXt: "", zTXt: "\0", iTXt: `${compressed ? "\x01" : "\0"}\0en\0\0` }[type];
  const body = type === "zTXt" || compressed ? deflateSync(text) : text;
  return chunk(type, Buffer.concat([Buffer.from(`${keyword}\0${head}`), body]));
}

export const PIXEL = chunk("IDAT", deflateSync(Buffer.from([0, 0x2a])));

/** A picture of one pixel, with `chunks` after its image data. */
export function png(...chunks: Buffer[]): Buffer {
  const header = chunk("IHDR", Buffer.from("00000001000000010800000000", "hex"));
  const signature = Buffer.from("89504e470d0a1a0a", "hex");
  return Buffer.concat([signature, header, PIXEL, ...chunks, chunk("IEND", Buffer.alloc(0))]);
}

export const CARD = "# A\r\nx\r\n## B 〔一代〕\r\ny\r\n## D [v2]\r\nww\r\n";
export const two = () => workspace({ "roles/A.md": CARD, "roles/B.md": "I am B" });
export const NO_BLOCKS = { blocks: [], truncated: false };

export async function connected(server, era = "legacy") {
  const connection = await connect(server, { era });
  onTestFinished(() => connection.close());
  return connection;
}
