import { constants } from "node:os";

const FRAMES = "⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏";
const CLEAR_LINE = "\r\u001b[K";

/** One line that says what is going on, drawn only on a terminal and wiped at the end. */
function showProgress(stream: NodeJS.WriteStream): {
  step(text: string): void;
  stop(): void;
} {
  if (!stream.isTTY || process.env.TERM === "dumb") return { step() {}, stop() {} };
  let started = 0;
  let timer: NodeJS.Timeout | undefined;
  let current = "";
  let frame = 0;
  const draw = (): void => {
    const seconds = Math.floor((Date.now() - started) / 1000);
    const line = `${FRAMES[frame++ % FRAMES.length]} ${current}${seconds > 1 ? ` (${seconds} s)` : ""}`;
    stream.write(CLEAR_LINE + line.slice(0, (stream.columns || 80) - 1));
  };
  return {
    step(text) {
      // Not before the first step, as a question may be on the screen until then.
      started ||= Date.now();
      timer ??= setInterval(draw, 100);
      current = text;
      draw();
    },
    stop() {
      clearInterval(timer);
      stream.write(CLEAR_LINE);
    },
  };
}

/** Does `work` with that line on stderr, and leaves cleanly on a signal. */
export async function whileShowingProgress<T>(
  work: (onProgress: (step: string) => void) => Promise<T>,
): Promise<T> {
  const progress = showProgress(process.stderr);
  // A launched server has its own process group, and is stopped when this process exits.
  const leave = (signal: NodeJS.Signals): void => {
    progress.stop();
    process.exit(128 + constants.signals[signal]);
  };
  const signals = ["SIGINT", "SIGTERM", "SIGHUP"] as const;
  for (const signal of signals) process.on(signal, leave);
  return work(progress.step).finally(() => {
    progress.stop();
    for (const signal of signals) process.off(signal, leave);
  });
}
