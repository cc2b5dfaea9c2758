import { join } from "node:path";
import { markdown, memoryFile, sentence, word } from "../support/corpus.js";
import { interleaved, millisecondsOf } from "../support/measure.js";
import { binOf, scratchFolder } from "../support/places.js";
import { count, type Row } from "../support/report.js";
import { type Launch, Session } from "../support/session.js";

const FACTOR = 10;

interface Subject {
  size: number;
  describe(size: number): string;
  launch(size: number): Launch;
  /** The first is also timed cold. */
  calls: Record<string, (round: number) => object>;
}

const subjects: Subject[] = [
  {
    size: 100_000,
    describe: (size) => `${count(size)} facts`,
    launch: (size) => ({
      args: [binOf("context-card")],
      cwd: scratchFolder({ "project.fafm": memoryFile(size) }),
    }),
    calls: {
      recall: (round) => ({ query: `${word(1)} ${word(500 + round)}` }),
      remember: (round) => ({ text: sentence(-2 - round) }),
    },
  },
  {
    size: 1e6,
    describe: (size) => `a ${size / 1e6} MB AGENTS.md`,
    launch: (size) => ({
      args: [binOf("context-card")],
      cwd: scratchFolder({ "AGENTS.md": markdown(size) }),
    }),
    calls: { read_agents_md: (round) => ({ query: `${word(1)} ${word(500 + round)}` }) },
  },
  {
    size: 1000,
    describe: (size) => `${count(size)} roles`,
    launch: (size) => {
      const cards = Array.from({ length: size }, (_, n) => [`roles/role-${n}.md`, markdown(4000)]);
      const roles = join(scratchFolder(Object.fromEntries(cards)), "roles");
      return {
        args: [binOf("rolecard")],
        env: { ROLECARD_MCP_ROLES_DIR: roles, ROLECARD_MCP_HTTP_PORT: "off" },
      };
    },
    calls: { role_list: () => ({}) },
  },
];

/** Time and memory with ten times the input, which should be no more than ten times as much. */
export async function* growth(): AsyncGenerator<Row> {
  for (const { size, describe, launch, calls } of subjects) {
    const row = (work: string, unit: string, [ours, smaller]: (number | undefined)[]): Row => ({
      work: `${work}, ${describe(size)}`,
      unit,
      ours,
      beside: [describe(size / FACTOR), smaller],
      target: { atMost: FACTOR },
    });
    const sessions = await Promise.all(
      [size, size / FACTOR].map((one) => Session.open(launch(one))),
    );
    for (const [index, [tool, args]] of Object.entries(calls).entries()) {
      const timed = sessions.map(
        (session) => (round: number) => millisecondsOf(() => session.call(tool, args(round))),
      );
      if (index === 0) yield row(`First \`${tool}\``, "ms", await interleaved(1, timed));
      yield row(`\`${tool}\``, "ms", await interleaved(21, timed));
    }
    yield row(
      "Memory in use",
      "MB",
      sessions.map((session) => session.residentMegabytes()),
    );
    await Promise.all(sessions.map((session) => session.close()));
  }
}
