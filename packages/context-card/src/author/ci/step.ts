/** One step of a CI job, with the variables that its file defines filled in. */
export interface Step {
  /** What the CI file calls it. */
  title?: string;
  /** Whatever only CI knows is still there as a `$` expression. */
  script: string;
  folder?: string;
  variables?: Record<string, string>;
  /** The same value for all steps of one job. */
  job?: unknown;
  /** Services and unusual toolchains that its job starts with. */
  needs?: string[];
  /** Whether it runs only on macOS or Windows. */
  nonLinux?: boolean;
  /** Whether it works on something that its job fetched or changed. */
  dependsOnJob?: boolean;
}

export interface Pipeline {
  name: string;
  steps: Step[];
  /** Whether it runs only after a change has reached a branch. */
  afterMerge?: boolean;
  /** Whether it runs only for changes to some files. */
  forSomePaths?: boolean;
  /** Such as `{ java: "17" }`. */
  toolchains?: Record<string, string>;
}
