// A package.json's scripts, as commands that exit instead of watching.
import { entriesOf, field } from "../../project/values.js";
import { type Command, commandsWhere } from "./facts.js";

export type Scripts = Map<string, string>;

export function scriptsOf(manifest: unknown): Scripts {
  return new Map(
    entriesOf(field(manifest, "scripts")).flatMap(([name, body]): [string, string][] =>
      // `npm init` writes a test script that only fails.
      typeof body === "string" && body.trim() && !body.includes("no test specified")
        ? [[name, body.trim()]]
        : [],
    ),
  );
}

// At a terminal these wait for changes, unless they get the flag.
const WATCHERS: [starts: RegExp, flag: string][] = [
  [/(?:^| )vitest(?!\S)(?!.* (?:run|--run|--no-watch|--watch=false)(?!\S))/, "--run"],
  [/(?:^| )(?:react-scripts|craco) test\b(?!.*--watchAll=false)/, "--watchAll=false"],
  [/(?:^| )jest\b.* --watchAll(?!=)/, "--watchAll=false"],
  [/(?:^| )jest\b.* --watch(?![=\w])/, "--watch=false"],
  [/(?:^| )ng test\b(?!.*--(?:no-watch|watch[= ]false))/, "--watch=false"],
];
const RUNS_A_SCRIPT = /^((?:\w+=\S* )*(npm|pnpm|yarn|bun) (?:run |run-script )?([\w:-]+))(.*)$/;

/** Arguments given to a script go to its last command. */
const lastCommandOf = (body = ""): string => (body.split(/&&|;/).at(-1) ?? "").slice(0, 1000);

/** Only npm needs a `--` before the script's own flags. */
const withArguments = (command: string, more: string): string =>
  `${command}${/^(?:\w+=\S* )*npm /.test(command) && !command.includes(" -- ") ? " --" : ""} ${more}`;

/** `command`, with the flag that stops it from watching if it runs a script that would. */
export function withoutWatch(command: string, scripts: Scripts): string {
  const [, , , script = "", rest = ""] = RUNS_A_SCRIPT.exec(command) ?? [];
  const runs = scripts.has(script) ? lastCommandOf(scripts.get(script)) + rest : command;
  const isRunner = scripts.has(script) || /^(?:npx|bunx|pnpm|yarn) (?:exec )?vitest/.test(command);
  const flag = isRunner && WATCHERS.find(([starts]) => starts.test(runs))?.[1];
  return flag ? withArguments(command, flag) : command;
}

const ONE_TEST: [runner: string, selection: string, alone: string][] = [
  ["vitest", 'FILE -t "NAME"', "vitest run"],
  ["jest", 'FILE -t "NAME"', "jest"],
  ["mocha", '--grep "NAME"', "mocha"],
  ["ava", 'FILE --match "NAME"', "ava"],
];

/** Through the test script where that ends in the runner, since it may set the runner up. */
export function oneTest(
  scripts: Scripts,
  uses: (dependency: string) => boolean,
  manager: { run(script: string): string; exec: string },
): Command[] {
  const last = lastCommandOf(scripts.get("test"));
  const scripted = ONE_TEST.find(([runner]) => last.split(" ").includes(runner));
  const installed = ONE_TEST.find(([runner]) => uses(runner));
  const command =
    (scripted && withArguments(withoutWatch(manager.run("test"), scripts), scripted[1])) ||
    (/\bnode (?:\S+ )*--test\b/.test(last) && 'node --test --test-name-pattern "NAME" FILE') ||
    (/\bbun test\b/.test(last) && 'bun test FILE -t "NAME"') ||
    (installed && `${manager.exec} ${installed[2]} ${installed[1]}`);
  return commandsWhere([command, "oneTest", command || ""]);
}
