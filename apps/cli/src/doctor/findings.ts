export interface Problem {
  /** Only a fault fails the check. */
  level: "fault" | "warning";
  message: string;
  fix: string;
}

export interface EntryReport {
  name: string;
  /** It is switched off or overridden in the host, and was not launched. */
  disabled?: true;
  /** It could not be verified as this installation's, and was not launched. */
  notRun?: true;
  /** The entry's variables that the launch went without. */
  leftOut?: string[];
  /** From launch to the tool list. */
  startMs?: number;
  tools?: string[];
  /** How its servers' briefing reaches the model. */
  briefing?: string;
  project?: { path: string; from: string };
  relay?: { reachable: boolean; inbox?: string };
  problems: Problem[];
}

export const fault = (message: string, fix: string): Problem => ({ level: "fault", message, fix });
export const warning = (message: string, fix: string): Problem => ({
  level: "warning",
  message,
  fix,
});

export const hasFault = ({ problems }: EntryReport): boolean =>
  problems.some(({ level }) => level === "fault");
