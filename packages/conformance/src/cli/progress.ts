const FRAMES = "⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏";
const CLEAR_LINE = "\r\u001b[K";

/** One line that says what is going on, drawn only on a terminal and wiped at the end. */
export function showProgress(stream: NodeJS.WriteStream): {
  step(text: string): void;
  stop(): void;
} {
  if (!stream.isTTY || process.env.TERM === "dumb") return { step() {}, stop() {} };
  const started = Date.now();
  let current = "Checking";
  let frame = 0;
  const draw = (): void => {
    const seconds = Math.floor((Date.now() - started) / 1000);
    const line = `${FRAMES[frame++ % FRAMES.length]} ${current}${seconds > 1 ? ` (${seconds} s)` : ""}`;
    stream.write(CLEAR_LINE + line.slice(0, (stream.columns || 80) - 1));
  };
  const timer = setInterval(draw, 100);
  return {
    step(text) {
      current = text;
      draw();
    },
    stop() {
      clearInterval(timer);
      stream.write(CLEAR_LINE);
    },
  };
}
