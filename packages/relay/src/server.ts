import { listen } from "@mcp-cards/core/http";
import { buildApp } from "./http/app.js";
import { setupLink } from "./identity/accounts.js";
import { openRelay, type Relay, recordOrigin } from "./relay.js";
import { type Environment, requirePublicUrlIfExposed, settingsFrom } from "./settings.js";
import { runWorkers } from "./workers/workers.js";

// Under the ten seconds after which Docker kills a container.
const GRACE_MS = 8000;

export interface RunningRelay {
  /** Where it listens, such as `http://127.0.0.1:7183`. */
  origin: string;
  /** The one-time link that creates the first account, while there is none. */
  setupUrl: string | undefined;
  /** Answers the requests in hand, then closes the database. */
  close(): Promise<void>;
}

/** Starts a relay with the settings in `env`. */
export async function startRelay({
  env = process.env,
}: {
  env?: Environment;
} = {}): Promise<RunningRelay> {
  const settings = settingsFrom(env);
  requirePublicUrlIfExposed(settings);
  return serve(await openRelay(settings));
}

export async function serve(relay: Relay): Promise<RunningRelay> {
  const workers = runWorkers(relay);
  let app: ReturnType<typeof buildApp> | undefined;
  const close = async (): Promise<void> => {
    relay.stopping.abort();
    // A connection that falls idle after closing began would otherwise be kept alive.
    const reaper = setInterval(() => app?.server.closeIdleConnections(), 50);
    const deadline = setTimeout(() => app?.server.closeAllConnections(), GRACE_MS);
    await Promise.all([app?.close(), workers]).finally(() => {
      clearInterval(reaper);
      clearTimeout(deadline);
    });
    await relay.client.close();
    await relay.store.close();
  };
  try {
    app = buildApp(relay);
    const origin = await listen(app, relay.settings);
    await recordOrigin(relay, relay.settings.publicUrl ?? origin);
    return { origin, setupUrl: await setupLink(relay), close };
  } catch (error) {
    await close();
    throw error;
  }
}
