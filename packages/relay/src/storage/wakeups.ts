import { EventEmitter } from "node:events";

/** Tells whoever waits on an inbox to look again. A lost wake-up only delays them. */
export interface Wakeups {
  announce(accountId: string): void;
  /** Returns the function that stops listening. */
  listen(accountId: string, wake: () => void): () => void;
}

/** Wake-ups within this process. */
export function localWakeups(): Wakeups & { announceToAll(): void } {
  const events = new EventEmitter().setMaxListeners(0);
  return {
    announce: (accountId) => void events.emit(accountId),
    announceToAll() {
      for (const accountId of events.eventNames()) events.emit(accountId);
    },
    listen(accountId, wake) {
      events.on(accountId, wake);
      return () => void events.off(accountId, wake);
    },
  };
}
