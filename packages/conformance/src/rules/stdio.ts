import { quote } from "../json/quote.js";
import { serverOn } from "./toolkit/exchanges.js";
import { broken, faultsOrPass, rulesOver, unknown, verdict } from "./toolkit/rule.js";
import { bothMcp, modernMcp } from "./toolkit/sources.js";

export const stdioRules = rulesOver(
  (evidence) => [serverOn(evidence, "stdio")],
  [
    {
      id: "stdio/clean-stdout",
      level: "MUST",
      clause: bothMcp("Transports, stdio"),
      requires: "The server writes nothing to stdout but MCP messages, one on each line.",
      fix: "Log to stderr: `console.error` in Node, `print(…, file=sys.stderr)` in Python. Do not indent messages.",
      test({ launches, unreachable }) {
        // A program that is no MCP server has broken no rule of MCP.
        const stray = launches.flatMap(({ strayLines }) => strayLines);
        if (unreachable && !stray.some((line) => line.includes('"jsonrpc"')))
          return unknown(unreachable);
        const lines = launches.reduce((sum, launch) => sum + launch.lines, 0);
        return faultsOrPass(
          stray.map((line) => broken(`stdout carried the line ${quote(line)}.`)),
          `All ${lines} lines were messages.`,
        );
      },
    },
    {
      id: "stdio/exit",
      level: "SHOULD",
      clause: modernMcp("stdio, Shutdown"),
      requires: "The server exits by itself once its stdin is closed.",
      fix: "At the end of stdin, stop timers and close sockets, or exit outright. Otherwise hosts leave processes behind.",
      test: ({ launches, unreachable }) =>
        unreachable
          ? unknown(unreachable)
          : launches.map(
              ({ exit }) =>
                exit &&
                verdict(
                  exit.byItself,
                  `The process ${exit.byItself ? "exited within" : "was still running"} ${exit.waitedMs / 1000} s after stdin closed.`,
                ),
            ),
    },
  ],
);
