/** One step of a CI job, with the variables that its file defines filled in. */
export interface Step {
  /** What the CI file calls it. */
  title?: string;
  /** Whatever only CI knows is still there as a `$` expression. */
  script: string;
  folder?: string;
  variables?: Record<string, string>;
  /** Services and unusual toolchains that its job starts with. */
  needs?: string[];
  /** Whether it runs only on macOS or Windows. */
  offLinux?: boolean;
  /** Whether it works on something that earlier steps fetched. */
  needsItsJob?: boolean;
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
