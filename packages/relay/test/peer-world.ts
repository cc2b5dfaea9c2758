import { freePort } from "../../../test/support/ports.js";
import { postgresFolder } from "../../../test/support/programs.js";
import { addContact } from "../src/mail/contacts.js";
import { dispatch } from "../src/peers/dispatch.js";
import { postgres, sqlite } from "./databases.js";
import { world } from "./world.js";

/** The settings of a relay that other relays on loopback can reach. */
export async function reachable() {
  const PORT = String(await freePort());
  return {
    PORT,
    RELAY_PUBLIC_URL: `http://127.0.0.1:${PORT}`,
    RELAY_ALLOW_NETWORKS: "127.0.0.0/8",
  };
}

export const otherDatabase = postgresFolder ? postgres : sqlite;

export async function publicWorld(env = {}) {
  const made = await world({ ...(await reachable()), ...env });
  return {
    ...made,
    name: new URL(made.origin).host,
    act: (who, id, verb) => made.api(`/cards/${id}/${verb}`, { token: who.token, method: "POST" }),
    sent: async (who, id) => (await made.sentOf(who)).find((card) => card.id === id),
  };
}

/** Sends now what waits for a peer, as its lane soon would. */
export const flush = ({ relay }, { origin }) =>
  dispatch(relay, origin).catch((error) => {
    if (error.cause !== origin) throw error;
  });

/** Two relays, the first on SQLite and the second on PostgreSQL. Ana, here, has Ben, there, as "far". */
export async function twoRelays(envHere = {}, envThere = {}) {
  const here = await publicWorld(envHere);
  const there = await publicWorld({ ...(await otherDatabase()), ...envThere });
  const [{ ana }, { ben }] = [here, there];
  await addContact(here.relay, ana.person, { name: "far", address: ben.address });
  async function cross() {
    await flush(here, there);
    await flush(there, here);
  }
  /** Carries a card from Ana to Ben, and gives its id on each relay. */
  async function carry(fields) {
    const { id } = (await here.post(ana, { contact: "far", confirmation: "approved", ...fields }))
      .json;
    await cross();
    return [id, (await there.inboxOf(ben)).cards[0]?.id];
  }
  return { here, there, ana, ben, cross, carry };
}
