import { posix } from "node:path";
import type { Repository } from "../repository.js";
import { commandsWhere, compact, type Facts, isPlainWord } from "./facts.js";

export function goFacts(repository: Repository): Facts {
  const module = repository.text("go.mod");
  const work = repository.text("go.work")?.replace(/\/\/.*/g, "");
  if (module === undefined && work === undefined) return {};
  const used = [...(work ?? "").matchAll(/^use[ \t]*(?:\(([^()]*)\)|(\S+))/gm)].flatMap(
    ([, block, one]) => (block ?? one ?? "").split(/\s+/),
  );
  const folders = repository.members(compact(...used), "go.mod").filter(isPlainWord);
  // `./...` does not reach a workspace's other modules.
  const packages = compact(
    module !== undefined && "./...",
    ...folders.map((folder) => `./${folder}/...`),
  ).join(" ");
  const version = /^go\s+(\d\S*)/m.exec(module ?? work ?? "")?.[1];
  const toolchain = /^toolchain\s+(go\S+)/m.exec(module ?? work ?? "")?.[1];
  const linter = repository.find(/^\.golangci\./);
  return {
    stack: [version ? `Go >=${version}` : "Go"],
    pins: compact(toolchain && `\`${toolchain.replaceAll("`", "")}\` in \`go.mod\``),
    commands: commandsWhere(
      [packages, "build", `go build ${packages}`],
      [packages, "test", `go test ${packages}`],
      [packages, "oneTest", `go test ${packages} -run NAME`],
      [packages && !linter, "lint", `go vet ${packages}`],
      [linter, "lint", "golangci-lint run"],
      [true, "format", "gofmt -w ."],
    ),
    programs: repository.glob(["main.go", "cmd/*/main.go"]).map((path) => ({
      path,
      name: path === "main.go" ? undefined : posix.basename(posix.dirname(path)),
    })),
    members: folders.map((folder) => ({ folder, test: `go test ./${folder}/...` })),
  };
}
