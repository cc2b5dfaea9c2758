import type { Repository } from "../repository.js";
import { commandsWhere, compact, type Facts } from "./facts.js";

export function mavenFacts(repository: Repository): Facts {
  const pom = pomOf(repository, "pom.xml");
  if (pom === undefined) return {};
  const mvn = repository.find("mvnw") ? "./mvnw" : "mvn";
  const modules = [...pom.matchAll(/<module>([^<]+)<\/module>/g)].map(([, name]) => name?.trim());
  const folders = repository.members(compact(...modules), "pom.xml");
  // Without this, each module that lacks the test fails.
  const lenient = folders.length > 0 ? " -Dsurefire.failIfNoSpecifiedTests=false" : "";
  return {
    ...aboutPom(pom),
    stack: ["Java", "Maven"],
    commands: commandsWhere(
      [true, "build", `${mvn} package -DskipTests`],
      [true, "test", `${mvn} verify`],
      [true, "oneTest", `${mvn} verify -Dtest=NAME${lenient}`],
      [pom.includes("spotless-maven-plugin"), "format", `${mvn} spotless:apply`],
    ),
    members: folders.map((folder) => ({
      folder,
      ...aboutPom(pomOf(repository, `${folder}/pom.xml`) ?? ""),
    })),
  };
}

const pomOf = (repository: Repository, name: string): string | undefined =>
  repository.text(name)?.replace(/<!--[\s\S]*?(?:-->|$)/g, "");

function aboutPom(pom: string): { name?: string; description?: string } {
  // Its parent, dependencies and plugins have these elements too.
  const [head = ""] = pom
    .replace(/<parent>[\s\S]*?(?:<\/parent>|$)/, "")
    .split(/<(?:dependencies|dependencyManagement|build|profiles)>/, 1);
  const text = (element: string): string | undefined =>
    new RegExp(`<${element}>([^<$]+)</`).exec(head)?.[1]?.replace(/\s+/g, " ").trim();
  return { name: text("artifactId"), description: text("description") };
}

export function gradleFacts(repository: Repository): Facts {
  const script = repository.find(/^build\.gradle(?:\.kts)?$/, /^settings\.gradle(?:\.kts)?$/);
  if (!script) return {};
  const gradle = repository.find("gradlew") ? "./gradlew" : "gradle";
  return {
    stack: ["Gradle"],
    commands: commandsWhere(
      [true, "build", `${gradle} assemble`],
      [true, "check", `${gradle} check`],
      [repository.text(script)?.includes("spotless"), "format", `${gradle} spotlessApply`],
    ),
  };
}
