export interface Problem {
  /** Only a fault fails the check. */
  level: "fault" | "warning";
  message: string;
  fix: string;
}

export interface Examination {
  name: string;
  /** It is switched off in the host, and was not launched. */
  disabled?: true;
  /** From launch to the tool list. */
  startMs?: number;
  tools?: string[];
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

export const hasFault = ({ problems }: Examination): boolean =>
  problems.some(({ level }) => level === "fault");
