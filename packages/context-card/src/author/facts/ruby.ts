import type { Repository } from "../repository.js";
import { commandsWhere, type Facts } from "./facts.js";

export function rubyFacts(repository: Repository): Facts {
  const gemfile = repository.text("Gemfile");
  if (gemfile === undefined) return {};
  const { version, ...about } = gemIn(repository, repository.find(/\.gemspec$/));
  const usesRspec = repository.find(".rspec");
  const hasTestTask = /TestTask|task[ (]:test\b/.test(repository.text("Rakefile") ?? "");
  const usesRubocop = /^[ \t]*gem ["']rubocop/m.test(gemfile);
  return {
    ...about,
    stack: [version ? `Ruby ${version}` : "Ruby"],
    commands: commandsWhere(
      [true, "install", "bundle install"],
      [usesRspec, "test", "bundle exec rspec"],
      [usesRspec, "oneTest", 'bundle exec rspec FILE -e "NAME"'],
      [hasTestTask, "test", "bundle exec rake test"],
      [hasTestTask, "oneTest", "bundle exec ruby -Ilib -Itest FILE -n /NAME/"],
      [usesRubocop, "lint", "bundle exec rubocop"],
      [usesRubocop, "format", "bundle exec rubocop -a"],
    ),
    members: repository.glob(["*/*.gemspec"]).map((file) => {
      const { name, description } = gemIn(repository, file);
      return { folder: file.slice(0, file.indexOf("/")), name, description };
    }),
  };
}

/** A gemspec is a program, so only its plain strings are read. */
function gemIn(
  repository: Repository,
  file: string | undefined,
): { name?: string; description?: string; version?: string } {
  if (!file) return {};
  const spec = repository.text(file) ?? "";
  const text = (key: string): string | undefined =>
    new RegExp(`\\.${key} *= *(["'])([^\\n#]{1,1000}?)\\1 *$`, "m").exec(spec)?.[2];
  return {
    name: file.replace(/^.*\/|\.gemspec$/g, ""),
    description: text("summary") ?? text("description"),
    version: text("required_ruby_version"),
  };
}
