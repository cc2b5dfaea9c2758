import { liveGrant } from "../identity/agent-access.js";
import type { Caller } from "../identity/callers.js";
import type { Relay } from "../relay.js";

// In case a wake-up from another process is lost.
const LOOK_AGAIN_MS = 5000;

/** Waits until `hasArrived`, the time is up, the caller leaves or the relay stops. */
export async function waitForMail(
  { store, stopping }: Relay,
  caller: Caller,
  seconds: number | undefined,
  signal: AbortSignal | undefined,
  hasArrived: () => Promise<boolean>,
): Promise<void> {
  if (!seconds) return;
  const deadline = Date.now() + seconds * 1000;
  const endings = signal ? [signal, stopping.signal] : [stopping.signal];
  let wakeUp = (): void => {};
  const wake = (): void => wakeUp();
  const stopListening = store.wakeups.listen(caller.accountId, wake);
  for (const ending of endings) ending.addEventListener("abort", wake);
  try {
    while (Date.now() < deadline && !endings.some(({ aborted }) => aborted)) {
      // Made before looking, so that a card that lands in between is not slept through.
      const woken = new Promise<void>((resolve) => {
        wakeUp = resolve;
      });
      if (await hasArrived()) break;
      const timer = setTimeout(wake, Math.min(LOOK_AGAIN_MS, deadline - Date.now()));
      await woken;
      clearTimeout(timer);
    }
  } finally {
    stopListening();
    for (const ending of endings) ending.removeEventListener("abort", wake);
  }
  // It may have been revoked during the wait.
  if (caller.kind === "agent") await store.read((db) => liveGrant(db, "id", caller.grantId));
}
