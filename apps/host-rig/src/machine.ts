// One person's computer: a scratch home folder, and an environment that inherits nothing.
import { once } from "node:events";
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import spawn from "cross-spawn";
import type { RealHost } from "./hosts/host.js";
import { resultsOf, type Step } from "./model/script.js";
import { type Recorded, startStandIn } from "./model/stand-in.js";
import { commandOf } from "./programs.js";

export const LAUNCHER = fileURLToPath(new URL("../../cli/dist/bin.js", import.meta.url));
const HUNG_AFTER_MS = 180_000;

export interface Exit {
  status: number | null;
  stdout: string;
  /** Both streams. */
  output: string;
}

export interface Conversation extends Exit {
  requests: Recorded[];
  /** What the model was given for each call of the script. */
  results: string[];
}

export class Machine {
  readonly home = realpathSync(mkdtempSync(join(tmpdir(), "mcp-cards-rig-")));
  readonly env: Record<string, string> = {
    HOME: this.home,
    PATH: [join(this.home, "bin"), dirname(process.execPath), "/usr/bin", "/bin"].join(delimiter),
    TMPDIR: join(this.home, "tmp"),
  };

  constructor(readonly host: RealHost) {
    mkdirSync(join(this.home, "tmp"));
    this.write(host.homeFiles ?? {});
  }

  path = (...parts: string[]): string => join(this.home, ...parts);

  /** Empty if there is no such file. */
  read = (file: string): string =>
    existsSync(this.path(file)) ? readFileSync(this.path(file), "utf8") : "";

  write(files: Record<string, string>): void {
    for (const [file, text] of Object.entries(files)) {
      mkdirSync(dirname(this.path(file)), { recursive: true });
      writeFileSync(this.path(file), text);
    }
  }

  trust(folder: string): void {
    this.write(this.host.trust?.(this.path(folder), this.read) ?? {});
  }

  async run(folder: string, command: string, args: string[], env = {}): Promise<Exit> {
    const cwd = this.path(folder);
    const child = spawn(command, args, {
      cwd,
      env: { ...this.env, PWD: cwd, ...env },
      stdio: ["ignore", "pipe", "pipe"],
      timeout: HUNG_AFTER_MS,
    });
    const said = { stdout: "", output: "" };
    child.stdout?.on("data", (chunk) => {
      said.stdout += chunk;
      said.output += chunk;
    });
    child.stderr?.on("data", (chunk) => {
      said.output += chunk;
    });
    const [status] = await once(child, "close");
    return { status, ...said };
  }

  /** Runs `mcp-cards` for this machine's host. */
  cli = (folder: string, words: string): Promise<Exit> =>
    this.run(folder, process.execPath, [LAUNCHER, ...words.split(" "), "--host", this.host.id]);

  /** Runs one of the host's own commands, such as `mcp list`. */
  hostCommand = (folder: string, ...args: string[]): Promise<Exit> =>
    this.#runHost(folder, () => args, []);

  /** One conversation, started in `folder`, in which the model takes `steps`. */
  converse = (
    folder: string,
    steps: Step[],
    prompt = "Go on.",
    flags: string[] = [],
  ): Promise<Conversation> =>
    this.#runHost(folder, (url) => [...this.host.args(prompt, url), ...flags], steps);

  remove(): void {
    rmSync(this.home, { recursive: true, force: true, maxRetries: 5 });
  }

  async #runHost(
    folder: string,
    args: (modelUrl: string) => string[],
    steps: Step[],
  ): Promise<Conversation> {
    const { url, requests, close } = await startStandIn(this.host.api, steps);
    const offline = { HTTP_PROXY: url, HTTPS_PROXY: url, NO_PROXY: "127.0.0.1,localhost" };
    const env = { ...offline, ...this.host.env(url) };
    const exit = await this.run(folder, commandOf(this.host.program), args(url), env).finally(
      close,
    );
    const last = requests.at(-1);
    return { ...exit, requests, results: last ? resultsOf(last, steps) : [] };
  }
}
